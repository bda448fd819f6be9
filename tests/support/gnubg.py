"""GNU Backgammon as a second reader of the files that Barpoint writes.

assert gnubg_reads(text, "mat").games == games_as_gnubg_lists_them(record, "mat")
"""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from barpoint.formats.record import Turn, walk
from barpoint.rules.plays import legal_plays
from tests.support.tools import needs_program

# Runs in GNU Backgammon's own Python.
_SCRIPT = """
import json, gnubg
found = []
for commands in json.load(open("commands.json")):
    for command in commands:
        gnubg.command(command)
    found.append(gnubg.match(analysis=0, boards=0, statistics=0))
    gnubg.command("show prompt")
json.dump(found, open("found.json", "w"))
"""
_SEATS = {"X": "white", "O": "orange", None: None}
_COMPLAINT = re.compile(
    r"^.*(?:warning|unrecogni[sz]ed|error|invalid|illegal|not a valid|doesn't follow).*$", re.I | re.M
)


class Game(NamedTuple):
    score: tuple[int, int]
    winner: str | None
    points: int | None
    actions: list[tuple]
    """(seat, "double"), likewise "take" and "drop", or (seat, sorted dice, sorted steps)."""


class Reading(NamedTuple):
    players: tuple[str, str]
    length: int
    games: list[Game]
    complaints: list[str]
    jacoby: bool
    variation: str


def gnubg_reads(text, suffix):
    """What GNU Backgammon finds in the text of a "mat" or "sgf" file."""
    return gnubg_reads_all([(text, suffix)])[0]


def gnubg_reads_all(files):
    """The same for many (text, suffix) pairs, in one run of the program."""
    program = needs_program("gnubg")
    with tempfile.TemporaryDirectory() as name:
        folder, commands = Path(name), []
        for number, (text, suffix) in enumerate(files):
            (folder / f"{number}.{suffix}").write_bytes(text.encode())
            # Its .mat importer ignores the Jacoby tag and goes by this setting. An SGF must do without it.
            jacoby = "on" if '; [Jacoby "On"]' in text.splitlines() else "off"
            load = "import mat" if suffix == "mat" else "load match"
            commands.append([f"set jacoby {jacoby}", f"{load} {number}.{suffix}"])
        (folder / "commands.json").write_text(json.dumps(commands))
        (folder / "read.py").write_text(_SCRIPT)
        output = subprocess.run(
            [program, "--tty", "--quiet", "--no-rc", "--python", "read.py"],
            cwd=folder,
            env={"PATH": os.defpath, "HOME": name, "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=120,
            check=True,
        ).stdout
        assert (folder / "found.json").exists(), output[-2000:]
        found = json.loads((folder / "found.json").read_text())
    # The answer to "show prompt" ends what was said about each file.
    return list(map(_reading, found, output.split("The prompt is set to")))


def games_as_gnubg_lists_them(record, suffix):
    return [
        Game((game.score.white, game.score.orange), game.winner, game.points, list(_expected(record, game, suffix)))
        for game in record.games
    ]


def _expected(record, game, suffix):
    for situation, action in walk(record, game):
        if not isinstance(action, Turn):
            yield action.seat, type(action).__name__.lower()
        elif action.steps is not None:
            yield action.seat, sorted(action.dice), sorted(action.steps)
        elif suffix == "mat":
            # Its .mat importer plays an unplayed roll that leaves no choice.
            plays = legal_plays(situation.position, action.dice)
            if len(plays) == 1 and any(plays[0].after.mover[1:]):
                yield action.seat, sorted(action.dice), sorted(plays[0].steps)


def _reading(match, said):
    assert match, said
    info = match["match-info"]
    players = (info["X"]["name"], info["O"]["name"])
    games, jacoby = [_game(game) for game in match["games"]], "Jacoby" in info.get("rules", ())
    return Reading(players, info["match-length"], games, _COMPLAINT.findall(said), jacoby, info["variation"])


def _game(game):
    info, actions = game["info"], []
    for record in game["game"]:
        seat = _SEATS[record.get("player")]
        if record["action"] == "move":
            actions.append((seat, sorted(record["dice"]), sorted(map(tuple, record["move"]))))
        elif record["action"] in ("double", "take", "drop"):
            actions.append((seat, record["action"]))
    winner = _SEATS[info.get("winner")]
    return Game((info["score-X"], info["score-O"]), winner, info["points-won"] if winner else None, actions)
