import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from barpoint import __version__
from tests.cli.host import without_root
from tests.support.clients import PASSWORD, Client, ok, refused, start
from tests.support.services import free_port


def test_the_installed_command_runs():
    command = Path(sys.executable).with_name("barpoint")
    assert subprocess.check_output([command, "--version"], text=True) == f"barpoint {__version__}\n"


def test_a_first_start_says_where_things_are_and_ctrl_c_loses_nothing(host):
    del host.environment["BARPOINT_NO_BACKUPS"]
    server = host.serve()
    (file,) = host.home.rglob("barpoint.db")
    assert server.out.splitlines()[:5] == [
        f"Barpoint is at {server.url}",
        "Only this machine can reach it; to let your network in, add --host 0.0.0.0",
        f"Its data lives in {file}",
        f"Daily backups go to {file.parent / 'backups'}",
        "Stop it with Ctrl-C.",
    ]
    assert sys.platform != "linux" or file == host.home / ".local/share/barpoint/barpoint.db"
    assert file.stat().st_mode & 0o077 == 0
    ann, bob = Client.guest(server.url), Client.guest(server.url)
    table = start(ann, bob, wager=3)
    ok(ann.get("/api/club"))  # this starts an engine process, which gets the Ctrl-C too
    with ann.live(table) as page:
        page.next("table")
        assert (server.signal(signal.SIGINT), server.err) == (0, "")
    assert not Path(f"{file}-wal").exists()

    again = host.serve()
    assert ann.at(again.url).table(table)["board"] == table["board"]
    assert (again.signal(signal.SIGTERM), again.err) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has XDG_DATA_HOME")
def test_the_data_folder_may_have_any_name(host):
    host.environment["XDG_DATA_HOME"] = str(folder := host.home / "50%25 off? é")
    assert f"Its data lives in {folder / 'barpoint/barpoint.db'}\n" in host.serve().out


def test_variables_set_options_and_flags_win(host):
    port = free_port()
    host.environment |= {
        "BARPOINT_PORT": str(port),
        "BARPOINT_DATABASE": "sqlite:///new/folder/club.db",
        "BARPOINT_CLUB_NAME": "Overruled",
        "BARPOINT_MIN_TURN_SECONDS": "3",
        "BARPOINT_CLOSED_REGISTRATION": "true",
        "BARPOINT_PUBLIC_URL": "https://Club.Example:443/",
        "BARPOINT_BROKER": "",
    }
    server = host.serve("--club-name", "Café <b>Tavla</b>")
    assert server.out.splitlines()[:3] == [
        f"Café <b>Tavla</b> is at http://127.0.0.1:{port}",
        "Invites will use https://club.example",
        f"Its data lives in {host.home / 'new/folder/club.db'}",
    ]
    about = ok(server.stranger.get("/api/club"))
    assert (about["name"], about["min_turn_seconds"], about["registration_open"]) == ("Café <b>Tavla</b>", 3, False)


def test_a_club_prints_a_link_until_it_has_a_moderator(host):
    server = host.serve("--club-name", "Given")
    address, token = server.out.splitlines()[-1].split("/link#")
    assert address == server.url
    welcome = ok(server.stranger.post("/api/links/admission", {"token": token, "name": "Ann", "password": PASSWORD}))
    ok(Client(server.url, welcome["token"]).request("PATCH", "/api/moderation/look", {"name": "Chosen"}))
    server.signal(signal.SIGINT)
    lines = host.serve("--club-name", "Given").out.splitlines()
    assert lines[0].startswith("Given is at ")
    assert lines[-1].startswith("Its pages say Chosen, ")


def test_a_closed_club_admits_whom_its_host_chooses(host):
    server = host.serve("--closed-registration")
    guest = Client.guest(server.url, "Ann")
    refused(guest.post("/api/accounts", {"name": "Ann", "password": PASSWORD}), 403, "registration_closed")
    password = host.run("reset-password", "Ann").strip()
    player = ok(server.stranger.post("/api/logins", {"name": "Ann", "password": password}))["player"]
    assert (player["id"], player["guest"]) == (guest.id, False)


