"""Asking for rollouts, following them and stopping them."""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.analysis.advice import Advice
from barpoint.club.ids import new_id
from barpoint.club.paging import PAGE, paged
from barpoint.club.runtime import limits
from barpoint.club.runtime.engine_time import STUDIES, EngineTime
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.rollouts import RolloutList, RolloutView
from barpoint.club.tables.views import rules_of
from barpoint.engine.rollout import Tally, begin, is_biased, result_of
from barpoint.errors import NotNow
from barpoint.formats.ids import id_of
from barpoint.messages import from_text
from barpoint.rules.position import Step
from barpoint.rules.situation import Situation
from barpoint.store import lobby, players, rollouts
from barpoint.store.db.database import Database
from barpoint.store.rollouts import StoredRollout

MOST_TRIALS = 12_960


class Rollouts:
    def __init__(self, database: Database, advice: Advice, engine_time: EngineTime, caps: Limits) -> None:
        self._database = database
        self._advice = advice
        self._engine_time = engine_time
        self._caps = caps

    async def start(self, player: int, situation: Situation, steps: Sequence[Step] | None, trials: int) -> RolloutView:
        self._engine_time.check(STUDIES, player)
        tally = begin(situation, await self._advice.analyse(player, situation, steps))
        return rollout_view(await self._database.write(self._enqueue, player, tally, trials))

    async def view(self, player: int, rollout_id: str) -> RolloutView:
        found = await self._database.read(rollouts.own, player, rollout_id)
        await self._database.read(permissions.check_analyse, player, found.tally.situation.board)
        return rollout_view(found)

    async def page(self, player: int, before: int | None, situation: Situation | None) -> RolloutList:
        return await self._database.read(_page, player, before, situation)

    async def stop(self, player: int, rollout_id: str, *, forget: bool) -> None:
        await self._database.write(lambda connection: rollouts.stop(connection, player, rollout_id, forget=forget))

    def _enqueue(self, connection: Connection, player: int, tally: Tally, trials: int) -> StoredRollout:
        lobby.lock_player(connection, player)  # so that requests which arrive together are counted one by one
        players.lock_players(connection, [player])
        kept, pending = rollouts.counts(connection, player)
        self._caps.check(limits.PENDING_ROLLOUTS, pending)
        self._caps.check(limits.KEPT_ROLLOUTS, kept)
        rollouts.enqueue(connection, code := new_id(), player, id_of(tally.situation), tally, trials, wall_ms())
        return rollouts.own(connection, player, code)


def _page(connection: Connection, player: int, before: int | None, situation: Situation | None) -> RolloutList:
    permissions.check_analyse(connection, player, situation.board if situation else None)
    position = id_of(situation) if situation else None
    found, following = paged(rollouts.of_player(connection, player, before, PAGE + 1, position))
    return RolloutList([open_view(connection, each) for each in found], following)


def open_view(connection: Connection, stored: StoredRollout) -> RolloutView:
    """Return a rollout's view, leaving out the result while its player may not analyse that position."""
    try:
        permissions.check_analyse(connection, stored.player, stored.tally.situation.board)
    except NotNow:
        return replace(rollout_view(stored), result=None)
    return rollout_view(stored)


def rollout_view(stored: StoredRollout) -> RolloutView:
    situation = stored.tally.situation
    return RolloutView(
        id=stored.code,
        at=stored.at,
        xgid=id_of(situation),
        rules=rules_of(situation),
        score=situation.score,
        crawford=situation.crawford,
        turn=situation.turn,
        status=stored.status,
        done=stored.tally.done,
        total=stored.total,
        failure=from_text(stored.failure) if stored.failure else None,
        result=result_of(stored.tally),
        outdated=is_biased(stored.tally),
    )
