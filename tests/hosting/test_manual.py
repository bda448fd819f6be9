"""docs/hosting.md and deploy/ must keep up with the product."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from barpoint.cli import app
from barpoint.club.runtime import limits
from barpoint.club.runtime.metrics import Metrics
from barpoint.club.seasons.service import MOST_OPEN
from barpoint.club.settings import Settings
from barpoint.club.tournaments.in_season import MOST_DIVISIONS, MOST_EVENTS
from barpoint.formats.read import MAX_FILE_BYTES
from barpoint.web.guard import MAX_LIST_BYTES, MAX_MESSAGE_BYTES

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/hosting.md").read_text()


def column(heading, number):
    section = MANUAL.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return [line.split("|")[number].strip(" `") for line in section.splitlines() if line.startswith("|")][2:]


def options_of(command):
    return {option for parameter in command.params for option in parameter.opts if option.startswith("--")}


def test_it_lists_every_command_and_option():
    commands = dict(get_command(app).commands)
    settings = {f"--{name.replace('_', '-')}" for name in Settings.model_fields}
    assert set(column("Options", 1)) == options_of(commands.pop("serve")) == settings
    listed = {usage.split()[1]: {"--database", *re.findall(r"--[a-z-]+", usage)} for usage in column("Commands", 1)}
    assert listed == {name: options_of(commands[name]) for name in commands.keys() - {"convert", "review", "train"}}


def in_bytes(size):
    return next(f"{size // 10**power} {unit}" for power, unit in ((9, "GB"), (6, "MB"), (3, "KB")) if size >= 10**power)


def test_it_states_every_limit():
    stated = [f"{limits.FRAMES_A_SECOND} in 1 s", f"{MAX_MESSAGE_BYTES // 1024} KB", f"{MAX_FILE_BYTES // 10**6} MB"]
    stated += [f"{MAX_LIST_BYTES // 1024} KB", *map(str, (MOST_OPEN, MOST_EVENTS, MOST_DIVISIONS))]
    for limit in vars(limits).values():
        if isinstance(limit, limits.Rate):
            span = f"{limit.seconds} s" if limit.seconds < 60 else f"{limit.seconds // 60} min"
            stated.append(f"{limit.most:,} " + ("a day" if limit.seconds == limits.DAY_SECONDS else f"in {span}"))
        elif isinstance(limit, limits.Quota):
            amounts = limit.by_player, limit.by_address
            stated += [f"{in_bytes(most) if limit.in_bytes else f'{most:,}'} a day" for most in amounts]
        elif isinstance(limit, limits.Cap):
            stated.append(f"{limit.most:,}")
        elif isinstance(limit, limits.Size):
            stated.append(in_bytes(limit.most))
    assert sorted(column("Limits", 3)) == sorted(stated)


def test_it_lists_every_metric():
    names = {each.name + "_total" * (each.type == "counter") for each in Metrics().registry.collect()}
    assert set(column("Monitoring", 1)) == {"process_…"} | {name for name in names if name.startswith("barpoint")}


def test_the_service_and_its_user_have_a_home_that_the_sandbox_leaves_open():
    unit = (ROOT / "deploy/barpoint.service").read_text()
    home = "/var/lib/" + re.search(r"^StateDirectory=(.+)", unit, re.MULTILINE)[1]
    assert f"\nEnvironment=HOME={home}\n" in unit
    assert f"useradd --system --home-dir {home} barpoint" in MANUAL


def test_the_environment_file_is_made_for_its_owner_alone():
    first_mention = next(line for line in MANUAL.splitlines() if "/etc/barpoint.env" in line)
    assert first_mention.startswith("install -m 600 /dev/null /etc/barpoint.env")


def test_the_compose_file_asks_no_tls_of_its_own_postgres():
    assert "@database/barpoint?sslmode=disable\n" in (ROOT / "deploy/compose.yaml").read_text()


@pytest.mark.parametrize("file", ["Dockerfile", "deploy/compose.yaml", "deploy/barpoint.service"])
def test_the_deployment_files_set_only_real_settings(file):
    given = {
        name.lower(): value for name, value in re.findall(r"BARPOINT_(\w+)(?:=|: )(\S+)", (ROOT / file).read_text())
    }
    assert "database" in given
    assert Settings(**given).model_fields_set >= given.keys()
