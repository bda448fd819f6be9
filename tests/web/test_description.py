"""/openapi.json and the manual's API pages say what the server does."""

import re
from pathlib import Path
from typing import get_args

import msgspec
from pydantic import TypeAdapter

from barpoint.club.moderation.acts import of_host
from barpoint.club.schemas.live import Frame
from barpoint.club.sign_in import host_links
from barpoint.club.tables.commands import TableCommand
from barpoint.store import players
from barpoint.store.db.codec import Event
from barpoint.web.app import routed_app
from barpoint.web.bodies import TableOptions
from barpoint.web.openapi import api_routes
from barpoint.web.replies import Problem
from barpoint.web.routing import reply_type
from tests.support import seasons
from tests.support.clients import PASSWORD, give_up, next_command, ok, start, step
from tests.support.official import member_account
from tests.support.tournaments import create, started
from tests.support.waiting import until
from tests.web.library.test_library import mat

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join(page.read_text(encoding="utf-8") for page in (DOCS / "api.md", *sorted(DOCS.glob("api/*.md"))))
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:0:10"
REPLIES = {f"{m} {route.path}": reply_type(route.endpoint) for route in api_routes(routed_app()) for m in route.methods}


def operations(club):
    paths = ok(club.stranger.get("/openapi.json"))["paths"]
    return {f"{method.upper()} {path}": operation for path in paths for method, operation in paths[path].items()}


def test_the_manual_names_every_route_option_command_and_event(club):
    documented = set(re.findall(r"`([A-Z]+ /api/[^`?]+)", MANUAL))
    assert documented == {route for route in operations(club) if " /api/" in route}
    commands = [kind for each in get_args(TableCommand) for kind in get_args(each.model_fields["type"].annotation)]
    events = [event.__struct_config__.tag for event in get_args(Event)]
    assert [
        word for word in (*TableOptions.model_fields, *commands, *events) if not re.search(f'[`"]{word}[`"]', MANUAL)
    ] == []


def test_the_manuals_table_and_commands_have_the_real_form():
    example = re.search(r"```json\n(\{.*?)```", MANUAL, re.DOTALL)[1]
    assert fits(example, REPLIES["GET /api/tables/{id}"])
    commands = re.findall(r'^\| `(\{"type": "\w+"(?:, "\w+": [^`]+)?\})`', MANUAL, re.MULTILINE)
    assert len([TypeAdapter(TableCommand).validate_json(command) for command in commands]) >= 8


def test_the_schema_says_who_may_call_and_how_a_refusal_looks(club):
    for route, operation in operations(club).items():
        method, path = re.sub(r"\{\w+\}", "1", route).split()
        reply = club.stranger.request(method, path)
        assert (reply.status_code == 401) == ({} not in operation.get("security", [{}])), route
        assert list(operation["responses"]["default"]["content"]) == ["application/problem+json"]
        assert reply.is_success or fits(reply.content, Problem)


def test_the_schema_says_what_a_field_means(club):
    schemas = ok(club.stranger.get("/openapi.json"))["components"]["schemas"]
    table = schemas["TableView"]["properties"]
    assert "then the bar" in table["board"]["description"]
    assert "empty seat" in table["seats"]["description"], "an inherited field"
    assert "description" not in table["id"]


def fits(text, kind):
    """No field is missing, of another type, or left undescribed."""
    return msgspec.json.decode(msgspec.json.encode(msgspec.json.decode(text, type=kind))) == msgspec.json.decode(text)


