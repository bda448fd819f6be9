"""A rematch's wager, and what the earlier table says of it."""

import pytest

from tests.support.clients import give_up, ok, refused, start

pytestmark = pytest.mark.sqlite_only


def rematch(player, table, **body):
    return player.post(f"/api/tables/{table['id']}/rematch", body)


@pytest.mark.parametrize("loser_asks_first", [True, False])
def test_a_wager_that_cannot_be_covered_can_be_lowered(pair, loser_asks_first):
    loser, winner = pair
    table = give_up(start(*pair, wager=300), loser, winner)
    if not loser_asks_first:
        ok(rematch(winner, table))
    assert refused(rematch(loser, table), 409, "cannot_cover")["field"] == "wager"
    refused(rematch(loser, table, wager=-1), 422, "malformed")
    ok(rematch(loser, table, wager=20))
    new = ok(rematch(winner, table))
    assert (new["wager"], all(new["seats"].values())) == (20, True)
    assert winner.table(table)["rematch"]["wager"] == (20 if loser_asks_first else 300)


def test_the_earlier_table_is_told_when_its_rematch_is_declined_starts_and_ends(pair):
    white, orange = pair
    table = give_up(start(*pair, wager=5), *pair)
    with white.live(table) as socket:

        def told(new, status):
            frame = socket.next("table")
            assert (frame["table"]["seq"], frame["events"]) == (table["seq"], [])
            assert frame["table"]["rematch"] == {"id": new["id"], "player": orange.id, "status": status, "wager": 5}

        assert socket.next("table")["table"]["rematch"] is None
        told(new := ok(rematch(orange, table)), "waiting")
        told(white.do(new, "leave"), "cancelled")
        told(ok(rematch(orange, table)), "waiting")
        new = orange.do(white.do(ok(rematch(white, table)), "ready", seed="w"), "ready", seed="o")
        told(new, "playing")
        told(give_up(new, *pair), "finished")
