"""What a block does to the tables that two players already share."""

import pytest

from tests.support.clients import at_once, give_up, ok, refused, start

pytestmark = pytest.mark.sqlite_only


def ignore(player, other, how="block"):
    return ok(player.request("PUT", f"/api/me/ignored/{other.id}", {"how": how}))


@pytest.mark.parametrize("kind", ["game", "free"])
@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_frees_the_second_seat(club, pair, kind, blocker):
    host, guest = pair
    table, another = ok(guest.join(host.open(kind=kind))), ok(club.guest().join(host.open(kind=kind)))
    ignore(pair[blocker], pair[1 - blocker], "mute")
    assert host.table(table) == table
    ignore(pair[blocker], pair[1 - blocker])
    after = host.table(table)
    assert (after["status"], after["seats"]["orange"]) == (table["status"], None)
    refused(guest.join(table), 403, "blocked")
    assert host.table(another) == another


def test_a_block_calls_off_challenges_both_ways_and_leaves_a_game_to_be_finished(pair):
    blocker, pest = pair
    game = start(*pair)
    challenges = [blocker.open(challenge=pest.name), pest.open(challenge=blocker.name)]
    challenges.append(ok(blocker.join(pest.open(challenge=blocker.name))))
    ignore(blocker, pest)
    whys = [blocker.read(table, "events?last=1")["changes"][0]["events"][0]["why"] for table in challenges]
    assert whys == ["withdrawn", "declined", "declined"]
    assert [(table["id"], table["status"]) for table in ok(blocker.get("/api/lobby"))["mine"]] == [
        (game["id"], "playing")
    ]


@pytest.mark.both_databases
def test_a_block_sent_together_with_joins_leaves_no_seat_taken(pair):
    host, pest = pair
    tables = [host.open() for _ in range(8)]
    at_once(lambda table: pest.join(table) if table else ignore(host, pest), [*tables[:4], None, *tables[4:]])
    assert [host.table(table)["seats"]["orange"] for table in tables] == [None] * 8


@pytest.mark.parametrize("blocker", [0, 1])
def test_a_block_ends_a_permission_to_move_on_a_free_board(club, pair, blocker):
    host, mover, another = *pair, club.guest()
    board = host.open(kind="free")
    for player in (mover, another):
        board = host.do(board, "permit", player=player.id, allowed=True)
    ignore(pair[blocker], pair[1 - blocker])
    assert [player["id"] for player in host.table(board)["free"]["permitted"]] == [another.id]
    refused(mover.send(board, "throw", die=0), 403, "not_your_seat")


def test_a_block_calls_off_a_rematch(pair):
    played = give_up(start(*pair), *pair)
    ok(pair[1].post(f"/api/tables/{played['id']}/rematch"))
    ignore(*pair)
    assert pair[0].table(played)["rematch"]["status"] == "cancelled"
