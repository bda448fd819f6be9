"""Peers that read or send slowly, or not at all, hold a bounded share of the server, and give it back."""

import asyncio
import http.client
import json
import os
import select
import socket
from contextlib import ExitStack, closing, contextmanager, nullcontext
from types import SimpleNamespace

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.uri import parse_uri

from barpoint.club.runtime import limits
from barpoint.errors import TooLarge
from barpoint.web import guard, sockets, streaming, upload_places
from tests.hosting.limited import signed_up, visitor
from tests.support import tournaments
from tests.support.clients import PASSWORD, ok, refused
from tests.support.waiting import until


@pytest.fixture(autouse=True)
def narrow_lines(monkeypatch):
    """The kernel holds little, and a peer is not let go for pausing."""
    monkeypatch.setattr(sockets, "_SEND_BUFFER_BYTES", 2048)
    monkeypatch.setattr(sockets, "_WRITE_TIMEOUT_SECONDS", 600)


def narrow_line(club):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.settimeout(20)
    line.connect(("127.0.0.1", club.port))
    return line


@contextmanager
def paused_reader(club, place, path):
    """Opens a socket, and gives its frames, which are read only when they are asked for."""
    peer = ClientProtocol(parse_uri(f"ws://127.0.0.1:{club.port}{path}"), max_size=None)
    request = peer.connect()
    request.headers.update(place.headers)
    peer.send_request(request)

    def frames():
        while data := line.recv(65536):
            peer.receive_data(data)
            for event in peer.events_received():
                if getattr(event, "opcode", None) == Opcode.TEXT:
                    yield json.loads(event.data)
                elif getattr(event, "opcode", None) == Opcode.CLOSE:
                    yield {"type": "closed", "code": peer.close_rcvd.code}

    with narrow_line(club) as line:
        line.sendall(b"".join(peer.data_to_send()))
        yield frames()


def unread(backlogs, place):
    return backlogs._bytes[place.address]


@pytest.fixture(scope="module")
def swiss(limited):
    director = signed_up(visitor(limited), "/api/accounts", name="Director", password=PASSWORD)
    tournament = tournaments.create(director, format="swiss", venue="board")
    ok(director.post(tournaments.path(tournament, "/entries"), {"names": [f"Player {n}" for n in range(256)]}))
    return director, ok(director.post(tournaments.path(tournament, "/start"), {}))


def test_a_slow_reader_of_a_tournament_gets_only_the_newest_state(limited, swiss):
    (director, tournament), place = swiss, visitor(limited)
    with paused_reader(limited, place, tournaments.path(tournament, "/live")) as frames:
        held = until(lambda: unread(limited.node.unread_frames, place))
        with director.follow(tournament) as quick:
            for pairing in tournaments.undecided(tournaments.read(director, tournament))[:2]:
                newest = ok(tournaments.rule(director, tournament, pairing))
                quick.next("tournament", lambda frame, newest=newest: frame["tournament"] == newest)
        assert unread(limited.node.unread_frames, place) == held
        assert [next(frames)["tournament"]["seq"] for _ in range(2)] == [newest["seq"] - 2, newest["seq"]]
    until(lambda: not unread(limited.node.unread_frames, place))


def test_the_slow_readers_of_one_address_wait_for_room_and_others_do_not(limited, swiss, monkeypatch):
    monkeypatch.setattr(limited.node.unread_frames, "_limit", limits.Size(1))
    (director, tournament), place = swiss, visitor(limited)
    path = tournaments.path(tournament, "/live")
    with paused_reader(limited, place, path) as first:
        held = until(lambda: unread(limited.node.unread_frames, place))
        with paused_reader(limited, place, path) as second:
            until(lambda: sum(each.address == place.address for each in list(limited.node.attendance.listeners)) == 2)
            with director.follow(tournament) as elsewhere:
                elsewhere.next("tournament")
            with place.live(director.open()) as table:
                table.next("table")
            assert unread(limited.node.unread_frames, place) == held
            assert next(first) == next(second)


def test_a_slow_reader_of_the_lobby_gets_only_the_newest_state(limited):
    host = signed_up(visitor(limited))
    for _ in range(40):
        host.open(kind="free", public=True)
    host.address = host.headers["X-Forwarded-For"]
    with paused_reader(limited, host, "/api/lobby/live") as frames:
        until(lambda: unread(limited.node.unread_frames, host))
        with host.live() as quick:
            for count in (41, 42):
                host.open(kind="free")
                quick.next("lobby", lambda frame, count=count: len(frame["mine"]) == count)
        assert [len(next(frames)["mine"]) for _ in range(2)] == [40, 42]


