"""What a tournament tells its players, wherever they are."""

from tests.support.clients import ok
from tests.support.notices import notices_of
from tests.support.tournaments import command, create, enter, path, read, rule, ruled_to_the_end, started, withdraw

_OF_TABLES = ("match_ready", "finished")


def told(club, player):
    """The sentences of the player's notices about a tournament itself, oldest first."""
    return [each["text"] for each in reversed(notices_of(club, player)["notices"]) if each["kind"] not in _OF_TABLES]


def seated(players, pairing):
    return players[pairing["white"] - 1], players[pairing["orange"] - 1]


def test_the_match_that_awaits_me_is_kept_current_on_my_socket(director, four):
    def matches(condition):
        return own.next("unread", lambda frame: condition(frame["matches"]))["matches"]

    with four[0].notices("?unread=true") as own:
        assert own.next("unread")["matches"] == []
        cup = started(director, four[:2])
        (pairing,), (match,) = cup["pairings"], matches(bool)
        mine, theirs = ("white", "orange") if pairing["white"] == 1 else ("orange", "white")
        assert (match["url"], match["opponent"]["id"], match["ready"]) == (f"/t/{pairing['table']}", four[1].id, False)
        assert (match["pairing"]["name"], 0 < match["show_ms_left"] < 302_000) == (cup["name"], True)
        ok(four[0].post("/api/me/notices/read", {"upto": 2**31 - 1}))
        ok(director.post(path(cup, "/extend"), {"seconds": 3600}))
        matches(lambda now: now[0]["show_ms_left"] > 3_000_000)
        ok(command(four, pairing, mine, "ready", seed="s"))
        matches(lambda now: now[0]["ready"])
        ok(command(four, pairing, theirs, "ready", seed="s"))
        matches(lambda now: now[0]["status"] == "playing")
        ok(command(four, pairing, theirs, "resign_match"))
        matches(lambda now: not now)


def test_a_withdrawal_its_walkover_and_a_cancellation(club, director, four):
    cup = started(director, four, name="Cup", format="round_robin")
    one, another = cup["pairings"]
    ok(withdraw(director, cup, one["white"]))
    leaver, lucky = seated(four, one)
    assert told(club, leaver) == ["You have been withdrawn from Cup."]
    assert told(club, lucky) == ["You won a match in Cup by walkover."]
    assert told(club, four[another["white"] - 1]) == []
    ok(director.post(path(cup, "/cancel")))
    assert [told(club, each)[-1] for each in four] == ["Cup was cancelled."] * 4


def test_nobody_is_told_what_they_did_themselves(club, director, four):
    cup = create(director, name="Cup")
    ok(enter(four[0], cup))
    ok(withdraw(four[0], cup, 1))
    ok(enter(director, cup, players=[four[1].id]))
    assert [told(club, each) for each in four[:2]] == [[], ["You have been entered in Cup."]]


def test_a_no_show_learns_why_they_are_out(club, director, four):
    cup = started(director, four[:2], name="Cup")
    ok(command(four, cup["pairings"][0], "white", "ready", seed="s"))
    club.skip(301)
    _, absent = seated(four, cup["pairings"][0])
    assert read(absent, cup, lambda cup: cup["status"] == "finished")["you"]["why"] == "no_show"
    assert set(told(club, absent)) == {
        "You lost a match in Cup by walkover.",
        "You have been withdrawn from Cup.",
        "Cup has finished.",
    }


def test_a_correction_and_the_end_with_my_prize(club, director, four):
    cup = started(director, four, name="Cup", fee=25, consolation=True)
    one, another = cup["pairings"]
    white, orange = seated(four, one)
    ok(rule(director, cup, one))
    you = read(orange, cup)["you"]
    assert (you["next"], you["why"]) == ("wait", "consolation")
    ok(rule(director, cup, another))
    cup = ok(rule(director, cup, one, "orange"))
    assert told(club, white) == ["A result in Cup was corrected: you lost."]
    assert told(club, orange) == ["A result in Cup was corrected: you won."]
    assert told(club, four[another["white"] - 1]) == ["Your matches in Cup have changed."]
    first, _, third, _ = (four[row["entrant"] - 1] for row in ruled_to_the_end(director, cup)["standings"])
    assert told(club, first)[-1] == "Cup has finished. Your rank is 1, and your prize is 70 tokens."
    assert told(club, third)[-1] == "Cup has finished. Your rank is 3."
