"""Arranging matches, correcting results, and the brackets' tables."""

import pytest

from tests.support.clients import ok, refused
from tests.support.tournaments import (
    at_the_board,
    begin,
    clear,
    command,
    edit,
    match_of,
    now_of,
    path,
    read,
    rule,
    ruled_to_the_end,
    started,
    undecided,
    withdraw,
)


def correction(caller, cup, pairing):
    return ok(caller.get(path(cup, f"/pairings/{pairing['id']}/correction")))


def test_a_tap_on_an_old_page_is_refused_and_a_result_can_be_cleared(director):
    cup = at_the_board(director, "ABCD")
    match = cup["pairings"][0]
    ok(rule(director, cup, match, was=None))
    refused(rule(director, cup, match, "orange", was=None), 409, "result_changed")
    refused(clear(director, cup, match, was=match["orange"]), 409, "result_changed")
    ok(rule(director, cup, match, "orange", was=match["white"]))
    assert ok(rule(director, cup, match))["you"]["may"]["clear"] == [match["id"]]
    assert now_of(ok(director.request("DELETE", path(cup, f"/pairings/{match['id']}/result"))), match) == match


def test_boards_and_started_matches(director):
    cup = at_the_board(director, "ABCD")
    one, another = cup["pairings"]

    def mark(pairing, **body):
        return director.request("PATCH", path(cup, f"/pairings/{pairing['id']}"), body)

    assert [each["board"] for each in ok(mark(one, board=another["board"]))["pairings"]] == [2, 1]
    marked = ok(mark(one, started=True))
    assert (now_of(marked, one)["board"], now_of(marked, one)["started"]) == (2, True)
    assert marked["you"]["may"]["swap"] == sorted([another["white"], another["orange"]])
    refused(director.post(path(cup, "/swap"), {"entrants": [one["white"], another["white"]]}), 409, "too_late")
    assert now_of(ok(mark(one, board=None, started=False)), one)["board"] is None
    refused(mark({"id": 9}), 404, "not_found")


def test_a_correction_says_beforehand_whose_matches_change(director):
    cup = at_the_board(director, "ABCD", format="swiss")
    one, another = cup["pairings"]
    assert correction(director, cup, one) == {"pairings": [], "entrants": [], "may_pair_again": False}
    ok(rule(director, cup, one))
    second = undecided(ok(rule(director, cup, another)))
    ids = [each["id"] for each in second]
    assert correction(director, cup, one) == {"pairings": ids, "entrants": [1, 2, 3, 4], "may_pair_again": True}
    assert undecided(ok(rule(director, cup, one, "orange"))) == second
    again = match_of(ok(rule(director, cup, one, "orange", pair_again=True)), one["orange"])
    assert {again["white"], again["orange"]} == {one["orange"], another["white"]}


def test_a_swap_and_a_new_length_bring_new_tables(director, four):
    cup = started(director, four, lengths=[3, 7], clock={})
    one, another = cup["pairings"]
    assert cup["brackets"] == [{"bracket": "main", "rounds": 2, "lengths": [3, 7]}]
    swapped = ok(director.post(path(cup, "/swap"), {"entrants": [one["white"], another["white"]]}))
    assert match_of(swapped, one["white"])["orange"] == another["orange"]
    cup = ok(edit(director, cup, lengths=[1, 7]))
    assert {director.table({"id": each["table"]})["status"] for each in (one, *undecided(swapped))} == {"cancelled"}
    terms = begin(four, undecided(cup)[0])["terms"]
    assert (terms["length"], terms["clock"]["reserve_seconds"]) == (1, 120)
    refused(edit(director, cup, lengths=[3, 7]), 409, "round_begun")
    refused(edit(director, cup, prizes=[100]), 409, "already_started")
    assert ok(edit(director, cup, **cup["terms"] | {"lengths": [1, 9]}))["slots"][-1]["length"] == 9


