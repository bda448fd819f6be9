"""What a review holds. It is served and stored as JSON: add fields only with defaults, and rename none.

Losses and luck are equities per unit of the cube; in a match they are scaled so that a plain win is 1.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from barpoint.engine.analysis import CubeChoice, CubeDecision, RatedPlay, Verdict, cube_losses, rounded
from barpoint.engine.stakes import after_beaver, after_take
from barpoint.engine.value import EngineName, PositionType
from barpoint.rules.dice import Dice
from barpoint.rules.seats import Pair, Seat
from barpoint.rules.situation import Situation

VERSION = 1
METHOD = 3
"""The version of the way reviews are made.

Raise it when a change makes them better, and say in `is_outdated` which stored ones should be made again.
"""
_PR_SCALE = 500


class Judgement(Struct, frozen=True, kw_only=True):
    loss: float
    verdict: Verdict
    counted: bool
    """Whether it is a decision for PR: not forced, not obvious, and with something at stake."""


class CheckerJudgement(Judgement, frozen=True, kw_only=True):
    plays: tuple[RatedPlay, ...]
    """The top plays, best first, always including the one that was played."""


class CubeJudgement(Judgement, frozen=True, kw_only=True):
    chosen: CubeChoice
    best: CubeChoice
    decision: CubeDecision
    losses: dict[CubeChoice, float] = {}
    """What each choice that the player had gives away."""


class Entry(Struct, frozen=True, kw_only=True):
    """The review of one action in a game: a turn, a double, a take or a drop."""

    seat: Seat
    action: Literal["turn", "double", "take", "drop"]
    white_wins: float
    """White's chance to win the game, once the action is made."""
    white_wins_match: float | None = None
    dice: Dice | None = None
    notation: str | None = None
    """The play that was made; empty when the roll had no move."""
    luck: float | None = None
    """What the roll gave its player, against the average roll."""
    checker: CheckerJudgement | None = None
    cube: CubeJudgement | None = None
    """The judgement of the cube action. On a turn, it is of the choice not to double before it."""
    illegal: bool = False
    position_type: PositionType | None = None
    """The game plan of the player on roll, before the action.

    None in reviews of method 1, and where nothing could be judged.
    """


class PlayerReview(Struct, frozen=True, kw_only=True):
    """One player's totals in a review. A PR (performance rating) is 0 where there was no decision to make."""

    name: str
    pr: float
    checker_pr: float
    cube_pr: float
    checker_loss: float
    cube_loss: float
    checker_decisions: int
    cube_decisions: int
    luck: float
    errors: int
    """How many decisions lost 0.02 or more, but less than a blunder."""
    blunders: int


class Review(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    method: int = 1
    """The version of the way it was made; higher is newer."""
    engine: EngineName = "bgsage"
    """What judged it: bgsage, or Barpoint's own net."""
    players: Pair[PlayerReview]
    games: tuple[tuple[Entry, ...], ...]
    """For each game of the record, one entry for each of its actions."""


def is_outdated(method: int, situation: Situation) -> bool:
    """Whether a review made by `method` would judge this situation worse than today's.

    Method 3 differs from 2 only where a table's limit cuts a payment, now or after the next double.
    """
    doubled = after_beaver(situation) if situation.may_beaver() else after_take(situation)
    return method < (3 if doubled.payment_is_cut() else 2)


def lacks_cube_losses(review: Review) -> bool:
    """Whether it was stored by release 0.1.0, which kept only the loss of the choice that was made."""
    return any(entry.cube and not entry.cube.losses for game in review.games for entry in game)


def with_cube_losses(review: Review, *, beavers: bool) -> Review:
    """Fill in the loss of every cube choice in a review that `lacks_cube_losses`."""

    def completed(cube: CubeJudgement) -> CubeJudgement:
        if cube.losses:
            return cube
        decision = cube.decision
        if beavers or cube.chosen == "beaver":
            decision = replace(decision, double_beaver=2 * decision.double_take)
        losses = cube_losses(decision, answering=cube.chosen not in ("no_double", "double"))
        # The stored loss was rounded later than the equities were, and may differ in its last digit.
        return replace(cube, decision=decision, losses=losses | {cube.chosen: cube.loss})

    games = (
        tuple(replace(entry, cube=entry.cube and completed(entry.cube)) for entry in game) for game in review.games
    )
    return replace(review, games=tuple(games))


def sum_up(names: Pair[str], games: Sequence[Sequence[Entry]], engine: EngineName) -> Review:
    def player(seat: Seat) -> PlayerReview:
        return player_review(names[seat], [entry for game in games for entry in game if entry.seat == seat])

    return Review(
        method=METHOD,
        engine=engine,
        players=Pair(player("white"), player("orange")),
        games=tuple(tuple(game) for game in games),
    )


def player_review(name: str, entries: Sequence[Entry]) -> PlayerReview:
    checker = [entry.checker for entry in entries if entry.checker and entry.checker.counted]
    cube = [entry.cube for entry in entries if entry.cube and entry.cube.counted]
    both: list[Judgement] = [*checker, *cube]
    return PlayerReview(
        name=name,
        pr=_pr(both),
        checker_pr=_pr(checker),
        cube_pr=_pr(cube),
        checker_loss=_loss(checker),
        cube_loss=_loss(cube),
        checker_decisions=len(checker),
        cube_decisions=len(cube),
        luck=rounded(sum(entry.luck or 0 for entry in entries)),
        errors=sum(each.verdict == "error" for each in both),
        blunders=sum(each.verdict == "blunder" for each in both),
    )


def _loss(decisions: Iterable[Judgement]) -> float:
    return rounded(sum(each.loss for each in decisions))


def _pr(decisions: Sequence[Judgement]) -> float:
    return pr_of(_loss(decisions), len(decisions)) if decisions else 0.0


def pr_of(loss: float, decisions: int) -> float:
    return round(_PR_SCALE * rounded(loss) / decisions, 2)
