"""Rollouts. Their figures are in `engine.rollout`."""

from msgspec import Struct

from barpoint.club.schemas.tables import Rules
from barpoint.engine.rollout import RolloutResult
from barpoint.rules.seats import Pair, Seat
from barpoint.store.rollouts import RolloutStatus


class RolloutView(Struct, frozen=True, kw_only=True):
    id: str
    at: int
    xgid: str
    rules: Rules
    score: Pair[int]
    crawford: bool
    turn: Seat
    status: RolloutStatus
    done: int
    """How many trials of each play are done, out of `total`."""
    total: int
    failure: str | None
    result: RolloutResult | None
    """From the trials done so far. After a single trial, its standard errors are null."""
    outdated: bool = False
    """A race that was rolled out by an older method. Its standard errors are too small."""


class RolloutList(Struct, frozen=True):
    rollouts: list[RolloutView]
    next: int | None
