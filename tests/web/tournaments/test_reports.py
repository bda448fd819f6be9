"""Players at the board pick their names, and report their own results."""

import pytest

from tests.support.clients import ok, refused
from tests.support.notices import unread
from tests.support.tournaments import at_the_board, clear, create, enter, hold, now_of, path, read, rule, withdraw


@pytest.fixture
def evening(club, director):
    """A tournament, one of its matches, and the phones of its white and orange players."""
    cup, phones = at_the_board(director, ["Ann", "Bo", "Cy", "Di"]), (club.guest(), club.guest())
    match = cup["pairings"][0]
    for phone, seat in zip(phones, ("white", "orange"), strict=True):
        ok(hold(phone, cup, match[seat]))
    return cup, match, *phones


def release(caller, cup, entrant):
    return caller.request("DELETE", path(cup, f"/entries/{entrant}/holder"))


def test_a_report_stands_once_the_opponent_confirms_it(club, director, evening):
    cup, match, white, orange = evening
    for _ in range(2):
        reported = now_of(ok(rule(white, cup, match, score=[5, 3], was=None)), match)
    score = {"white": 5, "orange": 3}
    assert (reported["winner"], reported["reports"]) == (
        None,
        [{"by": match["white"], "winner": match["white"], "score": score}],
    )
    waiting = [read(each, cup)["you"]["to_confirm"] for each in (white, orange, director, club.stranger)]
    assert waiting == [[], [match["id"]], [match["id"]], []]
    assert (unread(club, white), unread(club, orange)) == ([], ["reported"])
    decided = now_of(ok(rule(orange, cup, match, was=None)), match)
    assert (decided["winner"], decided["how"], decided["score"]) == (match["white"], "played", score)
    refused(rule(orange, cup, match, "orange"), 409, "already_decided")
    refused(clear(orange, cup, match), 403, "not_director")


def test_a_null_score_erases_the_saved_one_and_one_left_out_keeps_it(director, evening):
    cup, match, white, _ = evening
    score = {"white": 5, "orange": 3}
    for caller, saved in ((white, lambda now: now["reports"][0]), (director, lambda now: now)):
        sent = ({"score": score}, {}, {"score": None})
        scores = [saved(now_of(ok(rule(caller, cup, match, **body)), match))["score"] for body in sent]
        assert scores == [score, score, None]


def test_the_director_settles_or_dismisses_a_dispute(director, evening):
    cup, match, white, orange = evening
    ok(rule(white, cup, match))
    disputed = now_of(ok(rule(orange, cup, match, "orange")), match)
    assert (disputed["winner"], len(disputed["reports"])) == (None, 2)
    assert now_of(ok(clear(director, cup, match)), match)["reports"] == []
    ok(rule(orange, cup, match, "orange", score=[5, 1]))
    assert now_of(ok(rule(director, cup, match, "orange")), match)["score"] == {"white": 1, "orange": 5}


def test_a_phone_holds_one_name_and_speaks_only_for_its_results(club, director, evening):
    cup, match, white, _ = evening
    other, third = cup["pairings"][1], club.guest()
    assert read(club.stranger, cup)["you"]["may"]["hold"] == sorted([other["white"], other["orange"]])
    you = ok(hold(white, cup, match["white"]))["you"]
    assert (you["entrant"], you["play"], you["may"]["report"]) == (match["white"], [match["id"]], [match["id"]])
    assert you["may"]["hold"] == you["may"]["withdraw"] == []
    refused(hold(white, cup, other["white"]), 409, "already_entered")
    refused(hold(third, cup, match["white"]), 409, "name_held")
    refused(hold(third, cup, 9), 404, "not_found")
    for reply in (
        rule(white, cup, other),
        rule(third, cup, match),
        withdraw(white, cup, match["white"]),
        release(white, cup, match["white"]),
    ):
        refused(reply, 403, "not_director")


def test_one_person_cannot_confirm_their_own_report_under_the_other_name(director, evening):
    cup, match, white, _ = evening
    ok(rule(white, cup, match))
    for seat in ("orange", "white"):
        ok(release(director, cup, match[seat]))
    ok(hold(white, cup, match["orange"]))
    again = now_of(ok(rule(white, cup, match)), match)
    assert (again["winner"], [report["by"] for report in again["reports"]]) == (None, [match["orange"]])


def test_an_account_reports_its_own_match_and_its_name_cannot_be_picked(club, director, pair):
    cup = create(director, venue="board")
    for player in pair:
        ok(enter(player, cup))
    (match,) = ok(director.post(path(cup, "/start")))["pairings"]
    refused(hold(club.guest(), cup, 1), 409, "has_account")
    assert [ok(rule(player, cup, match))["status"] for player in pair] == ["running", "finished"]
    assert unread(club, pair[0]) == ["board_match", "tournament_finished"]


def test_a_held_name_is_in_ones_data_and_goes_with_ones_account(director, evening):
    cup, match, white, _ = evening
    (own,) = ok(white.get("/api/me/data"))["tournaments"]
    assert (own["id"], own["you"]["entrant"]) == (cup["id"], match["white"])
    ok(white.post("/api/me/deletion", {}))
    cup = read(director, cup)
    assert (cup["you"]["may"]["release"], cup["entrants"][match["white"] - 1]["withdrawn"]) == (
        [match["orange"]],
        False,
    )


def test_a_held_name_can_be_taken_off_the_list(club, director):
    cup, phone = create(director, venue="board"), club.guest()
    ok(enter(director, cup, name="Ann"))
    ok(hold(phone, cup, 1))
    ok(withdraw(director, cup, 1))
    assert (read(phone, cup)["you"]["entrant"], unread(club, phone)) == (None, ["withdrawn"])


def test_a_result_between_picked_names_is_marked_and_cannot_be_put_back_once_cleared(director, evening):
    cup, match, white, orange = evening
    ok(rule(white, cup, match))
    assert now_of(ok(rule(orange, cup, match)), match)["by_picked_name"]
    ok(clear(director, cup, match))
    ok(rule(white, cup, match))
    assert [read(each, cup)["you"]["to_confirm"] for each in (orange, director)] == [[], [match["id"]]]
    refused(rule(orange, cup, match), 409, "director_confirms")
    assert len(now_of(ok(rule(orange, cup, match, "orange")), match)["reports"]) == 2
    assert not now_of(ok(rule(director, cup, match, "orange")), match)["by_picked_name"]


def test_clearing_the_directors_own_slip_leaves_the_result_to_the_players(director, evening):
    cup, match, white, orange = evening
    ok(rule(director, cup, match, "orange"))
    ok(clear(director, cup, match))
    ok(rule(white, cup, match))
    assert now_of(ok(rule(orange, cup, match)), match)["winner"] == match["white"]


def test_reporting_again_without_a_score_keeps_the_score(evening):
    cup, match, white, orange = evening
    ok(rule(white, cup, match, score=[5, 2]))
    ok(rule(white, cup, match))
    assert now_of(ok(rule(orange, cup, match)), match)["score"] == {"white": 5, "orange": 2}
