"""Listing, adding, answering and removing a player's drills.

A mistake from a review counts as a drill, but gets a row of its own only once it is answered or removed. So does a
position of a deck, which is a collection or the openings. A deck has the same schedule, but its own queue.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec import json
from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.analysis.advice import Advice
from barpoint.club.analysis.answers import check_answer, choices_in
from barpoint.club.analysis.positions import position_view
from barpoint.club.drills.schedule import reschedule
from barpoint.club.drills.solutions import Solution, check_has_decision, from_analysis, from_review
from barpoint.club.library.service import Library
from barpoint.club.position_ids import situation_from
from barpoint.club.reviews.service import Reviewing
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.schemas.drills import Drill, DrillQueue, DrillResult, DrillType
from barpoint.engine.analysis import ERROR, CubeChoice
from barpoint.engine.evaluator import position_type
from barpoint.engine.report import METHOD, is_outdated
from barpoint.errors import Invalid, NotFound, NotNow, Unavailable
from barpoint.formats.ids import id_of
from barpoint.messages import tr
from barpoint.rules.position import Step
from barpoint.rules.seats import other
from barpoint.rules.situation import Situation
from barpoint.rules.variant import VariantName
from barpoint.store import collections, drills, players, reviews, sizes, tables
from barpoint.store.db.database import Database
from barpoint.store.drills import Deck, DrillKind, StoredDrill
from barpoint.table.cube import max_points

_LISTED = 10


class Drills:
    def __init__(
        self,
        database: Database,
        readers: Readers,
        advice: Advice,
        reviewing: Reviewing,
        library: Library,
        caps: Limits,
        now: Callable[[], int],
    ) -> None:
        self._database = database
        self._readers = readers
        self._advice = advice
        self._reviewing = reviewing
        self._library = library
        self._caps = caps
        self.now = now

    async def queue(
        self, player: int, only: DrillType | None, variant: VariantName | None, skip: int
    ) -> Read[DrillQueue]:
        await self._library.open(player)
        most = limits.DRILLS.most if self._caps.enabled else None
        return Read.of(_queue, player, drills.Wanted(only, variant), skip, self.now(), most).sized_by(
            sizes.of_library, player
        )

    async def queue_of_deck(
        self, player: int, xgids: list[str], skip: int, collection: str | None = None
    ) -> Read[DrillQueue]:
        """List a deck's drills. With `collection`, which must be the player's own, they carry its words."""
        await self._library.open(player)
        most = limits.DRILLS.most if self._caps.enabled else None
        return Read.of(_deck_queue, player, xgids, collection, skip, self.now(), most).sized_by(
            sizes.of_library, player
        )

    async def add(self, player: int, situation: Situation, *, cube: bool) -> Drill:
        """Add a position to the player's drills, and return the drill.

        `cube` asks for the decision before the roll. A drill that is there already keeps its schedule.
        """
        situation = replace(situation, dice=None) if cube else situation
        situation = await self._database.read(_as_played, player, situation)
        check_has_decision(situation)
        solution = from_analysis(await self._advice.analyse(player, situation, None))
        plan = await self._advice.ask(player, position_type, situation)

        def work(connection: Connection) -> Drill:
            players.lock(connection, player)
            if kept := drills.kept(connection, player, id_of(situation)):
                drills.save(connection, player, replace(kept, deck=None))
            else:
                self._check_room(connection, player)
                encoded = _encoded(solution, situation)
                drill = StoredDrill(id_of(situation), _kind_of(situation), plan, self.now(), solution=encoded)
                drills.save(connection, player, drill)
            return _view(connection, player, situation)

        return await self._database.write(work)

    async def remove(self, player: int, situation: Situation) -> None:
        def work(connection: Connection) -> None:
            players.lock(connection, player)
            drills.remove(connection, player, _found(connection, player, situation))

        await self._database.write(work)

    async def answer(
        self,
        player: int,
        situation: Situation,
        answers: int,
        steps: Sequence[Step] | None,
        choice: CubeChoice | None,
        deck: Deck | None = None,
    ) -> DrillResult:
        """Judge an answer to a drill, and schedule the drill's return.

        With neither `steps` nor `choice` the player gives up. The schedule changes only if `answers` equals the drill's
        count of answers, so an answer that is sent twice counts once. With `deck`, a position that is not a drill
        yet becomes one of that deck's.
        """
        await self._database.read(permissions.check_analyse, player, situation.board)
        fresh = None
        if deck and not await self._database.read(drills.kept, player, id_of(situation)):
            await asyncio.to_thread(check_has_decision, situation)
            plan = await self._advice.ask(player, position_type, situation)
            fresh = StoredDrill(id_of(situation), _kind_of(situation), plan, deck=deck)
        drill = await self._database.read(_found, player, situation, fresh)
        situation = await self._database.read(_as_played, player, situation)
        check_answer(situation, steps, choice)
        solution = shown = await self._solution(player, situation, drill)
        loss = solution.losses[choice] if choice else None
        repeated = False
        if steps is not None:
            rated = solution.rating_of(situation, steps)
            repeated = bool(rated and rated.played)
            if rated is None:
                shown = from_analysis(await self._advice.analyse(player, situation, steps))
                rated = next(play for play in shown.plays if play.played)
            loss = rated.loss
        right = loss is not None and loss <= ERROR

        def work(connection: Connection) -> DrillResult:
            players.lock(connection, player)
            now, drill = self.now(), _found(connection, player, situation, fresh)
            due_at = drill.due_at
            if counted := drill.answers == answers:
                if not drills.kept(connection, player, drill.xgid):
                    self._check_room(connection, player)
                card, due_at = reschedule(drill.card, right=right, now=now)
                answered = replace(
                    drill, card=card, due_at=due_at, answers=answers + 1, solution=_encoded(solution, situation)
                )
                drills.save(connection, player, answered)
            return DrillResult(
                right=right,
                loss=loss,
                repeated=repeated,
                counted=counted,
                due_in_ms=max(0, due_at - now),
                plays=shown.plays,
                cube=shown.cube,
            )

        return await self._database.write(work)

    async def _solution(self, player: int, situation: Situation, drill: StoredDrill) -> Solution:
        """Return a drill's solution: the stored one, else its review's, else a new analysis.

        Using the review's keeps the two in agreement and spares the engine. An outdated one is analysed again if
        possible.
        """
        known = json.decode(drill.solution, type=Solution) if drill.solution else None
        if known is None:
            origin = await self._database.read(drills.origin, player, drill.xgid)
            if origin and (judged := await self._reviewing.entry(origin.review, origin.game, origin.move)):
                entry, method = judged
                known = from_review(entry, situation, method)
        if known and not is_outdated(known.method, situation):
            return known
        try:
            check_has_decision(situation)
            return from_analysis(await self._advice.analyse(player, situation, None))
        except (Invalid, Unavailable):
            if known is None:
                raise
            return known

    def _check_room(self, connection: Connection, player: int) -> None:
        self._caps.check(limits.DRILLS, drills.count(connection, player))


def _queue(
    connection: Connection, player: int, only: drills.Wanted, skip: int, now: int, most: int | None
) -> DrillQueue:
    due, later, next_at = drills.count_by_time(connection, player, only, now)
    names = drills.due(connection, player, only, now, skip, _LISTED)
    new = 0
    if most is None or drills.count(connection, player) < most:  # new mistakes wait until there is room
        new = drills.count_new(connection, player, only)
        names += drills.new(connection, player, only, max(0, skip - due), _LISTED - len(names))
    listed = _views(connection, player, names)
    return DrillQueue(drills=listed, due=due, new=new, later=later, next_in_ms=next_at and next_at - now)


def _deck_queue(
    connection: Connection, player: int, xgids: list[str], collection: str | None, skip: int, now: int, most: int | None
) -> DrillQueue:
    """Return a deck's queue: the drills that are due, then the positions not yet begun, in the deck's order."""
    times = drills.due_times(connection, player, xgids)
    due = sorted((name for name in xgids if times.get(name, now + 1) <= now), key=times.__getitem__)
    has_room = most is None or drills.count(connection, player) < most
    new = [name for name in xgids if name not in times and has_room]
    waits = [at - now for at in times.values() if at > now]
    listed = _views(connection, player, [*due, *new][skip : skip + _LISTED])
    queue = DrillQueue(drills=listed, due=len(due), new=len(new), later=len(waits), next_in_ms=min(waits, default=None))
    return _with_words(connection, queue, collection) if collection else queue


def _with_words(connection: Connection, queue: DrillQueue, collection: str) -> DrillQueue:
    """Add a collection's name, titles and questions. An explanation would give the answer away."""
    worded = [
        replace(drill, title=held.title, question=held.question)
        for drill in queue.drills
        for held in collections.positions(connection, collection, drill.position.xgid)
    ]
    found = collections.by_id(connection, collection)
    return replace(queue, drills=worded, collection_name=found.name if found else None)


