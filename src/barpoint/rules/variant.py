"""What sets one game apart from the others.

A game's own rules are plain functions of numbers, sides and bit masks (bit p is the mover's point p). They run in the
step graph's inner loop, and can be compiled as they stand.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from barpoint.errors import Invalid
from barpoint.messages import Phrase, tr
from barpoint.rules import scoring
from barpoint.rules.dice import Dice
from barpoint.rules.position import BAR, OFF, PINNED, Board, Position, Side, Step, counts, rearmost
from barpoint.rules.scoring import KINDS, Ending, Kind, has_won
from barpoint.rules.steps import across, make_step

GameName = Literal["standard", "hypergammon", "tavla", "plakoto", "fevga", "long_nardy"]
"""The games that a position can belong to."""
VariantName = Literal[GameName, "nackgammon", "tavli"]
"""What a table can play: a game, a game from another start, or several games in turn."""
RatingPool = Literal["backgammon", "hypergammon", "tavli", "long_nardy"]
LoneChecker = Literal["hit", "pinned", "closes"]
Feature = Literal["xgid", "match_file"]
"""What only some games have: other programs' position IDs, and their match files."""
Reason = Literal[
    "enter_first",
    "not_all_home",
    "both_dice",
    "higher_die",
    "all_dice",
    "pinned_bear_off",
    "runner",
    "own_quarter_wall",
    "opposing_quarter_wall",
    "no_step_left",
    "head",
    "wall",
]
"""The name of a rule that forbids a step."""

_HALF_WAY = 12


class StepRule(NamedTuple):
    """A rule that forbids some steps which backgammon would allow."""

    reason: Reason
    explanation: Phrase
    prepare: Callable[[Position, Dice], int]
    """Work out, once a turn, the number that `forbids` is given. 0 means that the rule forbids nothing this turn."""
    forbids: Callable[[int, Sequence[int], int, int], int]
    """From that number, the mover's side, its mask and a die, return the mask of the points that may not be left."""


class PlayRule(NamedTuple):
    """A rule that a play may not end with the mover on all of some points."""

    reason: Reason
    explanation: Phrase
    points: Callable[[Position], int]
    """Return those points' mask at the start of a turn, or 0 if there are none."""
    if_possible: bool = False
    """Whether it only chooses among the longest plays. Otherwise it comes first, and can cost a die."""


