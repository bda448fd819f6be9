"""Playing planned games at a club of their own, several at once, since each is mostly idle."""

import asyncio
import hashlib
import itertools
import json
import time
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from importlib.resources import files

from playwright.async_api import Error, async_playwright

from tests.support import full_priority  # noqa: F401
from tests.support.browser import launch, prefer
from tests.support.cable import Cable
from tests.support.clients import ok
from tests.support.club import RunningClub
from tests.whole_games.plans import Plan
from tests.whole_games.player import Player
from tests.whole_games.screen import Fault, Screen


@dataclass
class Outcome:
    plan: Plan
    faults: list[str] = field(default_factory=list)
    evidence: list[str] = field(default_factory=list)
    """The files that hold the table's events, and a screenshot of the first fault."""
    finished: bool = False
    seconds: float = 0
    tally: Counter = field(default_factory=Counter)
    clicks: list[tuple[str, int, int]] = field(default_factory=list)
    """For each turn: the way of moving, the dice played, and the clicks needed."""


class _Club(RunningClub):
    def open_table(self, plan):
        """Return a table whose dice follow from the plan's seed, and its people."""
        clients = [self.guest() for _ in plan.people]
        self._secrets = (hashlib.sha256(b"%d %d" % (plan.seed, n)).digest() for n in itertools.count())
        table = clients[0].open(**plan.options)
        for guest in clients[1:]:
            table = ok(guest.join(table, wager=table["wager"]))
        return table, clients


def play(plans, folder, at_once, on_outcome=lambda outcome: None):
    """Return the outcome of each plan. The club's database and the evidence of faults go in `folder`."""
    club = _Club(f"sqlite:///{folder / 'club.db'}")

    async def play_all():
        tables, loading = asyncio.Semaphore(at_once), asyncio.Lock()

        async def play_in_turn(browser, plan):
            async with tables:
                # Pages that all load at once would starve each other.
                async with loading:
                    await asyncio.sleep(1)
                outcome = await _play_one(browser, club, plan, folder)
            on_outcome(outcome)
            return outcome

        async with async_playwright() as playwright:
            browser = await launch(playwright)
            return await asyncio.gather(*(play_in_turn(browser, plan) for plan in plans))

    try:
        return asyncio.run(play_all())
    finally:
        club.stop()


async def _play_one(browser, club, plan, folder):
    outcome, began = Outcome(plan), time.monotonic()
    table, clients = club.open_table(plan)

    async def complain(player, fault):
        if not outcome.faults:
            outcome.evidence.append(picture := str(folder / f"{plan.seed}-{player.seat}.png"))
            with suppress(Error):
                await player.screen.photograph(picture)
        outcome.faults.append(f"{player.seat} at seq {player.table['seq']}: {fault}")

    async def sit_through(player):
        try:
            await player.play()
        except (Fault, Error) as fault:
            await complain(player, fault)
            await player.review()
            for task in set(tasks) - {asyncio.current_task()}:
                task.cancel()

    async with AsyncExitStack() as stack:
        players = [
            await _seat(stack, browser, club, plan, table, complain, *person)
            for person in zip(("white", "orange"), clients, plan.people, strict=False)
        ]
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(sit_through(player)) for player in players]
        outcome.finished = all(player.table["status"] == "finished" for player in players)
        for player in players:
            outcome.tally += player.tally
            outcome.clicks += [(player.habits.way, *turn) for turn in player.clicks]
        if outcome.faults:
            events = folder / f"{plan.seed}-events.jsonl"
            events.write_text("".join(f"{json.dumps(change)}\n" for change in await players[0].changes()))
            outcome.evidence.append(str(events))
    outcome.seconds = time.monotonic() - began
    return outcome


async def _seat(stack, browser, club, plan, table, on_fault, seat, client, habits):
    habits = replace(habits, one_click=habits.one_click and _has_one_click())
    prefer(client, moveStyle=habits.style, oneClick=habits.one_click, diceWait=habits.dice_wait)
    cable = stack.enter_context(closing(Cable(club.port, plan.delay, f"{plan.seed} {seat}")))
    address = f"{cable.url}/t/{table['id']}"
    seed = 2 * plan.seed + (seat == "orange")
    screen = await Screen.open(browser, address, client.token, habits, seed=seed, script=plan.script)
    stack.push_async_callback(screen.close)
    return Player(screen, cable, client, table, seat, habits, plan.seed, on_fault)


def _has_one_click():
    """Whether the page has one-click moves. An older release, put first on PYTHONPATH, may not."""
    return "oneClick" in files("barpoint.web").joinpath("static/js/lib/prefs.js").read_text(encoding="utf-8")
