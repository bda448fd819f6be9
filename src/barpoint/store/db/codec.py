"""Snapshots and events as they are stored, and the states that are rebuilt from them."""

from collections.abc import Sequence
from functools import reduce
from typing import Any

from msgspec import json
from msgspec.structs import replace

from barpoint.errors import Unavailable
from barpoint.freeboard import events as free
from barpoint.freeboard.state import FreeBoard
from barpoint.messages import tr
from barpoint.table import apply as refereed
from barpoint.table import events
from barpoint.table.state import State, Table

FORMAT = 1
"""The version of the encoding, stored beside every snapshot and event list.

A newer one is refused, since it may still parse but mean something else.
"""

Snapshot = Table | FreeBoard
Event = events.Event | free.Event

encode = json.Encoder().encode
_STATE = json.Decoder[Snapshot](Snapshot)
_EVENTS = json.Decoder(list[Event])


def decode_state(snapshot: bytes, stored_format: int) -> Snapshot:
    check_format(stored_format)
    state = _STATE.decode(snapshot)
    return state.upgraded() if isinstance(state, FreeBoard) else state


def decode_events(change: bytes, stored_format: int) -> list[Event]:
    check_format(stored_format)
    return _EVENTS.decode(change)


def check_format(stored_format: int) -> None:
    if stored_format > FORMAT:
        raise Unavailable("newer_format", tr("A newer release of Barpoint saved this table. Ask the host to upgrade."))


def first_state(table_id: str, secret: bytes, opening: Sequence[Any]) -> State:
    if isinstance(opening[0], free.BoardOpened):
        return free.first_state(table_id, secret, opening)
    return refereed.first_state(table_id, secret, opening)


def replayed(state: State, changes: Sequence[Sequence[Any]]) -> State:
    """Rebuild a table from its changes, from the first on. What events do not hold is taken from `state`."""
    rebuilt = reduce(next_state, changes[1:], first_state(state.id, state.secret, changes[0]))
    if isinstance(rebuilt, Table) and isinstance(state, Table):
        return replace(rebuilt, restores=state.restores)
    return rebuilt


def next_state(state: State, change: Sequence[Any]) -> State:
    if isinstance(state, FreeBoard):
        return free.next_state(state, change)
    return refereed.next_state(state.refereed(), change)
