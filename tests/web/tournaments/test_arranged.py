"""Leagues whose players arrange their own matches."""

import time

import pytest

from barpoint.club import permissions
from barpoint.club.runtime import timekeeper
from barpoint.store import lobby
from tests.support import tournaments as t
from tests.support.clients import ok, refused
from tests.support.moderation import Moderator
from tests.support.tournaments import between, league
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000


class Calendar:
    """The wall clock that the server reads. Club time stands still when it jumps, as it does in an outage."""

    monotonic = staticmethod(time.monotonic)
    ahead_ms = 0

    def time_ns(self):
        return time.time_ns() + self.ahead_ms * 1_000_000

    def set(self, at):
        self.ahead_ms += at - timekeeper.wall_ms()


@pytest.fixture
def calendar(monkeypatch):
    monkeypatch.setattr(timekeeper, "time", calendar := Calendar())
    return calendar


def send(player, tournament, pairing, what, at=None):
    path = t.path(tournament, f"/pairings/{pairing['id']}/{what}")
    return player.post(path, {"at": at}) if at else player.request("DELETE", path)


def ready(player, pairing):
    return ok(player.post(f"/api/tables/{pairing['table']}/commands", {"type": "ready", "seed": "s"}))


def to_play(player):
    return ok(player.get("/api/me/arranged-matches"))["matches"]


def told(player, kind):
    return [each for each in ok(player.get("/api/me/notices"))["notices"] if each["kind"] == kind]


def hears(player, kind):
    return until(lambda: told(player, kind))[0]


@pytest.mark.parametrize(
    "options",
    [{"format": "swiss"}, {"format": "knockout"}, {"turn_days": 3}, {"play_by_days": 0}, {"play_by_days": 367}],
)
def test_days_to_play_are_refused_where_they_make_no_sense(director, options):
    reply = director.post("/api/tournaments", {"name": "League", "format": "round_robin", "play_by_days": 9} | options)
    assert (reply.status_code, reply.json()["field"]) == (422, "play_by_days")


def test_matches_are_played_in_any_order_through_their_tables_alone(club, director, four):
    tournament = league(director, four)
    assert len(t.undecided(tournament)) == 6
    club.skip(20 * 86_400)
    for pairing in reversed(tournament["pairings"]):
        assert t.begin(four, pairing)["status"] == "playing"
        ok(t.command(four, pairing, "orange", "resign_match"))
    finished = t.read(director, tournament, lambda now: now["status"] == "finished")
    assert {each["how"] for each in finished["pairings"]} == {"played"}
    assert to_play(four[0]) == []


@pytest.mark.both_databases
def test_open_pairings_are_one_notice_and_fill_nothing(club, director, four):
    tournament, ann = league(director, four, rated=True), four[0]
    assert hears(ann, "matches_to_arrange")["url"] == f"/tournaments/{tournament['id']}"
    assert (len(told(ann, "matches_to_arrange")), told(ann, "match_ready")) == (1, [])
    assert sorted(each["opponent"] for each in to_play(ann)) == sorted(each.name for each in four[1:])
    assert ok(ann.get("/api/lobby"))["mine"] == []
    with club.database.snapshot() as connection:
        assert [lobby.count_hosted(connection, each.id) for each in four] == [0] * 4
        permissions.check_analyse(connection, ann.id)
    pairing = between(tournament, 1, 2)
    t.begin(four, pairing)
    assert [each["id"] for each in ok(ann.get("/api/lobby"))["mine"]] == [pairing["table"]]
    assert [each["begun"] for each in to_play(ann)] == [True, False, False]
    refused(ann.post("/api/analysis", {"id": "4HPwATDgc/ABMA:cAkAAAAAAAAA"}), 409, "playing_for_stakes")


def test_a_waiting_opponent_shows_on_every_page_until_they_have_gone(club, director, four):
    pairing, (ann, bo, *_) = between(league(director, four), 1, 2), four
    with bo.socket("/api/me/live?unread=true") as page:
        assert page.next("unread")["matches"] == []
        ready(ann, pairing)
        (match,) = until(lambda: page.next("unread")["matches"])
        assert (match["table"], match["opponent_ready"], match["show_ms_left"]) == (pairing["table"], True, None)
        assert hears(bo, "opponent_waiting")["url"] == f"/t/{pairing['table']}"
        assert to_play(bo)[0]["opponent_waiting"]
        club.skip(3 * 3600)
        until(lambda: not page.next("unread")["matches"])
    assert hears(bo, "opponent_waiting")["read"]
    assert ready(bo, pairing)["status"] == "waiting"
    assert ready(ann, pairing)["status"] == "playing"


