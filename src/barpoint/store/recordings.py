"""Drafts of matches that are being recorded, and the finished records that tournaments' pairings link to."""

from typing import NamedTuple

from msgspec import json
from sqlalchemy import Connection, delete, func, insert, select, update

from barpoint.formats.draft import Draft
from barpoint.store.db.schema import pairing_records, recordings
from barpoint.tournament.state import Pairing, Tournament

_ROWS, _LINKS = recordings.c, pairing_records.c
_KEPT = select(_ROWS.id, _ROWS.seq, _ROWS.at, _ROWS.draft)


class KeptDraft(NamedTuple):
    id: str
    seq: int
    at: int
    """When it was last changed."""
    draft: Draft


def _kept(id_: str, seq: int, at: int, draft: bytes) -> KeptDraft:
    return KeptDraft(id_, seq, at, json.decode(draft, type=Draft))


def add(connection: Connection, player: int, kept: KeptDraft) -> None:
    connection.execute(insert(recordings), kept._asdict() | {"player": player, "draft": json.encode(kept.draft)})


def find(connection: Connection, player: int, id_: str) -> KeptDraft | None:
    row = connection.execute(_KEPT.where(_ROWS.id == id_, _ROWS.player == player)).first()
    return _kept(*row) if row else None


def of_player(connection: Connection, player: int) -> list[KeptDraft]:
    """Return a player's drafts, the last changed first."""
    return [_kept(*row) for row in connection.execute(_KEPT.where(_ROWS.player == player).order_by(_ROWS.at.desc()))]


def count(connection: Connection, player: int) -> int:
    return connection.execute(select(func.count()).where(_ROWS.player == player)).scalar_one()


def advance(connection: Connection, kept: KeptDraft) -> bool:
    """Store a draft's next state, and return whether the stored one was still the one before it."""
    change = update(recordings).where(_ROWS.id == kept.id, _ROWS.seq == kept.seq - 1)
    return connection.execute(change.values(seq=kept.seq, at=kept.at, draft=json.encode(kept.draft))).rowcount > 0


def remove(connection: Connection, kept: KeptDraft) -> bool:
    """Delete a draft, and return whether it was still as `kept` has it."""
    return connection.execute(delete(recordings).where(_ROWS.id == kept.id, _ROWS.seq == kept.seq)).rowcount > 0


def erase(connection: Connection, player: int) -> None:
    connection.execute(delete(recordings).where(_ROWS.player == player))


def attach(connection: Connection, tournament_id: str, pairing: Pairing, review_id: str) -> None:
    detach(connection, tournament_id, pairing.id)
    row = {"tournament": tournament_id, "pairing": pairing.id, "review_id": review_id}
    entrants = {"white_entrant": pairing.white, "orange_entrant": pairing.orange}
    connection.execute(insert(pairing_records), row | entrants)


def detach(connection: Connection, tournament_id: str, pairing: int) -> None:
    connection.execute(delete(pairing_records).where(_LINKS.tournament == tournament_id, _LINKS.pairing == pairing))


def attached_to(connection: Connection, tournament: Tournament) -> dict[int, str]:
    """Return the id of each pairing's review, by pairing. One whose players have since been changed has none."""
    if tournament.terms.online:
        return {}
    query = select(_LINKS.pairing, _LINKS.white_entrant, _LINKS.orange_entrant, _LINKS.review_id)
    return {
        id_: review_id
        for id_, white, orange, review_id in connection.execute(query.where(_LINKS.tournament == tournament.id))
        if id_ in tournament.pairings and tournament.pairings[id_].entrants == (white, orange)
    }