class Variant(Struct, frozen=True, kw_only=True, eq=False):
    """A game's rules, and what it can have. The defaults are backgammon's."""

    name: VariantName
    game: GameName
    """The game that its positions belong to. Nackgammon's are backgammon's."""
    title: Phrase
    start: Board
    pool: RatingPool
    same_way: bool = False
    """Whether both sides go the same way round, from opposite corners."""
    lone_checker: LoneChecker = "hit"
    step_rules: tuple[StepRule, ...] = ()
    play_rules: tuple[PlayRule, ...] = ()
    early_ending: Callable[[Position], Ending | None] | None = None
    """Return how the game has ended after a whole play, if it has, while both sides still have checkers."""
    kinds: tuple[Kind, ...] = KINDS
    """The kinds of win, lowest first."""
    throws_afresh: bool = False
    """Whether the winner of the opening throw then throws both dice, and does not play the two that were thrown."""
    winner_starts: bool = False
    """Whether the winner of a match's last game starts the next, with no opening throw."""
    cube: Literal["on", "off", "none"] = "on"
    """Whether a table has the cube unless it asks, or only if it asks, or cannot have it."""
    features: frozenset[Feature] = frozenset()
    rotation: tuple["Variant", ...] = ()
    """The games that a match plays in turn, if it is not always this one."""

    @property
    def checkers(self) -> int:
        return sum(self.start.white)

    @property
    def has_bar(self) -> bool:
        return self.lone_checker == "hit"

    @property
    def steps_as_backgammon(self) -> bool:
        return self.lone_checker == "hit" and not (self.same_way or self.step_rules or self.play_rules)

    def in_game(self, number: int) -> "Variant":
        """Return what a table plays in its game of this number, counted from 1."""
        return self.rotation[(number - 1) % len(self.rotation)] if self.rotation else self

    def why_no(self, feature: Feature) -> Phrase | None:
        """Return the sentence that says that this game lacks a feature, or None if it has it."""
        if feature in self.features:
            return None
        if feature == "xgid":
            return tr("{game} has no XGID or GNU Backgammon ID: those are for backgammon.", game=self.title)
        return tr("{game} has no .mat or .sgf file: those are for backgammon.", game=self.title)

    def require(self, feature: Feature, field: str | None = None) -> None:
        """Refuse a request that needs a feature which this game lacks."""
        if reason := self.why_no(feature):
            raise Invalid("not_in_this_game", reason, field=field)

    def across(self, point: int) -> int:
        """Return the other side's number for one side's point, from 1 to 24."""
        return across(point, self.same_way)

    def hits(self, position: Position, point: int) -> bool:
        """Whether landing on the mover's `point` sends a checker to the bar."""
        return self.has_bar and OFF < point < BAR and position.opponent[self.across(point)] == 1

    def after(self, position: Position, steps: Iterable[Step]) -> Position:
        """Return the position once the steps are made, still from the mover's view. Legality is not checked."""
        if self.steps_as_backgammon:
            return position.after(steps)
        both = [*position.mover, *position.opponent]
        for source, target in steps:
            make_step(both, 0, source, target, self.same_way, self.has_bar)
        return Position(tuple(both[: BAR + 1]), tuple(both[BAR + 1 :]))

    def has_contact(self, position: Position) -> bool:
        """Whether either side can still stand in the other's way."""
        if self.steps_as_backgammon:
            return position.has_contact()
        mine, theirs = (rearmost(counts(side)) for side in position)
        return bool(mine and theirs and self.in_contact(mine, theirs))

    def in_contact(self, rearmost: int, opposing_rearmost: int) -> bool:
        """Whether sides whose last checkers are on these points have yet to pass. It also takes arrays."""
        if self.same_way:
            return (rearmost > _HALF_WAY) | (opposing_rearmost > _HALF_WAY)
        return rearmost + opposing_rearmost >= BAR

    def ending(self, position: Position) -> Ending | None:
        """Return how the game has ended once the mover's whole play has left this position, or None if it goes on."""
        if has_won(position.mover):
            return Ending("mover", self._at_most(scoring.kind_of_loss(position.opponent)), "bear_off")
        return self.early_ending(position) if self.early_ending else None

    def is_over(self, position: Position) -> bool:
        return has_won(position.opponent) or self.ending(position) is not None

    def kind_of_forfeit(self, winner: Side, loser: Side) -> Kind:
        return self._at_most(scoring.kind_of_forfeit(counts(winner), counts(loser)))

    def possible_losses(self, position: Position) -> tuple[Kind, ...]:
        """Return the results by which the mover could still lose, lowest first."""
        if self.kinds == KINDS:
            return scoring.possible_losses(position)
        return self.kinds[:1] if position.mover[OFF] else self.kinds

    def flaw(self, position: Position) -> str | None:
        """Return why the position is impossible on a real board, or None if it is possible."""
        for side in position:
            if len(side) != BAR + 1 or min(side) < PINNED or side[OFF] < 0 or sum(counts(side)) != self.checkers:
                return tr("a side has more than {most} checkers", most=self.checkers)
            if side[BAR] and not self.has_bar:
                return tr("this game has no bar")
            if PINNED in side and (self.lone_checker != "pinned" or side[BAR]):
                return tr("no checker is pinned in this game")
        for point in range(1, BAR):
            fewer, more = sorted((position.mover[point], position.opponent[self.across(point)]))
            if fewer > 0:
                return tr("both sides stand on one point")
            if fewer == PINNED and more < 1:
                return tr("a pinned checker has no checker on it")
        return None

    def _at_most(self, kind: Kind) -> Kind:
        return kind if kind in self.kinds else self.kinds[-1]