def test_a_busy_port_is_named_before_anything_is_created(host):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert host.refusal("serve", "--port", port).startswith(f"port {port} is already in use")
    assert not list(host.home.rglob("*.db"))


@pytest.mark.parametrize("path", ["club.db", "deeper/club.db"])
def test_an_unwritable_folder_is_named(host, path):
    (folder := host.home / "locked").mkdir(0o555)
    line = host.refusal("serve", "--port", 0, "--database", f"sqlite:///{folder / path}", prepare=without_root())
    assert line == f"cannot use the database at {folder / path}: Permission denied"


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--port", "70000", "--port (BARPOINT_PORT): Input should be less than or equal to 65535"),
        ("--host", "a..b", "cannot listen on a..b"),
        ("--min-turn-seconds", "0", "--min-turn-seconds"),
        ("--engine-workers", "0", "--engine-workers"),
        ("--club-name", "  ", "one line of text"),
        ("--club-name", os.fsdecode(b"caf\xe9"), "--club-name"),
        ("--public-url", "club.example", "such as https://club.example"),
        ("--public-url", "https://club.example/backgammon", "no path"),
        ("--public-url", "https://club.example:eighty", "such as https://club.example"),
        ("--trusted-proxy", "localhost", "IP addresses or networks"),
        ("--broker", "127.0.0.1:6379", "redis://HOST"),
        ("--broker", "redis://:hunter2@127.0.0.1:port", "redis://HOST"),
        ("--broker", "redis://:hunter2@127.0.0.1:1?ssl=true", "for TLS, begin it with rediss://"),
        ("--database", "club.db", "sqlite:///FILE or postgresql://"),
        ("--database", "mysql://me:hunter2@127.0.0.1/club", "sqlite:///FILE or postgresql://"),
        ("--database", "sqlite:///:memory:", "sqlite:///FILE or postgresql://"),
        ("--database", "sqlite:///club.db?timeout=long", "bad parameter"),
        ("--database", "postgresql://me:hunter2@127.0.0.1:1/club?ssl=true", 'invalid connection option "ssl"'),
        ("--database", "postgresql://me:hunter2@127.0.0.1/club?port=any", "bad parameter"),
        ("--database", "sqlite:///.", "is a folder"),
    ],
    ids=ascii,
)
def test_a_bad_value_gets_one_line(host, option, value, cause):
    line = host.refusal("serve", "--port", 0, option, value)
    assert cause in line
    assert "hunter2" not in line


def test_a_bad_variable_is_named(host):
    host.environment["BARPOINT_NO_RATE_LIMITS"] = "perhaps"
    assert "BARPOINT_NO_RATE_LIMITS" in host.refusal("serve", "--port", 0)


@pytest.mark.parametrize("arguments", [("serve", "--port", "eighty"), ("serve", "--prot", "1"), ("grant", "Ann", "0")])
def test_a_mistyped_command_line_shows_the_usage(host, arguments):
    command = host.launch(*arguments)
    assert (command.exit_code(), command.out) == (2, "")
    assert f"Usage: barpoint {arguments[0]}" in command.err


def test_a_file_that_is_no_database_is_left_alone(host):
    (letter := host.home / "letter.txt").write_text("Dear members, " * 100)
    assert "is not a database" in host.refusal("serve", "--port", 0, "--database", "sqlite:///letter.txt")
    assert letter.read_text() == "Dear members, " * 100


def test_a_postgres_that_refuses_is_named_without_its_password(host, postgres):
    line = host.refusal(
        "serve", "--port", 0, "--database", f"postgresql://barpoint:hunter2@127.0.0.1:{postgres.port}/x"
    )
    assert 'database "x" does not exist' in line
    assert "hunter2" not in line


def test_a_members_only_club_says_so_and_its_first_moderator_gets_in(host):
    server = host.serve("--members-only")
    assert "It is for members only" in server.out
    refused(server.stranger.get("/api/club"), 401, "unknown_caller")
    first = {"token": server.out.split("/link#")[1].strip(), "name": "Ann", "password": PASSWORD}
    assert ok(server.stranger.post("/api/links/admission", first))["player"]["moderator"]
