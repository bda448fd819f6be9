"""Asking for reviews, and showing the results."""

from contextlib import suppress
from functools import partial

from msgspec import Struct, json
from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club.analysis.advice import Advice
from barpoint.club.ids import new_id
from barpoint.club.library import storage
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.history import Replay
from barpoint.club.schemas.study import ReviewView
from barpoint.club.tables.history import check_begun, names_at, replay_of
from barpoint.club.tables.rooms import Rooms
from barpoint.engine.pool import Engine
from barpoint.engine.report import METHOD, Entry, Review, is_outdated, lacks_cube_losses, with_cube_losses
from barpoint.errors import Forbidden, NotFound, NotNow, TooMany, Unavailable
from barpoint.formats.record import MatchRecord, notes_of
from barpoint.messages import Phrase, from_text, tr
from barpoint.rules.seats import SEATS, Pair
from barpoint.rules.situation import Situation
from barpoint.store import hints, reviews, sizes, tables
from barpoint.store.db.database import Database
from barpoint.store.reviews import ReviewState, StoredReview
from barpoint.table.cube import max_points

_OPENED_EVERY_MS = 5000


class Reviewing:
    def __init__(
        self,
        database: Database,
        readers: Readers,
        engine: Engine,
        advice: Advice,
        caps: Limits,
        rooms: Rooms,
    ) -> None:
        self._database = database
        self._readers = readers
        self._engine = engine
        self._advice = advice
        self._caps = caps
        self._rooms = rooms

    async def ask_for_table(self, table_id: str, player: int) -> Read[ReviewView]:
        def work(connection: Connection) -> str:
            tables.touch(connection, [table_id])  # so that two who ask at once get one review
            if (table := tables.load(connection, table_id).state.refereed()).status != "finished":
                raise NotNow("not_finished", tr("A table can be reviewed once it has finished."))
            check_begun(table)
            if found := reviews.of_table(connection, table_id):
                if found.status == "failed":
                    reviews.requeue(connection, found.id, player)
                elif _waits_unasked(found):
                    with suppress(TooMany):  # over the limit, it just keeps its place in the queue
                        self._check_limit(connection, player)
                        reviews.move_up(connection, found.id, player)
                return found.id
            self._check_limit(connection, player)
            reviews.enqueue(connection, review_id := new_id(), player, table_id, wall_ms())
            return review_id

        kept = await self._database.read(reviews.of_table, table_id)
        if not kept or kept.status == "failed":
            await self._advice.check_engine()
        elif not _waits_unasked(kept):
            return await self.view(kept.id)
        review_id = await self._database.write(work)
        self._rooms.changed(table_id)
        return await self.view(review_id)

    async def again(self, review_id: str, player: int) -> Read[ReviewView]:
        """Remake a review that failed, or is of an older method. Any other is left as it is."""

        def is_due(connection: Connection) -> bool:
            stored = reviews.by_id(connection, review_id)
            if not stored.table_id and stored.player != player:
                raise Forbidden("not_yours", tr("Only the player who uploaded this match can have it reviewed again."))
            return _is_due(connection, stored)

        def work(connection: Connection) -> None:
            tables.touch(connection, [table_id] if table_id else [])
            if is_due(connection):
                self._check_limit(connection, player)
                reviews.reopen(connection, review_id, player)

        if await self._database.read(is_due):
            await self._advice.check_engine()
            table_id = await self.table_of(review_id)
            await self._database.write(work)
            if table_id:
                self._rooms.changed(table_id)
        return await self.view(review_id)

    async def view(self, review_id: str) -> Read[ReviewView]:
        state = await self._database.read(reviews.state_of, review_id)
        view = Read.of(_review_view, review_id).sized_by(sizes.of_review, review_id)
        if state.table_id or state.status not in reviews.PENDING:
            return view
        stored, now = await self._database.read(reviews.by_id, review_id), wall_ms()
        if stored.player and now - (stored.opened_at or 0) > _OPENED_EVERY_MS:
            with suppress(Unavailable):  # a full disk must not keep anyone from reading
                await self._database.write(reviews.note_opened, review_id, stored.player, now)
        reason = await self._engine.unavailable_reason()
        return view.then(partial(_waiting_because, reason)) if reason else view

    async def entry(self, review_id: str, game: int, move: int) -> tuple[Entry, int] | None:
        """Return a review's entry for one move and the review's method, or None until it has a result."""
        entry = Read.of(_entry_of, review_id, game, move)
        return await self._readers.value_of(entry.sized_by(sizes.of_review, review_id))

    async def of_table(self, table_id: str) -> Read[ReviewView]:
        if review_id := await self.id_for_table(table_id):
            return await self.view(review_id)
        raise NotFound("not_found", tr("Nobody has asked for a review of this table."))

    async def id_for_table(self, table_id: str) -> str | None:
        found = await self._database.read(reviews.of_table, table_id)
        return found.id if found else None

    async def table_of(self, review_id: str) -> str | None:
        """Return the id of the table that a review is of, or None for an upload."""
        return (await self._database.read(reviews.state_of, review_id)).table_id

    def match(self, review_id: str) -> Read[MatchRecord]:
        return Read.of(_match_reviewed, review_id).sized_by(sizes.of_match, review_id)

    def replay(self, review_id: str) -> Read[Replay]:
        return self.match(review_id).then(replay_of)

    def _check_limit(self, connection: Connection, player: int) -> None:
        self._caps.check(limits.PENDING_REVIEWS, reviews.count_pending(connection, player))