def test_a_table_s_socket_is_closed_by_the_bytes_that_it_is_behind(limited, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_BY_SOCKET", limits.Size(5000))
    host, place = signed_up(visitor(limited)), visitor(limited)
    board = host.open(kind="free")
    with paused_reader(limited, place, f"/api/tables/{board['id']}/live") as frames:
        assert next(frames)["type"] == "table"
        for _ in range(60):
            board = host.do(board, "throw", die=0)
        assert 5000 / 2 < unread(limited.node.unread_frames, place) < 5000 * 2
        seqs = []
        while (frame := next(frames))["type"] != "closed":
            seqs += [frame["table"]["seq"]] if frame["type"] == "table" else []
    assert frame["code"] == 1013
    with place.live(board, f"?after={seqs[-1]}") as again:
        assert [*seqs, *(change["seq"] for change in again.next("table")["missed"])] == list(range(1, 61))


def test_pongs_that_are_never_read_do_not_pile_up(limited):
    place, ping = visitor(limited), b"\x89\xfd" + bytes(4 + 125)
    peer = ClientProtocol(parse_uri(f"ws://127.0.0.1:{limited.port}/api/lobby/live"))
    request = peer.connect()
    request.headers.update(place.headers)
    with narrow_line(limited) as line:
        line.sendall(request.serialize())
        assert line.recv(12) == b"HTTP/1.1 101"
        with pytest.raises(ConnectionError):
            line.sendall(ping * 200_000)
    until(lambda: not unread(limited.node.unread_frames, place))


@pytest.fixture(scope="module")
def long_chat(limited):
    """Its address. It is longer than the kernel will hold for a reader."""
    host = signed_up(visitor(limited))
    board = host.open(kind="free")
    row = f"('{board['id']}', {host.id}, 'white', 0, '{os.urandom(20_000).hex()}')"
    limited.sql(f"INSERT INTO chat (table_id, player, seat, at, text) VALUES {','.join([row] * 200)}")
    return f"/api/tables/{board['id']}/chat", host.headers["Authorization"]


@contextmanager
def paused_download(club, place, path, authorization):
    with narrow_line(club) as line:
        head = f"Host: x\r\nX-Forwarded-For: {place.address}\r\nAuthorization: {authorization}"
        line.sendall(f"GET {path} HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert line.recv(12) == b"HTTP/1.1 200"
        yield


def test_large_replies_that_are_not_read_are_bounded_by_address(limited, long_chat, monkeypatch):
    monkeypatch.setattr(limited.node.unread_replies, "_limit", limits.Size(1))
    place, (path, authorization) = visitor(limited), long_chat
    with paused_download(limited, place, *long_chat):
        refused(place.get(path, headers={"Authorization": authorization}), 429, "too_many")
        ok(place.get("/api/lobby"))
        ok(visitor(limited).get(path, headers={"Authorization": authorization}))
    until(lambda: not unread(limited.node.unread_replies, place))


def test_a_download_that_has_stopped_is_cut_off(limited, long_chat, monkeypatch):
    monkeypatch.setattr(streaming, "_PIECE_SECONDS", 0.1)
    with paused_download(limited, place := visitor(limited), *long_chat):
        until(lambda: not unread(limited.node.unread_replies, place))


def begun_upload(club, sender, path, length):
    connection = http.client.HTTPConnection("127.0.0.1", club.port, timeout=20)
    connection.request("POST", path, b"x", {**sender.headers, "Content-Length": str(length)})
    return closing(connection)


@pytest.mark.parametrize("path", ["/api/library", "/api/tables"])
def test_stalled_uploads_give_their_places_back(limited, monkeypatch, path):
    monkeypatch.setattr(guard, "_STALL_SECONDS", 0.2)
    sender = signed_up(visitor(limited))
    with ExitStack() as stack:
        stalled = [
            stack.enter_context(begun_upload(limited, sender, path, 9)) for _ in range(limits.UPLOADS_AT_ONCE.most)
        ]
        replies = [each.getresponse() for each in stalled]
        assert {(reply.status, json.load(reply)["code"]) for reply in replies} == {(413, "cut_short")}
        monkeypatch.undo()
        assert len(ok(sender.post("/api/library", content=b"no match"))["refused"]) == 1


def test_uploads_beyond_an_address_s_places_wait_their_turn_unless_too_many_do(limited, monkeypatch):
    monkeypatch.setattr(upload_places, "MOST_WAITING", 2)
    sender = signed_up(visitor(limited))
    with ExitStack() as stack:
        count = limits.UPLOADS_AT_ONCE.most + 3
        begun = {
            each.sock: each
            for each in (stack.enter_context(begun_upload(limited, sender, "/api/library", 2)) for _ in range(count))
        }
        (answered,), _, _ = select.select(list(begun), [], [], 20)
        assert begun.pop(answered).getresponse().status == 429
        for each in begun.values():
            each.send(b"x")
        assert {each.getresponse().status for each in begun.values()} == {201}


@pytest.mark.parametrize(("piece", "kept"), [(guard._LEAST_BYTES // 2, True), (10, False)])
def test_a_slow_upload_goes_on_for_as_long_as_it_takes_but_a_trickle_does_not(monkeypatch, piece, kept):
    clock = SimpleNamespace(seconds=0, monotonic=lambda: clock.seconds)
    monkeypatch.setattr(guard, "time", clock)

    async def receive():
        await asyncio.sleep(0)
        clock.seconds += guard._STALL_SECONDS / 3
        return {"type": "http.request", "body": bytes(piece), "more_body": True}

    async def read(body):
        return sum([len((await body.receive())["body"]) for _ in range(100)])

    with nullcontext() if kept else pytest.raises(TooLarge):
        assert asyncio.run(read(guard._Body(None, receive))) == 100 * piece
