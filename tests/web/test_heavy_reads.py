"""A large read is made in another process. Its reply is the same, and no move waits for it."""

import io
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from barpoint.club.runtime import readers
from barpoint.club.tables import history
from barpoint.errors import Unavailable
from barpoint.messages import tr
from tests.support.clients import give_up, ok, refused, start, step
from tests.support.waiting import until
from tests.web import held_reads


@pytest.fixture
def all_heavy(monkeypatch):
    return lambda: monkeypatch.setattr(readers, "LIGHT_BYTES", -1)


async def no_process(*_):
    raise Unavailable("reader_away", tr("The server could not put this reply together. Try again."))


def contents(reply):
    assert int(reply.headers["content-length"]) == reply.num_bytes_downloaded
    headers = [reply.headers.get(name) for name in ("content-type", "content-disposition", "content-language")]
    if headers[0] != "application/zip":
        return reply.status_code, headers, reply.content
    with zipfile.ZipFile(io.BytesIO(reply.content)) as archive:
        return reply.status_code, headers, {name: archive.read(name) for name in archive.namelist()}


def test_a_reply_is_the_same_from_a_process(club, all_heavy, monkeypatch):
    ann, bob = club.account(), club.guest()
    table = step(start(ann, bob, turn_seconds=None), ann, bob)
    ann.do(table, "chat", text="Viel Glück 🎲")
    ok(ann.request("PATCH", f"/api/tables/{table['id']}/visit", {"seq": table["seq"]}))
    give_up(table, bob, ann)
    swiss = ok(ann.post("/api/tournaments", {"name": "Open", "format": "swiss", "venue": "board"}))["id"]
    ok(ann.post(f"/api/tournaments/{swiss}/entries", {"names": ["Ève", "Kim"]}))
    ok(ann.post(f"/api/tournaments/{swiss}/start"))
    paths = [
        *(f"/api/tables/{table['id']}/{part}" for part in ("events", "chat", "dice", "replay", "export", "visit")),
        *(f"/api/me/{part}" for part in ("data", "turns", f"against/{bob.id}")),
        *(f"/api/library{part}" for part in ("", "?sort=best", "/summary", ".zip", f"/{table['id']}/export")),
        *(f"/api/players/{ann.id}{part}" for part in ("", "/insights", "/mistakes")),
        *(f"/api/tournaments{part}" for part in ("", f"/{swiss}", f"/{swiss}/standings.csv")),
        f"/tournaments/{swiss}",
        "/api/drills",
    ]
    until(lambda: not club.sql("SELECT id FROM outbox"))

    def not_in_a_thread(paths):
        """Return the paths that are refused while no process can be had."""
        with monkeypatch.context() as patch:
            patch.setattr(readers.Readers, "_in_process", no_process)
            return [path for path in paths if ann.get(path).status_code == 503]

    def replies():
        return {path: contents(ann.get(path, headers={"Accept-Language": "de"})) for path in paths}

    light = replies()
    assert not_in_a_thread(paths) == ["/api/me/data", "/api/library.zip"]
    assert {status for status, *_ in light.values()} == {200}
    all_heavy()
    assert replies() == light
    always_light = {"/api/me/turns", f"/api/me/against/{bob.id}", "/api/library", "/api/library/summary"}
    assert set(paths) - set(not_in_a_thread(paths)) == always_light


def test_a_read_is_heavy_only_once_its_own_part_has_grown(club, pair, monkeypatch):
    ann, bob = pair
    long, short = ann.open(kind="free"), ann.open(kind="free")
    rows = ",".join([f"('{long['id']}', {ann.id}, 0, '{'x' * 500}')"] * 200)
    club.sql(f"INSERT INTO chat (table_id, player, at, text) VALUES {rows}")
    for _ in range(4):
        ann.do(long, "throw", die=0)
    monkeypatch.setattr(readers.Readers, "_in_process", no_process)

    def is_heavy(table, part):
        return bob.get(f"/api/tables/{table['id']}/{part}").status_code == 503

    assert [is_heavy(long, "chat"), is_heavy(short, "chat"), is_heavy(long, "events")] == [True, False, False]
    monkeypatch.setattr(readers, "LIGHT_BYTES", 1000)  # four changes
    assert [is_heavy(long, f"events?{query}") for query in ("", "last=2", "after=2")] == [True, False, False]


def test_a_refusal_comes_back_from_a_process_in_the_readers_language(club, pair, all_heavy):
    path = f"/api/tables/{pair[0].open()['id']}/replay"
    light = refused(pair[0].get(path, headers={"Accept-Language": "de"}), 409, "not_started")
    all_heavy()
    assert refused(pair[0].get(path, headers={"Accept-Language": "de"}), 409, "not_started") == light


def test_a_long_chat_arrives_whole_and_what_follows_is_not_read_from_the_past(club, pair):
    ann, bob = pair
    board = ann.open(kind="free")
    texts = [os.urandom(250).hex() for _ in range(1200)]
    rows = ",".join(f"('{board['id']}', {ann.id}, 'white', 0, '{text}')" for text in texts)
    club.sql(f"INSERT INTO chat (table_id, player, seat, at, text) VALUES {rows}")
    for encoding in ("gzip", "identity"):
        heard = ok(bob.get(f"/api/tables/{board['id']}/chat", headers={"Accept-Encoding": encoding}))["messages"]
        assert [message["text"] for message in heard] == texts
        ann.do(board, "chat", text=encoding)
        texts.append(encoding)


def test_moves_and_light_reads_go_on_while_every_process_is_held(club, pair, monkeypatch, tmp_path):
    table = start(*pair)
    monkeypatch.setattr(history, "dice_of", partial(held_reads.held_until_gone, gate := tmp_path / "gate"))
    monkeypatch.setattr(readers, "LIGHT_BYTES", 500)  # two changes
    gate.mkdir()
    visitors = [club.guest() for _ in range(10)]
    with ThreadPoolExecutor(len(visitors)) as threads:
        try:
            held = [threads.submit(visitor.read, table, "dice") for visitor in visitors]
            until(lambda: len(list(gate.iterdir())) == 2)
            moved = step(table, *pair)
            assert pair[0].read(table, "events?last=2")["changes"][-1]["seq"] == moved["seq"] == table["seq"] + 1
            assert not any(reply.done() for reply in held)
        finally:
            gate.rename(tmp_path / "open")
    assert [reply.result() for reply in held] == ["let through"] * len(visitors)


def test_events_can_be_asked_for_after_a_seq(pair):
    board = pair[0].open(kind="free")
    for _ in range(4):
        pair[0].do(board, "throw", die=0)
    wanted = {"": [0, 1, 2, 3, 4], "after=2": [3, 4], "after=4": [], "after=0&last=1": [4], "after=3&last=9": [4]}
    for query, seqs in wanted.items():
        assert [change["seq"] for change in pair[0].read(board, f"events?{query}")["changes"]] == seqs
    refused(pair[0].get(f"/api/tables/{board['id']}/events?after=-1"), 422, "malformed")