def _views(connection: Connection, player: int, names: list[str]) -> list[Drill]:
    listed = []
    for name in names:
        situation = situation_from(name)
        with suppress(NotNow):  # skip a position that is in play at one of the player's slow tables
            permissions.check_analyse(connection, player, situation.board)
            listed.append(_view(connection, player, situation))
    return listed


def _kind_of(situation: Situation) -> DrillKind:
    return "checker" if situation.dice else "cube"


def _found(connection: Connection, player: int, situation: Situation, fresh: StoredDrill | None = None) -> StoredDrill:
    name = id_of(situation)
    if drill := drills.kept(connection, player, name) or drills.unbegun(connection, player, name) or fresh:
        return drill
    raise NotFound("not_found", tr("This position is not among your drills."))


def _as_played(connection: Connection, player: int, situation: Situation) -> Situation:
    """Return the position with the points limit of the table where it arose, which a drill's ID does not hold."""
    name = id_of(situation)
    kept, origin = drills.kept(connection, player, name), drills.origin(connection, player, name)
    return replace(situation, max_points=_points_limit(connection, situation, kept, origin))


def _points_limit(
    connection: Connection, situation: Situation, kept: StoredDrill | None, origin: drills.Origin | None
) -> float | None:
    if kept and kept.solution and (known := json.decode(kept.solution, type=Solution)).method >= METHOD:
        return known.max_points
    if origin and (table_id := reviews.state_of(connection, origin.review).table_id):
        return max_points(tables.load(connection, table_id).state.refereed())
    return situation.max_points


def _encoded(solution: Solution, situation: Situation) -> bytes:
    return json.encode(replace(solution, max_points=situation.max_points))


def _view(connection: Connection, player: int, situation: Situation) -> Drill:
    name = id_of(situation)
    kept, origin = drills.kept(connection, player, name), drills.origin(connection, player, name)
    return Drill(
        position=replace(position_view(name), max_points=_points_limit(connection, situation, kept, origin)),
        seat=other(situation.turn) if situation.doubled else situation.turn,
        choices=choices_in(situation),
        answers=kept.answers if kept else 0,
        origin=origin,
    )
