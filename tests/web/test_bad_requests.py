"""Who may call, and what becomes of requests that make no sense."""

import json
import logging

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.clients import give_up, ok, refused, start

ELSEWHERE = {"Origin": "https://elsewhere.example"}
# As JSON text, since several cannot be written by a well-behaved encoder.
ODD_VALUES = [
    *("null", "true", "-1", "1.5", "2147483647", "9" * 30, "9" * 4000, "1e999", "NaN"),
    *('""', r'"a\u0000b"', r'"\ud800"', json.dumps("é" * 2000), "[[]]", r'{"\udc00": "\udc00"}'),
    '{"a":' * 400 + "1" + "}" * 400,
]
ODD_BODIES = [b"{", b"[]", b"7", b"null", b'"text"', b"\xff\xfe\0", b"[" * 16_000, b"9" * 16_000, rb'{"\ud800": 1}']
ODD_PARTS = ["%00", "%ed%a0%80", "-1", "0", "9" * 30, "é" * 500]
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
COMMANDS = [
    {"type": "ready", "seed": "s", "seq": 0},
    {"type": "move", "seq": 0, "steps": [[24, 18]]},
    {"type": "give_up", "kind": "normal"},
    {"type": "chat", "text": "hello"},
    {"type": "place", "colour": "white", "source": 6, "target": 5, "count": 5},
    {"type": "drag", "colour": "white", "source": 6, "at": [1, 2]},
    {"type": "throw", "die": 0},
    {"type": "link", "linked": True},
    {"type": "load", "id": XGID},
    {"type": "permit", "player": 1, "allowed": True},
    {"type": "adjust", "faces": [1, 2], "turn": "white", "cube": 2, "owner": None, "length": 3, "score": [0, 0]},
]


@pytest.fixture(autouse=True)
def nothing_goes_wrong(caplog):
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


def spoilt(body):
    """The body with each field in turn given each odd value."""
    for field in body:
        for value in ODD_VALUES:
            yield json.dumps(body | {field: "@"}).replace('"@"', value).encode()


def check_readable(problem):
    assert problem["code"]
    assert len(problem["detail"]) < 250
    assert problem["detail"].isprintable()
    assert problem["detail"].endswith(".")
    assert not any(word in problem["detail"].lower() for word in ("input should", "dictionary", "tuple", "pattern"))


def check_answered(reply):
    assert reply.status_code < 500, (reply.request.url, reply.request.content[:200])
    if reply.is_error:
        assert reply.headers["content-type"] == "application/problem+json"
        check_readable(reply.json())


def cookie_of(player):
    return {"Cookie": f"barpoint={player.token}"}


def test_a_browser_is_known_by_its_cookie_and_the_header_wins(club, pair):
    reply = club.stranger.post("/api/guests", {})
    cookie = reply.headers["set-cookie"]
    assert (reply.status_code, cookie.split(";")[0]) == (201, f"barpoint={reply.json()['token']}")
    assert "HttpOnly" in cookie
    assert "Secure" not in cookie  # plain HTTP must work
    assert ok(club.stranger.get("/api/me", headers=cookie_of(pair[0])))["id"] == pair[0].id
    assert ok(pair[1].get("/api/me", headers=cookie_of(pair[0])))["id"] == pair[1].id
    wrong = {"Authorization": "Bearer wrong", **cookie_of(pair[0])}
    refused(club.stranger.get("/api/me", headers=wrong), 401, "unknown_caller")


def test_only_a_caller_known_by_the_cookie_has_its_origin_checked(club, pair):
    cookie, table = cookie_of(pair[0]), pair[0].open()
    for origin in (ELSEWHERE["Origin"], "null", "http://127.0.0.1:1", "http://["):
        refused(club.stranger.post("/api/tables", headers=cookie | {"Origin": origin}), 403, "bad_origin")
    ok(club.stranger.post("/api/tables", headers=cookie | {"Origin": club.url}))
    ok(pair[0].post("/api/tables", headers=cookie | ELSEWHERE))
    assert "set-cookie" not in club.stranger.post("/api/guests", headers=ELSEWHERE).headers
    with pytest.raises(InvalidStatus, match="403"), club.stranger.live(table, additional_headers=cookie | ELSEWHERE):
        pass
    for headers in (cookie | {"Origin": club.url}, pair[0].headers | ELSEWHERE):
        with club.stranger.live(table, additional_headers=headers) as socket:
            assert socket.next("table")["you"] == "white"


def test_every_reply_carries_a_strict_content_security_policy(club, pair):
    for path in ("/api/me", "/api/nothing", "/healthz", f"/api/tables/{pair[0].open()['id']}/qr.svg"):
        headers = pair[0].get(path).headers
        assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"


def test_a_body_over_16_kb_is_refused_with_or_without_its_length(pair):
    ok(pair[0].post("/api/tables", content=b"{}".ljust(16 * 1024)))
    for content in (b"{}".ljust(16 * 1024 + 1), iter([b"{}", b" " * 16 * 1024])):
        refused(pair[0].post("/api/tables", content=content), 413, "too_large")


