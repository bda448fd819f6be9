"""Players who use the public API, as a bot would."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from websockets.sync.client import connect

from barpoint.rules.plays import legal_plays
from barpoint.rules.position import PINNED, Position, side_of
from barpoint.rules.variants import VARIANTS
from tests.support.waiting import until

PASSWORD = "correct horse"
_http = httpx.Client(timeout=30, trust_env=False)
_http.cookies.jar.set_cookie = lambda cookie: None  # each request says for itself who is calling


def ok(reply):
    assert reply.is_success, reply.text
    return reply.json() if reply.content else None


def refused(reply, status, code):
    """Checks that this is the named refusal, and gives its body."""
    assert (reply.status_code, reply.json().get("code")) == (status, code), reply.text
    assert reply.headers["content-type"] == "application/problem+json"
    assert reply.json()["detail"]
    return reply.json()


class Client:
    """With no token, a stranger."""

    def __init__(self, url, token=None, player=None):
        self.url = url
        self.token = token
        self.id = player and player["id"]
        self.name = player and player["name"]
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    def guest(cls, url, name=None):
        return cls(url, **ok(cls(url).post("/api/guests", {"name": name} if name else {})))

    @classmethod
    def account(cls, url, name):
        return cls(url, **ok(cls(url).post("/api/accounts", {"name": name, "password": PASSWORD})))

    def at(self, url):
        """The same player, by way of another node."""
        return Client(url, self.token, {"id": self.id, "name": self.name})

    def request(self, method, path, body=None, headers=(), **more):
        return _http.request(method, self.url + path, json=body, headers={**self.headers, **dict(headers)}, **more)

    def get(self, path, **more):
        return self.request("GET", path, **more)

    def post(self, path, body=None, **more):
        return self.request("POST", path, body, **more)

    def me(self):
        return ok(self.get("/api/me"))

    def open(self, **options):
        return ok(self.post("/api/tables", options))

    def join(self, table, **body):
        return self.post(f"/api/tables/{table['id']}/join", body)

    def table(self, table):
        return ok(self.get(f"/api/tables/{table['id']}"))

    def read(self, table, part):
        return ok(self.get(f"/api/tables/{table['id']}/{part}"))

    def send(self, table, name, **fields):
        """A command that answers `table`; the reply, refusal or not."""
        return self.post(f"/api/tables/{table['id']}/commands", {"type": name, "seq": table["seq"], **fields})

    def do(self, table, name, **fields):
        return ok(self.send(table, name, **fields))

    def live(self, table=None, query="", **more):
        """The socket of a table, or of the lobby."""
        return self.socket(f"/api/tables/{table['id']}/live{query}" if table else "/api/lobby/live", **more)

    def follow(self, tournament):
        return self.socket(f"/api/tournaments/{tournament['id']}/live")

    def notices(self, query=""):
        return self.socket(f"/api/me/live{query}")

    def socket(self, path, **more):
        return Socket(
            connect(
                self.url.replace("http", "ws") + path, **{"additional_headers": self.headers, "proxy": None, **more}
            )
        )


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.seen = []

    def __enter__(self):
        self.connection = self.connection.__enter__()
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, **command):
        self.connection.send(json.dumps(command))

    def next(self, kind, condition=lambda frame: True):
        """Reads up to the first such frame."""
        while True:
            self.seen.append(frame := json.loads(until(self._received, pause=0)))
            if frame["type"] == kind and condition(frame):
                return frame

    def _received(self):
        with suppress(TimeoutError):
            return self.connection.recv(timeout=0.05)


def at_once(request, subjects):
    with ThreadPoolExecutor(len(subjects)) as pool:
        return list(pool.map(request, subjects))


def purses(*players):
    return [(me["tokens"], me["held"]) for me in (player.me() for player in players)]


def start(white, orange, **options):
    """A table between these two, with play begun."""
    table = ok(orange.join(white.open(**options), wager=options.get("wager", 0)))
    return orange.do(white.do(table, "ready", seed="w"), "ready", seed="o")


def position_of(table):
    """From the view of the seat that is awaited."""
    seat = table["awaiting"]["seat"]

    def side(colour):
        points = dict(enumerate(table["board"][colour], 1)) | dict.fromkeys(table["pinned"][colour], PINNED)
        return side_of(points, table["game"]["checkers"])

    return Position(side(seat), side("orange" if seat == "white" else "white"))


def next_command(table, rng=None):
    """A legal answer to what the table awaits, with no cube action or giving up."""
    action = table["awaiting"]["action"]
    if action != "move":
        return {"type": {"double_or_roll": "roll", "take_or_pass": "take", "accept_or_deny": "deny"}[action]}
    plays = legal_plays(position_of(table), tuple(table["dice"]), VARIANTS[table["variant"]])
    return {"type": "move", "steps": (rng.choice(plays) if rng else plays[0]).steps}


def step(table, white, orange):
    command = next_command(table)
    return (white if table["awaiting"]["seat"] == "white" else orange).do(table, command.pop("type"), **command)


def play_out(table, white, orange):
    while table["status"] == "playing":
        table = step(table, white, orange)
    return table


def give_up(table, loser, winner, kind="normal"):
    return winner.do(loser.do(table, "give_up", kind=kind), "accept")
