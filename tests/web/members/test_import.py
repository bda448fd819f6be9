"""Importing the club's spreadsheet."""

import pytest

from barpoint.store import members
from tests.formats.rosters.test_members import ods, xlsx
from tests.store.contents import contents
from tests.support.clients import PASSWORD, ok, refused

pytestmark = pytest.mark.sqlite_only


def named(reply, part):
    return [each["name"] for each in reply[part]]


@pytest.mark.both_databases
def test_a_preview_changes_nothing_and_a_second_import_adds_only_who_is_new(club, moderator):
    rows = [("Winter list",), (), ("Name", "Rating", "Experience"), ("Ann Lee", 1623.5, 1200), ("Bo Ray",)]
    before = contents(club.database)["players"]
    preview = moderator.send_roster(xlsx(Members=rows), preview="true")
    assert (preview.status_code, contents(club.database)["players"]) == (200, before)
    assert preview.json()["added"][0] == {"id": None, "name": "Ann Lee", "rating": 1623.5, "experience": 1200}
    assert [(each["letter"], each["heading"]) for each in preview.json()["columns"]][1] == ("B", "Rating")

    first = moderator.send_roster(xlsx(Members=rows))
    assert first.status_code == 201
    ann, bo = (ok(club.stranger.get(f"/api/players/{each['id']}")) for each in first.json()["added"])
    assert (ann["rating"], ann["experience"], ann["guest"], bo["rating"]) == (1623.5, 1200, False, 1500)

    again = ok(
        moderator.send_roster("Name;Rating\nANN LEE;1.900,5\nCy Young;1700", {"Content-Type": "application/json"})
    )
    assert (named(again, "added"), again["known"]) == (["Cy Young"], [{"id": ann["id"], "name": "Ann Lee"}])
    assert moderator.roster()["Ann Lee"]["rating"] == 1623.5
    assert [(act["kind"], act["amount"]) for act in moderator.see("log")["acts"][:2]] == [
        ("roster_import", 1),
        ("roster_import", 2),
    ]


def test_a_doubtful_row_is_named_and_stops_no_other(moderator):
    reply = ok(moderator.send_roster(f"Name,Rating\nDi,1500\nEd,soon\nComputer,1500\n{'Long' * 9},1500\nDI,1400\nFay,"))
    assert named(reply, "added") == ["Di", "Fay"]
    assert [row["row"] for row in reply["refused"]] == [3, 4, 5, 6]
    assert "soon" in reply["refused"][0]["detail"]


def test_whoever_took_a_members_name_gets_nothing_until_a_moderator_admits_them(club, moderator):
    account, guest = club.account("Gus"), club.guest("Hal")
    reply = ok(moderator.send_roster("Name,Rating\nGus,1800\nHal,1700\nIvy,1600"))
    assert (named(reply, "added"), reply["known"]) == (["Ivy"], [])
    holders = [(row["holder"]["id"], row["holder"]["may_join"]) for row in reply["refused"]]
    assert holders == [(account.id, True), (guest.id, False)]
    assert not {"Gus", "Hal"} & moderator.roster().keys()

    refused(moderator.on(guest, "admit"), 409, "account_needed")
    ok(moderator.on(account, "admit"))
    ok(moderator.on(guest, "rename", name="Hal the guest"))
    reply = ok(moderator.send_roster("Name,Rating\nGus,1800\nHal,1700"))
    assert (named(reply, "added"), named(reply, "known"), account.me()["rating"]) == (["Hal"], ["Gus"], 1500)


@pytest.mark.both_databases
def test_an_old_spreadsheet_brings_back_nobody_who_was_renamed_or_taken_off(club, moderator):
    renamed, left = moderator.add_member("Jon Smth"), moderator.add_member("Kit")
    ok(moderator.on(renamed, "rename", name="Jon Smith"))
    ok(club.stranger.post("/api/accounts", {"name": "Jon Smth", "password": PASSWORD}))
    ok(moderator.on(left, "remove"))
    reply = ok(moderator.send_roster("Jon Smth\nKit"))
    assert (reply["added"], named(reply, "known")) == ([], ["Jon Smith"])
    assert reply["refused"][0]["detail"] == "Kit was taken off the roster."


def test_the_caller_answers_a_question_by_choosing_the_columns(moderator):
    file = "Name,Rating,Rating\nLea,1400,1450\nMo,1600,1650"
    assert "B and C" in ok(moderator.send_roster(file, preview=""))["question"]
    refused(moderator.send_roster(file), 422, "unclear_file")
    refused(moderator.send_roster(file, name_column=0, rating_column=9), 422, "bad_file")
    reply = ok(moderator.send_roster(file, name_column=0, rating_column=2))
    assert ([each["rating"] for each in reply["added"]], reply["taken"]["rating"]) == ([1450, 1650], 2)


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 422, "empty"),
        (b"PK\x03\x04 cut short", 422, "damaged"),
        (b"Ann\n" * 2_500_001, 413, "10 MB"),
        (ods([("Ann", 1500)], repeated=10_001), 413, "10,000 rows"),
        (ods([("A" * 1_000_000,)], repeated=5000), 413, "too large to read"),
    ],
    ids=["empty", "damaged", "bytes", "rows", "memory"],
)
def test_a_file_that_cannot_be_read_is_refused_by_its_cause(moderator, content, status, cause):
    reply = moderator.send_roster(content)
    assert (reply.status_code, cause in reply.json()["detail"]) == (status, True), reply.text
    assert named(ok(moderator.send_roster("Nan", preview=1)), "added") == ["Nan"]


def test_the_roster_has_a_limit(club, moderator, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", moderator.see("roster")["total"] + 1)
    for preview in (True, False):
        refused(moderator.send_roster("Oz\nPia", preview=preview), 409, "roster_full")
    ok(moderator.send_roster("Oz"))
    refused(moderator.on(club.account(), "admit"), 409, "roster_full")
    assert named(ok(moderator.send_roster("Oz")), "known") == ["Oz"]
