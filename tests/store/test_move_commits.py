"""Moves at many tables share a trip to the database, and still stand or fall alone."""

import asyncio

import pytest

from barpoint.freeboard.events import BoardOpened, Linked
from barpoint.freeboard.layout import Layout
from barpoint.rules.situation import Situation
from barpoint.store import players, tables
from barpoint.store.db import codec
from barpoint.store.db.batches import Batches
from barpoint.store.move_commits import MoveCommits
from barpoint.store.tables import Conflict, Moment
from tests.support.audit import find_faults

NOW = Moment(0, 0)


@pytest.fixture
def boards(database):
    with database.transaction() as connection:
        events = [BoardOpened(players.create(connection, "ann", "ann", None, 0), False, Layout.of(Situation()))]
        created = [tables.create(connection, codec.first_state(id_, bytes(32), events), events, NOW) for id_ in "abc"]
    yield [stored.state for stored in created]
    with database.snapshot() as connection:
        assert find_faults(connection) == []


async def link(moves, board, linked=True):
    events = [Linked(board.players.white, linked)]
    after = codec.next_state(board, events)
    await moves.commit(after, events, NOW)
    return after


def test_of_two_changes_to_one_table_one_is_kept_and_its_neighbours_too(database, boards):
    a, b, c = boards

    async def at_once():
        moves = MoveCommits(database)
        changes = (link(moves, a), link(moves, b), link(moves, b, linked=False), link(moves, c))
        return await asyncio.gather(*changes, return_exceptions=True)

    outcomes = asyncio.run(at_once())
    assert [isinstance(outcome, Conflict) for outcome in outcomes].count(True) == 1
    with database.snapshot() as connection:
        kept = [tables.load(connection, board.id).state for board in boards]
    assert kept == [outcome for outcome in outcomes if not isinstance(outcome, Conflict)]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_locked_table_holds_up_no_other(database, boards):
    async def beside_a_lock():
        moves = MoveCommits(database)
        with database.transaction() as connection:
            tables.touch(connection, ["a"])
            held_up = asyncio.ensure_future(link(moves, boards[0]))
            await asyncio.gather(link(moves, boards[1]), link(moves, boards[2]))
            assert not held_up.done()
        return await held_up

    assert asyncio.run(beside_a_lock()).seq == boards[0].seq + 1


def test_a_stale_change_is_refused_and_leaves_its_neighbours_written(database, boards):
    async def at_once():
        moves = MoveCommits(database)
        await link(moves, boards[0])
        return await asyncio.gather(*(link(moves, board) for board in boards), return_exceptions=True)

    assert [isinstance(outcome, Conflict) for outcome in asyncio.run(at_once())] == [True, False, False]
    with database.snapshot() as connection:
        assert [len(tables.history(connection, board.id)) for board in boards] == [2, 2, 2]


def test_each_reader_gets_the_changes_after_its_own_state(database, boards):
    a, b, c = boards

    async def read():
        moves = MoveCommits(database)
        await link(moves, once := await link(moves, a), linked=False)
        await database.write(tables.touch, ["c"])
        return await asyncio.gather(*(moves.since(state, 0) for state in (once, a, b, c)))

    *unstamped, stamped = asyncio.run(read())
    assert [[change.events[0].linked for change in changes] for changes in unstamped] == [[False], [True, False], []]
    assert stamped is None


def test_a_batch_that_fails_or_is_given_up_on_does_not_hurt_the_next():
    batches_seen = []

    async def invert(numbers):
        batches_seen.append(numbers)
        await asyncio.sleep(0)
        return [1 / number for number in numbers]

    async def ask():
        batches = Batches(invert)
        failing = [batches.ask(0), batches.ask(1)]
        await asyncio.sleep(0)  # one turn of the loop, in which they leave
        batches.ask(2).cancel()
        return await asyncio.gather(*failing, batches.ask(4), return_exceptions=True)

    first, second, third = asyncio.run(ask())
    assert (type(first), type(second), third) == (ZeroDivisionError, ZeroDivisionError, 0.25)
    assert batches_seen == [[0, 1], [2, 4]]


def test_callers_who_overlap_are_gathered_and_a_lone_one_never_waits():
    async def echo(numbers):
        return numbers

    async def ask():
        batches = Batches(echo, gather_seconds=3600)
        assert [await batches.ask(number) for number in range(3)] == [0, 1, 2]
        assert await asyncio.gather(batches.ask(3), batches.ask(4)) == [3, 4]
        gathered = batches.ask(5)
        for _ in range(10):
            await asyncio.sleep(0)
        assert not gathered.done()

    asyncio.run(ask())
