"""A club with a past, written far faster than it could be played.

A few model tables are really played and committed. Every other table is a copy of one, with all of its moves, between
other players, whose tokens and ratings follow. `barpoint check` finds no fault in the result.
"""

import random
from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import func, insert, literal, select, update

from barpoint.club.people.passwords import hash_password, hash_token
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.rules.heuristic import plain_play
from barpoint.rules.position import Position
from barpoint.rules.seats import SEATS, Pair, other
from barpoint.store import players as player_store
from barpoint.store import tables
from barpoint.store.admin import bulk
from barpoint.store.db import codec, schema
from barpoint.store.db.database import lift_timeouts
from barpoint.store.ledger import DAY_MS
from barpoint.table.commands import Answer, Join, Move, Ready
from barpoint.table.decide import decide
from barpoint.table.ratings import Standing, rating_changes
from barpoint.table.seating import open_table
from barpoint.table.state import Moving, Table, TakeOrPass, Terms

BUSY = 1
"""This player sat at a tenth of all the tables."""

_MODELS = 40
_MODEL_PREFIX = "model00000"  # a copy's id ends like its model's, which lets SQL find the moves to copy
_LETTERS = "23456789abcdefghijknpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ"
_GAP_MS = 300_000


def token_of(player: int) -> str:
    return f"benchmark-{player}"


def fill(database, players: int, games: int) -> None:
    """Give an empty club this many accounts (numbered from 1, at least 2) and finished tables."""
    rng, began = random.Random(1), wall_ms() - DAY_MS - games * _GAP_MS
    password_hash = hash_password("benchmark")
    with database.transaction() as connection:
        lift_timeouts(connection)
        for n in range(1, players + 1):
            assert player_store.create(connection, f"Player {n}", f"player {n}", password_hash, began) == n
        logins = [{"token_hash": hash_token(token_of(n)), "player": n} for n in range(1, players + 1)]
        connection.execute(insert(schema.logins).values(at=began, used_at=wall_ms()), logins)
        models = [_play_model(connection, n, rng, began) for n in range(min(_MODELS, games))]
        history = _History(connection)
        for n in range(len(models), games):
            pair = rng.sample(range(1, players + 1), 2)
            if n % 10 == 0 and BUSY not in pair:
                pair[rng.randrange(2)] = BUSY
            model = rng.choice(models)
            table_id = "".join(rng.choices(_LETTERS, k=len(_MODEL_PREFIX))) + model.state.id[len(_MODEL_PREFIX) :]
            history.add(model, table_id, Pair(*pair), began + n * _GAP_MS)
        history.write()
        _copy_moves(connection)
    if not database.is_sqlite:
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")  # as autovacuum would have, over such a history


class _Model(NamedTuple):
    state: Table
    rows: dict
    """What its play wrote, by database table. Of the changes, only the two that name players."""


def _play_model(connection, n, rng, at):
    terms = Terms(length=3 * (n % 10 == 9), cube=n % 3 > 0, rated=n % 4 > 0, public=True)
    now, table_id = tables.Moment(0, at), f"{_MODEL_PREFIX}{n:02}"
    events = open_table(1, (0, 1, 2)[n % 5 % 3], 1000, terms, 0)
    state = codec.first_state(table_id, rng.randbytes(32), events)
    tables.create(connection, state, events, now)
    seating = [(2, Join(None, Pair(1000, 1000))), (1, Ready(seed="white")), (2, Ready(seed="orange"))]
    while state.status != "finished":
        before = state
        events, state = decide(before, *(seating.pop(0) if seating else next_command(before, rng)), 0)
        tables.commit(connection, before, state, events, now)
    mine = {
        schema.tables: schema.tables.c.id == table_id,
        schema.changes: (schema.changes.c.table_id == table_id) & (schema.changes.c.seq < 2),
        schema.ledger: schema.ledger.c.table_id == table_id,
        schema.results: schema.results.c.table_id == table_id,
    }
    rows = {part: [row._asdict() for row in connection.execute(select(part).where(mine[part]))] for part in mine}
    return _Model(state, rows)


