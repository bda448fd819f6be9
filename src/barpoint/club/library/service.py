"""A player's library: listing, searching, downloading and deleting, and the names that are theirs."""

import io
import math
import zipfile
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.library import storage
from barpoint.club.library.storage import names_in
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.schemas.library import Aliases, LibraryMatch, LibraryOrder, LibraryPage, LibrarySummary, OwnUpload
from barpoint.club.tables.history import match_of
from barpoint.engine.pool import Engine
from barpoint.engine.report import pr_of
from barpoint.errors import Invalid, NotFound, NotNow
from barpoint.formats.dates import day_of
from barpoint.formats.names import plain_name
from barpoint.formats.record import MatchRecord
from barpoint.formats.write import FileFormat, usual_format, write_match
from barpoint.messages import tr
from barpoint.name_keys import name_key
from barpoint.rules.seats import SEATS, Seat
from barpoint.rules.variants import VARIANTS
from barpoint.store import players, reviews, sizes
from barpoint.store.db.database import Database
from barpoint.store.library import entries
from barpoint.store.library.entries import Listed

MOST_ALIASES = 50
_LONGEST_ALIAS = 100
_PAGE = 50
_SUGGESTED = 4

_ORDERS: dict[LibraryOrder, Callable[[LibraryMatch], Any]] = {
    "added": lambda match: 0,
    "newest": lambda match: -match.played_at,
    "oldest": lambda match: match.played_at,
    "best": lambda match: math.inf if match.pr is None else match.pr,
    "worst": lambda match: math.inf if match.pr is None else -match.pr,
}


class Library:
    def __init__(self, database: Database, readers: Readers, engine: Engine, caps: Limits) -> None:
        self._database = database
        self._readers = readers
        self._engine = engine
        self._caps = caps

    async def open(self, player: int) -> None:
        """Check that the player may use their library, and complete entries left by an upgrade. Call it first."""
        await self._database.read(permissions.check_analyse, player)
        await storage.sum_older_reviews(self._database, self._readers, player)

    async def page(self, player: int, before: int | None, search: str, order: LibraryOrder) -> LibraryPage:
        await self.open(player)
        if search.strip() or order != "added":
            searched = Read.of(_searched, player, before or 0, search, order)
            return await self._readers.value_of(searched.sized_by(sizes.of_library, player))
        return await self._database.read(_latest, player, before)

    async def summary(self, player: int) -> LibrarySummary:
        await self.open(player)
        counts = await self._readers.value_of(Read.of(entries.count_by_status, player))
        waiting = sum(counts.get(status, 0) for status in reviews.PENDING)
        return LibrarySummary(
            total=sum(counts.values()),
            waiting=waiting,
            engine_away=await self._engine.unavailable_reason() if waiting else None,
            names=(await self.aliases(player)).names,
            suggested_names=await self._readers.value_of(Read.of(entries.commonest_names, player, _SUGGESTED)),
        )

    async def own_upload(self, player: int, review_id: str) -> OwnUpload | None:
        """Say which side of an uploaded match is the player's, or return None if it is not in their library."""
        entry = await self._database.read(entries.find, player, review_id)
        return OwnUpload(entry.seat) if entry else None

    async def delete(self, player: int, match_id: str) -> None:
        """Remove a match from the player's library. An upload is deleted with its review; a table itself stays."""

        def work(connection: Connection) -> None:
            entries.lock(connection, player)
            if entry := entries.find(connection, player, match_id):
                entries.remove(connection, [entry.id])
            if not (reviews.delete_upload(connection, match_id, player) or entry):
                raise _no_such_match()

        await self.open(player)
        await self._database.write(work)

    async def export(self, player: int, match_id: str, ending: FileFormat | None) -> tuple[Read[str], FileFormat]:
        """Prepare a match's file, and return it with its format, which is its game's usual one unless given."""
        await self.open(player)
        if not (entry := await self._database.read(entries.find, player, match_id)):
            raise _no_such_match()
        record = Read.of(_record_of, entry).sized_by(storage.size_of_match, entry)
        ending = ending or usual_format(VARIANTS[entry.variant])
        return record.then(partial(write_match, format=ending)), ending

    async def export_all(self, player: int) -> Read[bytes]:
        """Prepare the download of the whole library, as a zip with each match in its usual format."""
        await self.open(player)
        await self._caps.spend(limits.LIBRARY_DOWNLOADS, player)
        return Read.of(_zipped, player).sized("archive")

    async def aliases(self, player: int) -> Aliases:
        return Aliases((await self._database.read(entries.settings_of, player)).aliases)

    async def set_aliases(self, player: int, names: Sequence[str]) -> Aliases:
        if len(names) > MOST_ALIASES or any(len(name) > _LONGEST_ALIAS for name in names):
            detail = tr("You may give {most} names, of up to {long} letters.", most=MOST_ALIASES, long=_LONGEST_ALIAS)
            raise Invalid("malformed", detail, field="names")
        by_key: dict[str, str] = {}
        for name in map(plain_name, filter(str.strip, names)):
            by_key.setdefault(name_key(name), name)

        def work(connection: Connection) -> None:
            entries.lock(connection, player)
            settings = entries.settings_of(connection, player)
            entries.save_settings(connection, player, settings._replace(aliases=list(by_key.values())))
            moved: dict[Seat | None, list[int]] = defaultdict(list)
            for entry in entries.listed(connection, player):
                if not entry.table_id and (seat := storage.seat_by_name(names_in(entry), by_key)) != entry.seat:
                    moved[seat].append(entry.id)
            for seat, ids in moved.items():
                entries.set_seats(connection, seat, ids)

        await self._database.write(work)
        return Aliases(list(by_key.values()))


