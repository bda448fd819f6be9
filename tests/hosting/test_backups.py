"""The daily backups of a running club."""

import asyncio
import stat
from pathlib import Path

import pytest

from barpoint.club.hosting import backup_folder
from barpoint.club.hosting.backup_folder import BackupFolder
from barpoint.club.hosting.retention import DAY_MS, HOUR_MS
from barpoint.club.runtime.disk import Disk
from barpoint.store.admin.backup import opened_backup
from barpoint.store.admin.reading import url_of
from tests.support.club import RunningClub
from tests.support.damage import sample_club, zero_root
from tests.support.moderation import Moderator
from tests.support.notices import notices_of, unread
from tests.support.waiting import until

NOON = 20_822 * DAY_MS + 12 * HOUR_MS


def keep_up(club, now):
    club.node.backups.now = lambda: now
    club.run_chores()


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def backups_panel(moderator):
    return moderator.get("/moderation/host").text.partition('id="backups"')[2].partition("</section>")[0]


@pytest.fixture
def club(own_club):
    club = own_club(no_backups=False)
    club.node.backups.now = lambda: NOON
    return club


@pytest.fixture
def folder(tmp_path):
    """A folder with one good backup of the club in club.db."""
    sample_club(tmp_path / "club.db")
    folder = BackupFolder(tmp_path / "backups", "club-1")
    folder.path.mkdir()
    folder.file(NOON).write_text("good")
    return folder


def test_a_club_is_backed_up_once_a_day_in_private_files(club, tmp_path):
    moderator, folder = Moderator(club, "Mo"), tmp_path / "backups"
    keep_up(club, NOON)
    (file,) = folder.iterdir()
    assert file.match("own-*-2027-01-04-120000Z.db")
    assert [stat.S_IMODE(each.stat().st_mode) for each in (folder, file)] == [0o700, 0o600]
    with opened_backup(file) as saved, saved.snapshot() as connection:
        assert "Mo" in connection.exec_driver_sql("SELECT name FROM players").scalars().all()
    club.stop()
    club.start()
    until(lambda: club.node.backups.times == [NOON])
    keep_up(club, NOON + DAY_MS - 1000)
    assert names(folder) == [file.name]
    assert "was made 23 hours ago" in backups_panel(moderator)
    assert 'data-state="good"' in backups_panel(moderator)
    keep_up(club, NOON + DAY_MS)
    assert len(names(folder)) == 2
    assert club.node.metrics.registry.get_sample_value("barpoint_last_backup_timestamp_seconds") * 1000 == NOON + DAY_MS
    assert unread(club, moderator) == []


def test_a_failure_is_told_to_the_moderators_once_and_mends_by_itself(club, tmp_path):
    moderator, member = Moderator(club), club.account()
    (tmp_path / "backups").write_text("in the way")
    for minutes in (0, 2, 4):
        keep_up(club, NOON + minutes * 60_000)
    club.stop()
    club.start()
    keep_up(club, NOON + HOUR_MS)
    (notice,) = notices_of(club, moderator)["notices"]
    assert (notice["kind"], notice["url"]) == ("backup_failed", "/moderation/host")
    assert unread(club, member) == []
    assert "The folder for backups cannot be used" in backups_panel(moderator)
    (tmp_path / "backups").unlink()
    keep_up(club, NOON + 2 * HOUR_MS)
    assert 'data-state="good"' in backups_panel(moderator)
    club.sql(f"UPDATE players SET tokens = tokens + 1 WHERE id = {member.id}")
    keep_up(club, NOON + 2 * DAY_MS)
    assert unread(club, moderator) == ["backup_failed"] * 2
    assert "failed its check" in backups_panel(moderator)
    assert sorted(Path(name).suffix for name in names(tmp_path / "backups")) == [".db", ".faulty"]


