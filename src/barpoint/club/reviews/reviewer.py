"""The outbox's handlers for reviews."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club.analysis.hinted import helped_by_review
from barpoint.club.ids import new_id
from barpoint.club.library.findings import findings_of
from barpoint.club.library.storage import actions_in, is_long, subject_of
from barpoint.club.reviews.review_slots import ReviewSlots
from barpoint.club.runtime.engine_time import STUDIES, EngineTime
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.tables.rooms import Rooms
from barpoint.engine.errors import EngineAway, Unanalysable
from barpoint.engine.pool import Engine
from barpoint.engine.report import PlayerReview, Review
from barpoint.engine.review import review_match
from barpoint.errors import NotFound
from barpoint.formats.record import MatchRecord
from barpoint.messages import tr
from barpoint.processes.pool import NOBODY
from barpoint.rules.seats import Pair
from barpoint.store import hints, reviews, sizes, tables
from barpoint.store.db.database import Database
from barpoint.store.jobs import QueueAutoReview, RunAutoReview, RunBacklogReview, RunReview
from barpoint.store.reviews import Performance, ReviewState, StoredReview
from barpoint.table.state import State

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

MOST_AUTOMATIC = 100
"""The limit on waiting automatic reviews. Beyond it, a table that finishes is reviewed only if someone asks."""
_PROGRESS_SECONDS = 0.5
_BACKLOG_PROGRESS_SECONDS = 2
_REVIEWS_AT_FULL_PACE = 16
_LONG_ACTIONS = 1000
_WATCHED_MS = 15_000


def review_when_finished(before: State | None, after: State) -> Iterator[QueueAutoReview]:
    if after.status == "finished" and after.kind != "free" and before and before.status == "playing":
        yield QueueAutoReview(after.id)


class Reviewer:
    def __init__(
        self, database: Database, readers: Readers, engine: Engine, engine_time: EngineTime, rooms: Rooms
    ) -> None:
        self._database = database
        self._readers = readers
        self._engine = engine
        self._engine_time = engine_time
        self._rooms = rooms
        self._slots = ReviewSlots()
        self._under_way = 0

    async def has_engine(self) -> bool:
        return not await self._engine.unavailable_reason()

    async def queue(self, job: QueueAutoReview) -> None:
        if await self.has_engine():
            await self._change(job.table, _queue_if_room, job.table)

    async def run(self, job: RunReview | RunAutoReview | RunBacklogReview) -> None:
        with suppress(NotFound):  # an upload goes when its owner deletes it, or their account
            state = await self._database.read(reviews.state_of, job.review)
            address = self._engine_time.address_of(state.player or 0)
            moves = await self._readers.value_of(_match_of(state).then(actions_in))
            async with self._slots.hold(job.kind, address, moves):
                if await self._change(state.table_id, reviews.start, job.review):
                    await self._review(job.review)

    async def _review(self, review_id: str) -> None:
        stored = await self._database.read(reviews.by_id, review_id)
        match = await self._readers.value_of(_match_of(stored))
        if stored.table_id:
            # names are added when shown, since a player can be renamed or deleted
            match = replace(match, players=Pair("", ""))
        progress, asked = [0, 0], _is_awaited(stored, match)

        def note(done: int, total: int) -> None:
            progress[:] = done, total

        def takes_turns() -> bool:
            return asked and self._engine_time.has_left(STUDIES, asker.player)

        asker = self._engine_time.asker(STUDIES, stored.player) if stored.player else NOBODY
        work = asyncio.create_task(review_match(match, self._engine, note, takes_turns, asker))
        self._under_way += 1
        try:
            while not work.done():
                seconds = _PROGRESS_SECONDS if asked or stored.table_id else _BACKLOG_PROGRESS_SECONDS
                # Write progress less often when many reviews run, so that its total cost to the database stays the
                # same.
                await asyncio.wait([work], timeout=seconds * max(1, self._under_way / _REVIEWS_AT_FULL_PACE))
                asked = _is_awaited(await self._database.write(reviews.note_progress, review_id, *progress), match)
        finally:
            self._under_way -= 1
            work.cancel()
        await self._record(stored, match, work)

    async def _record(self, stored: StoredReview, match: MatchRecord, work: asyncio.Task[Review]) -> None:
        try:
            review = work.result()
            found = await self._readers.value_of(
                Read.computed(findings_of, stored.id, match, review, heavy=is_long(match))
            )
        except (EngineAway, Unanalysable) as error:
            await self._change(stored.table_id, reviews.fail, stored.id, error.detail)
        except Exception:
            log.exception("review %s failed", stored.id)
            await self._change(stored.table_id, reviews.fail, stored.id, tr("The review failed."))
        else:
            if stored.player and not stored.table_id:
                await self._note_help(stored.player, match)
            players = Pair(_performance(review.players.white), _performance(review.players.orange))
            await self._change(stored.table_id, reviews.finish, stored, json.encode(review), players, found)

    async def _note_help(self, player: int, match: MatchRecord) -> None:
        read = Read.of(helped_by_review, player, match).sized("heavy" if is_long(match) else "light")
        if helped := await self._readers.value_of(read):
            await self._database.write(hints.mark, helped)

    async def _change(self, table_id: str | None, write: Callable[[Connection, *Args], T], *args: *Args) -> T:
        """Write with the review's table locked, if it has one, and tell that table's pages."""

        def work(connection: Connection) -> T:
            tables.touch(connection, [table_id] if table_id else [])
            return write(connection, *args)

        outcome = await self._database.write(work)
        if table_id:
            self._rooms.changed(table_id)
        return outcome


def _match_of(review: StoredReview | ReviewState) -> Read[MatchRecord]:
    return Read.of(subject_of, review).sized_by(sizes.of_match, review.id)


def _is_awaited(stored: StoredReview, match: MatchRecord) -> bool:
    """Whether someone is waiting for this review, which puts it ahead of background reviews.

    A long upload counts only while someone is watching it.
    """
    if stored.table_id:
        return stored.player is not None
    if stored.opened_at is None:
        return False
    return actions_in(match) < _LONG_ACTIONS or wall_ms() - stored.opened_at < _WATCHED_MS


def _queue_if_room(connection: Connection, table_id: str) -> None:
    if not reviews.summary_of(connection, table_id) and reviews.count_pending(connection, None) < MOST_AUTOMATIC:
        reviews.enqueue_automatic(connection, new_id(), table_id, wall_ms())


def _performance(player: PlayerReview) -> Performance:
    decisions = player.checker_decisions + player.cube_decisions
    return Performance(player.pr if decisions else None, player.luck, decisions)
