"""Seeks that both wait already are paired by the server, and nobody asks again."""

from tests.support.audit import find_faults
from tests.support.clients import ok, refused, start
from tests.support.notices import notices_of, settled, unread
from tests.support.waiting import until
from tests.web.tables.test_pairing import look_and_leave
from tests.web.tables.test_seating import ids, lobby, seek


def block(player, other, how="block"):
    ok(player.request("PUT", f"/api/me/ignored/{other.id}", {"how": how}))


def seek_slow(player, **terms):
    """As the page does it: the host confirms in advance."""
    return player.do(seek(player, **terms), "ready", seed=f"seed{player.id}")


def guest_at(club, table):
    return until(lambda: club.stranger.table(table)["seats"]["orange"])["id"]


def ending_of(club, table):
    return club.stranger.read(table, "events")["changes"][-1]["events"]


def test_slow_seekers_start_with_their_own_confirmations_after_a_third_has_sat_down_and_left(club, pair):
    (ann, bob), third = pair, club.guest()
    first = seek_slow(ann, turn_days=5, wager=10)
    taken = seek(third, turn_days=5, wager=10)
    second = seek_slow(bob, turn_days=5, wager=4)
    third.do(taken, "leave")
    assert guest_at(club, first) == bob.id
    table = ann.table(first)
    assert (table["status"], table["wager"]) == ("playing", 4)
    assert ann.read(first, "dice")["seeds"] == {"white": f"seed{ann.id}", "orange": f"seed{bob.id}"}
    assert ending_of(club, second) == [{"type": "cancelled", "why": "withdrawn", "moved_to": first["id"]}]
    for player, other in (pair, pair[::-1]):
        (told,) = (notice for notice in notices_of(club, player)["notices"] if notice["kind"] == "matched")
        assert (told["text"], told["table"]) == (f"You have been paired with {other.name}.", first["id"])
        assert not told["read"]
    with club.database.snapshot() as connection:
        assert not list(find_faults(connection))


def test_a_slow_seeker_who_has_not_confirmed_stays_the_host_and_so_cannot_lose_the_seat(club, pair):
    ann, bob = pair
    block(ann, bob)
    seek_slow(ann, turn_days=6)
    unconfirmed = seek(bob, turn_days=6)
    block(ann, bob, None)
    assert guest_at(club, unconfirmed) == ann.id
    table = bob.table(unconfirmed)
    assert (table["seats"]["orange"]["ready"], table["confirm_ms_left"]) == (True, None)


def test_live_seekers_are_paired_once_both_are_back_in_the_lobby(club, pair):
    ann, bob = pair
    first = seek(ann, turn_seconds=51)
    look_and_leave(club, ann, first)
    look_and_leave(club, bob, seek(bob, turn_seconds=51))
    with ann.live() as anns, bob.live() as bobs:
        for socket in (anns, bobs):
            view = socket.next("lobby", lambda view: any(table["seats"]["orange"] for table in view["mine"]))
            assert ids(view["mine"]) == [first["id"]]
    assert [unread(club, player) for player in pair] == [["paired"], ["matched"]]


def test_seeks_that_cannot_meet_are_passed_over_and_hold_nobody_up(club, pair):
    (ann, bob), poor, eve = pair, club.guest(), club.guest()
    others = [poor, ann, bob]
    block(ann, bob)
    for other in others:
        block(eve, other)
    seeks = [seek_slow(poor, turn_days=7, wager=10)]
    start(poor, club.guest(), wager=100)  # it holds all that they own
    seeks += [seek_slow(player, turn_days=7, wager=10) for player in (ann, bob, eve)]
    for other in others:
        block(eve, other, None)
    assert guest_at(club, seeks[1]) == eve.id
    assert [club.stranger.table(seeks[n])["seq"] for n in (0, 2)] == [seeks[n]["seq"] for n in (0, 2)]


def test_seeks_that_matched_when_the_server_stopped_are_paired_when_it_starts(own_club):
    club = own_club()
    ann, bob = club.guest(), club.guest()
    block(ann, bob)
    first, _ = (seek_slow(player, turn_days=2) for player in (ann, bob))
    club.sql("DELETE FROM ignored")
    club.stop()
    club.start()
    assert guest_at(club, first) == bob.id


def test_the_guest_of_a_withdrawn_table_is_back_in_line_but_only_paired_while_there(club, pair):
    (ann, bob), third = pair, club.guest()
    seek(ann, turn_seconds=52, wager=5)
    ann.do(seek(bob, turn_seconds=52, wager=20), "leave")
    (again,) = until(lambda: lobby(bob)["mine"])
    assert (again["terms"]["seeking"], again["wager"]) == (True, 20)
    assert seek(third, turn_seconds=52, wager=30)["seats"]["orange"] is None
    with bob.live():
        assert guest_at(club, again) == third.id


def test_a_guest_who_leaves_or_whose_table_expires_is_not_put_back_in_line(own_club):
    club = own_club()
    ann, bob, eve = (club.guest() for _ in range(3))
    seek(ann)
    bob.do(seek(bob), "leave")
    table = seek(eve)
    club.skip(86_400 + 60)
    assert club.changed(table)["status"] == "cancelled"
    settled(club, "'seek_again'")
    assert [lobby(player)["mine"] for player in (bob, eve)] == [[], []]


def test_a_seek_that_may_not_replace_another_cancels_nothing(club, pair):
    ann, bob = pair

    def ask(**terms):
        return ann.post("/api/pairings?replace=false", terms)

    first = ok(ask(turn_days=9, wager=5))
    seek(bob, turn_days=10)
    for terms in ({"turn_days": 10}, {"turn_days": 11}, {"turn_days": 9, "wager": 6}):
        refused(ask(**terms), 409, "already_seeking")
    assert ok(ask(turn_days=9, wager=5))["id"] == first["id"]
    assert (ids(lobby(ann)["mine"]), lobby(bob)["mine"][0]["seats"]["orange"]) == ([first["id"]], None)
    ok(ask(turn_seconds=53))