def test_old_backups_expire_while_new_ones_fail_but_the_last_good_one_stays(club, tmp_path):
    member, folder = club.account(), tmp_path / "backups"
    keep_up(club, NOON)
    (last,) = folder.iterdir()
    last.with_name(last.name.replace("01-04", "01-03")).write_text("the day before")
    club.sql(f"UPDATE players SET tokens = tokens + 1 WHERE id = {member.id}")
    keep_up(club, NOON + 40 * DAY_MS)
    assert len(list(folder.glob("*.db"))) == 2
    keep_up(club, NOON + 40 * DAY_MS + HOUR_MS)
    assert list(folder.glob("*.db")) == [last]


def test_a_new_club_in_a_lost_ones_place_has_other_file_names(club):
    def prefix():
        return asyncio.run_coroutine_threadsafe(club.node.backups._prefix(), club._loop).result()

    lost = prefix()
    club.sql("UPDATE push_key SET private = randomblob(32)")
    assert prefix() != lost


def test_with_no_backups_there_are_none(own_club, tmp_path):
    club = own_club(no_backups=True, backups=tmp_path / "named")
    club.run_chores()
    assert not any(each.is_dir() for each in tmp_path.iterdir())


def test_postgres_is_backed_up_only_into_a_named_folder(postgres, tmp_path):
    url = postgres.new_database()
    for named, words in ((None, "On PostgreSQL, use its own backups"), (tmp_path, "1 backup is kept")):
        club = RunningClub(url, no_backups=False, backups=named)
        try:
            club.run_chores()
            assert words in backups_panel(Moderator(club, f"Mo {bool(named)}"))
        finally:
            club.stop()
        assert len(list(tmp_path.glob("barpoint-*.db"))) == bool(named)


def test_only_the_clubs_own_expired_and_unfinished_files_are_deleted(folder):
    old = folder.file(NOON - 40 * DAY_MS)
    others = [
        "notes.txt",
        "club-1-before-the-move.db",
        f"{old.name}.gz",
        f"copy of {old.name}",
        old.name.replace("club-1", "club-2"),
        "club-1-2026-1-5-120000Z.db",
        ".club-2-unfinished-x/copy",
    ]
    for name in (*others, old.name, ".club-1-unfinished-x/copy"):
        (folder.path / name).parent.mkdir(exist_ok=True)
        (folder.path / name).touch()
    assert folder.tidy(NOON + HOUR_MS) == [NOON]
    assert names(folder.path) == sorted([folder.file(NOON).name, *(name.partition("/")[0] for name in others)])


def test_a_damaged_club_replaces_no_backup(folder, tmp_path):
    zero_root(tmp_path / "club.db", "changes")
    assert folder.add(url_of(tmp_path / "club.db"), NOON + DAY_MS).kind == "damaged"
    assert names(folder.path) == [folder.file(NOON).name]


def test_a_job_that_keeps_failing_stops_no_backup(own_club, tmp_path):
    club = own_club()
    job = """'seek_again', '', 0, 20, 9000000000000000, CAST('{"table": "x"}' AS BLOB)"""
    club.sql(f"INSERT INTO outbox (kind, lane, turn, failures, retry, payload) VALUES ({job})")
    assert BackupFolder(tmp_path / "backups", "club").add(club.settings.database, NOON) is None


@pytest.mark.parametrize(("total", "reserve"), [(10**12, 10**9), (10**9, 10**8)])
def test_a_backup_leaves_room_on_the_disk(folder, tmp_path, monkeypatch, total, reserve):
    def add(spare):
        monkeypatch.setattr(backup_folder, "disk_of", lambda _: Disk(reserve + spare, total))
        return folder.add(url_of(tmp_path / "club.db"), NOON + DAY_MS)

    size = (tmp_path / "club.db").stat().st_size
    assert add(size // 4).kind == "no_room"
    assert names(folder.path) == [folder.file(NOON).name]
    assert add(size) is None
    assert folder.backups().count(NOON + DAY_MS) == 1
