"""The library, its limits, its share of the engine, and insights."""

import asyncio
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from barpoint.club.library import archives, storage
from barpoint.club.people import accounts
from barpoint.club.reviews import reviewer
from barpoint.club.runtime import limits
from barpoint.engine.review import review_match
from barpoint.errors import Unavailable
from barpoint.messages import tr
from barpoint.store import reviews
from tests.formats.binary.test_binary import xg
from tests.formats.binary.test_positions import BOARD, cube, xgp
from tests.formats.matches import read
from tests.support.clients import Client, give_up, ok, refused, start, step
from tests.support.reviews import finished
from tests.support.waiting import until
from tests.web.library.test_archives import zipped

MAT = """ 1 point match

 Game 1
 {} : 0                        Bob : 0
  1) 31: 6/2                    42: 8/4 6/4
      Wins 1 point
"""
RENAMED = """ 3 point match

 Game 1
 Ann : 0                        Bob : 0
  1) 31: 8/5 6/5                42: 8/4 6/4
      Wins 1 point

 Game 2
 Annie : 1                      Bob : 0
  1) 31: 8/5 6/5                42: 8/4 6/4
      Wins 1 point
"""


def mat(name="Zoë", encoding="utf-8"):
    return MAT.format(name).encode(encoding)


def add(player, content):
    return ok(player.post("/api/library", content=content))


def listed(player, **query):
    return ok(player.get("/api/library", params=query))["matches"]


def until_reviewed(player):
    until(lambda: not ok(player.get("/api/library/summary"))["waiting"])


def call_me(player, *names):
    return ok(player.request("PUT", "/api/me/aliases", {"names": names}))


def test_a_zip_as_people_make_them(club):
    player = club.guest()
    files = {"m/": "", "m/a.mat": mat(), "m/b.TXT": mat(encoding="utf-16"), "m\\notes.txt": "hello", "Thumbs.db": "x"}
    files |= {"__MACOSX/m/._a.mat": "x", "m/.DS_Store": "x", "old.zip": zipped({"c.mat": mat("Cy")}, zipfile.ZIP_BZIP2)}
    reply = add(player, zipped(files))
    assert (len(reply["added"]), reply["duplicates"]) == (2, 1)
    assert [each["name"] for each in reply["refused"]] == ["m/notes.txt"]
    first, second = reply["added"]
    assert add(player, player.get(f"/api/library/{first}/export?format=sgf").content)["duplicates"] == 1
    assert reply["duplicate_names"] == ["m/b.TXT"]
    assert reply["duplicate_files"] == [{"name": "m/b.TXT", "review": first, "table": None}]
    again = add(player, player.get("/api/library.zip").content)
    assert (again["added"], again["duplicates"], again["refused"]) == ([], 2, [])
    assert "damaged" in add(player, zipped(files)[:100])["refused"][0]["detail"]
    assert [each["id"] for each in listed(player, search="ZOË")] == [first]

    refused(club.guest().request("DELETE", f"/api/library/{first}"), 404, "not_found")
    assert player.request("DELETE", f"/api/library/{first}").status_code == 204
    refused(player.get(f"/api/reviews/{first}"), 404, "not_found")
    assert [each["id"] for each in listed(player)] == [second]
    assert ok(player.get("/api/me/data"))["uploads"][0]["match"]["players"]["white"] == "Cy"
    until_reviewed(player)
    ok(player.post("/api/me/deletion"))
    assert not club.sql(f"SELECT id FROM library WHERE player = {player.id}")
    assert not club.sql(f"SELECT loss FROM mistakes WHERE review_id = '{second}'")


def test_a_file_that_is_uploaded_again_keeps_its_review(club):
    player = club.guest()

    (first,) = add(player, mat())["added"]
    for again in (mat(), b'; [CubeLimit "1"]\n' + mat()):
        assert add(player, again)["duplicates"] == 1
    until_reviewed(player)
    club.sql(f"UPDATE reviews SET status = 'failed' WHERE id = '{first}'")
    assert finished(player, ok(player.post(f"/api/reviews/{first}/again")))["id"] == first
    assert add(club.guest(), mat())["added"] not in ([], [first])
    assert [each["id"] for each in listed(player)] == [first]


def test_a_position_file_is_answered_with_its_id(club):
    player, position = club.guest(), f"{BOARD}:0:0:1:00:0:0:0:5:10"
    reply = add(player, zipped({"a.xgp": xgp(cube()), "b.mat": mat()}))
    assert (len(reply["added"]), reply["positions"]) == (1, [{"name": "a.xgp", "xgid": position}])
    assert add(player, xgp(cube()))["positions"] == [{"name": "upload", "xgid": position}]
    assert len(listed(player)) == 1


def test_names_are_read_by_the_browser_s_language_though_the_club_lacks_it(club):
    player = club.guest()
    for name in ("Иван", "Ян Ли 2"):
        ok(player.post("/api/library", content=mat(name, "cp1251"), headers={"Accept-Language": "en-US,ru;q=0.5"}))
        assert listed(player)[0]["players"][0] == name


