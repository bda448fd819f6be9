"""Who moves between a league's divisions."""

from hypothesis import given
from hypothesis import strategies as st

from barpoint.season.promotion import Move, Row, moves, next_divisions


def division(first, ranks=(1, 2, 3, 4), withdrew=(), gone=()):
    """Its players are numbered from `first`."""
    return [Row(n, rank, n not in withdrew, n in gone) for n, rank in enumerate(ranks, first)]


def following(divisions, move):
    return [[row.player for row, _ in rows] for rows in next_divisions(divisions, move)]


def test_the_chosen_number_change_places_between_neighbours():
    league = [division(11), division(21), division(31)]
    assert following(league, 1) == [[11, 12, 13, 21], [14, 22, 23, 31], [24, 32, 33, 34]]
    assert following(league, 2) == [[11, 12, 21, 22], [13, 14, 31, 32], [23, 24, 33, 34]]
    assert following(league, 0) == [[11, 12, 13, 14], [21, 22, 23, 24], [31, 32, 33, 34]]


def test_a_tie_is_marked_only_where_it_crosses_a_line():
    upper, lower = moves([division(11, (1, 1, 3, 3)), division(21, (1, 2, 2, 2))], 1)
    assert upper == [Move(), Move(), Move(None, tied=True), Move("down", tied=True)]
    assert lower == [Move("up"), Move(), Move(), Move()]


def test_whoever_withdrew_is_not_promoted():
    assert following([division(11), division(21, (1, 2), withdrew=[22])], 2) == [[11, 12, 13, 21], [14, 22]]


def test_someone_who_has_left_the_club_saves_another_from_relegation_and_passes_on_a_promotion():
    assert following([division(11, gone=[11]), division(21, gone=[21])], 1) == [[12, 13, 14, 22], [23, 24]]


@given(st.lists(st.integers(0, 7), max_size=5), st.integers(0, 8))
def test_divisions_keep_their_sizes_and_nobody_is_lost_or_moves_twice(sizes, move):
    league = [division(10 * index, range(1, size + 1)) for index, size in enumerate(sizes)]
    after = following(league, move)
    assert [len(players) for players in after] == sizes
    assert sorted(player for players in after for player in players) == [row.player for rows in league for row in rows]
    assert all(abs(player // 10 - index) <= 1 for index, players in enumerate(after) for player in players)
