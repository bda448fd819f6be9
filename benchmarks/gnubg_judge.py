"""GNU Backgammon as an outside judge: its standard analysis, 2-ply, on one thread."""

import os
import re
import resource
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from barpoint.formats.record import MatchRecord
from barpoint.formats.write import write_match
from barpoint.rules.seats import Pair

_COMMANDS = """
set threads 1
set analysis chequerplay evaluation plies 2
set analysis cubedecision evaluation plies 2
load match match.sgf
analyse match
show statistics match
"""


class Ruling(NamedTuple):
    checker_loss: Pair[float]
    unforced_moves: Pair[float]
    cpu_seconds: float


def children_cpu_seconds() -> float:
    """Of the child processes that have ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def ruling_on(match: MatchRecord) -> Ruling:
    gnubg = shutil.which("gnubg", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if gnubg is None:
        raise SystemExit("This benchmark needs GNU Backgammon: apt-get install gnubg")
    before = children_cpu_seconds()
    with tempfile.TemporaryDirectory() as home:
        Path(home, "match.sgf").write_text(write_match(match, "sgf"), encoding="utf-8")
        output = subprocess.run(
            [gnubg, "--tty", "--quiet", "--no-rc"],
            input=_COMMANDS,
            cwd=home,
            env=os.environ | {"HOME": home, "LC_ALL": "C"},
            capture_output=True,
            text=True,
            errors="replace",
            check=True,
        ).stdout
    statistics = output.partition("Chequerplay statistics")[2]
    loss = _row(statistics, "Error total EMG")
    return Ruling(loss, _row(statistics, "Unforced moves"), children_cpu_seconds() - before)


def _row(statistics: str, label: str) -> Pair[float]:
    """A row's two figures, without their signs and what follows them in brackets."""
    line = next(line for line in statistics.splitlines() if line.startswith(label))
    return Pair(*map(float, re.findall(r"[\d.]+", re.sub(r"\(.*?\)", "", line))))
