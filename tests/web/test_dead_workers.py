"""A worker that dies is refused in the words of its own job. Only the engine's worker has the engine probed."""

import asyncio
from functools import partial

import pytest

from barpoint.club.library import storage
from barpoint.club.runtime import readers
from barpoint.engine.errors import EngineAway
from barpoint.engine.pool import Engine
from tests.engine import errands
from tests.support.clients import ok, refused, start
from tests.web.library.test_library import add, mat


@pytest.fixture
def probes(club, tmp_path, monkeypatch):
    """A file that gains a letter with each probe, apart from the club's own, which is over by then."""
    ok(club.stranger.get("/api/club"))
    (log := tmp_path / "probes").touch()
    monkeypatch.setattr("barpoint.engine.pool.probe", partial(errands.note, log, "p"))
    return log


def test_a_dead_reader_is_refused_as_a_read_and_replaced(pair, probes, monkeypatch):
    path = f"/api/tables/{start(*pair)['id']}/events"
    monkeypatch.setattr(readers, "LIGHT_BYTES", 0)
    with monkeypatch.context() as patch:
        patch.setattr(readers, "_alone", errands.die)
        refused(pair[0].get(path), 503, "reader_away")
    assert ok(pair[0].get(path))["changes"]
    assert probes.read_text() == ""


def test_a_dead_parser_is_refused_as_a_file_and_replaced(club, probes, monkeypatch):
    player = club.guest()
    with monkeypatch.context() as patch:
        patch.setattr(storage, "read_match_file", errands.die)
        assert [each["detail"] for each in add(player, mat())["refused"]] == ["The server could not read this file."]
    assert len(add(player, mat())["added"]) == 1
    assert probes.read_text() == ""


def test_a_dead_engine_worker_has_the_engine_probed_once(probes):
    async def main():
        engine = Engine(1)
        try:
            assert await engine.ask(abs, -1, urgent=True) == 1
            assert probes.read_text() == ""
            with pytest.raises(EngineAway, match="gave no answer"):
                await engine.ask(errands.die, urgent=True)
        finally:
            await engine.close()

    asyncio.run(main())
    assert probes.read_text() == "p"
