"""backup, restore, copy and check as a host types them. tests/store has what they do to the data."""

import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from barpoint.store import players
from barpoint.store.db.database import Database
from barpoint.store.db.migrate import open_database
from tests.store.contents import contents
from tests.support.clients import Client, give_up, start, step
from tests.support.damage import OLD_CLUB, damaged_copy, sample_club, zero_root


@pytest.fixture
def file(host):
    """A small club that no server runs on, as the host's default database."""
    path = host.home / "club.db"
    with closing(open_database(f"sqlite:///{path}")) as database, database.transaction() as connection:
        players.create(connection, "Ann", "ann", None, 0)
    host.environment["BARPOINT_DATABASE"] = f"sqlite:///{path}"
    return path


def change(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def test_back_up_under_play_crash_and_restore(host, database_url):
    host.environment["BARPOINT_DATABASE"] = database_url
    server = host.serve()
    ann, bob = Client.guest(server.url), Client.guest(server.url)
    saved = step(start(ann, bob, wager=4), ann, bob)
    assert host.run("backup", "night.db") == "Saved 2 players and 1 table in night.db\n"
    left = ann.table(saved)["awaiting"]["ms_left"]
    give_up(saved, ann, bob)
    assert host.refusal("restore", "night.db", "--replace").endswith("stop it first")
    assert host.refusal("copy", "--to", "sqlite:///other.db").endswith("stop it first")
    assert not (host.home / "other.db").exists()

    server.signal(signal.SIGKILL)
    assert host.run("restore", "night.db", "--replace").startswith("Restored 2 players and 1 table to ")
    ann = ann.at(host.serve().url)
    table = ann.table(saved)
    assert (table["seq"], table["board"], table["misses"]) == (saved["seq"], saved["board"], saved["misses"])
    assert table["awaiting"]["ms_left"] >= left
    assert ann.me()["held"] == 64


def test_copy_fills_postgres_once(host, file, postgres):
    url = postgres.new_database()
    assert host.run("copy", "--to", url) == f"Copied 1 player and 0 tables to {url}\n"
    assert host.run("grant", "ann", 1, "--database", url) == "Ann now has 1001 free tokens.\n"
    assert host.refusal("copy", "--to", url).endswith("add --replace")
    assert "both the club and" in host.refusal("copy", "--to", "sqlite:///club.db", "--replace")


def test_check_lists_faults_and_fails(host, file):
    change(file, "UPDATE players SET tokens = 5")
    command = host.launch("check")
    assert command.exit_code() == 1
    assert command.out == "player 1: has 5 free tokens, but the ledger says 1000\n"
    assert command.err == f"barpoint: found 1 fault in {file}\n"


@pytest.mark.parametrize(
    "arguments", [("check",), ("backup", "b.db"), ("ban", "Ann"), ("copy", "--to", "sqlite:///b.db")]
)
def test_a_mistyped_database_is_not_created(host, arguments):
    assert host.refusal(*arguments, "--database", "sqlite:///typo.db") == f"there is no database at {host.home}/typo.db"
    assert not list(host.home.glob("*.db"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("club.db", "in use"), ("club.db-wal", "in use"), (".", "is a folder"), ("no/b.db", "No such file or directory")],
)
def test_a_backup_is_not_written_just_anywhere(host, file, name, cause):
    before = file.read_bytes()
    assert cause in host.refusal("backup", name, "--replace")
    assert file.read_bytes() == before


def test_a_backup_that_does_not_fit_leaves_the_last_one(host, file):
    host.run("backup", "b.db")
    before = (host.home / "b.db").read_bytes()
    small_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (len(before) // 2,) * 2)
    assert host.refusal("backup", "b.db", "--replace", prepare=small_disk).startswith("cannot write b.db: ")
    assert (host.home / "b.db").read_bytes() == before
    assert not list(host.home.glob(".barpoint*"))


@pytest.mark.parametrize(
    ("spoil", "line"),
    [
        (lambda path: path.unlink(), "cannot read b.db as a backup: No such file or directory"),
        (lambda path: path.write_text("Dear members, " * 99), "cannot read b.db as a backup: file is not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "cannot read b.db as a backup: database disk image"),
        (lambda path: path.write_bytes(b""), "there is no club in b.db"),
        (lambda path: change(path, "UPDATE barpoint_version SET version_num = '9999'"), "b.db was written by a newer"),
    ],
    ids=["missing", "text", "cut short", "empty", "newer"],
)
def test_a_bad_backup_is_refused_before_the_database_is_touched(host, file, spoil, line):
    host.run("backup", "b.db")
    spoil(host.home / "b.db")
    assert host.refusal("restore", "b.db", "--database", "sqlite:///new.db").startswith(line)
    assert not (host.home / "new.db").exists()


def test_a_damaged_database_is_kept_and_the_host_told_what_to_do(host, file):
    host.run("backup", "b.db")
    file.write_bytes(damaged := b"\xff" * 4096)
    assert "move that file aside" in host.refusal("restore", "b.db", "--replace")
    assert file.read_bytes() == damaged
    file.rename(host.home / "damaged")
    assert "not a database" in host.refusal("restore", "b.db", "--carry-from", "sqlite:///damaged")
    said = host.run("restore", "b.db")
    assert said.startswith(f"Restored 1 player and 0 tables to {file}\n")
    assert "since the backup are undone" in said


@pytest.mark.parametrize("part", ["chat", "acts", "players"])
def test_a_ban_is_carried_from_a_damaged_file_if_it_can_be_read(host, file, part):
    host.run("backup", "b.db")
    host.run("ban", "Ann")
    zero_root(file, part)
    assert "--carry-from" in host.refusal("restore", "b.db", "--replace")
    file.rename(host.home / "damaged.db")
    said = host.run("restore", "b.db", "--carry-from", "sqlite:///damaged.db")
    assert ("Only 0 of the replaced club's players could be read" if part == "players" else "bans 1,") in said
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("SELECT banned FROM players").fetchall() == [(part != "players",)]


def test_a_damaged_postgres_is_replaced_and_the_host_told_what_was_not_carried(host, file, postgres):
    host.run("backup", "b.db")
    host.run("copy", "--to", url := postgres.new_database())
    damaged = damaged_copy(postgres, url, {"players": (0, b"\xff")})
    assert "could be read (invalid page" in host.run("restore", "b.db", "--replace", "--database", damaged)
    assert host.run("check", "--database", damaged).startswith("No faults")


def test_an_earlier_release_s_ban_and_password_are_carried_and_its_file_left_alone(host):
    old = shutil.copyfile(OLD_CLUB, host.home / "old.db")
    change(old, "UPDATE players SET banned = true, password_hash = 'newer' WHERE name = 'Ann'")
    before = old.read_bytes()
    said = host.run("restore", OLD_CLUB, "--database", "sqlite:///new.db", "--carry-from", "sqlite:///old.db")
    assert "Carried over: deletions 0, bans 1, demotions 0, newer passwords 1\n" in said
    assert old.read_bytes() == before


def test_a_copy_ends_no_login_and_changes_no_secret(host):
    source = sample_club(host.home / "club.db")
    change(source, "DELETE FROM nodes")
    host.run("copy", "--database", "sqlite:///club.db", "--to", "sqlite:///new.db")
    with closing(Database(f"sqlite:///{source}")) as one, closing(Database(f"sqlite:///{host.home}/new.db")) as other:
        assert contents(one) == contents(other)
        assert contents(other)["logins"]
