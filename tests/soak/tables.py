"""Playing tables: live ones through sockets, and slow ones by HTTP."""

from barpoint.store.db import schema
from tests.soak.fault import Fault
from tests.soak.page import Page
from tests.soak.receipts import Command
from tests.support.clients import next_command

TURN_SECONDS = 30
_CHATTING = 0.03
_DOUBLING = 0.1
_DECLINING = 0.15
_FORGETTING = 0.2


class Game:
    """Both players of one table. They send one command at a time, so each must make exactly the next change."""

    def __init__(self, visitors, random, players, table):
        self.table = table
        self._visitors, self._random, self._players = visitors, random, players
        self._path = f"/api/tables/{table['id']}"
        self._pages = {}

    async def join(self):
        reply = await self._visitors.post(self._players["orange"], f"{self._path}/join", {"wager": self.table["wager"]})
        await self._note(reply, {"type": "join", "player": self._players["orange"].id})

    async def decline(self):
        reply = await self._visitors.post(self._players["orange"], f"{self._path}/commands", {"type": "leave"})
        await self._note(reply, {"type": "leave", "why": "declined"})

    async def confirm_arranged(self):
        """A kill may show a player as gone and back between the two confirmations, so their changes are not counted."""
        while self.table["status"] == "waiting":
            seat = next(seat for seat in self._players if not self.table["seats"][seat]["ready"])
            reply = await self._visitors.post(
                self._players[seat], f"{self._path}/commands", {"type": "ready", "seed": seat}
            )
            self.table = reply or await self._visitors.read(self._players[seat], self._path)

    async def commands(self, giving_up):
        """Plays to the end, and yields after each command. `giving_up` is the chance of that, each turn."""
        if not self.table["terms"]["turn_days"]:
            self._pages = {seat: Page(self._visitors, player, self.table) for seat, player in self._players.items()}
        for seat in self._players if self.table["status"] == "waiting" else ():
            await self._do(seat, {"type": "ready", "seed": seat})
            yield
        while self.table["status"] == "playing":
            seat = self.table["awaiting"]["seat"]
            if self._random.random() < _CHATTING:
                await self._chat(self._players[seat])
            await self._do(seat, self._choose(1 if self._visitors.closing else giving_up))
            yield
        for page in self._pages.values():
            await page.close()

    def _choose(self, giving_up):
        action = self.table["awaiting"]["action"]
        if action == "accept_or_deny":
            return {"type": "accept"}
        if action == "move" and self._random.random() < giving_up:
            return {"type": "give_up", "kind": "normal"}
        if action == "double_or_roll" and self._random.random() < _DOUBLING:
            return {"type": "double"}
        return next_command(self.table, self._random)

    async def _chat(self, player):
        text = f"Change {self.table['seq']} was lucky."
        await self._visitors.post(player, f"{self._path}/commands", {"type": "chat", "text": text})
        self._visitors.receipts.add_row(schema.chat, table_id=self.table["id"], player=player.id, text=text)

    async def _do(self, seat, command):
        seq = self.table["seq"]
        if self._pages:
            reply = await self._pages[seat].reach(seq + 1, command | {"seq": seq})
        else:
            reply = await self._visitors.post(self._players[seat], f"{self._path}/commands", command | {"seq": seq})
        await self._note(reply, command | {"seat": seat})
        for page in self._pages.values():
            await page.reach(seq + 1)

    async def _note(self, reply, command):
        seq = self.table["seq"] + 1
        self.table = table = reply or await self._visitors.read(self._players["white"], self._path)
        if table["seq"] != seq:
            raise Fault(f"table {table['id']}: {command} should have made change {seq}, but it is at {table['seq']}")
        if any(table["misses"].values()):
            raise Fault(f"table {table['id']}: a player who never dawdled has missed a turn")
        self._visitors.receipts.add(Command(table["id"], seq, command))


class Regulars:
    """One wagered table after another. Each has new guests, because a player keeps only so many notices."""

    def __init__(self, visitors, random, *, slow):
        self.steps = 0
        self._visitors, self._random, self._slow = visitors, random, slow

    async def run(self):
        while not self._visitors.closing:
            await self._play_one()

    async def _play_one(self):
        visitors, random = self._visitors, self._random
        players = {}
        for seat in ("white", "orange"):
            players[seat] = await visitors.guest()
            self.steps += 1
        options = {"wager": random.randint(1, 20)} | random.choice([{}, {"kind": "match", "length": 2}])
        options |= {"turn_days": 1} if self._slow else {"turn_seconds": TURN_SECONDS}
        if challenging := random.random() < 0.5:
            options["challenge"] = players["orange"].name
        table = await visitors.post(players["white"], "/api/tables", options)
        visitors.receipts.add(Command(table["id"], 0, {"type": "open", "player": players["white"].id}))
        game = Game(visitors, random, players, table)
        if challenging and random.random() < _DECLINING:
            return await game.decline()
        await game.join()
        # A forgotten table keeps a scheduled warning in the outbox, through every later kill.
        forgetting = self._slow and random.random() < _FORGETTING
        async for _ in game.commands(giving_up=random.choice([0.01, 0.1, 0.3])):
            self.steps += 1
            if forgetting and game.table["status"] == "playing":
                break
