"""Barpoint's review beside GNU Backgammon's at 2-ply: checker loss and CPU time.

    python benchmarks/review.py FOLDER

Exits non-zero if the two are more than 1 PR point apart on average, or Barpoint takes over 0.7 of its time.
"""

import argparse
import asyncio
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from gnubg_judge import children_cpu_seconds, ruling_on

from barpoint.engine.pool import Engine
from barpoint.engine.review import Review, review_match
from barpoint.formats.errors import UnreadableFile
from barpoint.formats.read import read_file
from barpoint.formats.record import MatchRecord
from barpoint.formats.summary import summary
from barpoint.rules.seats import SEATS


def matches_in(folder: Path) -> Iterator[tuple[str, MatchRecord]]:
    """Each match once, however many formats it comes in."""
    seen = []
    for path in sorted(path for path in folder.iterdir() if path.suffix.lower() in (".mat", ".txt", ".sgf")):
        try:
            match = read_file(path.read_bytes())
        except UnreadableFile as error:
            raise SystemExit(f"{path}: {error}") from None
        if (games := summary(match)["games"]) not in seen:
            seen.append(games)
            yield path.name, match


async def timed_review(match: MatchRecord) -> tuple[Review, float]:
    """The CPU time includes the worker's start."""
    before = time.process_time() + children_cpu_seconds()
    engine = Engine(1)
    try:
        review = await review_match(match, engine, lambda done, total: None)
    finally:
        await engine.close()
    return review, time.process_time() + children_cpu_seconds() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    gaps: list[float] = []
    our_seconds = their_seconds = moves = 0.0
    print("500 × checker loss ÷ unforced moves, and CPU seconds: Barpoint / GNU Backgammon")
    for name, match in matches_in(parser.parse_args().folder):
        review, seconds = asyncio.run(timed_review(match))
        ruling = ruling_on(match)
        our_seconds += seconds
        their_seconds += ruling.cpu_seconds
        line = f"{name:28}"
        for seat in SEATS:
            if unforced := ruling.unforced_moves[seat]:
                ours, theirs = review.players[seat].checker_loss, ruling.checker_loss[seat]
                gaps.append(500 * (ours - theirs) / unforced)
                moves += unforced
                line += f"{500 * ours / unforced:8.1f} /{500 * theirs / unforced:6.1f}"
        print(f"{line}{seconds:8.1f} /{ruling.cpu_seconds:6.1f} s", flush=True)
    if not gaps:
        raise SystemExit("The folder holds no match with a move in it.")
    gap, ratio = statistics.fmean(map(abs, gaps)), our_seconds / their_seconds
    print(f"{len(gaps)} players, {moves:.0f} unforced moves")
    print(f"Mean gap {gap:.2f} PR, {statistics.fmean(gaps):+.2f} with its sign; CPU time ratio {ratio:.2f}")
    raise SystemExit(gap > 1 or ratio > 0.7)


if __name__ == "__main__":
    main()
