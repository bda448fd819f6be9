"""Each limit lets the last allowed request through, refuses the next, and spares other callers."""

import json
import socket
from contextlib import ExitStack
from itertools import takewhile

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from barpoint.club.people.passwords import hash_token
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Rate, Windows
from barpoint.store import reviews
from barpoint.web import upload_places
from tests.hosting.limited import signed_up, use_up, visitor
from tests.support.clients import PASSWORD, give_up, ok, play_out, refused, start
from tests.support.match_files import read_match
from tests.support.waiting import until


def too_fast(reply):
    assert "Try again within" in refused(reply, 429, "too_fast")["detail"]
    assert reply.headers["retry-after"]


def refused_socket(client):
    with pytest.raises(InvalidStatus) as denial, client.live():
        pass
    return denial.value.response.status_code, json.loads(denial.value.response.body)["code"]


def account(stranger, name):
    return signed_up(stranger, "/api/accounts", name=name, password=PASSWORD)


def log_in(stranger, name, password=PASSWORD):
    return stranger.post("/api/logins", {"name": name, "password": password})


def test_a_window_opens_again_and_forgets_those_who_left():
    windows = Windows(Rate("test", 2, 60, ""))
    assert [windows.hit(("ann",), now) for now in (0, 1, 2, 59.9, 60)] == [True, True, False, False, True]
    assert all(windows.hit((n,), 61) for n in range(1000))
    assert windows.hit(("bob",), 121)
    assert len(windows._open) == 1


def test_requests_by_one_caller(limited):
    place = visitor(limited)
    flooder, neighbour = signed_up(place), signed_up(place)
    use_up(limited, limits.REQUESTS_BY_CALLER, hash_token(flooder.token))
    flooder.me()
    too_fast(flooder.get("/api/me"))
    assert refused_socket(flooder) == (429, "too_fast")
    neighbour.me()


def test_requests_by_strangers(limited):
    stranger = visitor(limited)
    use_up(limited, limits.REQUESTS_BY_STRANGERS, stranger.address)
    member = signed_up(stranger)
    too_fast(stranger.get("/api/lobby"))
    ok(stranger.get("/healthz"))
    member.me()
    ok(visitor(limited).get("/api/lobby"))


def test_requests_by_one_address_whatever_tokens_it_shows(limited):
    place = visitor(limited)
    use_up(limited, limits.REQUESTS_BY_ADDRESS, place.address)
    refused(place.get("/api/me", headers={"Authorization": "Bearer one"}), 401, "unknown_caller")
    too_fast(place.get("/api/me", headers={"Authorization": "Bearer another"}))


def test_new_players(limited):
    place = visitor(limited)
    use_up(limited, limits.NEW_PLAYERS, place.address)
    signed_up(place)
    too_fast(place.post("/api/guests"))
    too_fast(place.post("/api/accounts", {"name": "Late", "password": PASSWORD}))
    account(visitor(limited), "Late")


def test_logins_by_one_address(limited):
    place = visitor(limited)
    use_up(limited, limits.LOGINS_BY_ADDRESS, place.address)
    refused(log_in(place, "one"), 401, "bad_login")
    too_fast(log_in(place, "another"))


def test_wrong_passwords_stop_the_guesser_and_not_the_owner(limited):
    home, elsewhere = visitor(limited), visitor(limited)
    account(home, "Ann")
    for _ in range(limits.LOGINS_AS_NAME.most):
        refused(log_in(elsewhere, "ANN", "wrong"), 401, "bad_login")
    too_fast(log_in(elsewhere, "Ann"))
    for _ in range(limits.LOGINS_AS_NAME.most + 1):
        ok(log_in(home, "Ann"))


def test_wrong_passwords_from_many_addresses(limited):
    owner = account(visitor(limited), "Bob")
    use_up(limited, limits.LOGINS_AS_NAME_ANYWHERE, "bob", "")
    refused(log_in(visitor(limited), "Bob", "wrong"), 401, "bad_login")
    too_fast(log_in(visitor(limited), "Bob", "wrong"))
    owner.me()


