"""What share of real mistakes a fact explains, and what a reason costs.

    python benchmarks/reasons.py [FOLDER] [--mistakes 500] [--cache FOLDER] [--show 40]

Reviews the matches in a folder, and then matches of the computer's level 2, until it has 500 errors and blunders. Exits
non-zero if a fact explains under four in five of them; the others are told only how the chances differ.

With no folder, the computer's levels 1 to 3 play in turn. The rules that choose a reason were not tuned on those games.
"""

import argparse
import asyncio
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, cycle, islice
from pathlib import Path
from random import Random

from msgspec import json
from review import matches_in, timed_review
from self_play import SelfPlay

from barpoint.engine.analysis import ERROR
from barpoint.engine.reasons.mistakes import reason_for_cube, reason_for_play
from barpoint.engine.reasons.reason import Reason
from barpoint.engine.report import Review
from barpoint.formats.ids import xgid
from barpoint.formats.record import MatchRecord, walk

UNTUNED_SEED = 1000


def review_of(match: MatchRecord, cached: Path | None) -> Review:
    if cached and cached.exists():
        return json.decode(cached.read_bytes(), type=Review)
    review, _ = asyncio.run(timed_review(match))
    if cached:
        cached.parent.mkdir(parents=True, exist_ok=True)
        cached.write_bytes(json.encode(review))
    return review


def matches_from(folder: Path | None) -> Iterator[tuple[str, MatchRecord]]:
    if not folder:
        for seed, level in zip(count(UNTUNED_SEED), cycle((1, 2, 3))):
            yield f"level-{level}-{seed}", SelfPlay(level, seed).match(1 + seed % 2 * 2)
        return
    yield from matches_in(folder)
    for seed in count():
        print(f"Too few mistakes so far: adding match {seed + 1} of the computer against itself")
        yield f"level-2-{seed}", SelfPlay(2, seed).match(3)


def mistakes_in(folder: Path | None, cache: Path | None) -> Iterator[tuple[str, str, Callable[[], Reason]]]:
    """Yield each mistake's kind, a line that describes it, and the call that explains it."""
    for name, match in matches_from(folder):
        review = review_of(match, cache and cache / f"{name}.json")
        for game, entries in zip(match.games, review.games, strict=True):
            for (situation, _), entry in zip(walk(match, game), entries, strict=True):
                if (cube := entry.cube) and cube.loss >= ERROR:
                    line = f"{xgid(situation)} {cube.chosen} loses {cube.loss:.3f}"
                    yield "cube", line, partial(reason_for_cube, situation, cube.chosen, cube.decision)
                if (checker := entry.checker) and checker.loss >= ERROR:
                    line = f"{xgid(situation)} {entry.notation} loses {checker.loss:.3f}"
                    yield "checker", line, partial(reason_for_play, situation, checker.plays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--mistakes", type=int, default=500, help="how many to explain")
    parser.add_argument("--cache", type=Path, help="a folder that keeps the reviews for the next run")
    parser.add_argument("--show", type=int, default=0, help="print this many reasons, drawn at random")
    arguments = parser.parse_args()
    found: list[tuple[str, str, Reason]] = []
    milliseconds = []
    for kind, line, explain in islice(mistakes_in(arguments.folder, arguments.cache), arguments.mistakes):
        started = time.process_time()
        reason = explain()
        milliseconds.append(1000 * (time.process_time() - started))
        found.append((kind, line, reason))
    for _, line, reason in Random(0).sample(found, min(arguments.show, len(found))):
        print(f"{line}\n    {reason.text}")
    for kind in ("checker", "cube"):
        facts = Counter(reason.fact for each, _, reason in found if each == kind)
        listed = ", ".join(f"{fact} {times}" for fact, times in facts.most_common() if fact)
        print(f"{kind}: {facts.total() - facts[None]} of {facts.total()} ({listed})")
    share = statistics.fmean(reason.fact is not None for _, _, reason in found)
    print(f"A fact explains {share:.1%} of {len(found)} mistakes")
    print(f"CPU time of a reason: median {statistics.median(milliseconds):.1f} ms, most {max(milliseconds):.1f} ms")
    raise SystemExit(share < 0.8)


if __name__ == "__main__":
    main()
