"""Taking an upload into the library."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterable, Sequence
from contextlib import ExitStack
from typing import IO, NamedTuple

from msgspec import UNSET, json
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.ids import new_id
from barpoint.club.library import archives, storage, temp_files
from barpoint.club.library.archives import MAX_UPLOAD_BYTES, File
from barpoint.club.library.service import Library
from barpoint.club.library.storage import EncodedMatch, LockedLibrary
from barpoint.club.library.upload_space import UploadSpace
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import LIGHT_BYTES, Read, Readers
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.library import Added, DuplicateFile, NotedFile, PositionFile, RefusedFile
from barpoint.errors import NotNow, TooLarge, TooMany, Unavailable
from barpoint.formats.errors import UnreadableFile
from barpoint.formats.ids import xgid
from barpoint.formats.record import MatchRecord
from barpoint.formats.saved_position import SavedPosition
from barpoint.messages import Phrase, from_text, tr
from barpoint.processes.pool import Pool
from barpoint.processes.worker import NoAnswer
from barpoint.store import lobby, reviews
from barpoint.store.db.database import Database
from barpoint.store.library import entries

log = logging.getLogger(__name__)

_PARSERS = 2
_READ_SECONDS = 30  # parsers yield to everything else, so on a busy machine they are slow
_HELD_IN_MEMORY = 1_000_000
_NOTES_SHOWN = 10
_BATCH = 4
"""How many files one transaction stores. It is few, because a move's commit may have to wait for it."""


_Reading = EncodedMatch | SavedPosition | Phrase
"""What a file holds, or why it is refused."""


class _Duplicate(NamedTuple):
    """A match that the library has already."""

    encoded: EncodedMatch


class _CheckedBatch(NamedTuple):
    files: list[_Reading | _Duplicate]
    newest: int
    """The id of the newest library entry that the files were compared with."""


class Importer:
    def __init__(
        self, database: Database, readers: Readers, library: Library, space: UploadSpace, caps: Limits
    ) -> None:
        self._space = space
        self._database = database
        self._readers = readers
        self._library = library
        self._caps = caps
        # Processes of their own, so that neither the event loop nor the computer's move ever waits for a file.
        self._parsers = Pool(_PARSERS, _READ_SECONDS)
        self._writing = asyncio.Lock()  # one batch at a time, so that a move's commit waits for one at most

    async def close(self) -> None:
        await self._parsers.close()

    async def add(self, player: int, body: AsyncIterable[bytes], size: int, name: str, language: str = "") -> Added:
        """Import an uploaded match file or zip, and return what was added, skipped or refused.

        `size` is the length that the sender announced, if any.
        """
        _check_size(size)
        await self._caps.spend(limits.LIBRARY_UPLOADS, player)
        await self._library.open(player)
        await self._space.check(player, 1)
        with ExitStack() as stack:
            upload = stack.enter_context(temp_files.scratch_file(_HELD_IN_MEMORY))
            await _receive(body, upload)
            if zipped := archives.is_zip(upload):
                await self._caps.spend(limits.ZIPS, player)
                files = await asyncio.to_thread(archives.files_in, upload, name, stack, language)
            else:
                files = [archives.lone_file(upload, name)]
            storage.check_room(*await self._database.read(entries.uploaded, player), len(files))
            await storage.fingerprint_tables(self._database, self._readers, player)
            added, refusals = Added([], 0, []), dict[bytes, Phrase]()
            reading = asyncio.Semaphore(_PARSERS + 1)
            for start in range(0, len(files), _BATCH):
                batch = files[start : start + _BATCH]
                read = await asyncio.gather(*(self._read(file, language, reading, refusals) for file in batch))
                checked = await self._check(player, read, lone=not zipped)
                added = _joined(added, await self._store(player, [file.name for file in batch], checked))
        return added

    async def _store(self, player: int, names: Sequence[str], checked: _CheckedBatch) -> Added:
        """Store one batch of an upload's files, and charge their size to the player.

        If space runs out in the middle of a zip, what has been added stays, and the rest is refused by name.
        """
        async with self._writing:
            try:
                await self._space.check(player, _size_of(checked.files))
            except (TooMany, Unavailable) as full:
                checked = checked._replace(
                    files=[full.detail if isinstance(each, EncodedMatch) else each for each in checked.files]
                )
            added, size = await self._database.write(_store_batch, player, names, checked)
            self._space.charge(player, size)
        return added

    async def _check(self, player: int, read: list[_Reading], *, lone: bool) -> _CheckedBatch:
        checking = Read.of(_check_batch, player, read, lone=lone)
        walked = _size_of(read) > LIGHT_BYTES and await self._database.read(lobby.count_slow, player) > 0
        return await self._readers.value_of(checking.sized("heavy") if walked else checking)

    async def _read(
        self, file: File, language: str, reading: asyncio.Semaphore, refusals: dict[bytes, Phrase]
    ) -> _Reading:
        """Parse one file in a worker process, and return its content or why it is refused.

        `refusals` remembers refusals by a hash of the content, so that many copies of a bad file are parsed once.
        """
        digest = b""
        async with reading:
            try:
                data = await asyncio.to_thread(file.read)
                digest = hashlib.sha256(data).digest()
                if digest in refusals:
                    return refusals[digest]
                return await self._parsers.ask(storage.read_match_file, data, file.name, language, urgent=False)
            except UnreadableFile as error:
                refusals[digest] = error.detail
            except Exception as error:
                log.warning("an uploaded file could not be read", exc_info=not isinstance(error, NoAnswer))
                refusals[digest] = tr("The server could not read this file.")
        return refusals[digest]


