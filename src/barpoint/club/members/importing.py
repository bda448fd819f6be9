"""Adding the members in a spreadsheet or a list to the roster."""

from collections.abc import AsyncIterable
from typing import NamedTuple

from sqlalchemy import Connection

from barpoint.club.authority import Authority
from barpoint.club.members.reading import RosterReader
from barpoint.club.members.roster import name_in_use
from barpoint.club.names import clean_listed
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.members import AddedMember, Columns, Imported, NameHolder, RefusedRow
from barpoint.errors import Invalid, TooLarge
from barpoint.formats.rosters.limits import MAX_BYTES, TOO_MANY_BYTES
from barpoint.formats.rosters.members import Member, Roster
from barpoint.store import members
from barpoint.store.db.database import Database
from barpoint.store.members import Namesake, Newcomer
from barpoint.store.players import Named
from barpoint.table.ratings import FIRST_RATING


class Choices(NamedTuple):
    """How to read a file. What is None is guessed."""

    language: str
    sheet: int | None
    columns: Columns | None


class _Sorted(NamedTuple):
    new: list[Newcomer]
    known: list[Named]
    refused: list[RefusedRow]


class RosterImporter:
    def __init__(self, database: Database, caps: Limits) -> None:
        self._database = database
        self._caps = caps
        self._reader = RosterReader()

    async def close(self) -> None:
        await self._reader.close()

    async def add(
        self, moderator: int, body: AsyncIterable[bytes], size: int, choices: Choices, *, preview: bool
    ) -> Imported:
        """Import a roster's file, or with `preview` only say what that would do.

        `size` is the length that the sender announced, if any.
        """
        _check_size(size)
        await self._caps.spend(limits.ROSTER_FILES, moderator)
        data = bytearray()
        async for piece in body:
            data += piece
            _check_size(len(data))
        roster = await self._reader.read(bytes(data), *choices)
        if roster.question and not preview:
            raise Invalid("unclear_file", roster.question, field="file")
        rows = await self._database.read(_sort_rows, roster)
        ids = [] if preview else await self._database.write(_add, Authority(moderator, ""), rows.new)
        return Imported(
            added=[AddedMember(ids[at] if ids else None, *newcomer) for at, newcomer in enumerate(rows.new)],
            known=rows.known,
            refused=rows.refused,
            skipped=[RefusedRow(each.row, each.detail) for each in roster.skipped],
            sheets=roster.sheets,
            sheet=roster.sheet,
            columns=roster.columns,
            taken=roster.taken,
            question=roster.question,
        )


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge("too_large", TOO_MANY_BYTES, field="file")


def _sort_rows(connection: Connection, roster: Roster) -> _Sorted:
    """Divide a file's rows into those who are new, those who are members already, and those that are refused."""
    new, known, cleaned = [], {}, {}
    refused = [RefusedRow(each.row, each.detail) for each in roster.refused]
    for row in roster.members:
        try:
            cleaned[clean_listed(row.name)] = row
        except Invalid as refusal:
            refused.append(RefusedRow(row.row, refusal.detail))
    holders = members.by_names(connection, cleaned)
    for name, row in cleaned.items():
        if not (holder := holders.get(name)):
            new.append(Newcomer(name, row.rating or FIRST_RATING, row.experience or 0))
        elif holder.member:
            known[holder.id] = Named(holder.id, holder.name)
        else:
            refused.append(_held(row, holder))
    members.check_room(connection, len(new))
    return _Sorted(new, list(known.values()), sorted(refused, key=lambda each: each.row))


def _held(row: Member, holder: Namesake) -> RefusedRow:
    may_join = not (holder.guest or holder.bot or holder.banned)
    about = NameHolder(holder.id, holder.name, holder.guest, may_join, row.rating, row.experience)
    return RefusedRow(row.row, name_in_use(holder), about)


def _add(connection: Connection, by: Authority, newcomers: list[Newcomer]) -> list[int]:
    if newcomers:
        by.log(connection, "roster_import", amount=len(newcomers))
    return members.add(connection, newcomers, wall_ms())
