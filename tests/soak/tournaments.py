"""Running tournaments one after another: online with fees, and at the board with the players' own reports."""

import asyncio
import time
from itertools import cycle

from barpoint.store.db import schema
from tests.soak.fault import PATIENCE_SECONDS, Fault
from tests.soak.tables import TURN_SECONDS, Game

_FORMATS = (
    {"format": "knockout", "consolation": True},
    {"format": "swiss"},
    {"format": "round_robin"},
    {"format": "round_robin", "play_by_days": 30, "turn_seconds": TURN_SECONDS, "turn_days": None},
    {"format": "knockout", "consolation": "progressive", "bracket_size": 8},
    {"format": "double_elimination", "draw": "rating"},
    {"format": "knockout", "venue": "board", "fee": 0},
)
_RULING = 0.15
_LOOKING_SECONDS = 0.1


class Director:
    def __init__(self, visitors, random, account):
        self._visitors, self._random, self._account = visitors, random, account

    async def run(self):
        for options in cycle(self._random.sample(_FORMATS, len(_FORMATS))):
            await self._create(options)
            # A request that had no answer may have made one too, and none is to be left open.
            while unstarted := await self._unstarted():
                hold = self._hold if unstarted[0]["terms"]["venue"] == "online" else self._hold_at_the_board
                await hold(f"/api/tournaments/{unstarted[0]['id']}")
            if self._visitors.closing:
                return

    async def _create(self, options):
        random = self._random
        stakes = {"fee": random.randint(5, 50), "prizes": random.choice([[100], [70, 30], [50, 30, 20]])}
        pace = random.choice([{"turn_seconds": TURN_SECONDS}, {"turn_days": 1}])
        body = {"name": "Soak Open", "length": 1} | stakes | pace | options
        created = await self._visitors.post(self._account, "/api/tournaments", body)
        self._visitors.receipts.add_row(schema.tournaments, code=created["id"])

    async def _unstarted(self):
        listed = (await self._visitors.read(self._account, "/api/tournaments?status=open"))["tournaments"]
        return [each for each in listed if each["director"]["id"] == self._account.id]

    async def _hold(self, path):
        entered = await asyncio.gather(*(self._enter(path) for _ in range(self._random.randint(3, 5))))
        guests = {guest.id: guest for guest in entered}
        await self._direct(path, {"lengths": [1], "name": "Soak Cup"}, "PATCH")
        await self._direct(f"{path}/start", {})
        if (await self._next_round(path))["you"]["may"]["add"]:
            late = await self._visitors.guest()
            guests[late.id] = late
            await self._direct(f"{path}/entries", {"players": [late.id]})
        await self._announce(path)
        await self._withdraw_by_mistake(path)
        reentered = False
        while (tournament := await self._next_round(path))["status"] == "running":
            if (out := tournament["you"]["may"]["reenter"]) and not reentered:
                reentered = True
                await self._direct(f"{path}/entries", {"entrants": out[:1]})
                continue
            players = {entrant["id"]: guests[entrant["player"]] for entrant in tournament["entrants"]}
            await asyncio.gather(*(self._decide(path, pairing, players) for pairing in _waiting(tournament)))

    async def _withdraw_by_mistake(self, path):
        """Only while another match waits, so that the walkover ends neither a round nor the tournament."""
        if len(waiting := _waiting(await self._next_round(path))) > 1:
            entry = f"{path}/entries/{waiting[0]['white']}"
            await self._direct(entry, {}, "DELETE")
            await self._direct(f"{entry}/withdrawal", {}, "DELETE")

    async def _hold_at_the_board(self, path):
        await self._direct(f"{path}/entries", {"text": "1. Ann\n2. Bo\n3. Cy\n4. Di"})
        await self._direct(f"{path}/entries/1", {"name": "Anne"}, "PATCH")
        phones = {entrant: await self._pick(path, entrant) for entrant in (1, 2, 3, 4)}
        await self._direct(f"{path}/start", {})
        one, another = (await self._visitors.read(self._account, path))["pairings"]
        await self._direct(f"{path}/pairings/{one['id']}", {"board": 7, "started": True}, "PATCH")
        await self._direct(f"{path}/pairings/{another['id']}/result", {"winner": another["white"], "was": None})
        await self._direct(f"{path}/pairings/{another['id']}/result", {"was": another["white"]}, "DELETE")
        while (tournament := await self._visitors.read(self._account, path))["status"] == "running":
            pairing = next(each for each in tournament["pairings"] if each["how"] is None)
            report = {"winner": pairing["orange"], "was": None}
            for seat in ("white", "orange"):
                await self._change(phones[pairing[seat]], f"{path}/pairings/{pairing['id']}/result", report)

    async def _pick(self, path, entrant):
        phone = await self._visitors.guest()
        await self._change(phone, f"{path}/entries/{entrant}/holder", {}, "PUT")
        self._visitors.receipts.add_row(schema.name_holders, tournament=path.rpartition("/")[2], player=phone.id)
        return phone

    async def _enter(self, path):
        guest = await self._visitors.guest()
        await self._visitors.post(guest, f"{path}/entries", {})
        self._visitors.receipts.add_row(schema.entrants, tournament=path.rpartition("/")[2], player=guest.id)
        return guest

    async def _direct(self, path, body, method="POST"):
        await self._change(self._account, path, body, method)

    async def _change(self, player, path, body, method="POST"):
        if reply := await self._visitors.post(player, path, body, method=method):
            self._visitors.receipts.add_row(schema.tournament_changes, tournament=reply["id"], seq=reply["seq"])

    async def _announce(self, path):
        reply = await self._visitors.post(self._account, f"{path}/announcements", {"text": "Good luck."})
        newest = reply["announcements"][0]["id"]
        self._visitors.receipts.add_row(schema.tournament_announcements, tournament=reply["id"], id=newest)

    async def _next_round(self, path):
        """The tournament, once it has matches to play or is over."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            tournament = await self._visitors.read(self._account, path)
            if tournament["status"] != "running" or _waiting(tournament):
                return tournament
            await asyncio.sleep(_LOOKING_SECONDS)
        raise Fault(f"stalled: {path} does not go on, though its matches have ended")

    async def _arrange(self, path, pairing, seated):
        time = {"at": pairing["play_by"]}
        await self._change(seated["white"], f"{path}/pairings/{pairing['id']}/proposal", time)
        await self._change(seated["orange"], f"{path}/pairings/{pairing['id']}/agreement", time)
        await self._direct(f"{path}/extend", {"seconds": 86_400, "pairing": pairing["id"]})

    async def _decide(self, path, pairing, players):
        if self._random.random() < _RULING or self._visitors.closing:
            ruling = {"winner": pairing["orange"], "reason": "Agreed."}
            return await self._direct(f"{path}/pairings/{pairing['id']}/result", ruling)
        seated = {seat: players[pairing[seat]] for seat in ("white", "orange")}
        if pairing["play_by"]:
            await self._arrange(path, pairing, seated)
        table = await self._visitors.read(self._account, f"/api/tables/{pairing['table']}")
        game = Game(self._visitors, self._random, seated, table)
        if pairing["play_by"]:
            await game.confirm_arranged()
        async for _ in game.commands(giving_up=0.4):
            pass


def _waiting(tournament):
    return [pairing for pairing in tournament["pairings"] if pairing["table_status"] == "waiting"]