def test_every_frame_has_the_form_that_the_schema_gives(club, pair):
    board, table = pair[0].open(kind="free"), start(*pair)
    mover = pair[table["awaiting"]["seat"] == "orange"]
    with mover.live(table) as playing, pair[0].live(board) as free, pair[0].live() as lobby:
        assert playing.next("table")["graph"]
        playing.send(type="give_up", kind="normal", command_id="1")
        playing.next("ack")
        lobby.next("lobby")
        for answer, command in {
            "pong": {"type": "ping"},
            "error": {"type": "undo"},
            "chat": {"type": "chat", "text": "hello"},
            "drag": {"type": "drag", "colour": "white", "source": 6, "at": [1.5, 2.5]},
        }.items():
            free.send(**command)
            free.next(answer)
    with pair[0].notices("?unread=true") as own:
        pair[1].open(challenge=pair[0].name)
        own.next("notice", lambda frame: frame["notice"]["kind"] == "challenge")
    with pair[0].follow(create(club.account())) as bracket:
        bracket.next("tournament")
    frames = [*bracket.seen, *own.seen, *playing.seen, *free.seen, *lobby.seen]
    assert {frame["type"] for frame in frames} == {kind.__struct_config__.tag for kind in get_args(Frame)}
    assert [frame for frame in frames if not fits(msgspec.json.encode(frame), Frame)] == []


def test_routes_leave_the_database_to_the_use_cases():
    """import-linter sees imports, but not a node's attributes."""
    sources = (Path(__file__).parents[2] / "src" / "barpoint" / "web").rglob("*.py")
    assert [path.name for path in sources if re.search(r"\.(database|dispatcher)\b", path.read_text("utf-8"))] == []


