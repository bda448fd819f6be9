"""A scripted person at a table, who is often early, sometimes taps twice, and notices when the page is wrong.

It is never told what its presses did. It reads the page, and checks that against the server, which it asks directly.
"""

import asyncio
import time
from collections import Counter
from functools import partial
from itertools import cycle
from math import inf
from random import Random

from barpoint.rules.heuristic import plain_play
from barpoint.rules.variants import VARIANTS
from tests.support.clients import position_of
from tests.whole_games.moving import Move, shows
from tests.whole_games.notes import complaint
from tests.whole_games.screen import PATIENCE, Fault

_AGAIN = 0.8
_MOST_TRIES = 12
_KEYS = {"ok": "o", "roll": "r", "double": "dd", "take": "t", "beaver": "vv", "pass": "pp", "accept": "y", "deny": "n"}
_KEYS |= {"give-up": "g", "reset": "x"}
_EVENTS = {"roll": "rolled", "double": "doubled", "take": "took", "beaver": "beavered", "pass": "passed"}
_EVENTS |= {"accept": "accepted", "deny": "denied"}


class Player:
    """`on_fault` is awaited with the player and each fault. After most faults the game goes on."""

    def __init__(self, screen, cable, client, table, seat, habits, seed, on_fault):
        self.complain = partial(on_fault, self)
        self.screen, self.cable, self.client, self.table = screen, cable, client, table
        self.seat, self.habits, self._seed = seat, habits, seed
        self.tally = Counter()
        self.clicks = []
        """For each turn that used all its dice: how many dice that was, and the clicks that it needed."""
        self._answers, self._replies = cycle(habits.answers), cycle(habits.replies)
        self._chance = Random(f"{seed} {seat}")
        self._strays = set()
        self._fidgeted_at = self._offered_at = None
        self._loaded_at = 0
        self._cut = None

    async def play(self):
        """Play to the table's end, or raise the fault that prevents it."""
        await self._load()
        while True:
            await self._catch_up()
            await self.review()
            awaiting = self.table["awaiting"]
            if self.table["status"] == "finished":
                # A late note still counts.
                await self.screen.look(1)
                return await self.review()
            if self.table["status"] == "waiting" and not self.table["terms"]["computer"] and not self._ready():
                await self._confirm()
            elif awaiting and awaiting["seat"] == self.seat and self.screen.view["action"]:
                await self._decide(self.table, awaiting["action"])
            else:
                await self._wait_for_opponent()

    async def review(self):
        """Judge the notes and script errors that have come since the last time."""
        while self.screen.errors:
            await self.complain(f"script error: {self.screen.errors.pop(0)}")
        while self.screen.notes:
            note = self.screen.notes.pop(0)
            self.tally["notes judged"] += 1
            circumstances = {
                "keys": self.habits.hand == "keys",
                "stray": note["after"] in self._strays,
                # On a busy machine a page may also give up on a connection by itself.
                "absent": note["wasCut"] or self.tally["cuts"] + self.tally["reloads"] > 0,
            }
            if wrong := complaint(note, await self.changes(), self.seat, **circumstances):
                await self.complain(wrong)

    async def changes(self):
        return (await asyncio.to_thread(self.client.read, self.table, "events"))["changes"]

    async def _ask_server(self):
        self.table = await asyncio.to_thread(self.client.table, self.table)
        return self.table

    def _ready(self):
        return self.table["seats"][self.seat]["ready"]

    async def _load(self):
        await self.screen.load()
        self._loaded_at = time.monotonic()

    async def _catch_up(self):
        """Wait until the page is quiet, and shows the server's position."""

        async def is_quiet(view):
            if view["seq"] is None:
                await self._fidget()
                return False
            table = await self._ask_server()
            board = {seat: [table["game"]["checkers"] - sum(side), *side] for seat, side in table["board"].items()}
            deciding = (table["offer"] or {}).get("turn") or (table["awaiting"] or {}).get("seat")
            in_my_move = view["begun"] and deciding == self.seat and (table["dice"] or table["offer"])
            return view["seq"] == table["seq"] and (in_my_move or view["board"] == board)

        await self.screen.until(is_quiet, "the page does not come to show the server's position")

    async def _wait_for_opponent(self):
        seq, since = self.table["seq"], time.monotonic()
        while (await self.screen.look(1))["seq"] == seq and not self.screen.view["action"]:
            if (await self._ask_server())["seq"] != seq:
                return
            mine = (self.table["awaiting"] or {}).get("seat") == self.seat
            if time.monotonic() - since > (PATIENCE if mine else 4 * PATIENCE):
                raise Fault("the page does not offer my decision" if mine else "the opponent does not move")

    async def _fidget(self):
        """Now and then, touch the board while it plays something back."""
        if self._fidgeted_at == self.table["seq"] or self.habits.hand == "keys" or self.table["status"] != "playing":
            return
        self._fidgeted_at = self.table["seq"]
        chance = Random(f"{self._seed} {self.seat} {self._fidgeted_at} fidget")
        if chance.random() < 0.2:
            await asyncio.sleep(chance.uniform(0.2, 0.8))
            points = [point for point, count in enumerate(self.table["board"][self.seat], 1) if count]
            place = await self.screen.spot(self.seat, chance.choice(points), VARIANTS[self.table["variant"]])
            # The game may have ended meanwhile, and the result's card has links.
            if (await self._ask_server())["status"] == "playing":
                self._strays.add((await self.screen.tap(place))["id"])
                self.tally["touches during playback"] += 1

    async def _confirm(self):
        async def confirmed(_):
            await self._ask_server()
            return self._ready()

        await self.screen.until(lambda view: "confirm" in view["controls"], "no button confirms the terms")
        await self._press("confirm", confirmed)

    async def _decide(self, table, action):
        # Seeded afresh, so that timing does not change what is chosen.
        self._chance = chance = Random(f"{self._seed} {self.seat} {table['seq']}")
        if action == "move":
            await self._move(table)
        elif action == "double_or_roll":
            keen = chance.random() < self.habits.doubles and table["cube"]["value"] < 8
            await self._answer(table, "double" if keen else "roll")
        elif action == "take_or_pass":
            answer = next(self._answers)
            await self._answer(table, "take" if answer == "beaver" and not table["may_beaver"] else answer)
        else:
            await self._answer(table, next(self._replies))

    async def _answer(self, table, answer):
        if event := await self._command(table, answer, _EVENTS[answer]):
            self.tally[event["type"]] += 1

    async def _move(self, table):
        position, dice, way = position_of(table), tuple(table["dice"]), self.habits.way
        await self._start_afresh(position)
        variant = VARIANTS[table["variant"]]
        self.tally[f"decisions in {variant.name}"] += 1
        steps = plain_play(position, dice, variant).steps
        move = Move(self.screen, self.seat, position, dice, self._chance, variant)
        if self.tally["turns"] >= self.habits.tires_after and self._offered_at != table["position_id"]:
            self._offered_at = table["position_id"]
            if way != "typed":
                await move.make(way, steps)
            await self._give_up(table)
            return
        await asyncio.sleep(self._chance.uniform(0, 0.5))
        await move.make(way, steps)
        if self._chance.random() < self.habits.mishaps / 3 and self._is_undisturbed():
            self.tally["reloads"] += 1
            await self._load()
            return
        event = await self._command(table, "dice" if self._chance.random() < 0.4 and way != "typed" else "ok", "moved")
        if not event:
            return
        if variant.after(position, event["steps"]) != variant.after(position, steps):
            raise Fault(f"I played {list(steps)}, and the server recorded {event}")
        self.tally.update({"turns": 1, "questions of which way": move.asked_which_way})
        if way != "typed" and len(steps) == (4 if dice[0] == dice[1] else 2):
            self.clicks.append((len(steps), move.clicks + 1))

    async def _start_afresh(self, position):
        """Undo whatever a stray touch, a reload or a denied offer has left on the board."""
        if self.screen.view["selected"]:
            await self.screen.type("Escape")
        if self.screen.view["begun"]:
            await self._press("reset", lambda view: shows(view, position, self.seat))

    async def _give_up(self, table):
        if self._cut:
            await self._cut
        await self._press("give-up", lambda view: any(name.startswith("choice") for name in view["controls"]))
        await self.screen.until(lambda view: any(name.startswith("choice") for name in view["controls"]), "no offer")
        dearest = max(self.screen.view["controls"])
        if await self._command(table, dearest, "give_up"):
            self.tally["give_up"] += 1

    def _is_undisturbed(self):
        """Whether no cut is under way, and the page has had the time to fetch the modules that it keeps for later."""
        return (not self._cut or self._cut.done()) and time.monotonic() - self._loaded_at > 15

    async def _pull_cable(self, after, seconds):
        self.tally["cuts"] += 1
        await asyncio.sleep(after)
        self.cable.pull()
        await asyncio.sleep(seconds)
        self.cable.plug()

    async def _command(self, table, control, kind):
        """Answer a decision. Return the event that the server recorded, or None if the control went unpressed."""

        async def moved_on(_):
            return (await self._ask_server())["seq"] > table["seq"]

        # An offer to give up is not sent again after a cut, and its answer has only 20 s.
        may_cut = self._is_undisturbed() and kind not in ("give_up", "accepted", "denied")
        if self._chance.random() < self.habits.mishaps and may_cut:
            after, seconds = self._chance.choice([0, self._chance.uniform(0, 2)]), self._chance.uniform(1, 4)
            self._cut = asyncio.create_task(self._pull_cable(after, seconds))
        press = await self._press(control, moved_on)
        if not press:
            return None
        await self.screen.until(moved_on, f"{control} took a press, and the server heard nothing")
        change = next(change for change in await self.changes() if change["seq"] > table["seq"])
        events = [event for event in change["events"] if event.get("seat") == self.seat and event["type"] != "reserve"]
        if events[0]["type"] != kind:
            await self.complain(f"ignored press: {_described(press)}; the server recorded {events[0]}")
            return None
        return events[0]

    async def _press(self, control, has_acted):
        """Press a control every 0.8 s until it acts or goes. The first deliberate press must be the last one needed.

        Return the last press that landed on it, if any did.
        """
        chance, landed, seq = self._chance, None, self.screen.view["seq"]
        if chance.random() >= self.habits.early:
            await asyncio.sleep(chance.uniform(0.5, 1))
        twice = chance.random() < 0.15
        for _ in range(_MOST_TRIES):
            view = await self.screen.look()
            if control not in view["controls"] or view["seq"] != seq:
                return landed
            press = await self._strike(control, twice)
            if press and press["control"] == control:
                landed = press
                self.tally["deliberate presses" if press["deliberate"] else "early presses"] += 1
                if press["deliberate"] and await self._is_heeded(press, has_acted):
                    return press
            elif press:
                self._strays.add(press["id"])
            twice = False
            # A key acts only once no other has followed it for a second.
            await asyncio.sleep(_AGAIN + (1 if self.habits.hand == "keys" else 0))
        raise Fault(f"{control} could not be pressed in {_MOST_TRIES} tries")

    async def _is_heeded(self, press, has_acted):
        """Wait for a deliberate press to act. One that comes after such a wait, and is ignored too, ends the game."""
        try:
            return await self.screen.until(has_acted, f"ignored press: {_described(press)}")
        except Fault as fault:
            if press["age"] > 1000 * PATIENCE and (press["gap"] or inf) > 1000 * PATIENCE:
                raise
            await self.complain(fault)
            return False

    async def _strike(self, control, twice):
        if self.habits.hand == "keys":
            return await self._strike_key(control)
        if not (place := await self.screen.centre(control)):
            return None
        press = await self.screen.tap(place)
        # A second tap on Give up could be late enough to close its dialog.
        if twice and control != "give-up":
            await asyncio.sleep(0.06)
            self._strays.add((await self.screen.tap(place))["id"])
            self.tally["double taps"] += 1
        return press

    async def _strike_key(self, control):
        if control in _KEYS and (self.screen.view["focus"] != control or self._chance.random() < 0.3):
            return await self.screen.type(*_KEYS[control])
        for _ in range(_MOST_TRIES):
            if self.screen.view["focus"] == control:
                return await self.screen.type("Enter")
            await self.screen.type("Tab")
        return None


def _described(press):
    since = f" and {press['gap']} ms after the tap before" if press["gap"] is not None else ""
    return f"{press['control']}, {press['age']} ms after it appeared{since}"
