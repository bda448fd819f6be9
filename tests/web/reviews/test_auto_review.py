"""Tables are reviewed as they finish."""

import asyncio
import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from barpoint.club.reviews import reviewer
from barpoint.engine.errors import Unanalysable
from barpoint.engine.review import review_match
from barpoint.messages import from_text, tr
from barpoint.store import reviews
from tests.support.clients import give_up, ok, refused, start, step
from tests.support.club import RunningClub
from tests.support.waiting import until


@pytest.fixture
def club(database_url):
    running = RunningClub(database_url, auto_review=True)
    yield running
    running.stop()


def finished(pair):
    return give_up(step(step(start(*pair, cube=False), *pair), *pair), *pair)


def status_of(club, table):
    return (club.stranger.table(table)["review"] or {}).get("status")


def until_considered(club):
    until(lambda: not club.sql("SELECT id FROM outbox WHERE kind = 'queue_auto_review'"))


def test_pr_and_luck_reach_a_page_on_another_node(postgres):
    with ExitStack() as stack:
        url = postgres.new_database()
        one, other = (RunningClub(url, auto_review=True) for _ in range(2))
        for each in (one, other):
            stack.callback(each.stop)
        pair = one.guest(), one.guest()
        table = step(step(start(*pair, cube=False), *pair), *pair)
        pages = [stack.enter_context(pair[0].at(each.url).live(table)) for each in (one, other)]
        table = give_up(table, *pair)
        frames = [page.next("table", lambda frame: (frame["table"]["review"] or {}).get("players")) for page in pages]
        players = pair[0].read(table, "review")["result"]["players"]
        for frame in frames:
            assert frame["table"]["seq"] == table["seq"]
            assert frame["table"]["review"]["players"] == {
                seat: {"pr": each["pr"], "luck": each["luck"], "decisions": 1} for seat, each in players.items()
            }
        average = ok(one.stranger.get(f"/api/players/{pair[0].id}"))["average_pr"]
        assert average == {"pr": players["white"]["pr"], "tables": 1, "decisions": 1}


def test_the_queue_has_a_cap_and_asking_moves_a_table_up(club, pair, monkeypatch):
    async def only_when_asked(match, engine, on_progress, is_awaited, _asker):
        await asyncio.to_thread(until, is_awaited)
        return await review_match(match, engine, on_progress)

    monkeypatch.setattr(reviewer, "review_match", only_when_asked)
    monkeypatch.setattr(reviewer, "MOST_AUTOMATIC", 2)
    tables = begun, waiting, past_the_cap = [finished(pair) for _ in range(3)]
    until_considered(club)
    until(lambda: [status_of(club, table) for table in tables] == ["running", "queued", None])
    with club.database.transaction() as connection:
        assert [reviews.count_pending(connection, player.id) for player in pair] == [0, 0]
    for table in (waiting, past_the_cap, begun):
        assert status_of(club, begun) == "running"
        ok(pair[0].post(f"/api/tables/{table['id']}/review"))
        until(lambda table=table: status_of(club, table) == "done")
    until(lambda: not club.sql("SELECT id FROM outbox WHERE kind != 'note_change'"))


def test_nothing_waits_where_the_engine_cannot_run(own_club, monkeypatch):
    async def unavailable_reason():
        return tr("The review failed.")

    club = own_club(auto_review=True)
    monkeypatch.setattr(club.node.engine, "unavailable_reason", unavailable_reason)
    table = finished((club.guest(), club.guest()))
    until_considered(club)
    assert status_of(club, table) is None
    assert not club.sql("SELECT id FROM outbox WHERE kind != 'note_change'")


def test_a_table_that_finished_with_it_off_is_left_alone(own_club):
    club = own_club()
    table = finished((club.guest(), club.guest()))
    assert not club.sql("SELECT id FROM outbox WHERE kind != 'note_change'")
    club.stop()
    club.settings = club.settings.model_copy(update={"no_auto_review": False})
    club.start()
    newer = finished((club.guest(), club.guest()))
    until(lambda: status_of(club, newer))
    refused(club.stranger.get(f"/api/tables/{table['id']}/review"), 404, "not_found")


def test_a_review_from_the_first_release_shows_on_its_table_and_profiles(own_club, tmp_path):
    saved = Path(__file__).parents[2] / "fixtures/club-0.1.0.db"
    shutil.copy(saved, tmp_path / "own.db")
    anyone = own_club().stranger
    table = anyone.table({"id": json.loads(saved.with_suffix(".json").read_text())["tables"]["match"]})
    white = anyone.read(table, "review")["result"]["players"]["white"]
    decisions = white["checker_decisions"] + white["cube_decisions"]
    assert table["review"]["players"]["white"] == {"pr": white["pr"], "luck": white["luck"], "decisions": decisions}
    average = ok(anyone.get(f"/api/players/{table['seats']['white']['id']}"))["average_pr"]
    assert average == {"pr": white["pr"], "tables": 1, "decisions": decisions}


def test_a_failure_is_kept_as_a_phrase_and_asking_tries_again(own_club, monkeypatch):
    async def refuse(*_):
        raise Unanalysable(tr("Point {point} is blocked.", point=19))

    club = own_club(auto_review=True)
    pair = club.guest(), club.guest()
    with monkeypatch.context() as patch:
        patch.setattr(reviewer, "review_match", refuse)
        table = finished(pair)
        until(lambda: status_of(club, table) == "failed")
    assert pair[0].read(table, "review")["failure"] == "Point 19 is blocked."
    ((stored,),) = club.sql("SELECT failure FROM reviews")
    assert (from_text(stored).message, from_text(stored).parameters) == ("Point {point} is blocked.", {"point": 19})
    assert from_text("As 0.1.0 stored {it}.") == "As 0.1.0 stored {it}."
    ok(pair[0].post(f"/api/tables/{table['id']}/review"))
    until(lambda: status_of(club, table) == "done")
