"""Putting a match into a player's library, once, and knowing which side was theirs."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import json
from sqlalchemy import Connection

from barpoint.club.library.findings import findings_of
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.tables.history import match_of
from barpoint.engine.report import Review
from barpoint.errors import NotNow, TooMany
from barpoint.formats.dates import date_in_name, noon_of
from barpoint.formats.errors import UnreadableFile
from barpoint.formats.identity import fingerprint, names_outline
from barpoint.formats.read import read_file
from barpoint.formats.record import MatchRecord
from barpoint.formats.saved_position import SavedPosition
from barpoint.messages import tr
from barpoint.name_keys import name_key
from barpoint.rules.seats import SEATS, Pair, Seat
from barpoint.rules.variant import VariantName
from barpoint.store import reviews, sizes
from barpoint.store.db.database import Database
from barpoint.store.library import entries, mistakes
from barpoint.store.library.entries import Listed, SameMatch
from barpoint.store.library.mistakes import Findings

MOST_ACTIONS = 10_000
MOST_UPLOADS = 10_000
MOST_KEPT_BYTES = 2 * 10**9
"""The most that one library's uploads may take, counting their reviews."""
_REVIEW_TIMES_RECORD = 18
_AT_ONCE = 10
_LIGHT_ACTIONS = 700


class EncodedMatch(NamedTuple):
    """A match as it is stored. Its moves stay encoded, so that thousands cost the server's own process little."""

    record: bytes
    players: Pair[str]
    length: int
    fingerprint: str
    played_at: int | None
    notes: tuple[str, ...]
    variant: VariantName


def encode_match(match: MatchRecord, file_name: str = "") -> EncodedMatch:
    day = match.date or date_in_name(file_name)
    played_at = noon_of(day) if day else None
    return EncodedMatch(
        json.encode(match), match.players, match.length, fingerprint(match), played_at, match.notes, match.variant
    )


def read_match_file(data: bytes, name: str, language: str) -> EncodedMatch | SavedPosition:
    """Parse an uploaded file into an encoded match or a saved position. It runs in a worker process."""
    found = read_file(data, language)
    if isinstance(found, SavedPosition):
        return found
    if actions_in(found) > MOST_ACTIONS:
        raise UnreadableFile(tr("A file may hold {most:,} moves. Split it up.", most=MOST_ACTIONS))
    return encode_match(found, name)


def with_reviews(record_bytes: int) -> int:
    """The space that stored matches take once they have been reviewed."""
    return (1 + _REVIEW_TIMES_RECORD) * record_bytes


def actions_in(match: MatchRecord) -> int:
    return sum(len(game.actions) for game in match.games)


def is_long(match: MatchRecord) -> bool:
    """Whether a match is too long to process in one of the server's threads."""
    return actions_in(match) > _LIGHT_ACTIONS


def seat_by_name(players: Pair[str], alias_keys: Collection[str]) -> Seat | None:
    """Return the seat whose name is one of the player's aliases, or None if neither or both are."""
    seats = [seat for seat in SEATS if name_key(players[seat]) in alias_keys]
    return seats[0] if len(seats) == 1 else None


def names_in(upload: Listed) -> Pair[str]:
    return Pair(upload.white_name or "", upload.orange_name or "")


def is_duplicate(connection: Connection, player: int, encoded: EncodedMatch, *, after: int = 0) -> bool:
    """Whether the player's library has this match, among the entries with an id above `after`."""
    return bool(_same_matches(connection, player, encoded, after))


def _same_matches(connection: Connection, player: int, encoded: EncodedMatch, after: int = 0) -> list[SameMatch]:
    """Return the library's entries that are the same match.

    An upload must also have the same names, as far as they survive any encoding. A table's names are not compared.
    """
    names = names_outline(encoded.players[seat] for seat in SEATS)
    return [
        same
        for same in entries.with_fingerprint(connection, player, encoded.fingerprint, after)
        if same.table_id or names_outline([same.white_name or "", same.orange_name or ""]) == names
    ]


