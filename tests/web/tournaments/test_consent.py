"""What a director's entry may cost a player who never asked for it."""

import pytest

from tests.support.clients import ok, refused
from tests.support.moderation import Moderator
from tests.support.notices import unread
from tests.support.tournaments import (
    begin,
    create,
    enter,
    match_of,
    path,
    read,
    rule,
    ruled_to_the_end,
    started,
    withdraw,
)


def purse(player):
    me = ok(player.get("/api/me"))
    return me["tokens"], me["held"]


def invite(caller, cup, *players):
    return caller.post(path(cup, "/invitations"), {"players": [each.id for each in players]})


def rule_against(director, cup, entrant):
    match = match_of(cup, entrant)
    return ok(rule(director, cup, match, "orange" if match["white"] == entrant else "white"))


def started_by_the_director(director, players, **options):
    cup = create(director, **options)
    ok(enter(director, cup, players=[each.id for each in players]))
    return ok(director.post(path(cup, "/start"), {}))


def test_directors_together_can_charge_a_player_only_so_much_in_a_day(club, director, four):
    ann, bo = four[:2]
    refused(enter(director, create(director, fee=101), players=[ann.id]), 409, "agreement_needed")
    ok(enter(ann, create(director, fee=300)))
    for each in (director, bo):
        ok(enter(each, create(each, fee=100), players=[ann.id]))
    cup = create(director, fee=1)
    assert ann.name in refused(enter(director, cup, players=[bo.id, ann.id]), 409, "agreement_needed")["detail"]
    assert (purse(ann), purse(bo)) == ((500, 500), (1000, 0))
    ok(enter(director, create(director), players=[ann.id]))
    club.sql(f"UPDATE ledger SET at = at - 86400000 WHERE player = {ann.id}")
    ok(enter(director, cup, players=[ann.id]))
    assert [each["reason"] for each in ok(ann.get("/api/me/statement"))["entries"]] == ["welcome"]


def test_the_limit_spares_a_moderator_and_the_directors_own_entry(club, director):
    moderator, ann, cup = Moderator(club), club.account(), create(director, fee=500)
    ok(enter(director, cup, players=[director.id]))
    assert ok(enter(moderator, cup, players=[ann.id]))["pot"] == 1000


def test_an_invited_player_enters_for_a_large_fee_on_time_late_and_again(club, director, four):
    cup, late = create(director, fee=400, invited_only=True, bracket_size=8), club.account()
    refused(invite(late, cup, late), 403, "not_director")
    assert ok(invite(director, cup, *four))["pot"] == 0
    refused(enter(late, cup), 403, "invited_only")
    for each in four:
        ok(enter(each, cup))
    ok(director.post(path(cup, "/start"), {}))
    refused(invite(director, cup, four[0]), 409, "already_entered")
    for entries in (1, 2):
        assert not read(late, cup)["you"]["may"]["enter"]
        refused(enter(late, cup), 403, "invited_only")
        refused(enter(director, cup, players=[late.id]), 409, "agreement_needed")
        assert ok(invite(director, cup, late))["invited"] == [late.id]
        assert read(late, cup)["you"]["may"]["enter"]
        cup = ok(enter(late, cup))
        assert (cup["invited"], purse(late)[1]) == ([], 400 * entries)
        cup = rule_against(director, cup, 5)
    assert "invited" in unread(club, late)
    assert sum(row["prize"] for row in ruled_to_the_end(director, cup)["standings"]) == 2400


def test_someone_who_has_blocked_the_director_cannot_be_invited(director, four):
    ok(four[0].request("PUT", f"/api/me/ignored/{director.id}", {"how": "block"}))
    refused(invite(director, create(director), four[0]), 403, "blocked")


@pytest.mark.parametrize("format_", ["knockout", "swiss", "round_robin"])
def test_withdrawing_from_a_directors_entry_before_playing_returns_the_fee(director, four, format_):
    cup = started_by_the_director(director, four, fee=50, format=format_)
    assert (ok(withdraw(four[0], cup, 1))["pot"], purse(four[0])) == (150, (1000, 0))
    cup = ok(director.request("DELETE", path(cup, "/entries/1/withdrawal")))
    assert (cup["pot"], purse(four[0])) == (200, (950, 50))
    ok(withdraw(four[0], cup, 1))
    assert ok(enter(director, cup, players=[four[0].id]))["pot"] == 200
    cup = ruled_to_the_end(director, ok(withdraw(four[0], cup, 1)))
    assert (sum(row["prize"] for row in cup["standings"]), purse(four[0])) == (150, (1000, 0))


def test_the_fee_stays_for_ones_own_entry_and_once_one_has_played(director, four):
    assert ok(withdraw(four[0], started(director, four, fee=50), 1))["pot"] == 200
    cup = started_by_the_director(director, four, fee=50)
    playing, ruled = cup["pairings"]
    begin(four, playing)
    ok(rule(director, cup, ruled))
    for entrant in (playing["white"], ruled["white"]):
        assert ok(withdraw(four[entrant - 1], cup, entrant))["pot"] == 200


def test_an_entry_that_was_never_accepted_costs_no_rating_and_closes_no_analysis(club, director, four):
    ann = four[0]
    rating = ok(ann.get("/api/me"))["rating"]
    cup = started_by_the_director(director, four[:2], rated=True)
    ok(four[1].post(f"/api/tables/{cup['pairings'][0]['table']}/commands", {"type": "ready", "seed": "a"}))
    ok(ann.get(f"/api/players/{ann.id}/insights"))
    assert rule_against(director, cup, 1)["status"] == "finished"
    assert ok(ann.get("/api/me"))["rating"] == rating
    options = {"name": "Pub", "format": "knockout", "venue": "board", "rated": True}
    assert director.post("/api/tournaments", options).status_code in (403, 422)
