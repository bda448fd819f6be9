"""Recording a match from a real board, through its routes."""

import pytest

from barpoint.club.runtime import limits
from barpoint.engine.errors import EngineAway
from barpoint.messages import tr
from tests.support.clients import PASSWORD, ok, refused, start
from tests.support.tournaments import at_the_board, hold, path, read

pytestmark = pytest.mark.sqlite_only

OPENING = {"type": "roll", "dice": [3, 1], "steps": [[8, 5], [6, 5]]}
DROPPED = OPENING, {"type": "double"}, {"type": "pass"}
TERMS = {"white": "Ann", "orange": "Bo", "length": 3}


def begin(player, **terms):
    return ok(player.post("/api/recordings", TERMS | terms))


def edit(player, draft, *entries, **more):
    body = {"seq": draft["seq"], "game": draft["game"], "at": len(draft["lines"]), "entries": entries, **more}
    return player.post(f"/api/recordings/{draft['id']}/edits", body)


def finish(player, draft):
    return player.post(f"/api/recordings/{draft['id']}/finish", {"seq": draft["seq"]})


def recorded(player, *entries, **terms):
    return ok(finish(player, ok(edit(player, begin(player, **terms), *entries))))["review"]


@pytest.mark.both_databases
def test_a_draft_is_kept_for_its_maker_until_it_goes_to_the_library(club):
    player = club.account()
    empty = begin(player, white=player.name)
    refused(finish(player, empty), 409, "not_finished")
    draft = ok(edit(player, empty, {"type": "roll", "dice": [3, 1]}))
    assert (draft["offer"]["plays"][0]["notation"], len(draft["offer"]["plays"])) == ("8/5 6/5", 16)
    url = f"/api/recordings/{draft['id']}"
    assert ok(player.get(url)) == draft
    refused(club.guest().get(url), 404, "not_found")
    refused(edit(player, empty, OPENING), 409, "stale_seq")
    draft = ok(edit(player, draft, *DROPPED, {"type": "take"}, at=0, remove=1))
    assert "line 4" in finish(player, draft).json()["detail"]
    draft = ok(edit(player, draft, at=3, remove=1))
    assert [each["id"] for each in ok(player.get("/api/recordings"))["drafts"]] == [draft["id"]]
    review = ok(finish(player, draft))["review"]
    (match,) = ok(player.get("/api/library"))["matches"]
    assert (match["id"], match["me"], ok(player.get("/api/recordings"))["drafts"]) == (review, 0, [])
    assert recorded(player, *DROPPED, white=player.name) == review


def test_bad_entries_and_terms_are_refused_and_change_nothing(club):
    player = club.guest()
    draft = begin(player)
    for entry in (
        {"type": "roll"},
        {"type": "roll", "dice": [0, 7]},
        {"type": "take", "steps": []},
        {"type": "resign", "seat": "white"},
        OPENING | {"steps": [[6, 25]]},
    ):
        refused(edit(player, draft, entry), 422, "malformed")
    for place in ({"at": 1}, {"game": 1}, {"remove": 1}):
        refused(edit(player, draft, OPENING, **place), 422, "malformed")
    for terms in ({"white": " "}, {"jacoby": True}, {"pairing": 1}):
        refused(player.post("/api/recordings", TERMS | terms), 422, "bad_option")
    assert ok(player.get(f"/api/recordings/{draft['id']}")) == draft


def test_a_draft_starts_at_a_score_and_ends_with_a_resigned_match(club):
    player = club.guest()
    over = player.post("/api/recordings", TERMS | {"orange_score": 3})
    refused(over, 422, "bad_option")
    assert over.json()["field"] == "orange_score"
    draft = begin(player, white_score=1)
    refused(edit(player, draft, OPENING | {"whole_match": True}), 422, "malformed")
    draft = ok(edit(player, draft, OPENING, {"type": "resign", "seat": "white", "kind": "normal", "whole_match": True}))
    assert [(game["score"], game["match_over"]) for game in draft["games"]] == [({"white": 1, "orange": 0}, True)]
    ok(finish(player, draft))