def test_a_page_left_open_does_not_keep_a_player_ready(club, director, four):
    pairing, (ann, bo, *_) = between(league(director, four), 1, 2), four
    with ann.socket(f"/api/tables/{pairing['table']}/live"):
        club.finds_present(ann, {"id": pairing["table"]})
        ready(ann, pairing)
        club.skip(540)
        club.run_chores()
        assert to_play(bo)[0]["opponent_waiting"]
        club.skip(61)
        assert ready(bo, pairing)["status"] == "waiting"


def test_a_time_is_proposed_countered_accepted_and_reminded_of(club, director, four, calendar):
    tournament, (ann, bo, cy, _) = league(director, four), four
    pairing, at = between(tournament, 1, 2), timekeeper.wall_ms() + 2 * DAY
    ok(send(ann, tournament, pairing, "proposal", at - HOUR))
    assert hears(bo, "time_proposed")["text"] == f"{ann.name} proposes a time for your match in Thursday Open."
    assert (to_play(bo)[0]["proposed_at"], to_play(bo)[0]["proposed_by_you"]) == (at - HOUR, False)
    assert str(at - HOUR) not in cy.get(t.path(tournament)).text
    ok(send(bo, tournament, pairing, "proposal", at))
    refused(send(ann, tournament, pairing, "agreement", at - HOUR), 409, "proposal_changed")
    refused(send(bo, tournament, pairing, "agreement", at), 409, "own_proposal")
    for stranger in (cy, director):
        assert send(stranger, tournament, pairing, "agreement", at).status_code == 403
    assert t.now_of(ok(send(ann, tournament, pairing, "agreement", at)), pairing)["agreed_at"] == at
    hears(bo, "time_agreed")
    with ann.socket("/api/me/live?unread=true") as page:
        calendar.set(at - 10 * MINUTE)
        hears(ann, "time_near"), hears(bo, "time_near")
        calendar.set(at)
        assert until(lambda: page.next("unread")["matches"])[0]["table"] == pairing["table"]
        assert hears(bo, "time_come")["url"] == f"/t/{pairing['table']}"
        calendar.set(at + HOUR)
        until(lambda: not page.next("unread")["matches"])
    assert len(t.undecided(t.read(ann, tournament))) == 6
    assert told(cy, "time_near") == []