class _Method(Struct):
    """Only the `method` of a stored review, which is quick enough to decode inside a write."""

    method: int = 1


def _is_due(connection: Connection, review: StoredReview) -> bool:
    """Whether a review is worth making again: it failed, or its method is outdated."""
    if review.status == "done" and review.result:
        return _is_outdated(connection, review, json.decode(review.result, type=_Method).method)
    return review.status == "failed"


def _is_outdated(connection: Connection, review: StoredReview, method: int) -> bool:
    ending = Situation()
    if review.table_id and method < METHOD:
        table = tables.load(connection, review.table_id).state.refereed()
        ending = Situation(cube=table.game.cube, beavers=table.terms.beavers, max_points=max_points(table))
    return is_outdated(method, ending)


def _waits_unasked(review: ReviewState) -> bool:
    return review.player is None and review.status in reviews.PENDING


def _match_reviewed(connection: Connection, review_id: str) -> MatchRecord:
    return storage.subject_of(connection, reviews.state_of(connection, review_id))


def _review_view(connection: Connection, review_id: str) -> ReviewView:
    stored = reviews.by_id(connection, review_id)
    result = json.decode(stored.result, type=Review) if stored.result else None
    if result and lacks_cube_losses(result):
        result = with_cube_losses(result, beavers=storage.subject_of(connection, stored).beavers)
    if result and stored.table_id:
        names = names_at(tables.load(connection, stored.table_id))
        result = replace(result, players=Pair(*(replace(result.players[seat], name=names[seat]) for seat in SEATS)))
    return ReviewView(
        id=stored.id,
        table=stored.table_id,
        status=stored.status,
        done=stored.done,
        total=stored.total,
        failure=from_text(stored.failure) if stored.failure else None,
        result=result,
        notes=[] if stored.table_id else list(notes_of(reviews.uploaded_record(connection, review_id))),
        outdated=result is not None and _is_outdated(connection, stored, result.method),
        hinted=stored.table_id is not None and hints.is_hinted(connection, stored.table_id),
    )


def _waiting_because(reason: Phrase, view: ReviewView) -> ReviewView:
    return replace(view, failure=reason)


def _entry_of(connection: Connection, review_id: str, game: int, move: int) -> tuple[Entry, int] | None:
    review = _review_view(connection, review_id).result
    return (review.games[game][move], review.method) if review else None