def test_it_is_closed_during_staked_play(club):
    player = club.account()
    draft = ok(edit(player, begin(player), OPENING))
    start(player, club.account(), wager=1)
    replies = edit(player, draft), finish(player, draft), player.get(f"/api/recordings/{draft['id']}")
    for reply in (*replies, player.get("/api/recordings"), player.post("/api/recordings", TERMS)):
        refused(reply, 409, "playing_for_stakes")


def test_the_engine_has_no_say_on_a_position_of_a_slow_table(club):
    player = club.account()
    start(player, club.account(), turn_days=1)
    offer = ok(edit(player, begin(player), {"type": "roll", "dice": [3, 1]}))["offer"]
    assert (offer["by_engine"], len(offer["plays"])) == (False, 16)


@pytest.mark.both_databases
def test_drafts_are_in_my_data_and_go_with_it(club):
    player = club.account()
    draft = ok(edit(player, begin(player), OPENING))
    (kept,) = ok(player.get("/api/me/data"))["drafts"]
    assert kept["draft"]["games"] == [[OPENING]]
    assert player.post("/api/me/deletion", {"password": PASSWORD}).is_success
    assert not club.sql(f"SELECT id FROM recordings WHERE id = '{draft['id']}'")


@pytest.mark.both_databases
def test_its_players_and_director_attach_a_record_to_a_pairing_and_take_it_away(club):
    director, player, outsider = club.account(), club.guest(), club.guest()
    cup = at_the_board(director, ["Ann", "Bo", "Cy", "Di"])
    mine, others = cup["pairings"]
    ok(hold(player, cup, mine["white"]))
    offered = (ok(each.get("/api/recordings"))["pairings"] for each in (director, player, outsider))
    assert [[each["pairing"] for each in some] for some in offered] == [[others["id"], mine["id"]], [mine["id"]], []]

    def records():
        return [each["record"] for each in read(club.stranger, cup)["pairings"]]

    refused(
        player.post("/api/recordings", TERMS | {"tournament": cup["id"], "pairing": others["id"]}), 403, "not_yours"
    )
    terms = {"tournament": cup["id"], "pairing": mine["id"]}
    late = ok(edit(director, begin(director, **terms), *DROPPED))
    review = recorded(player, *DROPPED, **terms)
    assert records() == [review, None]
    refused(finish(director, late), 409, "already_recorded")
    link = path(cup, f"/pairings/{mine['id']}/record")
    refused(outsider.request("DELETE", link), 403, "not_yours")
    assert director.request("DELETE", link).is_success
    review = ok(finish(director, late))["review"]
    assert records() == [review, None]
    assert director.request("DELETE", f"/api/library/{review}").is_success
    assert records() == [None, None]


def test_without_an_engine_the_plays_are_ordered_by_rule_of_thumb(club, monkeypatch):
    async def away(*_, **__):
        raise EngineAway(tr("The review failed."))

    monkeypatch.setattr(club.node.engine, "ask", away)
    player = club.guest()
    draft = ok(edit(player, begin(player), {"type": "roll", "dice": [3, 1]}))
    assert (draft["offer"]["by_engine"], draft["offer"]["plays"][0]["notation"]) == (False, "8/5 6/5")
    ok(finish(player, draft))


def test_drafts_and_their_lines_are_limited_but_a_full_one_can_be_corrected(own_club, monkeypatch):
    for name, most in (("DRAFTS", 1), ("DRAFT_GAME_LINES", 3), ("DRAFT_LINES", 4)):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=most))
    player = own_club(no_rate_limits=False).guest()
    draft = ok(edit(player, begin(player), *DROPPED))
    refused(player.post("/api/recordings", TERMS), 429, "too_many")
    refused(edit(player, draft, OPENING), 429, "too_many")
    draft = ok(edit(player, draft, OPENING, game=1, at=0))
    refused(edit(player, draft, {"type": "double"}), 429, "too_many")
    ok(edit(player, draft, OPENING | {"dice": [1, 3]}, at=0, remove=1))
