"""The log of what moderators and the host have done. Entries never change, except to lose a deleted player's names."""

from typing import Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, insert, select, update

from barpoint.store.db.schema import acts
from barpoint.store.players import Person, people_of

ActKind = Literal[
    "promote",
    "demote",
    "ban",
    "unban",
    "silence",
    "unsilence",
    "rename",
    "grant",
    "reset_password",
    "reset_link",
    "reset_by_link",
    "admission_link",
    "admitted",
    "revoke_link",
    "close_report",
    "announcement",
    "welcome",
    "tournament_start",
    "tournament_cancel",
    "tournament_ruling",
    "tournament_withdrawal",
    "tournament_extension",
    "tournament_other",
]


class Act(Struct, frozen=True):
    """One entry in the moderators' log."""

    id: int
    at: int
    by: Person | None
    """The moderator who acted; None for the host, at the command line."""
    kind: ActKind
    player: Person | None
    reason: str
    amount: int | None
    """The tokens granted, or the minutes for which a player was silenced."""
    detail: str | None
    """The new name or text, or a tournament's id."""
    earlier: str | None
    """The name before a renaming."""


def add(
    connection: Connection,
    at: int,
    *,
    by: int | None,
    kind: ActKind,
    reason: str,
    player: int | None = None,
    amount: int | None = None,
    detail: str | None = None,
    earlier: str | None = None,
) -> int:
    row = insert(acts).values(
        at=at, moderator=by, kind=kind, player=player, reason=reason, amount=amount, detail=detail, earlier=earlier
    )
    return int(connection.execute(row.returning(acts.c.id)).scalar_one())


def latest(
    connection: Connection, player: int | None, before: int | None, most: int | None, *, reader: int
) -> list[Act]:
    """Return a page of the log, newest first: all of it, or the acts about `player`.

    Closed reports about `reader` are left out, so that nobody learns that they were reported.
    """
    which = [~((acts.c.kind == "close_report") & (acts.c.player == reader))]
    if player is not None:
        which.append(acts.c.player == player)
    if before is not None:
        which.append(acts.c.id < before)
    return _newest_first(connection, *which, most=most)


def by_id(connection: Connection, act: int) -> Act:
    return _newest_first(connection, acts.c.id == act)[0]


def _newest_first(connection: Connection, *which: ColumnElement[bool], most: int | None = None) -> list[Act]:
    rows = connection.execute(select(acts).where(*which).order_by(acts.c.id.desc()).limit(most)).all()
    people = people_of(connection, [each for row in rows for each in (row.moderator, row.player)])
    return [Act(id_, at, people.get(by), kind, people.get(player), *rest) for id_, at, by, kind, player, *rest in rows]


def erase_names(connection: Connection, player: int) -> None:
    connection.execute(update(acts).where(acts.c.player == player).values(detail=None, earlier=None))
