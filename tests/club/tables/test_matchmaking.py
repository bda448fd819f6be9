import pytest

from barpoint.store.players import Person
from barpoint.table.state import Terms
from tests.club.steps import given_up, refused, started

pytestmark = pytest.mark.anyio


async def test_a_challenge_keeps_its_seat(node, ann, bob, eve):
    table = await node.matchmaking.open(ann, 0, Terms(length=3), "bob")
    assert (table.kind, table.terms.length, table.terms.invited) == ("match", 3, Person(bob, "Bob"))
    with refused("not_invited"):
        await node.matchmaking.join(table.id, eve, None)


async def test_pairing_needs_the_same_terms_and_takes_the_lower_wager(node, ann, bob, eve):
    sought = await node.seeks.seek(ann, 10, Terms())
    assert (await node.seeks.seek(eve, 10, Terms(length=3))).id != sought.id
    found = await node.seeks.seek(bob, 4, Terms())
    assert (found.id, found.wager) == (sought.id, 4)


async def test_two_who_ask_for_a_rematch_get_one_table(node, ann, bob):
    played = await given_up(node, await started(node, ann, bob), ann, bob)
    offered, agreed = [await node.matchmaking.rematch(played.id, player, None) for player in (bob, ann)]
    assert offered.id == agreed.id == (await node.tables.view(played.id, ann)).rematch.id
    assert agreed.seats.orange.id == ann
