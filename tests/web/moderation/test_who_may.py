"""Every route of moderators and directors, tried by those who are neither. The lists come from the app itself."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from barpoint.web.app import routed_app
from tests.store.contents import contents
from tests.support.clients import Client, ok
from tests.support.moderation import Moderator
from tests.support.pictures import picture
from tests.support.tournaments import create, enter, hold, path, withdraw
from tests.support.waiting import until

ROUTES = sorted(
    f"{method} {context.original_route.path}"
    for context in iter_route_contexts(routed_app().routes)
    for method in getattr(context.original_route, "methods", None) or ()
)
MODERATORS = [route for route in ROUTES if "/moderation" in route]
DIRECTORS = [route for route in ROUTES if re.match(r"(?!GET|HEAD)\w+ /api/tournaments/", route)]
DIRECTORS.remove("PUT /api/tournaments/{id}/entries/{entrant}/holder")  # anyone may pick a name
# These are for moderators, or for a match's own players.
DIRECTORS = [route for route in DIRECTORS if not route.endswith(("/embed", "/proposal", "/agreement"))]
# By a route's last word. A route that needs a body and has none here fails, since a moderator must get through.
BODIES = {
    "silence": {"minutes": 5},
    "rename": {"name": "Renamed"},
    "grant": {"tokens": 5},
    "announcement": {"text": "News"},
    "welcome": {"text": "Hello"},
    "extend": {"seconds": 60},
    "announcements": {"text": "News"},
    "preview": {"text": "Latecomer"},
    "swap": {"entrants": [1, 2]},
    "{pairing}": {"board": 3},
    "members": {"name": "Newcomer"},
    "games": {"games": ["standard"]},
}
OF_THE_ROSTER = re.compile(r"/members/\{id\}/(admit|remove|rating|merge|claim|data|erase)")


@pytest.fixture(scope="module")
def outsiders(club):
    """Each with the status that they must get."""
    former, banned = Moderator(club), Moderator(club)
    club.sql(f"UPDATE players SET moderator = false WHERE id = {former.id}")
    club.sql(f"UPDATE players SET banned = true WHERE id = {banned.id}")
    key = Client(club.url, ok(Moderator(club).post("/api/me/keys", {"name": "Program"}))["token"])
    known = {"guest": club.guest(), "member": club.account(), "former": former, "banned": banned, "key": key}
    return {"stranger": (club.stranger, 401)} | {name: (caller, 403) for name, caller in known.items()}


def only_for(club, allowed, outsiders, route, body, **ids):
    """The request that the others are refused, with nothing changed, is one that works."""
    method, address = route.format(**ids).split()
    until(lambda: not club.sql("SELECT id FROM outbox"))
    before = contents(club.database)
    statuses = {name: caller.request(method, address, body).status_code for name, (caller, _) in outsiders.items()}
    assert statuses == {name: status for name, (_, status) in outsiders.items()}, route
    after = contents(club.database)
    assert [name for name in before if before[name] != after[name] and name != "logins"] == [], route
    sent = {"content": picture()} if route == "POST /api/moderation/logo" else {"body": body}
    reply = allowed.request(method, address, **sent)
    assert reply.is_success, (route, reply.text)


def test_every_route_of_moderators(club, moderator, outsiders):
    member = club.account()
    ok(club.guest().post("/api/reports", {"player": member.id}))
    ids = {"links": ok(moderator.act("links"))["id"], "reports": moderator.see("reports")["reports"][0]["id"]}
    ann, bob = club.account(), club.account()
    for each in (ann, bob):
        ok(moderator.on(each, "admit"))
    casual = ok(ann.post("/api/me/casual-matches", {"opponent": bob.id, "won": True, "length": 9}))
    ok(bob.post(f"/api/me/casual-matches/{casual['id']}/confirmation"))
    ids["casual-matches"] = casual["id"]
    ids["shared"] = ok(member.post("/api/shared", {"id": "4HPwATDgc/ABMA:cAkAAAAAAAAA"}))["link"]
    assert len(MODERATORS) >= 19
    for route in MODERATORS:
        body = None if route.startswith("GET") else {"reason": "For cause", **BODIES.get(route.split("/")[-1], {})}
        subject = ids.get(route.split("/")[-3]) if route.count("/") > 2 else None
        if OF_THE_ROSTER.search(route):
            subject = moderator.add_member().id
        if route.endswith("merge"):
            body["into"] = member.id
        if route.endswith("import"):
            body = "Ann"  # as JSON, which is also a line of CSV
        only_for(club, moderator, outsiders, route, body, id=subject or club.guest().id)


def ready_for(route, director, entrant, phone):
    """A tournament in which the route works, and the ids and body for it. `entrant` is in none of those ids."""
    word = route.split("/")[-1]
    cup = create(director, venue="online" if word == "extend" else "board")
    ok(enter(director, cup, players=[phone.id]) if word == "extend" else enter(director, cup, names=list("ABC")))
    ok(enter(entrant, cup))
    if word == "holder":
        ok(hold(phone, cup, 1))
    if word != "start":
        ok(director.post(path(cup, "/start"), {}))
    if word == "withdrawal":
        ok(withdraw(director, cup, 1))
    cup = ok(director.post(path(cup, "/announcements"), {"text": "News"}))
    pairing = next((each for each in cup["pairings"] if 4 not in (each["white"], each["orange"])), {"id": 0})
    ids = {"id": cup["id"], "entrant": 1, "pairing": pairing["id"], "announcement": cup["announcements"][0]["id"]}
    if route.startswith("POST") and word == "result":
        return ids, {"winner": pairing["white"]}
    if word == "invitations":
        return ids, {"players": [phone.id]}
    if word == "entries":
        return ids, {"entrants": [ok(withdraw(director, cup, 1))["entrants"][0]["id"]]}
    return ids, {"name": "Renamed"} if route.startswith("PATCH") and word != "{pairing}" else BODIES.get(word, {})


@pytest.mark.parametrize("role", ["director", "moderator"])
def test_every_route_of_directors(club, moderator, outsiders, role):
    director, rival, entrant, phone = club.account(), club.account(), club.account(), club.guest()
    ok(rival.post("/api/tournaments", {"name": "Another's", "format": "swiss"}))
    outsiders = outsiders | {"another director": (rival, 403), "another entrant": (entrant, 403)}
    assert len(DIRECTORS) >= 16
    for route in DIRECTORS:
        ids, body = ready_for(route, director, entrant, phone)
        only_for(club, director if role == "director" else moderator, outsiders, route, body, **ids)
        logged = {act["by"]["id"] for act in moderator.see("log")["acts"] if act["detail"] == ids["id"]}
        assert logged == ({moderator.id} if role == "moderator" and "preview" not in route else set()), route
