import pytest

from barpoint.club.caller import Caller
from barpoint.store import players
from barpoint.store.players import Person
from tests.club.steps import refused, seated

pytestmark = pytest.mark.anyio


async def test_a_guest_who_registers_stays_the_same_player(node):
    guest = await node.accounts.new_guest(None, "here")
    member = await node.accounts.register(await node.accounts.caller(guest.token), "Ann", "correct horse", "here")
    assert (guest.player.guest, member.player.guest) == (True, False)
    assert (member.player.id, member.player.tokens) == (guest.player.id, guest.player.tokens)


async def test_a_refused_edit_changes_nothing(node, ann, bob):
    with refused("name_taken"):
        await node.accounts.edit(Caller(await node.database.read(players.by_id, bob), ""), " ANN ", {"sound": False})
    me = await node.accounts.me(bob)
    assert (me.name, me.preferences) == ("Bob", {})


async def test_a_block_is_listed_and_frees_the_seat(node, ann, bob):
    table = await seated(node, ann, bob)
    me = await node.accounts.ignore(ann, bob, "block")
    assert (me.muted, me.blocked) == ([], [Person(bob, "Bob")])
    assert (await node.tables.view(table.id)).seats.orange is None
    with refused("own_block"):
        await node.accounts.ignore(ann, ann, "mute")
