"""What another website may frame, and what it finds there."""

import re
from contextlib import closing
from itertools import product

import pytest
from fastapi.routing import iter_route_contexts

from barpoint.store.admin.copy import transfer
from barpoint.store.db.migrate import open_database
from barpoint.web.app import routed_app
from tests.store.contents import contents
from tests.support import seasons, tournaments
from tests.support.clients import ok, refused, start

MARKUP = "<i>Ann</i> & Bo"


def allow(caller, page, method="PUT"):
    return caller.request(method, f"/api{page}/embed")


def can_be_framed(reply):
    return "frame-ancestors 'none'" not in reply.headers["content-security-policy"]


@pytest.fixture
def pages(club, moderator):
    """A tournament, its season and the rating list, which all name one player. None is allowed."""
    club.sql("DELETE FROM embeds")
    season = seasons.create(moderator)
    cup = tournaments.at_the_board(moderator, [MARKUP, "Cy"], season=season["id"])
    tournaments.ruled_to_the_end(moderator, cup)
    return f"/tournaments/{cup['id']}", f"/seasons/{season['id']}", "/leaderboard"


def test_each_is_served_only_while_it_is_itself_allowed(club, moderator, pages):
    def served():
        replies = {page: club.stranger.get(f"/embed{page}") for page in pages}
        assert {(each.status_code, can_be_framed(each)) for each in replies.values()} <= {(200, True), (404, False)}
        return [page for page, reply in replies.items() if "&lt;i&gt;Ann&lt;/i&gt; &amp; Bo" in reply.text]

    for page in pages:
        refused(allow(club.account(), page), 403, "not_moderator")
        assert served() == []
        for _ in range(2):
            assert allow(moderator, page).status_code == 204
        refused(allow(club.account(), page, "DELETE"), 403, "not_moderator")
        assert served() == [page]
        assert ok(club.stranger.get(f"/api{page}/sharing"))["embed"] == f"/embed{page}"
        for _ in range(2):
            assert allow(moderator, page, "DELETE").status_code == 204
        assert ok(club.stranger.get(f"/api{page}/sharing"))["embed"] is None
    assert served() == []
    acts = moderator.see("log")["acts"][5::-1]
    assert [(act["kind"], (act["tournament"] or {}).get("name") or act["detail"]) for act in acts] == [
        ("embed_allow", "Thursday Open"),
        ("embed_revoke", "Thursday Open"),
        ("embed_allow", "Winter"),
        ("embed_revoke", "Winter"),
        ("ratings_embed_allow", None),
        ("ratings_embed_revoke", None),
    ]
    for missing in ("/tournaments/none", "/seasons/none"):
        refused(allow(moderator, missing), 404, "not_found")
        assert club.stranger.get(f"/embed{missing}").text == club.stranger.get(f"/embed{pages[0]}").text


def test_nothing_else_can_be_framed(club, moderator, pages, pair):
    for page in pages:
        allow(moderator, page)
    ids = [*(page.rpartition("/")[2] for page in pages[:2]), start(*pair)["id"], str(pair[0].id)]
    routes = [route.path for route in iter_route_contexts(routed_app().routes) if "GET" in (route.methods or ())]
    addresses = {re.sub(r"\{[^}]+\}", id_, route) for route, id_ in product(routes, ids)} - {"/api/puzzle"}
    addresses |= {"/embed/", "/embed/account", "/nowhere", "/account?next=/embed/", "/embed/leaderboard?theme=x"}
    assert len(addresses) > 100
    assert {each for each in addresses if can_be_framed(moderator.get(each))} == {f"/embed{page}" for page in pages}


def test_an_embed_is_the_same_for_everyone_and_has_no_controls(club, moderator, pages):
    for page in pages:
        allow(moderator, page)
        plain = club.stranger.get(f"/embed{page}")
        cookies = {"Cookie": f"barpoint={moderator.token}; barpoint-language=de", "Origin": "http://127.0.0.1:1"}
        known = club.stranger.get(f"/embed{page}", headers=cookies)
        assert known.text == plain.text
        assert "set-cookie" not in known.headers
        assert re.findall(r"<(?:a|button|form|input|select|link|img)\b|\bsrc=", plain.text) == []


def test_an_embed_is_in_the_chosen_language_or_else_the_readers(club, moderator, pages):
    allow(moderator, "/leaderboard")
    for query, expected in {"": 'lang="de"', "?lang=fa": 'lang="fa" dir="rtl"', "?lang=xx": 'lang="de"'}.items():
        reply = club.stranger.get(f"/embed/leaderboard{query}", headers={"Accept-Language": "de"})
        assert expected in reply.text
        assert ("۱۵۰۰" in reply.text) == ("rtl" in expected)
        assert "set-cookie" not in reply.headers


def test_what_is_allowed_is_copied_with_the_club_and_ends_with_its_season(club, moderator, pages, tmp_path):
    allow(moderator, pages[1])
    with closing(open_database(f"sqlite:///{tmp_path / 'copy.db'}")) as copy:
        transfer(club.database, copy, replace=False)
        assert contents(copy)["embeds"] == contents(club.database)["embeds"] != []
    assert moderator.request("DELETE", f"/api{pages[1]}").status_code == 204
    assert club.sql("SELECT * FROM embeds") == []
