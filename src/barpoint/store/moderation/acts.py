"""The log of what moderators and the host have done. Entries never change, except to lose a deleted player's names."""

from typing import Any, Literal

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, Row, insert, select, update

from barpoint.store.db.schema import acts, tournaments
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
    "login_link",
    "admission_link",
    "admitted",
    "revoke_link",
    "roster_import",
    "roster_add",
    "roster_remove",
    "roster_start",
    "claim_link",
    "claim_sheet",
    "claimed",
    "merge",
    "download",
    "erase",
    "casual_undo",
    "close_report",
    "link_taken_down",
    "announcement",
    "welcome",
    "setup_link",
    "club_name",
    "headline",
    "accent",
    "logo",
    "games",
    "tournament_start",
    "tournament_cancel",
    "tournament_ruling",
    "tournament_withdrawal",
    "tournament_extension",
    "tournament_edit",
    "tournament_entry",
    "tournament_rename",
    "tournament_removal",
    "tournament_other",
    "season_create",
    "season_edit",
    "season_close",
    "season_reopen",
    "season_delete",
    "season_event_added",
    "season_event_removed",
    "embed_allow",
    "embed_revoke",
    "ratings_embed_allow",
    "ratings_embed_revoke",
]


class NamedTournament(Struct, frozen=True):
    id: str
    name: str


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
    """The tokens granted, the minutes of a silence, a starting rating, or how many members an act concerned."""
    detail: str | None
    """The new name or text, or a tournament's id."""
    earlier: str | None
    """The name before a renaming or a merge, a removed announcement, or the season that an event joined or left."""
    tournament: NamedTournament | None
    entrant: str | None
    """The name of the tournament's entrant whom it concerns. Of a ruling, that is the winner."""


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
    tournament: str | None = None,
    entrant: str | None = None,
) -> int:
    row = insert(acts).values(
        at=at, moderator=by, kind=kind, player=player, reason=reason, amount=amount, detail=detail, earlier=earlier
    )
    row = row.values(tournament=tournament, entrant=entrant)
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
    query = select(acts, tournaments.c.name).outerjoin(tournaments, tournaments.c.code == acts.c.tournament)
    rows = connection.execute(query.where(*which).order_by(acts.c.id.desc()).limit(most)).all()
    people = people_of(connection, [each for row in rows for each in (row.moderator, row.player)])
    return [_act(row, people.get(row.moderator), people.get(row.player)) for row in rows]


def _act(row: Row[Any], by: Person | None, player: Person | None) -> Act:
    tournament = NamedTournament(row.tournament, row.name or "") if row.tournament else None
    entrant = player.name if player and tournament and row.kind != "tournament_removal" else row.entrant
    return Act(
        row.id, row.at, by, row.kind, player, row.reason, row.amount, row.detail, row.earlier, tournament, entrant
    )


def erase_names(connection: Connection, player: int) -> None:
    connection.execute(update(acts).where(acts.c.player == player).values(detail=None, earlier=None, entrant=None))