def test_chat(limited):
    talker = signed_up(visitor(limited))
    table = talker.open()
    for _ in range(limits.CHAT.most):
        talker.do(table, "chat", text="hello")
    too_fast(talker.send(table, "chat", text="hello"))


def test_analyses_and_uploads(limited):
    student = signed_up(visitor(limited))
    use_up(limited, limits.ANALYSES, student.id)
    use_up(limited, limits.LIBRARY_UPLOADS, student.id)
    question = {"id": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"}
    ok(student.post("/api/analysis", question))
    too_fast(student.post("/api/analysis", question))
    assert ok(student.post("/api/library", content=b"no match"))["refused"]
    too_fast(student.post("/api/library", content=b"no match"))


def test_uploads_on_their_way(limited, monkeypatch):
    monkeypatch.setattr(upload_places, "WAIT_SECONDS", 0.01)
    place = visitor(limited)
    own = "".join(f"{name}: {value}\r\n" for name, value in signed_up(place).headers.items())
    head = f"POST /api/library HTTP/1.1\r\nHost: x\r\n{own}Content-Length: 9\r\n"
    with ExitStack() as slow:
        for _ in range(limits.UPLOADS_AT_ONCE.most):
            sender = slow.enter_context(socket.create_connection(("127.0.0.1", limited.port)))
            sender.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
            assert sender.recv(100).startswith(b"HTTP/1.1 100")
        refused(place.post("/api/library", content=b"x"), 429, "too_many")
        refused(visitor(limited).post("/api/library", content=b"x"), 401, "unknown_caller")
    until(lambda: place.post("/api/library", content=b"x").status_code == 401)


def test_unfinished_tables(limited):
    opener = signed_up(visitor(limited))
    tables = [opener.open() for _ in range(limits.HOSTED_TABLES.most)]
    for options in ({}, {"kind": "free"}):
        refused(opener.post("/api/tables", options), 429, "too_many")
    opener.do(tables[0], "leave")
    opener.open()


def test_rated_tables_of_one_pair(limited):
    place = visitor(limited)
    cy, spare, di = (account(place, name) for name in ("Cy", "Spare", "Di"))
    for _ in range(limits.RATED_BY_PAIR.most):
        give_up(start(cy, spare, rated=True), spare, cy)
    refused(cy.join(spare.open(rated=True)), 429, "too_many")
    assert start(cy, spare)["status"] == start(cy, di, rated=True)["status"] == "playing"


def test_sockets_of_one_player(limited):
    place = visitor(limited)
    player = signed_up(place)
    with ExitStack() as pages:
        for _ in range(limits.SOCKETS_BY_PLAYER.most):
            pages.enter_context(player.live())
        assert refused_socket(player) == (429, "too_many")
        pages.enter_context(signed_up(place).live()).next("lobby")
    until(lambda: not limited.node.attendance.listeners)
    with player.live() as page:
        page.next("lobby")


def test_sockets_of_one_address(limited, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_BY_ADDRESS", limits.SOCKETS_BY_ADDRESS._replace(most=2))
    place = visitor(limited)
    with place.live(), signed_up(place).live():
        assert refused_socket(place) == (429, "too_many")
        with visitor(limited).live() as page:
            page.next("lobby")


def test_frames_on_one_socket(limited):
    def flood(page):
        """In bursts, reading between them, since a socket that does not read is closed."""
        for _ in range(200):
            for _ in range(20):
                page.send(type="ping")
            yield from [json.loads(page.connection.recv(timeout=20)) for _ in range(20)]

    with visitor(limited).live(signed_up(visitor(limited)).open(), max_queue=None) as page:
        kinds = (frame.get("code", frame["type"]) for frame in flood(page))
        allowed = list(takewhile(lambda kind: kind != "too_fast", kinds))
    assert limits.FRAMES_A_SECOND <= allowed.count("pong") < 3000


@pytest.mark.parametrize("wrap", [bytes, lambda body: iter([body])], ids=["with a length", "chunked"])
def test_sizes_of_bodies(limited, wrap):
    place = visitor(limited)
    ok(place.post("/api/guests", content=wrap(b"{}".ljust(16 * 1024))))
    refused(place.post("/api/guests", content=wrap(b"{}".ljust(16 * 1024 + 1))), 413, "too_large")
    refused(place.post("/api/library", content=wrap(bytes(5_000_000))), 401, "unknown_caller")
    sender = signed_up(place)
    assert ok(sender.post("/api/library", content=wrap(bytes(5_000_000))))["refused"]
    refused(sender.post("/api/library", content=wrap(bytes(5_000_001))), 413, "too_large")


@pytest.mark.parametrize(("spent", "status"), [(False, b"413"), (True, b"429")])
def test_a_proxy_can_finish_sending_a_body_that_is_refused(limited, spent, status):
    """Hung up on, nginx would answer 502 and take the node for dead."""
    place = visitor(limited)
    if spent:
        use_up(limited, limits.REQUESTS_BY_STRANGERS, place.address, but=0)
    head = f"POST /api/guests HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: {place.address}\r\nConnection: close\r\n"
    with socket.create_connection(("127.0.0.1", limited.port), timeout=20) as proxy:
        proxy.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)
        proxy.sendall(f"{head}Content-Length: 6000000\r\n\r\n".encode() + bytes(6_000_000))
        assert proxy.recv(100).split()[1] == status


@pytest.mark.parametrize("length", [20_000, 10**10])
def test_a_body_that_is_only_announced_is_refused_all_the_same(limited, length):
    with socket.create_connection(("127.0.0.1", limited.port), timeout=20) as sender:
        sender.sendall(f"POST /api/guests HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n".encode())
        assert sender.recv(100).split()[1] == b"413"


def test_sizes_of_frames(limited):
    with visitor(limited).live() as page:
        page.connection.send('{"type": "ping"}'.ljust(16 * 1024))
        page.next("pong")
        page.connection.send('{"type": "ping"}'.ljust(16 * 1024 + 1))
        assert page.next("error")["code"] == "too_large"
        with pytest.raises(ConnectionClosed):  # noqa: PT012  # either line may be the one to notice
            page.connection.send(" " * 1_000_000)
            page.next("error")


def test_a_whole_club_behind_one_address_stays_under_them(limited):
    """A hundred members arrive at once: each as a guest, then with an account, on a second device, and plays."""
    hall, members = visitor(limited), []
    with ExitStack() as pages:
        for n in range(100):
            ok(hall.get("/api/lobby"))
            guest = signed_up(hall)
            ok(guest.post("/api/accounts", {"name": f"Member {n}", "password": PASSWORD}))
            refused(log_in(hall, f"Member {n}", "mistyped"), 401, "bad_login")
            members.append(signed_up(hall, "/api/logins", name=f"Member {n}", password=PASSWORD))
        for white, orange in zip(members[::2], members[1::2], strict=True):
            table = start(white, orange, rated=True, wager=1)
            for member in (white, orange):
                pages.enter_context(member.live(table)).next("table")
            give_up(table, white, orange)
    # Even if they all sent a request every second, and had five pages open.
    assert limits.REQUESTS_BY_ADDRESS.most > len(members) * limits.REQUESTS_BY_ADDRESS.seconds
    assert limits.SOCKETS_BY_ADDRESS.most > len(members) * 5


def test_queued_reviews(limited):
    place = visitor(limited)
    ed, flo = signed_up(place), signed_up(place)
    table = play_out(start(ed, flo), ed, flo)
    match = read_match(ed.get(f"/api/tables/{table['id']}/export?format=mat").content)
    assert ok(ed.get("/api/club"))["computer_away"] is None
    with limited.database.transaction() as connection:
        for n in range(limits.PENDING_REVIEWS.most):
            reviews.enqueue_backlog(connection, f"waiting{n}", ed.id, msgspec.json.encode(match), match.players, 0)
            reviews.requeue(connection, f"waiting{n}", ed.id)
    refused(ed.post(f"/api/tables/{table['id']}/review"), 429, "too_many")
    assert ok(flo.post(f"/api/tables/{table['id']}/review"))["status"] in ("queued", "running")
