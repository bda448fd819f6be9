"""Every page at every size, and under axe-core: in English and light, and in German and dark."""

import pytest

from tests.browser.faults import layout_faults, serious_violations, text_faults
from tests.browser.tour import each_stop
from tests.support.browser import DESKTOP, NARROW_PHONE, PHONE, PHONE_SIDEWAYS, language
from tests.support.clients import ok


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("tag", "scheme", "size", "resized"),
    [("en", "light", DESKTOP, PHONE), ("de", "dark", NARROW_PHONE, PHONE_SIDEWAYS)],
)
def test_every_page_fits_clips_no_text_and_axe_finds_nothing_serious(visit, tour, tag, scheme, size, resized):
    faults = {}
    for player, stops in tour:
        page = visit(player, size, color_scheme=scheme, locale=tag)
        for stop in each_stop(page, stops, language(tag).wording):
            found = serious_violations(page) + text_faults(page)
            if found := found + layout_faults(page, resized) + layout_faults(page, size):
                faults[stop] = found
    assert faults == {}


def test_pages_have_a_strict_policy_and_can_be_installed(club, visit):
    assert (
        club.stranger.get("/").headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    )
    page = visit().go("/")
    session = page.context.new_cdp_session(page.page)
    assert session.send("Page.getAppManifest")["errors"] == []
    manifest = ok(club.stranger.get("/manifest.webmanifest"))
    assert manifest["display"] == "standalone"
    assert [club.stranger.get(icon["src"]).headers["content-type"] for icon in manifest["icons"]] == ["image/png"] * 2
