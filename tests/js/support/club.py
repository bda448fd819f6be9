"""A real club for the Node tests. It takes a line of JSON, acts, and replies with what each socket has received.

Every step waits until the server is quiet, so the tests alone decide what is delayed, lost or repeated.
"""

import hashlib
import json
import random
import re
import sys
import tempfile

from msgspec.json import encode

from barpoint.club.tables.views import game_view
from barpoint.rules.graph import step_graph
from barpoint.rules.notation import notation
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import PINNED, Position, counts, pinned_points, side_of
from barpoint.rules.variants import VARIANTS
from tests.support.clients import ok
from tests.support.club import RunningClub


class Bridge:
    def __init__(self, club):
        self.club = club
        self.sockets = {}

    def open(self, options, seed):
        """Seat two new guests, whose dice follow from the seed."""
        for name in list(self.sockets):
            self.close(name)
        self.club._secrets = iter([hashlib.sha256(b"%d" % seed).digest()])
        white = self.club.guest("Ann" + str(next(self.club._names)))
        self.table = white.open(**options)
        orange = white if options.get("one_device") else self.club.guest("Bo" + str(next(self.club._names)))
        self.players = {"white": white, "orange": orange, "watcher": self.club.stranger}
        if orange is not white:
            ok(orange.join(self.table, wager=options.get("wager", 0)))

    def start(self):
        for player in dict.fromkeys([self.players["white"], self.players["orange"]]):
            player.do(self.table, "ready", seed="s", seq=None)

    def arrange(self, position):
        sides = {seat: _points(position[seat]) for seat in ("white", "orange") if seat in position}
        self.club.arrange(self.table, **sides, dice=tuple(position.get("dice", ())))

    def load(self, who):
        page = self.players[who].get(f"/t/{self.table['id']}").text
        return json.loads(re.search(r'id="boot">(.*?)</script>', page)[1])

    def connect(self, socket, who, after):
        self.sockets[socket] = self.players[who].live(self.table, f"?after={after}").__enter__()

    def close(self, socket):
        self.sockets.pop(socket).__exit__()

    def send(self, socket, command):
        self.sockets[socket].send(**command)
        self._wait_for(self.sockets[socket])

    def seen(self, who, seq):
        ok(self.players[who].request("PATCH", f"/api/tables/{self.table['id']}/visit", {"seq": seq}))

    def run_out(self):
        if (awaiting := self.club.stranger.table(self.table)["awaiting"]) and awaiting["ms_left"] is not None:
            self.club.run_out(self.table)

    def record(self):
        """The table, and each change with the id of the command that made it."""
        rows = self.club.sql(
            f"SELECT seq, events, command FROM changes WHERE table_id = '{self.table['id']}' ORDER BY seq"
        )
        changes = [
            {"seq": seq, "events": json.loads(events), "id": key and key.split(":")[1]} for seq, events, key in rows
        ]
        return {"table": self.club.stranger.table(self.table), "changes": changes}

    def printed(self, seed, games, name="standard"):
        """The turns of random games, each with every legal play as a review prints it."""
        rng, turns, variant = random.Random(seed), [], VARIANTS[name]
        for _ in range(games):
            position = Position.of(variant.start, "white")
            while not variant.ending(position.flipped()):
                dice = rng.randint(1, 6), rng.randint(1, 6)
                if graph := step_graph(position, dice, variant):
                    plays = legal_plays(position, dice, variant)
                    some = rng.sample(plays, min(len(plays), 30))
                    texts = [
                        {
                            "text": notation(position, dice, play.steps, variant),
                            "steps": play.steps,
                            "after": _sides(play.after, variant),
                        }
                        for play in some
                    ]
                    turns.append({"sides": _sides(position, variant), "dice": dice, "graph": graph, "plays": texts})
                    position = some[0].after
                position = position.flipped()
        return turns

    def graph(self, mover, opponent, dice, name="standard"):
        """A position from each side's {point: count or "pinned"}, and its step graph."""
        variant = VARIANTS[name]
        position = Position(*(side_of(_points(side), variant.checkers) for side in (mover, opponent)))
        return {"sides": _sides(position, variant), "graph": step_graph(position, tuple(dice), variant)}

    def frames(self):
        for socket in self.sockets.values():
            self._wait_for(socket)
        received = {
            name: [each for each in socket.seen if each["type"] in _WANTED] for name, socket in self.sockets.items()
        }
        for socket in self.sockets.values():
            socket.seen.clear()
        return received

    def _wait_for(self, socket):
        socket.send(type="ping")
        socket.next("pong")


def _points(side):
    return {int(point): PINNED if count == "pinned" else count for point, count in side.items()}


def _sides(position, variant):
    """A position as the page holds it, with white as the mover."""
    white, orange = position
    pinned = {"white": pinned_points(white), "orange": pinned_points(orange)}
    sides = {"white": counts(white), "orange": counts(orange), "game": game_view(variant)}
    return sides | ({"pinned": pinned} if any(pinned.values()) else {})


_WANTED = ("table", "ack", "error")

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        bridge = Bridge(RunningClub(f"sqlite:///{folder}/club.db"))
        for line in sys.stdin:
            name, *arguments = json.loads(line)
            result = getattr(bridge, name)(*arguments)
            print(encode({"result": result, "frames": bridge.frames()}).decode(), flush=True)
        bridge.club.stop()