def test_a_match_keeps_its_date_through_a_download(club):
    player, other, match, noon = club.guest(), club.guest(), read(RENAMED.replace("Annie", "Ann")), 1_726_574_400_000
    add(player, xg(match))
    assert listed(player)[0]["played_at"] > noon
    assert add(player, xg(match, day=45552))["duplicates"] == 1
    assert add(player, xg(match, day=45000))["duplicates"] == 1
    add(other, player.get("/api/library.zip").content)
    assert [each["played_at"] for owner in (player, other) for each in listed(owner)] == [noon, noon]


def test_what_was_assumed_in_a_file_is_said(club):
    player = club.guest()
    reply = add(player, zipped({"plain.mat": mat(), "renamed.mat": RENAMED}))
    review = ok(player.get(f"/api/reviews/{reply['added'][1]}"))
    assert review["notes"]
    assert reply["noted"] == [{"id": review["id"], "name": "renamed.mat", "notes": review["notes"]}]


def test_insights_follow_my_names_and_are_private_until_shared(club, pair):
    player, other = pair
    (review_id,) = add(player, b'; [EventDate "2020.03.04"]\n' + mat())["added"]
    until_reviewed(player)
    path = f"/api/players/{player.id}"
    assert [(each["me"], each["pr"]) for each in listed(player)] == [(None, None)]
    assert call_me(player, " ZOË ", "zoë") == {"names": ["ZOË"]}
    pr = ok(player.get(f"/api/reviews/{review_id}"))["result"]["players"]["white"]["pr"]
    assert [(each["me"], each["pr"]) for each in listed(player)] == [(0, pr)]
    insights = ok(player.get(f"{path}/insights"))
    assert (insights["overall"]["pr"], insights["checker"]["mistakes"], insights["cube"]["pr"]) == (pr, 1, None)
    assert [(each["since"], each["pr"]) for each in insights["periods"]] == [(1583323200000, pr)]
    for part in ("insights", "mistakes"):
        refused(other.get(f"{path}/{part}"), 403, "private")
    ok(player.request("PUT", "/api/me/insights", {"shared": True}))
    (position_type,) = insights["by_type"]
    (mistake,) = ok(club.stranger.get(f"{path}/mistakes?kind=checker&type={position_type}"))["mistakes"]
    assert (mistake["played"], mistake["best"]) == ("6/2", "8/5 6/5")
    assert not ok(other.get(f"{path}/mistakes?kind=cube"))["mistakes"]
    call_me(player, "bob")
    assert (listed(player)[0]["me"], ok(player.get(f"{path}/mistakes"))["mistakes"]) == (1, [])


def test_my_tables_are_in_it_and_a_stake_closes_it(pair):
    table = step(step(start(*pair, wager=1, cube=False), *pair), *pair)
    refused(pair[0].post("/api/library", content=mat()), 409, "playing_for_stakes")
    refused(pair[0].get("/api/library"), 409, "playing_for_stakes")
    give_up(table, *pair)
    assert [(each["me"], each["status"]) for each in listed(pair[1])] == [(1, "unreviewed")]
    again = add(pair[0], pair[0].get(f"/api/tables/{table['id']}/export").content)
    assert (again["duplicates"], again["duplicate_files"][0]["table"]) == (1, table["id"])
    review = ok(pair[0].post(f"/api/tables/{table['id']}/review"))
    ok(pair[0].request("DELETE", f"/api/library/{review['id']}"))
    until_reviewed(pair[1])
    assert (listed(pair[0]), [each["id"] for each in listed(pair[1])]) == ([], [review["id"]])


@pytest.mark.parametrize(
    ("module", "limit", "most", "status"),
    [(archives, "MAX_FILES", 2, 413), (archives, "MAX_UNPACKED_BYTES", 200, 413), (storage, "MOST_UPLOADS", 2, 429)],
)
def test_past_a_limit_nothing_is_kept(pair, monkeypatch, module, limit, most, status):
    monkeypatch.setattr(module, limit, most)
    reply = pair[0].post("/api/library", content=zipped({name: mat(name) for name in "abc"}))
    assert (reply.status_code, listed(pair[0])) == (status, [])


def test_a_file_that_lies_about_its_size_is_named(pair):
    packed = zipped({"bomb.mat": bytes(6_000_000), "good.mat": mat()})
    reply = add(pair[0], packed.replace((6_000_000).to_bytes(4, "little"), (100).to_bytes(4, "little")))
    assert (len(reply["added"]), [each["name"] for each in reply["refused"]]) == (1, ["bomb.mat"])
    refused(pair[0].post("/api/library", content=bytes(5_000_001)), 413, "too_large")


def test_a_backlog_holds_up_neither_another_player_nor_an_opened_match(own_club, monkeypatch):
    async def endless_if_long(match, *rest):
        if match.players.white == "Long":
            await asyncio.Event().wait()
        return await review_match(match, *rest)

    monkeypatch.setattr(reviewer, "review_match", endless_if_long)
    club = own_club()
    hoarder, other = club.guest(), club.guest()
    long, _, opened = add(hoarder, zipped({name: mat(name) for name in ("Long", "Next", "Opened")}))["added"]
    add(other, mat())
    until_reviewed(other)
    until(lambda: ok(hoarder.get(f"/api/reviews/{opened}"))["status"] == "done")
    assert [each["status"] for each in listed(hoarder)] == ["done", "queued", "running"]
    ok(hoarder.request("DELETE", f"/api/library/{long}"))
    until_reviewed(hoarder)


