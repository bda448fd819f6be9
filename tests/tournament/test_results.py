"""Entering, reporting, correcting and clearing results. Entrant n is seeded nth."""

import pytest

from barpoint.rules.seats import Pair
from barpoint.tournament.commands import ClearResult, MarkStarted, Reinstate, ReportResult, SetResult, Withdraw
from barpoint.tournament.results import changed_by
from tests.tournament.field import Field, refused


@pytest.mark.parametrize("reason", [None, "Time was called."])
@pytest.mark.parametrize("score", [(99, 99), (5, 5), (99, 0), (7, 6), Pair(2, 5), Pair(2, 3)])
def test_an_impossible_score_is_refused(score, reason):
    assert refused(Field.seeded(2), SetResult(1, 1, reason, score), "bad_score").field == "score"


@pytest.mark.parametrize(("score", "kept"), [((3, 5), Pair(3, 5)), ((8, 0), Pair(0, 8)), (Pair(3, 4), Pair(3, 4))])
def test_a_score_may_pass_the_length_or_stop_short_of_it(score, kept):
    field = Field.seeded(2)
    field.do(SetResult(1, 2, score=score))
    assert field.now.pairings[1].outcome.score == kept


def test_a_score_is_judged_by_its_own_rounds_length():
    field = Field.seeded(4, lengths=(3, 7))
    refused(field, SetResult(1, 1, score=(5, 4)), "bad_score")
    field.win(1, 2)
    field.do(SetResult(3, 1, score=(7, 6)))
    assert field.now.status == "finished"


def test_a_reason_and_a_score_stay_with_their_winner():
    field = Field.seeded(4)
    field.do(SetResult(1, 1, "Time was called.", (4, 2)))
    field.win(2, 1)
    field.do(SetResult(1, 1, score=(4, 3)))
    assert field.now.pairings[1].outcome.reason == "Time was called."
    field.do(SetResult(1, 1, ""))
    assert (field.now.pairings[1].outcome.reason, field.now.pairings[1].outcome.score) == (None, Pair(4, 3))
    field.do(SetResult(3, 1, "Late", (5, 0)))
    field.do(SetResult(3, 2))
    assert (field.now.pairings[3].outcome.reason, field.now.pairings[3].outcome.score) == (None, None)


def test_a_tap_on_an_out_of_date_page_changes_nothing():
    field = Field.seeded(4)
    field.do(SetResult(1, 1, was=None))
    refused(field, SetResult(1, 4, was=None), "result_changed")
    refused(field, ClearResult(1, was=4), "result_changed")
    field.win(2)
    field.do(SetResult(1, 4, was=1))
    refused(field, SetResult(3, 1, was=None), "result_changed")
    refused(field, SetResult(99, 1, was=None), "not_found")


def test_a_report_stands_once_the_opponent_gives_the_same():
    field = Field.seeded(4)
    refused(field, ReportResult(1, by=2, winner=1), "forbidden")
    for _ in range(2):
        field.do(ReportResult(1, by=1, winner=1, score=(5, 2)))
    field.do(ReportResult(1, by=4, winner=4))
    assert (field.now.pairings[1].winner, len(field.now.pairings[1].reports)) == (None, 2)
    field.do(ReportResult(1, by=4, winner=1))
    assert (field.now.pairings[1].outcome.score, field.now.pairings[1].reports) == (Pair(5, 2), ())
    refused(field, ReportResult(1, by=4, winner=4), "already_decided")


def test_the_director_confirms_or_dismisses_a_report():
    field = Field.seeded(4)
    field.do(ReportResult(1, by=4, winner=4))
    field.do(ClearResult(1))
    assert not field.now.pairings[1].reports
    field.do(ReportResult(1, by=4, winner=1, score=(5, 1)))
    field.do(SetResult(1, 1))
    assert field.now.pairings[1].outcome.score == Pair(5, 1)


def test_online_results_are_neither_reported_nor_cleared():
    field = Field.seeded(4, venue="online")
    refused(field, ReportResult(1, by=1, winner=1), "not_at_the_board")
    refused(field, ClearResult(field.win(1)), "not_at_the_board")


def test_a_result_is_cleared_while_nothing_that_depends_on_it_has_begun():
    field = Field.seeded(4, consolation=True)
    field.do(ClearResult(field.win(1, 2)))
    assert (field.ready(), field.ready("consolation")) == ([{2, 3}], [])
    field.win(3)
    assert (field.ready(), field.ready("consolation")) == ([{1, 3}], [{2, 4}])
    field.do(MarkStarted(field.match_of(4).id))
    refused(field, ClearResult(2), "too_late")


def test_clearing_the_final_reopens_the_tournament():
    field = Field.seeded(2)
    field.do(ClearResult(field.win(1)))
    assert (field.now.status, field.ready()) == ("running", [{1, 2}])


def test_the_matches_that_a_correction_changes_are_known_beforehand():
    field = Field.seeded(8, consolation=True)
    field.win(1, 4, 2, 3)
    assert [set(each.entrants) for each in changed_by(field.now, field.now.pairings[1])] == [{1, 4}, {5, 8}]
    field.do(SetResult(1, 8))
    assert (field.ready(), field.ready("consolation")) == ([{2, 3}, {4, 8}], [{6, 7}, {1, 5}])


def test_ruling_for_a_withdrawn_player_brings_them_back():
    field = Field.seeded(4)
    field.do(Withdraw(4))
    field.win(2)
    field.gone = frozenset({4})
    refused(field, SetResult(1, 4), "account_gone")
    field.gone = frozenset()
    field.do(SetResult(1, 4))
    assert (field.ready(), field.now.remaining) == ([{2, 4}], [1, 2, 3, 4])


@pytest.mark.parametrize("venue", ["board", "online"])
def test_taking_back_a_withdrawal_takes_back_its_walkovers(venue):
    field = Field.seeded(4, "round_robin", venue=venue)
    field.do(Withdraw(1))
    field.win(min(field.now.undecided[0].entrants))
    field.do(Reinstate(1))
    t = field.play_out()
    assert (len(t.pairings), {each.outcome.how for each in t.pairings.values()}) == (6, {"played"})


def test_a_withdrawal_stands_once_the_match_after_its_walkover_has_begun():
    field = Field.seeded(4)
    refused(field, Reinstate(4), "not_withdrawn")
    field.do(Withdraw(4))
    refused(field, ClearResult(1), "withdrawn")
    field.win(2)
    field.do(MarkStarted(3))
    refused(field, Reinstate(4), "too_late")
    field.do(MarkStarted(3, started=False))
    field.do(Reinstate(4))
    assert field.ready() == [{1, 4}]