def test_every_reply_has_the_form_that_the_schema_gives(club):
    described, seen = operations(club), set()
    player, rival = club.account(), club.account()

    def call(route, subject=None, body=None, caller=player, **more):
        method, path = re.sub(r"\{\w+\}", "1", route.replace("{id}", str(subject))).split()
        reply, kind = caller.request(method, path, body, **more), REPLIES[route]
        assert (
            reply.headers["content-type"].split(";")[0]
            in described[route]["responses"][str(reply.status_code)]["content"]
        )
        assert kind is None or fits(reply.content, kind), route
        seen.add(route)
        return reply.content if kind is None else reply.json()

    pair = player, rival
    table = step(step(start(*pair, kind="match", length=2, rated=True, wager=5, clock={}), *pair), *pair)
    call("GET /api/tables/{id}/stakes", table["id"])
    table = call("POST /api/tables/{id}/commands", table["id"], {"type": "chat", "text": "hello"})
    played = give_up(step(table, *pair), *pair, "gammon")["id"]
    club.sql(f"UPDATE players SET rivals = 5 WHERE id = {player.id}")
    call("POST /api/tables/{id}/review", played)
    call("GET /api/tables/{id}/export", played)
    (upload,) = call("POST /api/library", content=mat())["added"]
    until(lambda: call("GET /api/reviews/{id}", upload)["status"] == "done")
    call("POST /api/reviews/{id}/again", upload)
    call("POST /api/library", content=b"no match")
    call("PUT /api/me/aliases", body={"names": ["Ann"]})
    call("GET /api/library/{id}/export", played)
    call("POST /api/tables/{id}/rematch", played)
    call("POST /api/tables/{id}/join", call("POST /api/pairings")["id"], caller=rival)
    call("POST /api/tables", body={"kind": "free", "public": True})
    practice = player.do(call("POST /api/tables", body={"computer": 1}), "ready", seed="w")
    due = until(lambda: (now := player.table(practice))["awaiting"]["seat"] == "white" and now)
    call("POST /api/tables/{id}/hint", practice["id"])
    steps = next_command(due).get("steps")
    call("POST /api/tables/{id}/tutor", practice["id"], body={"steps": steps} if steps else {"choice": "double"})
    drill = {"id": XGID.format("00")}
    call("POST /api/drills", body=drill)
    ok(player.request("PUT", "/api/notes", {**drill, "text": "Described"}))
    call("GET /api/notes/position", params=drill)
    call("POST /api/collections", body={"name": "Described"})
    shared = call("POST /api/shared", body={**drill, "title": "Described"})
    call("GET /api/collections/{id}", shared["id"])
    call("PUT /api/collections/{id}/link", shared["id"])
    call("GET /api/shared/{id}", shared["link"])
    call("POST /api/shared/{id}/copy", shared["link"])
    call("POST /api/drills/answers", body={**drill, "answers": 0, "choice": "double"})
    chances = call("POST /api/analysis", body={"id": XGID.format("00")})["chances"]
    call("POST /api/reason", body={**drill, "cube": {"chosen": "double", "best": "no_double", "chances": chances}})
    call("POST /api/analysis/scores", body={"id": XGID.format("00"), "most": 2})
    call("GET /api/position", params={"id": XGID.format("31")})
    for route in ("GET /api/position.svg", "GET /api/position.png"):
        call(route, params={"id": XGID.format("31")})
    call("GET /api/plays", params={"position": "4HPwATDgc/ABMA", "dice": "31"})
    assert call("GET /api/players", params={"name": rival.name.upper()})["id"] == rival.id
    call("PUT /api/me/ignored/{id}", rival.id, {"how": "mute"})
    call("PATCH /api/me", body={"preferences": {"rotated": True}})
    call("POST /api/guests")
    start_url = ok(club.guest().get("/api/me/manifest"))["start_url"]
    call("POST /api/handovers", body={"ticket": start_url.partition("=")[2]})
    with club.database.transaction() as connection:
        token = host_links.make(connection, of_host(""), players.by_id(connection, rival.id))
    call("POST /api/links/login", body={"token": token})
    call("POST /api/me/keys", body={"name": "Described"})
    for route in ("POST /api/accounts", "POST /api/logins"):
        call(route, body={"name": "Described", "password": PASSWORD})
    club.sql(f"UPDATE players SET moderator = true WHERE id = {player.id}")
    ok(player.post("/api/reports", {"player": rival.id, "table": played}))
    for route, subject, use, more in (
        ("POST /api/moderation/members/{id}/link", club.guest().id, "reset", {}),
        ("POST /api/moderation/links", None, "admission", {"name": "Admitted"}),
    ):
        link = {"token": call(route, subject, {"reason": "Described"})["token"]}
        call("POST /api/links/purpose", body=link)
        call(f"POST /api/links/{use}", body={**link, "password": PASSWORD, **more})
    listed = call("POST /api/moderation/members/import", content=f"Name\nOne\nTwo\nThree\nFour\n{rival.name}")["added"]
    one, two, three, four = (each["id"] for each in listed)
    call("POST /api/moderation/members", body={"name": "Five"})
    for act in ("rating", "remove", "admit"):
        call(f"POST /api/moderation/members/{{id}}/{act}", one)
    call("POST /api/moderation/members/{id}/merge", two, {"into": one})
    call("GET /api/moderation/members/{id}/data", one)
    call("POST /api/moderation/claims")
    for subject, use, more in ((three, "claim", {"password": PASSWORD}), (four, "merge", {})):
        (link,) = call("POST /api/moderation/members/{id}/claim", subject)["links"]
        call(f"POST /api/links/{use}", body={"token": link["token"], **more}, caller=rival)
    cup = call("POST /api/tournaments", body={"name": "Described", "format": "knockout"})["id"]
    for entrant in pair:
        call("POST /api/tournaments/{id}/entries", cup, caller=entrant)
    call("POST /api/tournaments/{id}/start", cup)
    call("POST /api/tournaments/{id}/extend", cup, {"seconds": 60})
    call("POST /api/tournaments/{id}/announcements", cup, {"text": "Described"})
    call("DELETE /api/tournaments/{id}/entries/{entrant}", cup)
    call("POST /api/tournaments/{id}/pairings/{pairing}/result", cup, {"winner": 2, "reason": "Described"})
    evening = call("POST /api/tournaments", body={"name": "Described", "format": "knockout", "venue": "board"})["id"]
    for route, body in (
        ("PATCH ", {"lengths": [3]}),
        ("POST /entries/preview", {"text": "Tonight:\nAnn\nBo\nComputer"}),
        ("POST /entries", {"names": ["Ann", "Bo"]}),
        ("POST /invitations", {"players": [club.guest().id]}),
        ("PATCH /entries/{entrant}", {"name": "Anne"}),
        ("PUT /entries/{entrant}/holder", None),
        ("DELETE /entries/{entrant}/holder", None),
        ("POST /start", None),
        ("PATCH /pairings/{pairing}", {"board": 2}),
        ("POST /pairings/{pairing}/result", {"winner": 1}),
        ("GET /pairings/{pairing}/correction", None),
        ("DELETE /pairings/{pairing}/result", None),
        ("DELETE /entries/{entrant}", None),
        ("DELETE /entries/{entrant}/withdrawal", None),
        ("POST /swap", {"entrants": [1, 2]}),
    ):
        call(route.replace(" ", " /api/tournaments/{id}"), evening, body)
    terms = {"white": "Ann", "orange": "Bo", "length": 3}
    draft = call("POST /api/recordings", body=terms)["id"]
    call("PUT /api/recordings/{id}/terms", draft, terms)
    edit = {"seq": 1, "game": 0, "at": 0, "entries": [{"type": "roll", "dice": [3, 1]}]}
    call("POST /api/recordings/{id}/edits", draft, edit)
    call("GET /api/recordings/{id}", draft)
    call("GET /api/recordings")
    call("POST /api/recordings/{id}/finish", draft, {"seq": 2})
    league = started(player, pair, format="round_robin", play_by_days=7)
    time = {"at": league["pairings"][0]["play_by"]}
    for route, caller in (("POST proposal", player), ("POST agreement", rival)):
        call(route.replace(" ", " /api/tournaments/{id}/pairings/{pairing}/"), league["id"], time, caller)
    for part in ("proposal", "agreement"):
        call("DELETE /api/tournaments/{id}/pairings/{pairing}/" + part, league["id"])
    members = member_account(club), member_account(club)
    result = {"opponent": members[1].id, "won": True, "length": 5}
    confirmed, _ = (call("POST /api/me/casual-matches", body=result, caller=members[0])["id"] for _ in range(2))
    call("POST /api/me/casual-matches/{id}/confirmation", confirmed, caller=members[1])
    call("GET /api/me/casual-matches", caller=members[1])
    call("DELETE /api/tournaments/{id}/announcements/{announcement}", cup)
    call("POST /api/tournaments/{id}/cancel", create(player)["id"])
    season = call("POST /api/seasons", body={"name": "Described", "points": {"entry": 0.5, "places": [1]}})
    seasons.evening(player, pair, season=season["id"])
    call("PATCH /api/seasons/{id}", season["id"], {"best": 1})
    divisions = [{"name": "Described", "players": [player.id, rival.id]}]
    league = call("POST /api/leagues", body={"name": "Described", "divisions": divisions})["id"]
    call("POST /api/seasons/{id}/start", league)
    call("GET /api/seasons/{id}", league)
    call("GET /api/seasons/{id}/next", league)
    rollout = call("POST /api/rollouts", body={"id": "-ABBA-----------------abc-:0:0:1:00:0:0:0:0:10", "trials": 2})
    until(lambda: call("GET /api/rollouts/{id}", rollout["id"])["result"], 60)
    call("POST /api/password-requests", body={"name": player.name})
    seen.add("POST /api/sign-ins")  # it needs a provider
    for route in described.keys() - seen:
        if route.startswith(("GET /api/tournaments", "GET /api/seasons")):
            call(route, cup if "/tournaments" in route else season["id"])
        elif route.startswith("GET"):
            call(route, played if "/tables/" in route else upload if "/reviews/" in route else player.id)
    assert [route for route in described.keys() - seen if "204" not in described[route]["responses"]] == []
