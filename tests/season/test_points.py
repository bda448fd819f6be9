"""The points that events give, and a season's table."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from barpoint.season.points import Finish, event_points, finishes, table
from barpoint.season.state import Points
from barpoint.tournament.commands import Enter, Withdraw
from tests.tournament.field import Field

CLUB = Points(entry=1, win=2, places=(5, 3, 1))


def points_of(field, points=CLUB):
    done = finishes(field.play_out())
    return dict(zip(done, event_points(points, list(done.values())), strict=True))


def test_a_knockout_gives_entry_wins_and_places_and_its_semi_finalists_share_third():
    assert points_of(Field.seeded(4)) == {1: 10, 2: 6, 3: Fraction(3, 2), 4: Fraction(3, 2)}


def test_a_bye_is_no_win_even_in_a_swiss():
    assert points_of(Field.seeded(3), Points(win=1)) == {1: 1, 2: 1, 3: 0}
    assert points_of(Field.seeded(3, "swiss", rounds=3), Points(win=1)) == {1: 2, 2: 1, 3: 0}


def test_each_win_is_multiplied_by_the_length_of_its_own_match():
    field = Field.seeded(4, lengths=(3, 7), consolation=True, consolation_length=1)
    assert points_of(field, Points(win=2, by_length=True)) == {1: 20, 2: 6, 3: 2, 4: 0}


def test_whoever_withdrew_keeps_entry_and_wins_but_has_no_place_and_the_walkover_is_a_win():
    field = Field.seeded(4)
    field.win(1, 2)
    field.do(Withdraw(1))
    assert points_of(field) == {2: 1 + 4 + 5, 3: 1 + 2, 4: 1 + 2, 1: 1 + 2}


def test_a_re_entry_earns_the_points_for_entering_once():
    field = Field.seeded(4, bracket_size=8)
    field.win(2)
    field.do(Enter((), (3,)))
    assert field.now.entrants[3].entries == 2
    assert points_of(field, Points(entry=1)) == dict.fromkeys((1, 2, 3, 4), 1)


def test_only_the_best_events_count_and_of_equal_ones_the_earlier():
    (total,) = table([{7: Fraction(points)} for points in (2, 5, 2, 1)], best=2)
    assert (total.points, list(total.counted.values())) == (7, [True, True, False, False])


def test_totals_that_floats_would_tell_apart_share_a_rank():
    tenths = event_points(Points(win=0.1), [Finish(None, wins, 0) for wins in (1, 2, 3)])
    totals = table([{1: tenths[0], 2: tenths[2], 3: tenths[0]}, {1: tenths[1]}], best=None)
    assert [(total.rank, total.player) for total in totals] == [(1, 1), (1, 2), (3, 3)]


@given(st.lists(st.integers(1, 5), max_size=6), st.lists(st.integers(0, 100), max_size=12), st.integers(0, 3))
def test_the_places_that_are_taken_are_shared_out_whole(levels, places, withdrawn):
    ranks = [1 + sum(levels[:index]) for index, size in enumerate(levels) for _ in range(size)]
    field = [Finish(rank, 0, 0) for rank in [*ranks, *[None] * withdrawn]]
    earned = event_points(Points(places=tuple(places)), field)
    assert sum(earned[: len(ranks)]) == sum(earned) == sum(places[: len(ranks)])
    assert len(set(zip(field, earned, strict=True))) == len(set(field))


events = st.lists(st.dictionaries(st.integers(1, 6), st.fractions(0, 4, max_denominator=7)), max_size=6)


@given(events, st.none() | st.integers(1, 6))
def test_a_total_is_the_sum_of_the_best_and_a_rank_counts_those_with_more(events, best):
    totals = table(events, best)
    assert {total.player for total in totals} == {player for event in events for player in event}
    for rank, player, points, counted in totals:
        own = sorted((event[player] for event in events if player in event), reverse=True)
        assert points == sum(own[:best]) == sum(events[index][player] for index in counted if counted[index])
        assert len(counted) == len(own)
        assert rank == 1 + sum(other.points > points for other in totals)
