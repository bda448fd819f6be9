"""What an outsider finds by trying every route with every id that they come across. The routes come from the app."""

import json
import re
from itertools import product
from types import SimpleNamespace

import pytest
from fastapi.routing import iter_route_contexts
from websockets.exceptions import InvalidStatus

from barpoint.rules.plays import legal_plays
from barpoint.web.app import routed_app
from barpoint.web.routes import live
from tests.engine.situations import needs_engine
from tests.support import tournaments
from tests.support.clients import give_up, ok, position_of, start
from tests.support.club import RunningClub
from tests.support.reviews import finished
from tests.support.waiting import until

pytestmark = needs_engine

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
UPLOAD = b""" 1 point match

 Game 1
 Ann : 0                        Hidden Rival : 0
  1) 31: 6/2                    42: 8/4 6/4
      Wins 1 point
"""
EVERY_ID = " UNION ".join(
    ["SELECT id FROM tables", "SELECT id FROM reviews", "SELECT code FROM rollouts", "SELECT code FROM tournaments"]
)
PARAMETER = re.compile(r"\{[^}]+\}")


def routes():
    """Each one's method and address, with a `{parameter}` wherever an id could go."""
    app = routed_app()
    described = app.openapi()["paths"]
    for context in iter_route_contexts(app.routes):
        path = context.original_route.path
        for method in set(getattr(context.original_route, "methods", None) or ()) - {"HEAD"}:
            yield method, path
            for each in described.get(path, {}).get(method.lower(), {}).get("parameters", ()):
                if each["in"] == "query" and each["name"] in ("id", "table", "player", "review"):
                    yield method, f"{path}?{each['name']}={{id}}"
    yield from (("SOCKET", route.path) for route in live.router.routes)


def answer(caller, method, path):
    if method != "SOCKET":
        reply = caller.request(method, path)
        assert reply.status_code < 500, (method, path)
        return f"{reply.headers} {reply.text}"
    try:
        with caller.socket(path) as socket:
            socket.send(type="ping")
            socket.next("pong")
    except InvalidStatus as refusal:
        return refusal.response.body.decode()
    return json.dumps(socket.seen)


def walk(scene, new_caller, known=()):
    """Return each request's answer, once no answer names an id that has not been followed."""
    answers, ids, caller = {}, {*known, *(str(player.id) for player in scene.players)}, new_caller()
    while True:
        asked = len(answers)
        for (method, route), id_ in product(scene.routes, sorted(ids)):
            if (request := (method, PARAMETER.sub(id_, route))) not in answers:
                answers[request] = answer(caller, *request)
                if method not in ("GET", "SOCKET") and "{" not in route:
                    caller = new_caller()  # that may have been a logout
        ids |= {id_ for id_ in scene.ids if any(id_ in text for text in answers.values())}
        if len(answers) == asked:
            return answers


def found(answers, words):
    """Each of the words that is in an answer, with the first request that gave it."""
    return {word: request for request, text in reversed(answers.items()) for word in words if word in text}


def say(table, *speakers, text="Hidden talk"):
    for speaker in speakers:
        ok(speaker.post(f"/api/tables/{table['id']}/commands", {"type": "chat", "text": text}))
    return table


def played_and_reviewed(white, orange, **options):
    table = start(white, orange, **options)
    for _ in range(2):  # each opens with a mistake: moving the checkers that are furthest on
        plays = legal_plays(position_of(table), tuple(table["dice"]))
        mover = white if table["awaiting"]["seat"] == "white" else orange
        table = mover.do(
            table, "move", steps=min(plays, key=lambda play: sum(source for source, _ in play.steps)).steps
        )
    say(table, white, orange, text="Open talk" if options.get("public") else "Hidden talk")
    table = give_up(table, white, orange)
    return table["id"], finished(white, ok(white.post(f"/api/tables/{table['id']}/review")))["id"]


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    """A club in which Ann has one of everything, and shares her insights."""
    club = RunningClub(f"sqlite:///{tmp_path_factory.mktemp('club') / 'club.db'}")
    ann, bob = club.account("Ann"), club.account("Bob")
    private = played_and_reviewed(ann, bob, wager=1, cube=False, rated=True)
    public = played_and_reviewed(ann, bob, public=True)
    for player in (ann, bob):
        rematch = ok(player.post(f"/api/tables/{private[0]}/rematch"))
    say(rematch, ann, bob)
    for options in ({"kind": "free"}, {"computer": 1}, {"challenge": "Bob", "turn_days": 1}):
        say(ann.open(**options), ann)
    ann.open(one_device=True, names={"white": "Hidden Rival"})
    ok(ann.request("PUT", "/api/me/aliases", {"names": ["Ann"]}))
    finished(ann, {"id": ok(ann.post("/api/library", content=UPLOAD))["added"][0]})
    ok(ann.request("PUT", "/api/me/insights", {"shared": True}))
    ok(ann.post("/api/rollouts", {"id": XGID, "trials": 1}))
    ok(ann.post("/api/reports", {"player": bob.id, "table": private[0], "reason": "Hidden reason"}))
    cup = tournaments.started(ann, [ann, bob])
    with ann.live(rematch):
        club.finds_present(ann, rematch)
        until(lambda: not club.sql("SELECT 1 FROM rollouts WHERE status <> 'done'"))
        yield SimpleNamespace(
            club=club,
            routes=list(routes()),
            players=(ann, bob),
            ids={id_ for (id_,) in club.sql(EVERY_ID)},
            public={*public, cup["id"], cup["pairings"][0]["table"]},
            private=private,
        )
    club.stop()


@pytest.mark.parametrize("who", ["stranger", "member"])
def test_an_outsider_finds_all_that_is_public_and_nothing_else(scene, who):
    answers = walk(scene, scene.club.account if who == "member" else lambda: scene.club.stranger)
    assert found(answers, [*(scene.ids - scene.public), "Hidden"]) == {}
    assert found(answers, [*scene.public, "Open talk"]).keys() == {*scene.public, "Open talk"}
    assert '"played":"6/2"' in answers["GET", f"/api/players/{scene.players[0].id}/mistakes"]


def test_the_link_to_a_finished_private_table_opens_its_game_and_review_alone(scene):
    answers = walk(scene, scene.club.account, known=scene.private[:1])
    assert found(answers, [*(scene.ids - scene.public), "Hidden"]).keys() == set(scene.private)


def test_shared_mistakes_lead_to_a_review_only_for_those_who_may_open_it(scene):
    ann, bob = scene.players

    def reviews_seen_by(reader):
        return {each["review"] for each in ok(reader.get(f"/api/players/{ann.id}/mistakes"))["mistakes"]}

    own = reviews_seen_by(ann)
    assert len(own & scene.ids) == len(own) == 3
    assert reviews_seen_by(bob) == own & {*scene.public, *scene.private} | {None}
    assert reviews_seen_by(scene.club.stranger) == own & scene.public | {None}
