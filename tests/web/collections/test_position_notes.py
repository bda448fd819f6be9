"""Private notes on positions."""

from barpoint.club.runtime import limits
from tests.support.clients import ok, refused
from tests.web.drills.test_drills import BOARD, OPENING_11, OPENING_31


def write(player, xgid, text, **more):
    return player.request("PUT", "/api/notes", {"id": xgid, "text": text, **more})


def found(player, search=""):
    return [note["text"] for note in ok(player.get("/api/notes", params={"search": search}))["notes"]]


def note_on(player, xgid):
    return ok(player.get("/api/notes/position", params={"id": xgid}))["text"]


def test_a_note_is_mine_alone_and_is_found_by_its_position_or_its_words(club):
    player, other = club.guest(), club.guest()
    ok(write(player, OPENING_31, "Make the <b>POINT</b>\n100% Überall", source="/reviews/abc#1.2"))
    ok(write(player, OPENING_11, "Two points"))
    assert note_on(player, OPENING_31.replace(":31:", ":13:")) == "Make the <b>POINT</b>\n100% Überall"
    searches = ("", "point", "überall MAKE", "%", "_", "point anchor")
    assert [len(found(player, search)) for search in searches] == [2, 2, 1, 1, 0, 0]
    assert (found(other), note_on(other, OPENING_31)) == ([], "")

    ok(write(player, OPENING_31, "Edited"))
    latest = ok(player.get("/api/notes"))["notes"][0]
    assert (latest["text"], latest["source"]) == ("Edited", "/reviews/abc#1.2")
    refused(write(player, OPENING_31, "x" * 2001), 422, "bad_text")
    refused(write(player, OPENING_31, "x", source="//example.org/#1.1"), 422, "malformed")
    ok(write(player, OPENING_11, " "))
    assert found(player) == ["Edited"]


def test_notes_come_in_pages_and_at_their_limit_can_still_be_edited(club, monkeypatch):
    player = club.guest()
    for length in range(1, 22):
        ok(write(player, f"{BOARD}:0:0:1:31:0:0:0:{length}:10", str(length)))
    first = ok(player.get("/api/notes"))
    assert [note["text"] for note in ok(player.get(f"/api/notes?before={first['next']}"))["notes"]] == ["1"]
    monkeypatch.setattr(club.node.limits, "enabled", True)
    monkeypatch.setattr(limits, "NOTES", limits.NOTES._replace(most=21))
    refused(write(player, OPENING_11, "One more"), 429, "too_many")
    ok(write(player, first["notes"][0]["xgid"], "Edited"))


def test_a_note_follows_its_position_to_the_other_colour_but_not_to_another_score(club):
    player = club.guest()
    ok(write(player, "XGID=-ABBA-----------------abc-:1:1:1:00:2:4:0:7:10", "Mine"))
    mirrored = "XGID=-CBA-----------------abba-:1:-1:-1:00:{}:0:7:12"
    assert [note_on(player, mirrored.format(score)) for score in ("4:2", "2:4")] == ["Mine", ""]
