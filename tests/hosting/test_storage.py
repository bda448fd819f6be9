"""What a player and an address may add to the database, and the room that uploads leave for moves."""

import random
import shutil

import pytest

from barpoint.club.library import storage, upload_space
from barpoint.club.runtime import limits
from barpoint.club.runtime.disk import RESERVE_BYTES
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.quotas import Quotas
from barpoint.errors import TooMany
from tests.engine.situations import needs_engine
from tests.hosting.limited import signed_up, use_up, visitor
from tests.support import tournaments
from tests.support.clients import PASSWORD, give_up, next_command, ok, refused, start, step
from tests.web.library.test_archives import zipped
from tests.web.library.test_library import add, listed, mat

QUOTAS = {name: each for name, each in vars(limits).items() if isinstance(each, limits.Quota)}


def leave_only(club, quota, player, left):
    """Of the player's quota for today."""
    club.node.quotas.charge(quota, player.id, quota.by_player - used(club, quota, player.id)[0] - left)


def used(club, quota, player):
    """By the player, and by their address."""
    quotas = club.node.quotas
    return [quotas._windows(rate).add((key,), 0, 0) for rate, key in quotas._accounts(quota, player)]


def over(reply):
    assert "Try again within 24 hours" in refused(reply, 429, "too_many")["detail"]


@pytest.mark.parametrize("quota", QUOTAS.values(), ids=QUOTAS)
def test_more_guests_do_not_get_an_address_more_room(quota):
    quotas = Quotas(Limits(enabled=True, broker=None), lambda player: "here" if player else "elsewhere")
    guests, rest = divmod(quota.by_address - 1, quota.by_player)
    for guest, amount in enumerate([*[quota.by_player] * guests, rest, 1], 1):
        quotas.check(quota, guest, amount)
        quotas.charge(quota, guest, amount)
    with pytest.raises(TooMany, match="everyone at your address"):
        quotas.check(quota, 1000, quota.assured + 1)
    quotas.check(quota, 0)


def test_others_at_my_address_cannot_use_up_the_moves_that_my_game_needs(limited):
    place = visitor(limited)
    me, rival, greedy = (signed_up(place) for _ in range(3))
    table = start(me, rival)
    limited.node.quotas.charge(limits.DAILY_MOVES, greedy.me()["id"], limits.DAILY_MOVES.by_address)
    table = step(step(table, me, rival), me, rival)
    over(me.post("/api/tables", {}))
    limited.node.quotas.charge(limits.DAILY_MOVES, me.id, limits.DAILY_MOVES.assured)
    over(me.send(table, "give_up", kind="normal"))


@pytest.mark.parametrize("left", [1, 5])
def test_a_command_that_is_sent_again_is_acknowledged_and_counted_once(limited, left):
    place = visitor(limited)
    me, rival = signed_up(place), signed_up(place)
    table = start(me, rival)
    leave_only(limited, limits.DAILY_MOVES, me, left)
    offered = me.do(table, "give_up", kind="normal", command_id="once")
    assert me.do(table, "give_up", kind="normal", command_id="once")["seq"] == offered["seq"]
    with me.live(table) as page:
        page.send(type="give_up", kind="normal", seq=table["seq"], command_id="once")
        assert page.next("ack")["command_id"] == "once"
    assert used(limited, limits.DAILY_MOVES, me.id)[0] == limits.DAILY_MOVES.by_player - left + 1
    leave_only(limited, limits.DAILY_MOVES, me, 0)
    over(me.send(rival.do(offered, "deny"), "give_up", kind="gammon", command_id="new"))


def test_free_boards_stop_at_the_quota_and_are_kept_and_play_goes_on(limited):
    place = visitor(limited)
    host, friend = signed_up(place), signed_up(place)
    board = ok(friend.join(host.open(kind="free")))
    leave_only(limited, limits.DAILY_BOARD_CHANGES, host, 1)
    refused(host.send(board, "undo"), 409, "nothing_to_undo")
    board = host.do(board, "throw", die=0)
    over(host.send(board, "setup"))
    with host.live(board) as page:
        page.send(type="throw", die=0)
        assert page.next("error")["code"] == "too_many"
    assert host.table(board) == board
    assert host.do(friend.do(board, "throw", die=0), "leave")["status"] == "finished"
    step(step(start(host, friend), host, friend), host, friend)


@pytest.mark.parametrize("options", [{"one_device": True}, {"computer": 1}])
def test_tables_that_need_no_second_person_are_counted(limited, options):
    player = signed_up(visitor(limited))
    leave_only(limited, limits.DAILY_TABLES, player, 1)
    table = player.open(**options)
    for path, more in (("/api/tables", options), ("/api/tables", {"kind": "free"}), ("/api/pairings", {})):
        over(player.post(path, more))
    leave_only(limited, limits.DAILY_MOVES, player, 1)
    table = player.do(table, "ready", seed="w")
    over(player.send(table, "give_up", kind="normal"))


def test_new_tables_stop_before_moves_do_so_that_no_game_is_lost_to_the_quota(limited):
    busy, other = signed_up(visitor(limited)), signed_up(visitor(limited))
    leave_only(limited, limits.DAILY_MOVES, busy, 10_000)
    table = start(busy, other, wager=5)
    offered = other.open()
    over(busy.join(offered))
    assert other.table(offered) == offered
    for path in ("/api/tables", "/api/pairings"):
        over(busy.post(path, {}))
    ok(busy.join(other.open(kind="free")))
    busy.open(kind="free")
    assert give_up(step(step(table, busy, other), busy, other), other, busy)["status"] == "finished"


