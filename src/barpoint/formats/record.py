"""A match as it was played, whichever file or table it came from.

White is a file's left column. Records are stored as JSON with every review: add fields only with defaults, and rename
none.
"""

import datetime
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from barpoint.messages import Phrase, from_text
from barpoint.rules.dice import Dice
from barpoint.rules.position import OPENING_BOARD, Board, Position, Step
from barpoint.rules.seats import Pair, Seat, other
from barpoint.rules.situation import MAX_CUBE, Situation
from barpoint.rules.variants import VARIANTS, GameName, Variant, VariantName
from barpoint.table.events import ForfeitCause

Forfeit = Literal[ForfeitCause, "unstated"]
"""Why a match ended short of its length; "unstated" where a file does not say."""


class Turn(Struct, frozen=True, tag="turn"):
    seat: Seat
    dice: Dice
    steps: tuple[Step, ...] | None
    """One step for each die, in a legal order. Empty when the roll had no move; None when the game ended first."""
    illegal: bool = False
    """Whether the play broke the rules but stood. Its steps are then as the file wrote them."""


class Double(Struct, frozen=True, tag="double"):
    """An offer of the cube. A beaver or a raccoon is a double in answer to a double, and one take ends the chain."""

    seat: Seat


class Take(Struct, frozen=True, tag="take"):
    seat: Seat


class Drop(Struct, frozen=True, tag="drop"):
    seat: Seat


Action = Turn | Double | Take | Drop


class GameRecord(Struct, frozen=True, kw_only=True):
    score: Pair[int]
    """The score before the game."""
    actions: tuple[Action, ...]
    crawford: bool = False
    start: Board = OPENING_BOARD
    winner: Seat | None = None
    points: int | None = None
    resigned: bool = False
    """Whether it was won by resignation or forfeit, and not by a bear-off or a drop."""
    cube: int = 1
    """The cube's value at the start, which is above 1 after an automatic double."""
    owner: Seat | None = None
    given: Literal["board", "dice", "double"] | None = None
    """What was set up, in a game played on from a position. Given dice are not luck, nor a given double a decision."""
    variant: GameName = "standard"
    drawn: bool = False

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]


class MatchRecord(Struct, frozen=True, kw_only=True):
    """A match or a money session as it was played, game by game."""

    players: Pair[str]
    length: int
    """The match length; 0 in money play."""
    games: tuple[GameRecord, ...]
    max_cube: int = MAX_CUBE
    """The cube's limit; 1 when no cube was in use."""
    jacoby: bool = False
    beavers: bool = False
    max_points: float | None = None
    """The most that a game can pay, in wagers. Only a match played at a table with a limit has it."""
    forfeit: Forfeit | None = None
    """Why the last game's loser lost the whole match with it, whatever the score."""
    notes: tuple[str, ...] = ()
    """What was assumed or left out in reading the file, each as `messages.to_text` stores it. See `notes_of`."""
    date: datetime.date | None = None
    """When it was played."""
    variant: VariantName = "standard"
    """The game of all its games, or the variant that plays them in turn."""

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def winner(self) -> Seat | None:
        """The match's winner; None in money play, and while the match is unfinished."""
        last = self.games[-1] if self.games else None
        if not (self.length and last and last.winner):
            return None
        return last.winner if self.forfeit or last.score[last.winner] + (last.points or 0) >= self.length else None


def recorded_as(rules: Variant) -> VariantName:
    """Return a match's `variant`. Nackgammon is recorded as backgammon, since each game has its own start."""
    return rules.name if rules.rotation else rules.game


def notes_of(match: MatchRecord) -> list[Phrase]:
    return [from_text(note) for note in match.notes]


def score_after(game: GameRecord) -> Pair[int]:
    return game.score.put(game.winner, game.score[game.winner] + (game.points or 0)) if game.winner else game.score


def begins_with_a_double(game: GameRecord) -> bool:
    return bool(game.actions) and isinstance(game.actions[0], Double)


def is_gap(earned: Pair[int], given: Pair[int]) -> bool:
    """Whether games seem to be missing between two scores. Some programs head every game of money play 0-0."""
    return given not in (earned, Pair(0, 0))


def game_numbers(match: MatchRecord) -> list[int]:
    """Number the games from 1, skipping a number wherever games are missing.

    A program that reads the file then does not take the jump in the score for one game's points.
    """
    gaps = (is_gap(score_after(game), following.score) for game, following in pairwise(match.games))
    return list(accumulate((1 + gap for gap in gaps), initial=1))


def game_from(start: Situation) -> GameRecord:
    """A game that is set up at a position, and has yet to be played."""
    return GameRecord(
        score=start.score,
        actions=(Turn(start.turn, start.dice, None),) if start.dice else (),
        crawford=start.crawford,
        start=start.board,
        cube=start.cube,
        owner=start.owner,
        given="dice" if start.dice else "double" if start.doubled else "board",
        variant=start.variant,
    )


def start_of(match: MatchRecord, game: GameRecord) -> Situation:
    return Situation(
        board=game.start,
        cube=game.cube,
        owner=game.owner,
        max_cube=match.max_cube,
        length=match.length,
        score=game.score,
        crawford=game.crawford,
        jacoby=match.jacoby,
        beavers=match.beavers,
        max_points=match.max_points,
        variant=game.variant,
    )


def following(situation: Situation, action: Action) -> Situation:
    """The situation once the action is made."""
    match action:
        case Turn(seat, _, steps):
            board = situation.rules.after(Position.of(situation.board, seat), steps or ()).board(seat)
            return replace(situation, board=board, turn=other(seat), dice=None)
        case Double(seat) if situation.doubled:
            return replace(situation, cube=situation.cube * 2, owner=other(situation.turn))
        case Double(seat):
            return replace(situation, turn=seat, doubled=True)
        case Take():
            # After a beaver too, the cube stays with the player who was doubled first.
            return replace(situation, cube=situation.cube * 2, owner=other(situation.turn), doubled=False)
        case Drop():
            return replace(situation, doubled=False)


def walk(match: MatchRecord, game: GameRecord) -> Iterator[tuple[Situation, Action]]:
    """Each action with the situation that its player faced, dice included."""
    situation = start_of(match, game)
    for action in game.actions:
        if isinstance(action, Turn):
            situation = replace(situation, turn=action.seat, dice=action.dice)
        elif isinstance(action, Double) and not situation.doubled:
            situation = replace(situation, turn=action.seat)
        yield situation, action
        situation = following(situation, action)