@pytest.mark.parametrize(
    ("options", "lengths"),
    [
        ({"format": "double_elimination"}, {"main": {3, 5}, "losers": {1}, "final": {5}}),
        ({"consolation": True}, {"main": {3, 5}, "consolation": {1}}),
        ({"consolation": "progressive"}, {"main": {3, 5}, "consolation": {1}}),
    ],
)
def test_every_bracket_seats_tables_of_its_length(club, director, four, options, lengths):
    players = [*four, club.guest()]
    cup = ruled_to_the_end(director, started(director, players, lengths=[3, 5], consolation_length=1, fee=7, **options))
    seated = {bracket["bracket"]: set() for bracket in cup["brackets"]}
    for pairing in (each for each in cup["pairings"] if each["orange"]):
        table = director.table({"id": pairing["table"]})
        assert (table["terms"]["length"], table["pairing"]["bracket"]) == (pairing["length"], pairing["bracket"])
        seated[pairing["bracket"]].add(pairing["length"])
    assert (seated, sum(row["prize"] for row in cup["standings"])) == (lengths, 35)
    assert "won the tournament" in director.get(f"/tournaments/{cup['id']}").text
    spots = [{name: slot[name] for name in ("bracket", "round", "position")} for slot in cup["slots"]]
    assert all(slot[way] in (None, *spots) for slot in cup["slots"] for way in ("winner_to", "loser_to"))


def test_a_seeded_draw_gives_the_bye_to_the_best(club, director, four):
    club.sql(f"UPDATE players SET rating = 1900 WHERE id = {four[1].id}")
    cup = started(director, four[:3], draw="rating")
    club.sql(f"UPDATE players SET rating = 1500 WHERE id = {four[1].id}")
    assert [each["white"] for each in cup["pairings"] if each["how"] == "bye"] == [2]


def test_a_withdrawal_taken_back_seats_the_match_again(director, four):
    cup = started(director, four)
    match = cup["pairings"][0]
    cup = ok(withdraw(director, cup, match["white"]))
    assert cup["you"]["may"]["reinstate"] == [match["white"]]
    assert read(four[match["white"] - 1], cup)["you"]["why"] == "withdrew"
    back = path(cup, f"/entries/{match['white']}/withdrawal")
    refused(four[match["white"] - 1].request("DELETE", back), 403, "not_director")
    again = match_of(ok(director.request("DELETE", back)), match["white"])
    assert (again["orange"], begin(four, again)["status"]) == (match["orange"], "playing")
    refused(director.request("DELETE", back), 409, "not_withdrawn")


def test_a_reversed_result_reaches_its_tables_page(director, four):
    cup = started(director, four)
    match = cup["pairings"][0]
    begin(four, match)
    table = ok(command(four, match, "orange", "resign_match"))
    assert table["verdict"] is None
    with director.live(table) as page:
        ok(rule(director, cup, match, "orange", reason="A slip of the thumb"))
        verdict = page.next("table", lambda frame: frame["table"]["verdict"])["table"]["verdict"]
    assert verdict == {"winner": "orange", "reason": "A slip of the thumb", "by_moderator": False, "reversed": True}
    ok(rule(director, cup, match))
    assert director.table(table)["verdict"] == {
        "winner": "white",
        "reason": None,
        "by_moderator": False,
        "reversed": False,
    }


def test_a_champion_who_goes_home_keeps_title_prize_and_trophy(director, four):
    cup = started(director, four, consolation=True, fee=10)
    while main := [each for each in undecided(cup) if each["bracket"] == "main"]:
        cup = ok(rule(director, cup, main[0]))
    best = cup["standings"][0]["entrant"]
    cup = ruled_to_the_end(director, ok(withdraw(four[best - 1], cup, best)))
    assert [cup["standings"][0][name] for name in ("entrant", "placed", "prize")] == [best, True, 28]
    assert ok(director.get(f"/api/players/{four[best - 1].id}"))["trophies"]["first"] == 1
