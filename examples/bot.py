"""Join a Barpoint table and play it to the end, at random. Usage: python bot.py TABLE_LINK"""

import json
import random
import secrets
import sys
from urllib.request import Request, urlopen

from websockets.sync.client import connect

ANSWERS = {"double_or_roll": "roll", "take_or_pass": "take", "accept_or_deny": "accept"}


def post(url: str, headers: dict[str, str]) -> dict:
    with urlopen(Request(url, b"{}", {"Content-Type": "application/json", **headers})) as reply:
        return json.load(reply)


def any_play(graph: list[dict]) -> list[list[int]]:
    steps, node = [], 0
    while node is not None:
        source, target, _die, node = random.choice(graph[node]["steps"])
        steps.append([source, target])
    return steps


def play(link: str) -> dict | None:
    server, table_id = link.split("/t/")
    headers = {"Authorization": f"Bearer {post(f'{server}/api/guests', {})['token']}"}
    post(f"{server}/api/tables/{table_id}/join", headers)
    with connect(f"ws{server.removeprefix('http')}/api/tables/{table_id}/live", additional_headers=headers) as socket:
        socket.send(json.dumps({"type": "ready", "seed": secrets.token_urlsafe()}))
        for frame in map(json.loads, socket):
            if frame["type"] != "table":
                continue
            table, awaiting = frame["table"], frame["table"]["awaiting"]
            if table["status"] in ("finished", "cancelled"):
                return table["result"]
            if "graph" in frame:
                socket.send(json.dumps({"type": "move", "seq": table["seq"], "steps": any_play(frame["graph"])}))
            elif awaiting and awaiting["seat"] == frame["you"]:
                socket.send(json.dumps({"type": ANSWERS[awaiting["action"]], "seq": table["seq"]}))


if __name__ == "__main__":
    print(json.dumps(play(sys.argv[1])))