def test_without_an_engine_matches_are_kept_paged_and_replayed(own_club, monkeypatch):
    async def unavailable_reason():
        return "The engine is away."

    club = own_club()
    monkeypatch.setattr(club.node.engine, "unavailable_reason", unavailable_reason)
    player = club.guest()
    added = add(player, zipped({f"{n}.mat": mat(f"P{n}") for n in range(51)}))["added"]
    page = ok(player.get("/api/library"))
    assert [each["id"] for each in page["matches"] + listed(player, before=page["next"])] == added[::-1]
    assert listed(player, before="") == page["matches"]
    assert [player.get(f"/api/library?before={each}").status_code for each in ("0", "-1", "x")] == [200, 422, 422]
    assert ok(player.get("/api/library/summary"))["engine_away"] == "The engine is away."
    assert ok(player.get(f"/api/reviews/{added[0]}"))["failure"] == "The engine is away."
    assert ok(player.get(f"/api/reviews/{added[0]}/replay"))["games"]


def test_what_the_first_release_stored_is_in_it(own_club, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "fixtures/club-0.1.0.db", tmp_path / "own.db")
    club = own_club()
    club.sql("UPDATE tables SET status = 'cancelled' WHERE status = 'playing'")  # a stake closes the library
    ann = Client(club.url, "sample-ann")
    matches = listed(ann)
    (upload,) = (each for each in matches if not each["table"])
    assert [(upload["id"],)] == club.sql("SELECT id FROM reviews WHERE table_id IS NULL")
    assert add(ann, ann.get(f"/api/library/{upload['id']}/export").content)["duplicates"] == 1
    games = ok(ann.get(f"/api/players/{ann.me()['id']}/games"))["games"]
    assert {each["table"]: each["pr"] for each in matches if each["table"]} == {g["table"]: g["pr"] for g in games}


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_a_match_that_an_earlier_release_kept_twice_counts_once_and_both_still_open(own_club, tmp_path, release):
    old = shutil.copy(Path(__file__).parents[2] / f"fixtures/club-{release}.db", tmp_path / "own.db")
    with closing(sqlite3.connect(old, isolation_level=None)) as stored:
        stored.execute("CREATE TEMP TABLE twin AS SELECT * FROM reviews WHERE table_id IS NULL AND player = 1 LIMIT 1")
        ((first,),) = stored.execute("SELECT id FROM twin")
        stored.execute("UPDATE twin SET id = 'second'")
        stored.execute("INSERT INTO reviews SELECT * FROM twin")
    club = own_club()
    club.sql("UPDATE tables SET status = 'cancelled' WHERE status = 'playing'")  # a stake closes the library
    ann = Client(club.url, "sample-ann")
    ok(ann.request("PUT", "/api/me/aliases", {"names": ["Ann"]}))
    both = {first, "second"}
    assert len(both & {each["id"] for each in listed(ann)}) == 1
    assert all(ok(ann.get(f"/api/reviews/{each}"))["result"] for each in both)
    assert both <= {each["id"] for each in ok(ann.get("/api/me/data"))["uploads"]}


def test_my_data_counts_as_a_download_of_the_library_only_once_that_is_large(club, monkeypatch):
    player = club.guest()
    add(player, mat())
    monkeypatch.setattr(club.node.limits, "enabled", True)
    monkeypatch.setattr(limits, "LIBRARY_DOWNLOADS", limits.LIBRARY_DOWNLOADS._replace(most=1))
    ok(player.get("/api/me/data"))
    monkeypatch.setattr(accounts, "LARGE_LIBRARY_BYTES", 1)
    ok(player.get("/api/me/data"))
    refused(player.get("/api/me/data"), 429, "too_fast")


def test_a_review_that_cannot_be_summed_fails_and_is_not_made_again_for_ever(club, monkeypatch):
    monkeypatch.setattr(reviewer, "findings_of", lambda *_: 1 / 0)
    player = club.guest()
    add(player, mat())
    until(lambda: listed(player)[0]["status"] == "failed")
    until(lambda: not club.sql(f"SELECT id FROM outbox WHERE lane = '{player.id}' AND kind = 'backlog_review'"))


def test_a_waiting_review_can_be_read_while_nothing_can_be_written(club, monkeypatch):
    async def no_engine():
        return tr("The review failed.")

    def disk_full(*_):
        raise Unavailable("disk_full", tr("The disk is full."))

    monkeypatch.setattr(club.node.engine, "unavailable_reason", no_engine)
    monkeypatch.setattr(reviews, "note_opened", disk_full)
    player = club.guest()
    (review,) = add(player, mat())["added"]
    assert ok(player.get(f"/api/reviews/{review}"))["status"] == "queued"
