import pytest

from barpoint.club.paging import PAGE
from barpoint.store import ledger
from barpoint.store.players import Person
from tests.club.steps import given_up, refused, started

pytestmark = pytest.mark.anyio


async def test_a_finished_game_is_in_both_records(node, ann, bob):
    table = await given_up(node, await started(node, ann, bob, wager=5), ann, bob)
    assert (await node.profiles.profile(ann)).losses["normal"] == 1
    (game,) = (await node.profiles.games(bob, None, viewer=bob)).games
    assert (game.table, game.opponent, game.won, game.tokens) == (table.id, Person(ann, "Ann"), True, 5)
    assert (await node.profiles.statement(ann, None)).entries[0].amount == -5


async def test_a_statement_comes_in_pages(node, ann):
    await node.database.write(lambda db: [ledger.issue(db, "grant", ann, 1, 0) for _ in range(PAGE)])
    first = await node.profiles.statement(ann, None)
    last = await node.profiles.statement(ann, first.next)
    assert [entry.reason for entry in first.entries] == ["grant"] * PAGE
    assert ([entry.reason for entry in last.entries], last.next) == (["welcome"], None)


async def test_an_unknown_player_has_no_games(node):
    with refused("not_found"):
        await node.profiles.games(99, None)