def test_a_time_can_be_declined_or_called_off_and_must_be_possible(director, four):
    tournament, (ann, bo, *_) = league(director, four), four
    pairing, now = between(tournament, 1, 2), timekeeper.wall_ms()
    for at in (now - 1, now // 1000, pairing["play_by"] + 1, 10**30):
        refused(send(ann, tournament, pairing, "proposal", at), 422, "bad_time")
    ok(send(ann, tournament, pairing, "proposal", now + DAY))
    ok(send(bo, tournament, pairing, "proposal"))
    hears(ann, "time_declined")
    for player in (ann, bo):
        agreed = ok(send(player, tournament, pairing, "proposal", now + DAY))
    assert t.now_of(agreed, pairing)["agreed_at"] == now + DAY
    assert t.now_of(ok(send(ann, tournament, pairing, "agreement")), pairing)["agreed_at"] is None
    hears(bo, "time_declined")
    t.begin(four, pairing)
    refused(send(ann, tournament, pairing, "proposal", now + DAY), 409, "too_late")


def test_proposals_are_limited_by_the_day(director, four, calendar):
    tournament, (ann, bo, *_) = league(director, four), four
    pairing, at = between(tournament, 1, 2), timekeeper.wall_ms() + 5 * DAY
    replies = [send(ann, tournament, pairing, "proposal", at + n) for n in range(5)]
    assert [each.status_code for each in replies] == [200] * 4 + [429]
    ok(send(bo, tournament, pairing, "proposal", at + 9))
    ok(send(ann, tournament, between(tournament, 1, 3), "proposal", at))
    calendar.set(at - 3 * DAY)
    ok(send(ann, tournament, pairing, "proposal", at))


def test_a_missed_match_goes_to_the_director_and_then_is_lost_by_both(club, director, four, calendar):
    tournament, ann = league(director, four), four[0]
    missed, extended, ruled, under_way = (between(tournament, *two) for two in [(1, 2), (1, 3), (1, 4), (2, 3)])
    calendar.set(missed["play_by"] - 2 * DAY)
    hears(ann, "date_near")
    club.skip(30 * 86_400)
    t.begin(four, under_way)
    calendar.set(missed["play_by"])
    hears(director, "match_overdue"), hears(ann, "match_overdue")
    now = t.read(director, tournament)
    assert [each["id"] for each in now["pairings"] if not each["overdue"]] == [under_way["id"]]
    ok(t.command(four, under_way, "orange", "resign_match"))
    ok(t.rule(director, tournament, ruled))
    now = ok(director.post(t.path(tournament, "/extend"), {"seconds": 3 * 86_400, "pairing": extended["id"]}))
    assert not t.now_of(now, extended)["overdue"]
    assert t.now_of(now, extended)["play_by"] >= missed["play_by"] + 3 * DAY
    hears(ann, "date_moved")
    club.skip(7 * 86_400 + 60)
    now = t.read(director, tournament, lambda now: len(t.undecided(now)) == 1)
    assert (t.now_of(now, missed)["how"], t.now_of(now, missed)["winner"]) == ("walkover", None)
    assert (t.now_of(now, under_way)["how"], t.undecided(now)[0]["id"]) == ("played", extended["id"])
    assert not any(each["withdrawn"] for each in now["entrants"])
    assert (len(told(ann, "date_near")), len(told(director, "match_overdue"))) == (1, 1)


def test_moderators_hear_of_a_missed_match_only_if_it_is_the_director_s_own(club, director, four, calendar):
    moderator = Moderator(club)
    _, own = league(director, four[:2]), league(four[2], four[2:])
    calendar.set(own["pairings"][0]["play_by"])
    hears(director, "match_overdue"), hears(moderator, "match_overdue")
    assert [each["url"] for each in told(moderator, "match_overdue")] == [f"/tournaments/{own['id']}"]


def test_an_outage_past_the_date_leaves_the_director_their_week(club, director, four, calendar):
    tournament = league(director, four)
    club.stop()
    calendar.set(tournament["pairings"][0]["play_by"] + 20 * DAY)
    club.start()
    now = t.read(director, tournament, lambda now: now["pairings"][0]["overdue"])
    assert len(t.undecided(now)) == 6
    ok(send(four[0], tournament, between(tournament, 1, 2), "proposal", timekeeper.wall_ms() + DAY))


def test_a_match_that_is_paired_anew_keeps_the_date_and_loses_its_old_table(director, four):
    tournament = league(director, four)
    old = between(tournament, 1, 2)
    ok(t.withdraw(director, tournament, 1))
    assert to_play(four[0]) == []
    ok(director.request("DELETE", t.path(tournament, "/entries/1/withdrawal")))
    new = between(ok(t.edit(director, tournament, length=3)), 1, 2)
    assert (new["play_by"], new["length"], director.table({"id": old["table"]})["status"]) == (
        old["play_by"],
        3,
        "cancelled",
    )
    assert t.begin(four, new)["status"] == "playing"


def test_at_the_board_they_arrange_meet_and_report(club, director, calendar):
    tournament = t.at_the_board(director, ["Ann", "Bo", "Cy"], format="round_robin", play_by_days=14)
    ann, bo = club.guest(), club.guest()
    ok(t.hold(ann, tournament, 1)), ok(t.hold(bo, tournament, 2))
    pairing = between(tournament, 1, 2)
    ok(send(ann, tournament, pairing, "proposal", pairing["play_by"] - DAY))
    assert hears(bo, "time_proposed")["text"].startswith("Your opponent proposes")
    assert [(each["opponent"], each["table"]) for each in to_play(bo)] == [("Ann", None), ("Cy", None)]
    ok(t.rule(ann, tournament, pairing))
    calendar.set(pairing["play_by"])
    hears(director, "match_overdue")
    calendar.set(pairing["play_by"] + 7 * DAY + HOUR)
    now = t.read(director, tournament, lambda now: len(t.undecided(now)) == 1)
    assert t.undecided(now)[0]["id"] == pairing["id"]
    assert ok(t.rule(bo, tournament, pairing))["status"] == "finished"
