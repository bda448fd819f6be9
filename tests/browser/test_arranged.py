"""Arranging a league's match, from two time zones."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.test_tournaments import create, created, fill, read
from tests.support.browser import NARROW_PHONE
from tests.support.clients import ok


def test_two_members_agree_on_a_time_and_start_when_both_are_there(club, visit):
    ann, bo = club.account(), club.account()
    hers = visit(ann, timezone_id="UTC")
    create(hers, "Winter, first division", "Round robin")
    hers.page.get_by_label("players arrange their own matches").check()
    fill(hers, "Days to play", "30")
    path = created(hers)
    for player in (ann, bo):
        ok(player.post(f"/api{path}/entries", {}))
    ok(ann.post(f"/api{path}/start", {}))
    agreed = (datetime.now(UTC) + timedelta(days=3)).replace(hour=10, minute=0, second=0, microsecond=0)
    hers.press("Propose a time")
    fill(hers, "Day and time", f"{agreed + timedelta(days=40):%Y-%m-%dT%H:%M}")
    hers.press("Propose this time")
    hers.reads("dialog .problem", "after the date")
    fill(hers, "Day and time", f"{agreed:%Y-%m-%dT%H:%M}")
    hers.press("Propose this time")
    hers.reads("#to-arrange", "You proposed")

    his = visit(bo, NARROW_PHONE, timezone_id="Asia/Tokyo")
    his.go("/")
    his.reads("#to-arrange", "7:00")
    expect(his["#awaiting"]).to_be_hidden()
    his.press("Accept")
    hers.reads("#to-arrange", "Agreed for")
    assert read(ann, path)["pairings"][0]["agreed_at"] == agreed.timestamp() * 1000
    his.press("Change the time")
    with his.page.expect_download() as download:
        his.page.get_by_role("link", name="Add to my calendar").click()
    unfolded = download.value.path().read_bytes().decode().replace("\r\n ", "")
    assert f"DTSTART:{agreed:%Y%m%dT%H%M%SZ}\r\n" in unfolded
    assert "Winter\\, first division" in unfolded
    his.type("Escape")

    hers.page.get_by_role("link", name="Play now").click()
    hers.press("Confirm and play")
    his.reads("#awaiting", "Your opponent is waiting")
    his.reads("#to-arrange", "They are at the table")
    his["#awaiting"].click()
    his.press("Confirm and play")
    expect(hers.button("Confirmed")).to_be_hidden()
    assert read(ann, path)["pairings"][0]["table_status"] == "playing"