def test_chat_and_blocks(limited):
    talker, other = signed_up(visitor(limited)), signed_up(visitor(limited))
    table = start(talker, other)
    for quota, act in (
        (limits.DAILY_CHAT, lambda: talker.send(table, "chat", text="hello")),
        (limits.DAILY_IGNORES, lambda: talker.request("PUT", f"/api/me/ignored/{other.id}", {"how": "mute"})),
    ):
        leave_only(limited, quota, talker, 1)
        ok(act())
        over(act())
    give_up(table, talker, other)


def test_a_change_to_a_tournament_counts_the_tables_that_it_ends(limited):
    place = visitor(limited)
    director = signed_up(place, "/api/accounts", name="Director", password=PASSWORD)
    tournament = tournaments.started(director, [signed_up(place) for _ in range(8)])
    leave_only(limited, limits.DAILY_TOURNAMENT_CHANGES, director, 4)
    ok(director.post(tournaments.path(tournament, "/cancel"), {}))
    over(director.post("/api/tournaments", {"name": "Again", "format": "knockout"}))


def test_new_guests_in_a_day(limited):
    place = visitor(limited)
    use_up(limited, limits.NEW_PLAYERS_A_DAY, place.address)
    signed_up(place)
    assert "24 hours" in refused(place.post("/api/guests"), 429, "too_fast")["detail"]
    signed_up(visitor(limited))


def weight_of(content):
    return storage.with_reviews(len(storage.read_match_file(content, "", "").record))


def test_a_zip_that_passes_the_day_s_quota_keeps_what_fitted_and_names_the_rest(limited):
    player, names = signed_up(visitor(limited)), "abcdef"
    leave_only(limited, limits.DAILY_UPLOADS, player, 4 * weight_of(mat("a")))
    reply = add(player, zipped({f"{name}.mat": mat(name) for name in names}))
    assert (len(reply["added"]), [each["name"] for each in reply["refused"]]) == (4, ["e.mat", "f.mat"])
    over(player.post("/api/library", content=mat("g")))
    assert len(listed(player)) == 4


@needs_engine
def test_a_library_counts_the_reviews_of_its_matches(limited, monkeypatch):
    player = signed_up(visitor(limited))
    add(player, mat("a"))
    (second,) = add(player, mat("z"))["added"]
    monkeypatch.setattr(storage, "MOST_KEPT_BYTES", int(2.5 * weight_of(mat("a"))))
    assert "and their reviews" in add(player, mat("b"))["refused"][0]["detail"]
    ok(player.request("DELETE", f"/api/library/{second}"))
    assert add(player, mat("b"))["added"]
    monkeypatch.setattr(storage, "MOST_KEPT_BYTES", 1)
    refused(player.post("/api/library", content=mat("c")), 429, "library_full")
    assert len(listed(player)) == 2


@pytest.mark.parametrize(("total", "reserve"), [(10**12, RESERVE_BYTES), (10**9, 2 * 10**8)])
def test_uploads_stop_while_the_disk_has_room_for_moves_and_for_their_reviews(own_club, monkeypatch, total, reserve):
    monkeypatch.setattr(upload_space, "_RECOUNT_SECONDS", 600)
    club, disk = own_club(), shutil.disk_usage(".")._replace(total=total, free=reserve + 1.5 * weight_of(mat("a")))
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: disk)
    pair = club.guest(), club.guest()
    assert add(pair[0], mat("a"))["added"]
    assert "no room" in add(pair[1], mat("b"))["refused"][0]["detail"]
    disk = disk._replace(free=reserve)
    refused(pair[1].post("/api/library", content=mat("b")), 503, "no_room")
    give_up(step(start(*pair), *pair), *pair)


def test_a_long_evening_of_a_club_of_a_hundred_stays_well_under_every_quota(limited):
    """What each thing costs is measured at the server. A hundred members then do six busy hours of each."""
    hall, rng = visitor(limited), random.Random(1)
    pair = signed_up(hall), signed_up(hall)
    table = start(*pair)
    while table["status"] == "playing":
        command = next_command(table, rng)
        table = pair[table["awaiting"]["seat"] == "orange"].do(table, command.pop("type"), **command)
    _, commands = used(limited, limits.DAILY_MOVES, pair[0].id)
    match = pair[0].get(f"/api/tables/{table['id']}/export").content
    add(reader := signed_up(hall), match)
    stored, _ = used(limited, limits.DAILY_UPLOADS, reader.id)
    assert commands == table["seq"] - 1  # all but the joining
    turns_a_game = 60  # between people, who play better than chance; with a cube, a turn is two commands
    bytes_a_game = turns_a_game * stored / commands
    six_hours = {
        limits.DAILY_MOVES: 60 * turns_a_game,  # sixty games
        limits.DAILY_BOARD_CHANGES: 6 * 3600 / 3 / 2,  # two at a board, which changes every three seconds
        limits.DAILY_CHAT: 6 * 60,
        limits.DAILY_TABLES: 80,
        limits.DAILY_TOURNAMENT_CHANGES: 30,
        limits.DAILY_IGNORES: 5,
        limits.DAILY_STUDY_CHANGES: 6 * 60 / 3,  # a note or a collected position every three minutes
        limits.DAILY_UPLOADS: 20 * 6 * bytes_a_game,  # twenty matches of six games
    }
    assert six_hours.keys() == set(QUOTAS.values())
    members = [signed_up(hall) for _ in range(100)]
    for member in members:
        member.me()
        for quota, amount in six_hours.items():
            limited.node.quotas.charge(quota, member.id, amount)
    for quota in six_hours:
        assert used(limited, quota, members[0].id)[1] < 0.75 * quota.by_address
    for white, orange in zip(members[::2], members[1::2], strict=True):
        white.do(step(start(white, orange), white, orange), "chat", text="Last game")
    members[0].do(members[0].open(kind="free"), "throw", die=0)
    assert add(members[0], mat())["added"]
