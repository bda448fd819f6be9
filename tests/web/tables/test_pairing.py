"""Who "Play now" finds, and what the lobby lists."""

import pytest

from tests.support.clients import ok, start
from tests.support.waiting import until
from tests.web.tables.test_seating import ids, lobby, seek

pytestmark = pytest.mark.sqlite_only


def is_online(club, player):
    return player.id in ids(lobby(club.stranger)["online"])


def look_and_leave(club, player, table):
    with player.live(table):
        until(lambda: is_online(club, player))
    until(lambda: not is_online(club, player))


@pytest.mark.both_databases
def test_play_now_looks_past_any_number_of_other_seeks(club, pair):
    for seconds in range(100, 155):
        seek(club.guest(), turn_seconds=seconds)
    table = seek(pair[0], turn_seconds=155)
    assert seek(pair[1], turn_seconds=155)["id"] == table["id"]


@pytest.mark.both_databases
def test_a_seeker_who_has_closed_the_page_is_passed_over_until_they_are_back(club, pair):
    table = seek(pair[0], turn_seconds=31)
    look_and_leave(club, pair[0], table)
    other = seek(pair[1], turn_seconds=31)
    assert other["seats"]["orange"] is None
    with pair[0].live(table):
        assert until(lambda: pair[0].table(table)["seats"]["orange"])["id"] == pair[1].id


def test_a_seeker_who_went_while_paired_is_not_paired_again(club, pair):
    seek(pair[0], turn_seconds=32)
    table = seek(pair[1], turn_seconds=32)
    look_and_leave(club, pair[0], table)
    pair[1].do(table, "leave")
    assert seek(pair[1], turn_seconds=32)["id"] != table["id"]


def test_a_seeker_is_found_in_the_lobby_but_not_at_another_table(club, pair):
    table = seek(pair[0], turn_seconds=33)
    look_and_leave(club, pair[0], table)
    with pair[0].live(pair[0].open(kind="free")) as socket:
        socket.next("presence", lambda frame: frame["connected"]["white"])
        assert pair[1].do(seek(pair[1], turn_seconds=33), "leave")["id"] != table["id"]
    until(lambda: not is_online(club, pair[0]))
    with pair[0].live():
        until(lambda: is_online(club, pair[0]))
        assert seek(pair[1], turn_seconds=33)["id"] == table["id"]


def test_a_program_with_no_socket_is_found_whoever_has_looked_at_its_table(club, pair):
    table = seek(pair[0], turn_seconds=34)
    look_and_leave(club, pair[1], table)
    assert seek(pair[1], turn_seconds=34)["id"] == table["id"]


def test_play_now_never_takes_an_ordinary_open_table(club, pair):
    with pair[0].live(pair[0].open(public=True, turn_seconds=35)):
        until(lambda: is_online(club, pair[0]))
        assert seek(pair[1], turn_seconds=35)["seats"]["orange"] is None


@pytest.mark.both_databases
def test_the_lobby_lists_three_of_a_hosts_tables_and_the_rest_can_still_be_joined(club, pair):
    earlier, flooder = [pair[0].open(public=True), start(*pair, public=True)], club.guest()
    waiting = [flooder.open(public=True) for _ in range(50)]
    for _ in range(50):
        flooder.open(kind="free", public=True)
    view = lobby(club.stranger)
    for part, table in zip(("open", "playing"), earlier, strict=True):
        assert [entry["seats"]["white"]["id"] for entry in view[part][:4]] == [flooder.id] * 3 + [pair[0].id]
        assert view[part][3]["id"] == table["id"]
    assert len(lobby(flooder)["mine"]) == 100
    ok(pair[1].join(waiting[0]))


def test_a_block_takes_each_ones_tables_out_of_the_others_lobby(club, pair):
    third = club.guest()
    tables = [ids([player.open(public=True), start(third, player, public=True)]) for player in pair]

    def listed(view):
        return {*ids(view["open"]), *ids(view["playing"])} & {*tables[0], *tables[1]}

    with pair[0].live() as socket:
        assert len(listed(socket.next("lobby"))) == 4
        ok(pair[0].request("PUT", f"/api/me/ignored/{pair[1].id}", {"how": "block"}))
        socket.next("lobby", lambda view: listed(view) == set(tables[0]))
    assert (listed(lobby(pair[1])), len(listed(lobby(third)))) == (set(tables[1]), 4)
