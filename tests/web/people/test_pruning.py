"""What a guest loses after a year unseen, and what nobody loses."""

import asyncio
import shutil
from contextlib import closing
from pathlib import Path

from barpoint.club.people.pruning import Pruning
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.store import pruning
from barpoint.store.db.migrate import open_database
from barpoint.store.ledger import DAY_MS
from barpoint.store.players import UNUSED_MS
from tests.engine.situations import needs_engine
from tests.support.audit import find_faults
from tests.support.clients import PASSWORD, give_up, ok, refused, start
from tests.support.restoring import restored, saved
from tests.web.library.test_library import add, mat, until_reviewed

RACE = "XGID=-BBBCCC------------cccbbb-:0:0:1:00:0:0:0:0:10"


def pass_days(club, days):
    """All that pruning goes by is made that much older."""
    columns = {"players": "idle_since", "logins": "used_at", "changes": "at", "chat": "at"}
    for table, column in columns.items():
        club.sql(f"UPDATE {table} SET {column} = {column} - {days * DAY_MS}")


def prune(club):
    club.run_chores()
    with club.database.snapshot() as connection:
        assert find_faults(connection) == []


def furnish(player):
    add(player, mat())
    until_reviewed(player)
    ok(player.post("/api/rollouts", {"id": RACE, "trials": 1}))
    return player.do(player.do(player.open(kind="free"), "throw", die=0), "chat", text="Look at this")


def kept_by(club, player):
    """Uploads, rollouts and free boards. It does not ask as the player, which would be a visit."""
    sources = (
        "reviews WHERE table_id IS NULL AND player",
        "rollouts WHERE player",
        "tables WHERE kind = 'free' AND white",
    )
    return [club.sql(f"SELECT count(*) FROM {source} = {player.id}")[0][0] for source in sources]


@needs_engine
def test_a_guest_unseen_for_a_year_loses_uploads_rollouts_and_free_boards_and_nothing_else(club):
    gone, returning, member = club.guest(), club.guest(), club.account()
    board, *_ = map(furnish, (gone, returning, member))
    ok(gone.request("PATCH", f"/api/tables/{board['id']}/visit", {"seq": 1, "chat": 0}))
    ok(member.post("/api/reports", {"player": gone.id, "reason": "Rude", "table": board["id"]}))
    table = give_up(start(gone, member, wager=5), member, gone)
    before = gone.me(), ok(gone.get(f"/api/players/{gone.id}/games"))
    pass_days(club, 364)
    prune(club)
    assert kept_by(club, gone) == [1, 1, 1]
    returning.me()
    pass_days(club, 2)
    prune(club)
    assert [kept_by(club, each) for each in (gone, returning, member)] == [[0, 0, 0], [1, 1, 1], [1, 1, 1]]
    assert (gone.me(), ok(gone.get(f"/api/players/{gone.id}/games"))) == before
    assert [each["table"] for each in ok(gone.get("/api/library"))["matches"]] == [table["id"]]
    refused(gone.get(f"/api/tables/{board['id']}"), 404, "not_found")
    gone.open(kind="free")
    pass_days(club, 366)
    prune(club)
    assert kept_by(club, gone) == [0, 0, 0]


def test_a_board_stays_for_as_long_as_someone_else_uses_it(club, pair):
    host, friend = pair
    moved_at, written_at, _ = (ok(friend.join(host.open(kind="free"))) for _ in range(3))
    pass_days(club, 300)
    friend.do(moved_at, "throw", die=0)
    friend.do(written_at, "chat", text="Still here")
    for days, boards in ((66, 2), (250, 2), (90, 0)):
        pass_days(club, days)
        prune(club)
        assert kept_by(club, host) == [0, 0, boards]


def test_a_deleted_account_is_not_taken_for_a_guest(club):
    member = club.account()
    member.open(kind="free")
    ok(member.post("/api/me/deletion", {"password": PASSWORD}))
    pass_days(club, 366)
    prune(club)
    assert kept_by(club, member) == [0, 0, 1]


def test_a_guest_who_comes_back_during_the_pruning_keeps_the_rest(club):
    guest = club.guest()
    for _ in range(2):
        guest.open(kind="free")
    pass_days(club, 366)
    with club.database.transaction() as connection:
        assert pruning.prune_some(connection, guest.id, wall_ms() - UNUSED_MS)
    guest.me()
    with club.database.transaction() as connection:
        assert not pruning.prune_some(connection, guest.id, wall_ms() - UNUSED_MS)
    assert kept_by(club, guest) == [0, 0, 1]


def test_a_restore_begins_the_year_anew_since_the_backup_knows_of_no_later_visit(own_club, tmp_path):
    club = own_club()
    regular, gone = club.guest(), club.guest()
    for guest in (regular, gone):
        guest.open(kind="free")
    pass_days(club, 360)
    file = saved(club, tmp_path / "backup.db")
    regular.me()
    restored(club, file)
    pass_days(club, 10)
    prune(club)
    assert kept_by(club, regular) == [0, 0, 1]
    pass_days(club, 356)
    prune(club)
    assert kept_by(club, gone) == [0, 0, 0]


def test_the_year_is_counted_from_the_upgrade(tmp_path):
    file = shutil.copy(Path(__file__).parents[2] / "fixtures/club-0.2.0.db", tmp_path / "old.db")
    began = wall_ms()
    with closing(open_database(f"sqlite:///{file}")) as database:
        with database.snapshot() as connection:
            assert pruning.idle_guests(connection, began, 100) == []
            assert pruning.idle_guests(connection, wall_ms() + 1, 100)
        asyncio.run(Pruning(database, lambda: wall_ms() + 366 * DAY_MS).run())
        with database.snapshot() as connection:
            assert (pruning.idle_guests(connection, wall_ms() + 1, 100), find_faults(connection)) == ([], [])


def test_the_upload_page_says_so_to_all_but_accounts(club):
    visitors = club.stranger, club.guest(), club.account()
    assert ["a year without a visit" in each.get("/reviews").text for each in visitors] == [True, True, False]


def test_a_guest_unseen_for_a_year_loses_notes_and_shared_positions(club):
    both, position = (club.guest(), club.account()), {"id": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"}
    for player in both:
        ok(player.request("PUT", "/api/notes", {**position, "text": "Mine"}))
        ok(player.post("/api/shared", position))
    pass_days(club, 366)
    prune(club)
    kept = (f"SELECT id FROM {part} WHERE player = {player.id}" for player in both for part in ("notes", "collections"))
    assert [len(club.sql(query)) for query in kept] == [0, 0, 1, 1]
