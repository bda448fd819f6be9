"""Play whole games in a real browser at real speed, and look for false notes, ignored presses and script errors."""

import argparse
import shutil
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

from tests.whole_games.games import play
from tests.whole_games.plans import plan_for


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.whole_games", description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="tables to play out; a short match counts as one")
    parser.add_argument("--seed", type=int, default=1, help="of the first game; each later one takes the next")
    parser.add_argument("--at-once", type=int, default=10, help="tables in play at a time")
    options = parser.parse_args()
    if min(options.games, options.at_once) < 1:
        parser.error("--games and --at-once must be at least 1")
    folder, began = Path(tempfile.mkdtemp(prefix="barpoint-games-")), time.monotonic()
    plans = [plan_for(options.seed + number) for number in range(options.games)]
    outcomes = play(plans, folder, options.at_once, _show_outcome)
    _show_figures(outcomes)
    took = f"{time.monotonic() - began:.0f} s"
    if failed := [outcome.plan.seed for outcome in outcomes if outcome.faults]:
        sys.exit(f"Faults in {len(failed)} of {len(plans)} games, in {took}. Again: --games 1 --seed {failed[0]}")
    shutil.rmtree(folder)
    print(f"No faults in {len(plans)} games, in {took}")


def _show_outcome(outcome):
    alike = defaultdict(list)
    for fault in outcome.faults:
        alike[tuple(fault.partition(": ")[2].split()[:3])].append(fault)
    faults = [first + (f" (and {len(rest)} more like it)" if rest else "") for first, *rest in alike.values()]
    heading = f"{'FAULT' if faults else 'ok':5} {outcome.plan} ({outcome.seconds:.0f} s)"
    print(heading, *faults, *outcome.evidence, sep="\n      ", flush=True)


def _show_figures(outcomes):
    for name, count in sorted(sum((outcome.tally for outcome in outcomes), Counter()).items()):
        print(f"{count:7,} {name}")
    turns = defaultdict(list)
    for way, dice, clicks in (turn for outcome in outcomes for turn in outcome.clicks):
        turns[way, dice].append(clicks)
    print("Clicks that a turn needed, with OK, and with a drag as one:")
    for (way, dice), clicks in sorted(turns.items()):
        print(f"{mean(clicks):7.1f} {way}, {'a double' if dice == 4 else 'an ordinary roll'} ({len(clicks)} turns)")


if __name__ == "__main__":
    main()
