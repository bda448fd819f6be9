"""Which notices the stored history calls for, by the table in docs/api/players.md and not by the server's code."""

import json
from collections import Counter, defaultdict
from itertools import pairwise

from sqlalchemy import select

from barpoint.store.db import codec, schema

_UNCOUNTED = {
    "unplayable",  # it depends on a balance at one moment, which no table's history holds
    "opponent_waiting",  # it is not sent again within the hour
    # These depend on what each change to a tournament did to its pairings.
    *("corrected", "walkover", "board_match", "reported"),
}


def notice_faults(connection):
    due = Counter(
        [*_of_tables(connection), *_of_announcements(connection), *_of_entries(connection), *_of_arranging(connection)]
    )
    written = Counter(
        (row.player, row.kind, row.table_id or row.tournament, row.seq if row.kind == "your_turn" else None)
        for row in connection.execute(select(schema.notices))
        if row.kind not in _UNCOUNTED
    )
    for key in due | written:
        if written[key] != due[key]:
            player, kind, subject, seq = key
            how = "missing" if written[key] < due[key] else "doubled" if due[key] else "uncalled for"
            where = f"{subject}, change {seq}" if seq else subject
            yield f"notice {how}: player {player} has {written[key]} {kind} of {where}, not {due[key]}"


def _of_announcements(connection):
    said, entrants = schema.tournament_announcements.c, schema.entrants.c
    query = select(entrants.player, said.tournament).where(entrants.tournament == said.tournament)
    return [(player, "announcement", tournament, None) for player, tournament in connection.execute(query)]


def _of_entries(connection):
    """In the soak, only the director enters people late or withdraws them, and a name is picked before the start."""
    entrants, held = schema.entrants.c, schema.name_holders.c
    reached = {
        (tournament, entrant): player
        for query in (select(entrants.tournament, entrants.id, entrants.player), select(*held))
        for tournament, entrant, player in connection.execute(query)
    }
    yield from ((player, "tournament_finished", tournament, None) for (tournament, _), player in reached.items())
    for change in connection.execute(select(schema.tournament_changes)):
        for event in json.loads(change.events):
            late = event["type"] == "reentered" or (event["type"] == "entered" and event["late"])
            if kind := "entered" if late else "withdrawn" if event["type"] == "withdrew" else None:
                yield reached[change.tournament, event["entrant"]], kind, change.tournament, None


def _of_arranging(connection):
    """No date or agreed time comes near in the soak, so a change that no player made is the director's extension."""
    entrants, changes = schema.entrants.c, schema.tournament_changes
    players = {
        row[:2]: row.player for row in connection.execute(select(entrants.tournament, entrants.id, entrants.player))
    }
    sides = {}
    for change in connection.execute(select(changes).order_by(changes.c.seq)):
        cup, told = change.tournament, set()
        for event in json.loads(change.events):
            if event["type"] == "paired":
                sides |= {(cup, each["id"]): (each["white"], each["orange"]) for each in event["pairings"]}
            elif event["type"] == "dated":
                told |= {(each, "matches_to_arrange") for id_ in event["pairings"] for each in sides[cup, id_]}
            elif event["type"] == "arranged":
                answer = "time_proposed" if "proposal" in event["arrangement"] else "time_agreed"
                kind = answer if event["by"] else "date_moved"
                told |= {(each, kind) for each in sides[cup, event["pairing"]] if each != event["by"]}
        yield from ((players[cup, entrant], kind, cup, None) for entrant, kind in told)


def _of_tables(connection):
    first_events = defaultdict(list)
    for change in connection.execute(select(schema.changes).order_by(schema.changes.c.seq)):
        first_events[change.table_id].append(json.loads(change.events)[0])
    for row in connection.execute(select(schema.tables)):
        table = codec.decode_state(row.snapshot, row.format)
        yield from ((player, kind, table.id, None) for player, kind in _once_a_table(table))
        if table.terms.slow:
            yield from ((player, "your_turn", table.id, seq) for player, seq in _turns(table, first_events[table.id]))


def _once_a_table(table):
    white, orange = table.players.white, table.players.orange
    if table.pairing and not table.pairing.arranged:
        yield from ((white, "match_ready"), (orange, "match_ready"))
    elif orange and not table.pairing:
        yield white, "paired"
    if table.terms.invited:
        yield table.terms.invited, "challenge"
    if table.status == "cancelled" and not table.pairing:
        yield white, "declined"
    if table.status == "finished":
        yield from ((white, "finished"), (orange, "finished"))
    if table.status == "playing":  # forgotten, until its time ran low
        yield table.awaited, "time_low"


def _turns(table, first_events):
    """The soak's players act only when awaited, so a turn has passed wherever the next change is the other's."""
    readies = [seq for seq, event in enumerate(first_events) if event["type"] == "ready"]
    if len(readies) < 2:
        return
    actors = [table.players[event["seat"]] for event in first_events[readies[1] :]]
    if table.status == "playing":
        actors.append(table.awaited)
    for seq, (actor, following) in enumerate(pairwise(actors), readies[1]):
        if actor != following:
            yield following, seq
