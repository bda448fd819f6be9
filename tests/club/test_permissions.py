import pytest

from barpoint.club.position_ids import situation_from
from barpoint.store import players
from barpoint.table.commands import Ready
from barpoint.table.state import Terms
from tests.club.steps import given_up, refused, seated, started

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("host_blocks", [True, False])
async def test_a_game_does_not_start_between_a_block_and_its_unseating(node, ann, bob, host_blocks):
    table = await seated(node, ann, bob, wager=5)
    await node.commands.submit(table.id, ann, Ready(seed="w"))
    await node.database.write(players.ignore, *((ann, bob) if host_blocks else (bob, ann)), "block")
    with refused("blocked"):
        await node.commands.submit(table.id, bob, Ready(seed="o"))
    assert (await node.tables.view(table.id)).status == "waiting"
    assert (await node.accounts.me(ann)).held == 0


async def test_a_mute_stops_no_game(node, ann, bob):
    await node.accounts.ignore(ann, bob, "mute")
    assert (await started(node, ann, bob)).status == "playing"


async def test_a_guest_plays_unrated_only(node, ann):
    with refused("account_needed"):
        await node.matchmaking.open(ann, 0, Terms(rated=True), None)


async def test_the_engine_advises_nobody_who_plays_for_stakes(node, ann, bob):
    table = await started(node, ann, bob, wager=5)
    with refused("no_hints"):
        await node.advice.hint(table.id, ann, None, None)
    with refused("playing_for_stakes"):
        await node.advice.analyse(ann, situation_from("4HPwATDgc/ABMA:cAkAAAAAAAAA"), None)
    with refused("playing_for_stakes"):
        await node.importer.add(bob, None, 0, "match.mat")


async def test_stakes_and_rematches_are_for_the_seated(node, ann, bob, eve):
    table = await started(node, ann, bob)
    with refused("not_your_seat"):
        await node.tables.stakes(table.id, eve, None)
    await given_up(node, table, ann, bob)
    with refused("not_your_seat"):
        await node.matchmaking.rematch(table.id, eve, None)
