"""What a moderator may do in a tournament, and how it shows."""

from tests.support.clients import PASSWORD, ok, refused
from tests.support.moderation import Moderator
from tests.support.tournaments import (
    at_the_board,
    create,
    edit,
    enter,
    match_of,
    now_of,
    path,
    read,
    rule,
    started,
    withdraw,
)


def test_abuse_is_removed_and_the_log_names_entrant_and_tournament(club, director):
    moderator, cup = Moderator(club), at_the_board(director, ["Rude", "Bo"], name="Rude Cup")
    said = ok(director.post(path(cup, "/announcements"), {"text": "Rude words"}))["announcements"][0]
    removal = path(cup, f"/announcements/{said['id']}")
    refused(club.guest().request("DELETE", removal), 403, "not_director")
    refused(moderator.request("DELETE", path(create(director), f"/announcements/{said['id']}")), 404, "not_found")
    ok(moderator.request("DELETE", removal, {"reason": "Abuse"}))
    ok(moderator.request("PATCH", path(cup, "/entries/1"), {"name": "Ann", "reason": "Abuse"}))
    ok(edit(moderator, cup, name="Cup", reason="Abuse"))
    assert "Rude" not in club.stranger.get(path(cup)).text
    ok(withdraw(moderator, cup, 2))

    def logged():
        acts = (act for act in moderator.see("log")["acts"] if act["tournament"] == {"id": cup["id"], "name": "Cup"})
        return [(act["kind"], act["entrant"], act["earlier"]) for act in acts]

    assert logged() == [
        ("tournament_withdrawal", "Bo", None),
        ("tournament_edit", None, "Rude Cup"),
        ("tournament_rename", "Ann", "Rude"),
        ("tournament_removal", None, "Rude words"),
    ]
    ok(director.post("/api/me/deletion", {"password": PASSWORD}))
    assert logged()[-1] == ("tournament_removal", None, None)


def test_a_moderators_acts_are_not_shown_as_the_directors(club, director, four):
    moderator, cup = Moderator(club), started(director, four, name="Rude Cup")
    one, another = cup["pairings"]
    ok(rule(director, cup, one))
    ok(rule(moderator, cup, another))
    assert moderator.see("log")["acts"][0]["entrant"] == four[another["white"] - 1].name
    for caller in (director, moderator):
        ok(caller.post(path(cup, "/announcements"), {"text": "Hello"}))
    ok(edit(moderator, cup, name="Cup"))
    cup = ok(moderator.post(path(cup, "/cancel")))
    assert [each["by_moderator"] for each in (*cup["pairings"][:2], *cup["announcements"])] == [
        False,
        True,
        True,
        False,
    ]
    table = director.table({"id": another["table"]})
    assert (cup["cancelled"], table["verdict"]["by_moderator"], table["pairing"]["name"]) == ("moderator", True, "Cup")


def test_a_moderator_rules_their_own_match_only_if_no_other_could(own_club):
    club = own_club()
    director, playing, opponent = club.account(), Moderator(club), club.account()
    cups = [started(director, [playing, opponent]) for _ in range(3)]
    assert ok(rule(playing, cups[0], cups[0]["pairings"][0]))["status"] == "finished"
    club.sql(f"UPDATE players SET moderator = true WHERE id = {opponent.id}")
    assert ok(rule(playing, cups[1], cups[1]["pairings"][0]))["status"] == "finished"
    neutral, cup = Moderator(club), cups[2]
    may = read(playing, cup)["you"]["may"]
    assert (may["rule"], may["withdraw"], may["cancel"], may["swap"]) == ([], [1], False, [])
    for reply in (
        rule(playing, cup, cup["pairings"][0]),
        withdraw(playing, cup, 2),
        playing.post(path(cup, "/cancel")),
    ):
        refused(reply, 403, "conflict_of_interest")
    ok(rule(neutral, cup, cup["pairings"][0]))


def test_at_the_board_a_playing_moderator_reports_and_a_playing_director_decides(club, director):
    moderator, cup = Moderator(club), create(director, venue="board")
    ok(enter(director, cup, players=[moderator.id, director.id]))
    match = match_of(ok(director.post(path(cup, "/start"))), 1)
    for _ in range(2):
        assert now_of(ok(rule(moderator, cup, match)), match)["winner"] is None
    assert now_of(ok(rule(director, cup, match, "orange")), match)["winner"] == match["orange"]
