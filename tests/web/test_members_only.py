"""A members-only club, tried on every route and socket that the app has."""

import json
import re
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from barpoint.store import players
from tests.support import seasons, tournaments
from tests.support.clients import PASSWORD, Client, ok, refused, start
from tests.support.club import RunningClub
from tests.support.moderation import Moderator
from tests.web.test_strangers import PARAMETER, routes

OPEN = {
    *(("GET", path) for path in ("/healthz", "/link", "/auth/callback")),
    *(("GET", path) for path in ("/static/{fingerprint}/{path:path}", "/look/{fingerprint}/{name}")),
    *(("GET", path) for path in ("/manifest.webmanifest", "/service-worker.js")),
    *(("GET", f"/embed/{page}") for page in ("leaderboard", "seasons/{id}", "tournaments/{id}")),
    *(("POST", f"/api/{path}") for path in ("accounts", "logins", "password-requests", "sign-ins")),
    *(("POST", f"/api/links/{kind}") for kind in ("purpose", "admission", "claim", "login", "reset")),
}


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    """A club that was open until now. All that a stranger must not read has the word Hidden in it."""
    club = RunningClub(f"sqlite:///{tmp_path_factory.mktemp('club') / 'club.db'}", club_name="Tuesday Club")
    moderator, ann, banned = Moderator(club, "Hidden Mod"), club.account("Hidden Ann"), club.account("Hidden Troll")
    guest, returning = club.guest("Hidden Guest"), club.guest()
    ok(guest.request("PUT", f"/api/me/ignored/{ann.id}", {"how": "mute"}))
    ok(moderator.on(banned, "ban"))
    ok(moderator.act("look", "PATCH", headline="Hidden headline"))
    ids = {
        "tournament": tournaments.create(moderator, name="Hidden Cup")["id"],
        "season": seasons.create(moderator, name="Hidden Season")["id"],
        "player": str(ann.id),
        "": start(ann, guest, public=True)["id"],
    }
    club.restart(members_only=True)
    yield SimpleNamespace(
        club=club, moderator=moderator, ann=ann, guest=guest, returning=returning, banned=banned, ids=ids
    )
    club.stop()


def real_id(scene, route):
    return next(id_ for subject, id_ in scene.ids.items() if subject in route)


def answer(caller, method, route, id_):
    """The status and the text, without the address that a page repeats."""
    path = PARAMETER.sub(id_, route)
    if method != "SOCKET":
        reply = caller.request(method, path)
        return reply.status_code, re.sub(r'<meta property="og:url".*', "", reply.text)
    try:
        with caller.socket(path):
            return 101, ""
    except InvalidStatus as refusal:
        return refusal.response.status_code, refusal.response.body.decode()


@pytest.mark.parametrize(("who", "status"), [("stranger", 401), ("guest", 401), ("banned", 403)])
def test_an_outsider_gets_the_way_in_and_nothing_else(scene, who, status):
    caller = getattr(scene, who, scene.club.stranger)
    nowhere = [answer(caller, "GET", path, "") for path in ("/nowhere", "/api/nowhere")]
    assert [each[0] for each in nowhere] == [status, status]
    assert "Tuesday Club" in nowhere[0][1]
    every = set(routes())
    assert every >= OPEN
    for method, route in every:
        got = answer(caller, method, route, real_id(scene, route))
        assert "Hidden" not in got[1], route
        if (method, route) in OPEN:
            assert got == answer(caller, method, route, "x") or route == "/link", route
        elif method == "GET" and route in ("/", "/account"):
            assert 'id="login-form"' in got[1]
        else:
            assert got in nowhere, (method, route)


def test_an_outsiders_page_carries_only_what_logging_in_needs(scene):
    for path in ("/", "/link", "/auth/callback"):
        html = scene.guest.get(path).text
        assert json.loads(re.search(r'id="boot">(.*?)</script>', html)[1]) == {
            "me": None,
            "club": {"name": "Tuesday Club", "members_only": True, "passwords": True, "provider": None},
        }
        for address in re.findall(r'(?:href|src)="(/[^"]*)"', html):
            if not address.endswith(".js"):
                assert scene.club.stranger.get(address).status_code == 200, address
        assert "og:image" not in html


