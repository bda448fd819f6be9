"""What the host's commands say of damage, and that reading a backup never changes it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.cli.host import without_root
from tests.support.damage import OLD_CLUB, sample_club, zero_root

SIZE = "4 players and 8 tables"


@pytest.fixture
def shelf(host):
    (folder := host.home / "shelf").mkdir()
    yield folder
    folder.chmod(0o700)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def backup_on(shelf, release, journal):
    """0.1.0's `check` left a backup in WAL mode."""
    file = shutil.copyfile(OLD_CLUB, shelf / "b.db") if release == "first" else sample_club(shelf / "b.db")
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(f"PRAGMA journal_mode = {journal}")
        connection.execute("DELETE FROM nodes")  # or `copy` listens for their heartbeats
    return file


@pytest.mark.parametrize(("release", "journal"), [("first", "WAL"), ("this", "DELETE"), ("this", "WAL")])
def test_reading_a_backup_leaves_every_byte_and_no_other_file(host, shelf, release, journal):
    file = backup_on(shelf, release, journal)
    before, url = contents(shelf), f"sqlite:///{file}"
    for arguments, said in (
        (("check", "--database", url), f"No faults in {file}"),
        (("restore", file, "--database", "sqlite:///restored.db"), f"Restored {SIZE}"),
        (("copy", "--database", url, "--to", "sqlite:///copied.db"), f"Copied {SIZE}"),
        (("backup", "again.db", "--database", url), f"Saved {SIZE}"),
    ):
        assert host.run(*arguments).startswith(said)
        assert contents(shelf) == before, arguments


def test_a_backup_is_not_restored_or_copied_onto_itself(host, shelf):
    file = backup_on(shelf, "first", "DELETE")
    (host.home / "link.db").symlink_to(file)
    before = contents(shelf)
    assert "both the backup and" in host.refusal("restore", file, "--database", "sqlite:///link.db", "--replace")
    assert "both the club and" in host.refusal("copy", "--database", f"sqlite:///{file}", "--to", "sqlite:///link.db")
    assert contents(shelf) == before


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_read_only_backup_in_a_read_only_folder_is_checked_and_restored(host, shelf, journal):
    file = backup_on(shelf, "first", journal)
    file.chmod(0o400)
    shelf.chmod(0o500)
    url = f"sqlite:///{file}"
    if journal == "WAL":  # the permissions do hold, also for root
        assert host.refusal("ban", "Ann", "--database", url, prepare=without_root()).startswith("cannot write to")
    assert host.run("check", "--database", url, prepare=without_root()) == f"No faults in {file}\n"
    assert host.run("restore", file, prepare=without_root()).startswith(f"Restored {SIZE}")


@pytest.mark.parametrize("beside", [("-wal",), ("-wal", "-shm")])
def test_a_crashed_club_s_files_are_read_with_their_last_moves(host, shelf, beside):
    live = sample_club(host.home / "live.db")
    with closing(sqlite3.connect(live, isolation_level=None)) as connection:
        connection.execute("UPDATE players SET tokens = 5 WHERE id = 4")
        for suffix in ("", *beside):
            shutil.copyfile(f"{live}{suffix}", shelf / f"b.db{suffix}")
    before = contents(shelf)
    command = host.launch("check", "--database", f"sqlite:///{shelf}/b.db")
    assert (command.exit_code(), command.out) == (1, "player 4: has 5 free tokens, but the ledger says 1000\n")
    assert contents(shelf) | {"b.db-shm": None} == before | {"b.db-shm": None}
    assert contents(shelf).keys() == before.keys()


@pytest.mark.parametrize("part", ["table chat", "index players_by_rating"])
def test_damage_is_named_by_check_and_blamed_on_the_club_by_backup(host, part):
    file = sample_club(host.home / "club.db")
    host.environment["BARPOINT_DATABASE"] = f"sqlite:///{file}"
    host.run("backup", "b.db")
    good = (host.home / "b.db").read_bytes()
    zero_root(file, part.split()[1])
    command = host.launch("check")
    assert command.exit_code() == 1
    assert command.out.startswith(f"{part}: it is damaged (")
    assert command.err.startswith(f"barpoint: found 1 fault in {file}; ")
    for arguments in (("backup", "b.db", "--replace"), ("restore", "b.db", "--replace")):
        assert host.refusal(*arguments).startswith(f"{file} is damaged ({part}); ")
    assert (host.home / "b.db").read_bytes() == good


def test_a_copy_leaves_a_damaged_index_behind_but_takes_no_damaged_table(host, shelf):
    file = backup_on(shelf, "this", "DELETE")
    zero_root(file, "players_by_rating")
    assert host.run("copy", "--database", f"sqlite:///{file}", "--to", "sqlite:///new.db").startswith(f"Copied {SIZE}")
    assert host.run("check", "--database", "sqlite:///new.db").startswith("No faults")
    zero_root(file, "chat")
    line = host.refusal("restore", file, "--database", "sqlite:///other.db")
    assert line.startswith(f"{file} is damaged (table chat, index players_by_rating)")
    assert not (host.home / "other.db").exists()