def _no_such_match() -> NotFound:
    return NotFound("not_found", tr("There is no such match in your library."))


def _record_of(connection: Connection, entry: Listed) -> MatchRecord:
    """Load an entry's match record. One without a date gets the date that the library shows."""
    if entry.table_id:
        match = match_of(connection, entry.table_id)
    else:
        match = reviews.uploaded_record(connection, entry.review_id or "")
    return replace(match, date=match.date or day_of(entry.played_at))


def _zipped(connection: Connection, player: int) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for entry in entries.listed(connection, player):
            with suppress(NotFound, NotNow):  # deleted meanwhile, or never begun
                ending = usual_format(VARIANTS[entry.variant])
                text = write_match(_record_of(connection, entry), ending)
                archive.writestr(f"barpoint-{entry.table_id or entry.review_id}.{ending}", text)
    return packed.getvalue()


def _latest(connection: Connection, player: int, before: int | None) -> LibraryPage:
    found = entries.listed(connection, player, before, _PAGE + 1)
    return LibraryPage(_views(connection, player, found[:_PAGE]), found[_PAGE - 1].id if len(found) > _PAGE else None)


def _searched(connection: Connection, player: int, skipped: int, search: str, order: LibraryOrder) -> LibraryPage:
    """Return a page of the library, filtered by players' names and sorted.

    It is done in Python, because SQLite and PostgreSQL treat letter case differently.
    """
    matches, key_of = everything_in(connection, player), cache(name_key)  # a library has the same few names many times
    if words := [name_key(word) for word in search.split()]:
        names = ((match, " ".join(map(key_of, match.players))) for match in matches)
        matches = [match for match, both in names if all(word in both for word in words)]
    end = skipped + _PAGE
    matches.sort(key=(lambda match: key_of(match.players[match.me != 1])) if order == "opponent" else _ORDERS[order])
    return LibraryPage(matches[skipped:end], end if len(matches) > end else None)


def everything_in(connection: Connection, player: int) -> list[LibraryMatch]:
    return _views(connection, player, entries.listed(connection, player))


def _views(connection: Connection, player: int, found: Sequence[Listed]) -> list[LibraryMatch]:
    cards = players.cards_of(connection, {player, *(entry.opponent for entry in found if entry.opponent)})

    def names(entry: Listed) -> list[str]:
        if entry.opponent:
            return [cards[player if seat == entry.seat else entry.opponent].name for seat in SEATS]
        return [names_in(entry)[seat] for seat in SEATS]

    return [
        LibraryMatch(
            id=entry.review_id or entry.table_id or "",
            at=entry.at,
            played_at=entry.played_at,
            table=entry.table_id,
            players=names(entry),
            me=SEATS.index(entry.seat) if entry.seat else None,
            length=entry.length,
            variant=entry.variant,
            features=sorted(VARIANTS[entry.variant].features),
            status=entry.status or "unreviewed",
            pr=pr_of(entry.loss, entry.decisions) if entry.decisions else None,
        )
        for entry in found
    ]