class LockedLibrary:
    """A player's library, locked for the transaction."""

    def __init__(self, connection: Connection, player: int) -> None:
        entries.lock(connection, player)
        self._connection = connection
        self._player = player
        self._aliases = {name_key(name) for name in entries.settings_of(connection, player).aliases}
        self._count, self._bytes = entries.uploaded(connection, player)

    def holds(self, encoded: EncodedMatch, *, after: int = 0) -> bool:
        return is_duplicate(self._connection, self._player, encoded, after=after)

    def upload_of(self, encoded: EncodedMatch) -> str | None:
        """Return the id of the library's upload of this match, if it has one."""
        same = _same_matches(self._connection, self._player, encoded)
        return next((each.review_id for each in same if not each.table_id), None)

    def copy_of(self, encoded: EncodedMatch) -> SameMatch | None:
        return next(iter(_same_matches(self._connection, self._player, encoded)), None)

    def copy_date_from(self, duplicate: EncodedMatch) -> None:
        """Give the stored copy of a match this duplicate's date, if it has only the date of its upload."""
        if duplicate.played_at:
            for same in _same_matches(self._connection, self._player, duplicate):
                if same.review_id and not same.table_id:
                    entries.date_upload(self._connection, self._player, same.review_id, duplicate.played_at)

    def check_room(self, encoded: EncodedMatch) -> None:
        check_room(self._count, self._bytes + len(encoded.record), 1)

    def add(self, encoded: EncodedMatch, review_id: str, at: int) -> None:
        played_at = min(at, encoded.played_at or at)
        row = {"player": self._player, "review_id": review_id, "at": at, "played_at": played_at}
        entries.add_upload(self._connection, **row, **self._columns(encoded), seat=self.seat_in(encoded.players))
        self._count, self._bytes = self._count + 1, self._bytes + len(encoded.record)

    def seat_in(self, players: Pair[str]) -> Seat | None:
        return seat_by_name(players, self._aliases)

    def refresh(self, entry: Listed, encoded: EncodedMatch, found: Findings | None) -> None:
        """Complete an entry that the upgrade made."""
        connection = self._connection
        if not entries.is_stale(connection, entry.id):
            return
        if entry.table_id:
            entries.change(connection, entry.id, stale=False)
        elif any(not same.table_id for same in _same_matches(connection, self._player, encoded)):
            # Release 0.1.0 let a match be uploaded twice. Both reviews still open, but it must count once.
            entries.remove(connection, [entry.id])
            return
        else:
            entries.change(connection, entry.id, stale=False, **self._columns(encoded))
            entries.set_seats(connection, self.seat_in(encoded.players), [entry.id])
        if found and entry.review_id:
            mistakes.add_if_missing(connection, entry.review_id, found)

    @staticmethod
    def _columns(encoded: EncodedMatch) -> dict[str, object]:
        return {
            "length": encoded.length,
            "fingerprint": encoded.fingerprint,
            "size": len(encoded.record),
            "variant": encoded.variant,
        }


def check_room(count: int, size: int, more: int) -> None:
    if count + more > MOST_UPLOADS:
        detail = tr(
            "A library holds {most:,} uploads at most, and yours has room for {room:,} more. Delete some first.",
            most=MOST_UPLOADS,
            room=max(0, MOST_UPLOADS - count),
        )
        raise TooMany("library_full", detail)
    if with_reviews(size) > MOST_KEPT_BYTES:
        detail = tr(
            "A library holds {most} GB of matches and their reviews at most. Delete some first.",
            most=MOST_KEPT_BYTES // 10**9,
        )
        raise TooMany("library_full", detail)


async def sum_older_reviews(database: Database, readers: Readers, player: int) -> None:
    """Complete the entries that an upgrade made. Waiting until their player comes keeps the upgrade quick."""
    while stale := await database.read(entries.stale, player, _AT_ONCE):
        for entry in stale:
            prepared = await readers.value_of(Read.of(_summed, entry).sized_by(sizes.of_review, entry.review_id or ""))
            await database.write(lambda connection, it: LockedLibrary(connection, player).refresh(*it), prepared)


def _summed(connection: Connection, entry: Listed) -> tuple[Listed, EncodedMatch, Findings | None]:
    stored = reviews.by_id(connection, entry.review_id or "")
    match = subject_of(connection, stored)
    found = findings_of(stored.id, match, json.decode(stored.result, type=Review)) if stored.result else None
    return entry, encode_match(match), found


async def fingerprint_tables(database: Database, readers: Readers, player: int) -> None:
    """Compute the missing fingerprints of the tables in a player's library.

    Only an upload needs them, to find duplicates, so the move that ends a table is spared the work.
    """

    def save(connection: Connection, found: dict[int, str]) -> None:
        for entry, each in found.items():
            entries.change(connection, entry, fingerprint=each)

    while wanting := dict(await database.read(entries.tables_without_fingerprint, player, _AT_ONCE)):
        read = Read.of(_fingerprints, wanting).sized_by(_size_of_tables, list(wanting.values()))
        await database.write(save, await readers.value_of(read))


def _size_of_tables(connection: Connection, table_ids: Collection[str]) -> int:
    return sum(sizes.of_table(connection, table_id) for table_id in table_ids)


def _fingerprints(connection: Connection, table_by_entry: dict[int, str]) -> dict[int, str]:
    return {entry: _fingerprint_of_table(connection, table_id) for entry, table_id in table_by_entry.items()}


def _fingerprint_of_table(connection: Connection, table_id: str) -> str:
    try:
        return fingerprint(match_of(connection, table_id))
    except NotNow:  # a ruling ended it before its first roll
        return ""


def size_of_match(connection: Connection, entry: Listed) -> int:
    if entry.table_id:
        return sizes.of_table(connection, entry.table_id)
    return sizes.of_match(connection, entry.review_id or "")


def subject_of(connection: Connection, stored: reviews.StoredReview | reviews.ReviewState) -> MatchRecord:
    return match_of(connection, stored.table_id) if stored.table_id else reviews.uploaded_record(connection, stored.id)