def _size_of(files: Sequence[_Reading | _Duplicate]) -> int:
    return sum(len(each.record) for each in files if isinstance(each, EncodedMatch))


def _check_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        detail = tr("An upload may be {most} MB at most. Split it up.", most=MAX_UPLOAD_BYTES // 1_000_000)
        raise TooLarge("too_large", detail, field="file")


async def _receive(body: AsyncIterable[bytes], upload: IO[bytes]) -> None:
    async for piece in body:
        _check_size(upload.tell() + len(piece))
        await asyncio.to_thread(temp_files.append, upload, piece)


def _check_batch(connection: Connection, player: int, read: list[_Reading], *, lone: bool) -> _CheckedBatch:
    """Mark the duplicates among the files, and refuse those with a position that the player has in play.

    This only reads, which keeps the write that follows short.
    """
    newest, plays_slowly = entries.newest(connection, player), lobby.count_slow(connection, player)

    def checked(encoded: EncodedMatch) -> _Reading | _Duplicate:
        try:
            if plays_slowly:
                permissions.check_review(connection, player, json.decode(encoded.record, type=MatchRecord))
        except NotNow as refusal:
            if lone:
                raise
            return refusal.detail
        return _Duplicate(encoded) if storage.is_duplicate(connection, player, encoded) else encoded

    return _CheckedBatch([checked(each) if isinstance(each, EncodedMatch) else each for each in read], newest)


def _store_batch(
    connection: Connection, player: int, names: Sequence[str], checked: _CheckedBatch
) -> tuple[Added, int]:
    """Store a batch's new matches and queue their reviews. Return each file's outcome, and the bytes stored."""
    library, at, size = LockedLibrary(connection, player), wall_ms(), 0
    added, duplicates, refused, noted, positions = [], [], [], [], []
    for name, each in zip(names, checked.files, strict=True):
        if isinstance(each, Phrase):
            refused.append(RefusedFile(name, each))
        elif isinstance(each, SavedPosition):
            positions.append(PositionFile(name, xgid(each.situation)))
        elif isinstance(each, _Duplicate) or library.holds(each, after=checked.newest):
            encoded = each.encoded if isinstance(each, _Duplicate) else each
            library.copy_date_from(encoded)
            kept = library.copy_of(encoded)  # None if it has just been deleted
            duplicates.append(DuplicateFile(name, kept.review_id if kept else None, kept.table_id if kept else None))
        else:
            try:
                library.check_room(each)
            except TooMany as full:
                refused.append(RefusedFile(name, full.detail))
                continue
            review_id = new_id()
            reviews.enqueue_backlog(connection, review_id, player, each.record, each.players, at)
            library.add(each, review_id, at)
            added.append(review_id)
            size += len(each.record)
            if each.notes:
                noted.append(NotedFile(review_id, name, [from_text(note) for note in each.notes[:_NOTES_SHOWN]]))
    repeated = [each.name for each in duplicates]
    return Added(added, len(duplicates), refused, noted, repeated, positions, duplicates), size


def _joined(first: Added, second: Added) -> Added:
    return Added(
        first.added + second.added,
        first.duplicates + second.duplicates,
        first.refused + second.refused,
        [*(first.noted or ()), *(second.noted or ())] or UNSET,
        [*(first.duplicate_names or ()), *(second.duplicate_names or ())] or UNSET,
        [*(first.positions or ()), *(second.positions or ())] or UNSET,
        [*(first.duplicate_files or ()), *(second.duplicate_files or ())] or UNSET,
    )