def test_a_member_is_hindered_nowhere(scene):
    login = {"name": scene.ann.name, "password": PASSWORD}
    member = Client(scene.club.url, **ok(scene.club.stranger.post("/api/logins", login)))
    for method, route in sorted(set(routes()), key=lambda each: each == ("DELETE", "/api/logins")):
        status, text = answer(member, method, route, real_id(scene, route))
        assert status == 101 if method == "SOCKET" else status != 401, (method, route)
        assert "is for members only" not in text or route == "/api/guests", (method, route)
    refused(member.get("/api/leaderboard"), 401, "unknown_caller")
    assert "Hidden Cup" in scene.ann.get(f"/tournaments/{scene.ids['tournament']}").text
    program = Client(scene.club.url, ok(scene.ann.post("/api/me/keys", {"name": "Attic"}))["token"])
    assert program.table({"id": scene.ids[""]})["id"] == scene.ids[""]


def test_the_gate_reads_a_login_once(scene, monkeypatch):
    reads, by_token = [], players.by_token
    monkeypatch.setattr(players, "by_token", lambda *given: reads.append(given) or by_token(*given))
    for path in ("/api/me", "/account", f"/tournaments/{scene.ids['tournament']}"):
        assert scene.moderator.get(path).status_code == 200
    assert scene.guest.get("/learn").status_code == 401
    with scene.moderator.follow({"id": scene.ids["tournament"]}):
        assert len(reads) == 5


def test_only_a_link_lets_a_newcomer_in_and_an_earlier_guest_stays_themselves(scene):
    stranger, newcomer = scene.club.stranger, {"name": "Newcomer", "password": PASSWORD}
    refused(stranger.post("/api/accounts", newcomer), 403, "registration_closed")
    refused(scene.guest.post("/api/accounts", newcomer), 403, "registration_closed")
    refused(scene.ann.post("/api/guests"), 403, "account_needed")
    link = {"token": ok(scene.moderator.act("links"))["token"]}
    as_its_page_does = {"Barpoint-Player": "nobody"}
    admitted = ok(scene.returning.post("/api/links/admission", link | newcomer, headers=as_its_page_does))
    assert Client(scene.club.url, **admitted).me()["id"] == scene.returning.id


def test_what_a_moderator_embeds_is_open(scene):
    page = f"/tournaments/{tournaments.create(scene.moderator, name='Shown Cup')['id']}"
    assert scene.club.stranger.get(f"/embed{page}").status_code == 404
    ok(scene.moderator.request("PUT", f"/api{page}/embed"))
    assert "Shown Cup" in scene.club.stranger.get(f"/embed{page}").text
    assert scene.club.stranger.get(page).status_code == 401


def test_metrics_need_a_members_key_unless_the_host_has_made_them_public(scene, own_club):
    refused(scene.club.stranger.get("/metrics"), 401, "unknown_caller")
    prometheus = Client(scene.club.url, ok(scene.ann.post("/api/me/keys", {"name": "Prometheus"}))["token"])
    assert "barpoint_sockets" in prometheus.get("/metrics").text
    refused(prometheus.get("/metrics", headers={"Via": "1.1 proxy"}), 403, "private")
    assert "barpoint_sockets" in own_club(members_only=True, public_metrics=True).stranger.get("/metrics").text


def test_the_way_in_does_not_tell_whether_a_name_is_a_members(scene):
    for route in ("/api/logins", "/api/accounts", "/api/links/admission", "/api/password-requests"):
        fields = {} if "requests" in route else {"password": "not the right one"}
        fields |= {"token": "x"} if "links" in route else {}
        names = "Nobody", "Hidden Ann", "Hidden Guest", "Hidden Troll"
        (reply,) = {scene.club.stranger.post(route, {"name": name, **fields}).text for name in names}
        assert "malformed" not in reply
