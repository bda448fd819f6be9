"""Ranks and prizes, and why an entrant is out."""

import pytest

from barpoint.tournament.commands import Cancel, Enter, Withdraw
from barpoint.tournament.knockout import consolation_winner
from barpoint.tournament.progress import round_in_play, situation
from barpoint.tournament.standings import standings
from tests.tournament.field import Field

SLOW = {"venue": "online", "turn_days": 2, "turn_seconds": None}


def row_of(field, entrant):
    return next(row for row in standings(field.now) if row.entrant == entrant)


def miss(field, entrant):
    pairing = field.match_of(entrant)
    field.show(pairing, ["orange" if entrant == pairing.white else "white"])
    field.run_out(pairing)


@pytest.mark.parametrize(
    ("count", "prizes", "withdrawn", "paid"),
    [
        (4, (50, 30, 20), False, [16, 8, 2, 2]),
        (2, (50, 30, 20), False, [9, 5]),
        (4, (70, 30), True, [20, 4, 4, 0]),
        (4, (100,), False, [28, 0, 0, 0]),
    ],
)
def test_prizes_are_shared_scaled_and_pass_over_the_withdrawn(count, prizes, withdrawn, paid):
    field = Field(count, format="knockout", fee=7, prizes=prizes)
    while len(field.now.undecided) > 1 or field.now.round < count // 2:
        field.play(pairing := field.now.undecided[0], pairing.white)
    (final,) = field.now.undecided
    field.do(Withdraw(final.white)) if withdrawn else field.play(final, final.white)
    assert sorted((field.now.prizes.get(entrant, 0) for entrant in field.now.entrants), reverse=True) == sorted(
        paid, reverse=True
    )


@pytest.mark.parametrize("format_", ["swiss", "round_robin"])
def test_a_leader_who_withdraws_ranks_last(format_):
    field = Field.seeded(4, format_, fee=10, **({"rounds": 3} if format_ == "swiss" else {}))
    field.win(1)
    field.win(*([2] if format_ == "swiss" else []), 1)
    field.do(Withdraw(1))
    t = field.play_out()
    assert (field.ranks()[1], row_of(field, 1).placed, field.ranks()[2]) == (4, False, 1)
    assert (t.prizes.keys(), sum(t.prizes.values())) == ({2, 3}, 40)


def test_going_home_after_ones_last_match_costs_nothing():
    field = Field.seeded(4, "round_robin", fee=10)
    field.win(1, 1, 1)
    field.do(Withdraw(1))
    assert (field.play_out().prizes[1], field.ranks()[1]) == (28, 1)


@pytest.mark.parametrize("pace", [{"venue": "online"}, SLOW])
def test_a_no_show_with_a_bye_has_no_medal_and_no_win(pace):
    field = Field.seeded(3, fee=10, **pace)
    field.win(2)
    miss(field, 1)
    assert (field.ranks(), row_of(field, 1).wins, field.now.prizes) == ({2: 1, 3: 2, 1: 3}, 0, {2: 21, 3: 9})
    assert situation(field.now, 1).why == "no_show"


def test_one_missed_league_match_is_just_a_loss():
    field = Field.seeded(4, "round_robin", **SLOW)
    miss(field, 1)
    assert row_of(field, 1).placed
    field.play_out()
    assert (row_of(field, 1).wins, row_of(field, 1).losses, row_of(field, 1).placed) == (2, 1, True)


def test_leaving_during_the_consolation_costs_only_the_consolation():
    field = Field.seeded(8, consolation=True, fee=10, prizes=(50, 20, 10, 10, 10))
    field.play_out("main")
    field.do(Withdraw(1))
    field.do(Withdraw(5))
    t = field.play_out()
    assert (field.ranks()[1], t.prizes[1], field.ranks()[5], t.prizes[5]) == (1, 40, 5, 2)
    assert (consolation_winner(t), situation(t, 1).why) == (6, "won")


def test_an_entrant_is_told_what_they_wait_for_or_why_they_are_out():
    field = Field.seeded(8, consolation=True)
    field.win(1)
    assert situation(field.now, 8) == ("wait", field.now.undecided, "consolation")
    assert situation(field.now, 1) == ("wait", [field.match_of(4)], None)
    field.win(4)
    assert situation(field.now, 8) == ("play", [field.match_of(5)], "consolation")
    field.do(Withdraw(7))
    t = field.play_out()
    assert [situation(t, each).why for each in (1, 2, 5, 7, 8)] == [
        "won",
        "lost",
        "won_consolation",
        "withdrew",
        "lost_consolation",
    ]
    assert situation(Field.seeded(4, "double_elimination").play_out(), 4).why == "lost_twice"
    assert situation(Field.seeded(4, "swiss").play_out(), 4).why == "played_all"


def test_a_cancellation_says_who_made_it():
    field = Field.seeded(4)
    field.do(Cancel(by_moderator=True))
    assert (field.now.cancelled, situation(field.now, 1).why) == ("moderator", "cancelled")


def test_the_round_in_play_is_the_earliest_that_is_undecided():
    field = Field.seeded(5)
    assert (field.now.round, round_in_play(field.now)) == (2, ("main", 1))
    field.win(4)
    assert round_in_play(field.now) == ("main", 2)
    assert round_in_play(Field.seeded(4, "round_robin").now) == ("main", 1)


def test_a_re_entry_pays_again_and_the_better_result_counts():
    field = Field.seeded(5, fee=10)
    field.win(2)
    field.do(Enter((3,)))
    assert {1, 3} in field.ready()
    t = field.play_out()
    assert (t.pot, sum(t.prizes.values()), field.ranks()[3], field.ranks()[5]) == (60, 60, 3, 5)