def next_command(state, rng):
    phase = state.phase
    player = state.occupant(phase.seat).player
    if isinstance(phase, Moving):
        play = plain_play(Position.of(state.game.board, phase.seat), phase.dice)
        return player, Move(seq=state.seq, steps=play.steps)
    if isinstance(phase, TakeOrPass):
        return player, Answer(seq=state.seq, type=rng.choice(("take", "take", "pass")))
    return player, Answer(seq=state.seq, type="double" if rng.random() < 0.04 else "roll")


class _History:
    def __init__(self, connection):
        self._connection = connection
        self._players = {row.id: row._asdict() for row in connection.execute(select(schema.players))}
        self._rivals = defaultdict(set, {1: {2}, 2: {1}})
        self._rows = defaultdict(list)
        self._last = {part: bulk.last_id(connection, part) for part in (schema.ledger, schema.results)}

    def add(self, model, table_id, seated, at):
        state, who = model.state, {1: seated.white, 2: seated.orange}
        seats = Pair(*(replace(state.occupant(seat), player=seated[seat]) for seat in SEATS))
        own = {"id": table_id, "white": seated.white, "orange": seated.orange, "opened_at": at, "started_at": at}
        snapshot = codec.encode(replace(state, id=table_id, seats=seats))
        self._add(schema.tables, model.rows[schema.tables][0] | own | {"snapshot": snapshot})
        for row in model.rows[schema.changes]:
            events = [
                replace(event, player=who[event.player]) for event in codec.decode_events(row["events"], row["format"])
            ]
            self._add(schema.changes, row | {"table_id": table_id, "at": at, "events": codec.encode(events)})
        for player in who.values():
            if self._players[player]["tokens"] < state.limit:
                for whose, amount in ((None, -1000), (player, 1000)):
                    self._enter(model.rows[schema.ledger][0], whose, at, reason="grant", pocket="tokens", amount=amount)
        for row in model.rows[schema.ledger]:
            self._enter(row, who[row["player"]], at, table_id=table_id)
        rated = self._rate(state, seated) if state.terms.rated else {}
        for row in model.rows[schema.results]:
            own = {"table_id": table_id, "at": at, "player": who[row["player"]], "opponent": who[row["opponent"]]}
            self._add(schema.results, row | own | rated.get(row["seat"], {}))

    def write(self):
        for part, rows in self._rows.items():
            bulk.insert_rows(self._connection, part, rows)
        for part, last in self._last.items():
            bulk.number_after(self._connection, part, last)
        for player, row in self._players.items():
            totals = {name: row[name] for name in ("tokens", "rating", "experience")}
            change = update(schema.players).where(schema.players.c.id == player)
            self._connection.execute(change, totals | {"rivals": len(self._rivals[player])})

    def _add(self, part, row):
        if part in self._last:
            row["id"] = self._last[part] = self._last[part] + 1
        self._rows[part].append(tuple(row.values()))

    def _enter(self, like, player, at, table_id=None, **more):
        row = like | {"player": player, "at": at, "table_id": table_id, **more}
        self._add(schema.ledger, row)
        if player:
            self._players[player][row["pocket"]] += row["amount"]

    def _rate(self, state, seated):
        result = state.phase.result
        seats = (result.winner, other(result.winner))
        rows = [self._players[seated[seat]] for seat in seats]
        standings = (Standing(row["rating"], row["experience"]) for row in rows)
        rated = {}
        for seat, row, change in zip(
            seats, rows, rating_changes(*standings, state.terms.length, result.kind), strict=True
        ):
            row["rating"] += change
            rated[seat] = {"rating": row["rating"], "rating_change": change, "experience": row["experience"]}
            row["experience"] += state.terms.length or 1
            self._rivals[row["id"]].add(seated[other(seat)])
        return rated


def _copy_moves(connection):
    copies, moves = schema.tables, schema.changes
    model_id = literal(_MODEL_PREFIX) + func.substr(copies.c.id, len(_MODEL_PREFIX) + 1)
    own = {"table_id": copies.c.id, "at": copies.c.opened_at + moves.c.seq * 1000}
    copied = select(*(own.get(column.name, column) for column in moves.columns))
    copied = copied.where(moves.c.table_id == model_id, moves.c.seq >= 2, copies.c.id != model_id)
    connection.execute(insert(moves).from_select(moves.columns.keys(), copied.order_by(copies.c.id, moves.c.seq)))
