"""Sitting down, wagers, limits and ratings."""

import pytest

from barpoint.table import events as e
from barpoint.table.ratings import Standing, rating_changes
from tests.table.sitting import PLAYERS, Sitting, refusal


@pytest.mark.parametrize(
    ("named", "balances", "wager", "limit"),
    [
        (10, (1000, 1000), 10, 160),
        (5000, (1000, 1000), 20, 320),
        (None, (70, 1000), 20, 70),
        (20, (1000, 60), 20, 60),
        (0, (1000, 0), 0, 0),
    ],
)
def test_the_table_plays_for_the_lower_wager_up_to_the_smallest_limit(named, balances, wager, limit):
    table = Sitting(wager=20).join(wager=named, balances=balances).table
    assert (table.wager, table.limit) == (wager, limit)


def test_a_player_who_cannot_cover_three_times_the_wager_cannot_sit():
    with refusal("cannot_cover"):
        Sitting(wager=20, balance=59)
    for balances in ((1000, 59), (59, 1000)):
        with refusal("cannot_cover"):
            Sitting(wager=20).join(balances=balances)


@pytest.mark.parametrize(("kind", "tokens"), [("normal", 40), ("gammon", 80), ("backgammon", 100)])
def test_the_winner_gets_no_more_than_the_limit(kind, tokens):
    sitting = Sitting.playing(wager=10, balances=(100, 1000)).arrange(cube=4, owner="white")
    assert sitting.concede("orange", kind).result[-1] == tokens


@pytest.mark.parametrize("stake", [{"wager": 1}, {"rated": True}])
def test_against_the_computer_nothing_is_staked_or_rated(stake):
    with refusal("nothing_at_stake"):
        Sitting(computer=1, **stake)


def test_the_computer_is_seated_and_ready_with_a_seed_that_the_server_cannot_choose():
    assert Sitting(computer=2).table.seats.orange.seed == "computer"


def test_seeds_come_once_each_and_only_with_both_seats_taken():
    sitting = Sitting()
    with refusal("seat_empty"):
        sitting.do("white", "ready", seed="w")
    assert sitting.join().do("white", "ready", seed="w").table.status == "waiting"
    with refusal("already_ready"):
        sitting.do("white", "ready", seed="another")
    with refusal("not_playing"):
        sitting.do("white", "give_up", kind="normal")
    assert sitting.do("orange", "ready", seed="o").table.status == "playing"


def test_when_the_newcomer_leaves_the_host_has_their_own_wager_back_and_must_confirm_again():
    table = Sitting(wager=20).join(wager=5).do("white", "ready", seed="w").do("orange", "leave").table
    assert (table.seats.orange, table.seats.white.seed, table.wager, table.limit) == (None, None, 20, 0)


def test_the_ways_in_which_a_table_never_starts():
    assert Sitting().join().do("white", "leave").events == [e.Cancelled("withdrawn")]
    assert Sitting(invited=PLAYERS["orange"]).do("orange", "leave").events == [e.Cancelled("declined")]
    assert Sitting().wait(86_399_999).table.status == "waiting"
    assert Sitting().join().wait(86_400_000).events == [e.Cancelled("expired")]


# Worked out with `bc -l`: 4*k*sqrt(n)*m*(1-1/(1+e(l(10)*(-d*sqrt(n)/2000))))
@pytest.mark.parametrize(
    ("winner", "loser", "length", "kind", "gain", "loss"),
    [
        ((1500, 0), (1500, 0), 0, "normal", 10, 10),
        ((1500, 0), (1500, 0), 0, "gammon", 20, 20),
        ((1500, 0), (1500, 0), 1, "backgammon", 10, 10),
        ((1700, 150), (1400, 1000), 0, "normal", 5.8030185, 1.6580053),
        ((1400, 400), (1700, 399), 0, "backgammon", 7.0259841, 7.0962440),
        ((1500, 0), (1500, 0), 7, "gammon", 26.4575131, 26.4575131),
        ((1620.5, 37), (1480.25, 260), 25, "normal", 28.5630982, 14.8059256),
    ],
)
def test_rating_changes(winner, loser, length, kind, gain, loss):
    assert rating_changes(Standing(*winner), Standing(*loser), length, kind) == pytest.approx((gain, -loss), abs=1e-6)