def test_a_malformed_field_is_named_in_plain_words(pair):
    commands = f"/api/tables/{pair[0].open()['id']}/commands"
    for path, body, detail in [
        ("/api/tables", {"wager": "10"}, "wager: it must be a whole number."),
        ("/api/tables", {"wager": -1}, "wager: it must be at least 0."),
        ("/api/tables", {"kind": "chess"}, "kind: it must be 'game', 'match' or 'free'."),
        ("/api/tables", {"wagre": 1}, "wagre: there is no such field."),
        ("/api/tables", [], "The request must be a JSON object."),
        ("/api/logins", {"name": "Ann"}, "password: it is missing."),
        (commands, {"type": "ready", "seed": "a\n"}, "seed: it must be 1 to 64 letters, digits, _ or -."),
    ]:
        assert refused(pair[0].post(path, body), 422, "malformed")["detail"] == detail


def test_no_body_on_any_route_gives_anything_but_an_answer_or_a_clear_refusal(club, pair):
    player, table = pair[0], start(*pair)["id"]
    options = {"kind": "match", "wager": 1, "turn_seconds": 60, "length": 3, "clock": None, "challenge": None}
    for method, path, body in [
        ("POST", "/api/guests", {"name": None}),
        ("POST", "/api/accounts", {"name": "Oddity", "password": "short"}),
        ("POST", "/api/logins", {"name": "Oddity", "password": 0}),
        ("PATCH", "/api/me", {"name": None, "preferences": None}),
        ("POST", "/api/me/password", {"old_password": "", "password": ""}),
        ("PUT", f"/api/me/ignored/{pair[1].id}", {"how": None}),
        ("POST", "/api/me/deletion", {"password": ""}),
        ("POST", "/api/tables", options),
        ("POST", "/api/tables", {"kind": "free", "position": XGID}),
        ("POST", "/api/pairings", {"wager": 0}),
        ("POST", f"/api/tables/{table}/join", {"wager": 0}),
        ("POST", f"/api/tables/{table}/hint", {"steps": None}),
        ("POST", "/api/analysis", {"id": "", "steps": None}),
        ("POST", f"/api/tables/{table}/commands", {"type": "chat", "text": ""}),
        ("POST", f"/api/tables/{table}/commands", {"type": "ready", "seed": "s"}),
        ("POST", f"/api/tables/{table}/commands", {"type": "load", "id": XGID}),
    ]:
        for content in spoilt(body):
            check_answered(player.request(method, path, content=content))
    for content in ODD_BODIES:
        for path in ("/api/tables", f"/api/tables/{table}/commands", "/api/library"):
            check_answered(player.post(path, content=content))
    for value in ODD_VALUES:
        check_answered(player.request("PATCH", "/api/me", content='{"preferences": {"a": %s}}' % value))  # noqa: UP031
        ok(player.get("/api/me"))
    for name in (r"\ud800", r"\u0000"):
        check_answered(player.post("/api/logins", content=f'{{"name": "{name}", "password": "{name}"}}'))
    ok(player.get("/api/lobby"))
    ok(player.get("/api/me/data"))


def test_no_frame_ends_a_socket_or_breaks_its_table(pair):
    for table in (start(*pair), pair[0].open(kind="free")):
        with pair[0].live(table) as socket:
            for command in COMMANDS:
                for content in (*spoilt(command), *ODD_BODIES):
                    socket.connection.send(content)
                socket.send(type="ping")
                socket.next("pong")
        for frame in socket.seen:
            if frame["type"] == "error":
                check_readable(frame)
        assert pair[0].table(table)["status"] == "playing"


def test_every_route_answers_whatever_its_address_names(club, pair):
    player = pair[0]
    waiting, cancelled, board = player.open(), player.do(player.open(), "leave"), player.open(kind="free")
    tables = [table["id"] for table in (waiting, cancelled, board, start(*pair), give_up(start(*pair), *pair))]
    for path, operations in ok(player.get("/openapi.json"))["paths"].items():
        for method, operation in operations.items():
            for part in (*ODD_PARTS, *tables) if "{id}" in path else ():
                check_answered(player.request(method, path.replace("{id}", part)))
            queried = [each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"]
            for part in ODD_PARTS if queried else ():
                subject = tables[-1] if "tables" in path else str(player.id)
                query = "&".join(f"{name}={part}" for name in queried)
                check_answered(player.request(method, f"{path.replace('{id}', subject)}?{query}"))
    refused(player.request("PUT", "/api/me"), 405, "wrong_method")
    for headers in ({"Authorization": b"Bearer \xff"}, {"Cookie": b'barpoint="\xff\\'}, {"Host": "["}, {"Host": "a:b"}):
        for path in ("/api/me", "/api/club", "/api/nothing"):
            check_answered(club.stranger.get(path, headers=headers))
