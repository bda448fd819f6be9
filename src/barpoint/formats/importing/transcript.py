"""What a file says, before any of it is checked against the rules. Every format is parsed into this."""

import datetime
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, get_args

from barpoint.formats.dates import dates_meant
from barpoint.formats.errors import OverLimit, UnreadableFile, quoted
from barpoint.formats.record import Forfeit
from barpoint.messages import Phrase, tr
from barpoint.rules.dice import Dice
from barpoint.rules.position import OPENING_BOARD, Board, Position, Step
from barpoint.rules.seats import Pair, Seat
from barpoint.rules.situation import MAX_CUBE
from barpoint.rules.variants import STANDARD, Variant

MAX_GAMES = 1000
MAX_ENTRIES = 20_000
"""The most rolls and cube actions in a file: about 400 games. It bounds the time that reading can take."""
NO_LINE = 0
"""The line number given to everything in a binary file."""
_SCORE_LIMIT = 10_000_000
_CUBES = frozenset(str(1 << power) for power in range(MAX_CUBE.bit_length()))

CubeVerb = Literal["double", "take", "drop"]


@dataclass(slots=True)
class Roll:
    line: int
    seat: Seat | None
    """Who rolled; None where only the order of play can tell."""
    dice: Dice
    form: Literal["play", "no_move", "blank", "withheld"]
    """How the play is written. A blank may be no move, a forced play or a roll left unplayed; ??? is withheld."""
    moves: tuple[Step, ...] = ()
    """The moves as written, each from and to. They may be in any order, and one may use several dice."""
    stars: frozenset[int] = frozenset()
    """The points marked as hit."""
    outcome: Position | None = None
    """The position after the play, from either side's view, where the file gives that in place of moves."""


@dataclass(slots=True)
class CubeAction:
    line: int
    seat: Seat | None
    verb: CubeVerb
    value: int | None = None


Entry = Roll | CubeAction


@dataclass(slots=True)
class Ending:
    """Whatever the file says about who won a game, from the surest sign to the weakest."""

    line: int
    winner: Seat | None = None
    """The winner, where the file names one."""
    column: Seat | None = None
    """The seat in whose column "Wins" is written."""
    loser: Seat | None = None
    ends_match: bool = False
    leaning: Seat | None = None
    """The seat that probably won, such as the column where "Wins" seems to be in a file whose spacing was changed."""
    points: int | None = None
    cubes: int = 1
    """What was resigned, in multiples of the cube, for when no points are given."""
    forfeit: Forfeit | None = None


@dataclass(slots=True)
class GameTranscript:
    line: int
    players: Pair[str]
    score: Pair[int] | None
    start: Board = OPENING_BOARD
    crawford: bool | None = None
    """Whether it is the Crawford game; None where that must be worked out from the scores."""
    entries: list[Entry] = field(default_factory=list)
    ending: Ending | None = None
    number: int | None = None
    """The game's number in the file, counted from 1."""
    set_up: bool = False
    """Whether it starts from a position that the file gives, and so has no opening roll."""
    cube: int = 1
    owner: Seat | None = None
    notes: list[Phrase] = field(default_factory=list)
    flaw: UnreadableFile | None = None
    """Why the entries stop before the game does."""
    cut_short: bool = False
    """Whether the text stops in the middle of one of this game's lines."""
    rules: Variant = STANDARD
    drawn_at: int | None = None
    """The line that says that the game was drawn."""

    @contextmanager
    def noting_flaw(self) -> Iterator[None]:
        """Keep an UnreadableFile as this game's flaw, so that reading can go on. OverLimit is not caught."""
        try:
            yield
        except OverLimit:
            raise
        except UnreadableFile as flaw:
            self.flaw = self.flaw or flaw

    def set_cube(self, written: str, line: int) -> None:
        if written not in _CUBES:
            raise UnreadableFile(tr("no cube shows {text}.", text=quoted(written)), line)
        self.cube = int(written)

    def turn_cube_before_opening_roll(self) -> None:
        """Turn a double and a take before the opening roll into a starting cube, which is what some programs mean.

        Call it before adding a roll.
        """
        match self.entries:
            case [CubeAction(verb="double"), CubeAction(verb="take", seat=taker)] if not self.set_up:
                self.cube, self.owner, self.entries = min(2 * self.cube, MAX_CUBE), taker, []


@dataclass(slots=True)
class Transcript:
    length: int = 0
    max_cube: int = MAX_CUBE
    jacoby: bool = False
    beavers: bool = False
    forfeit: Forfeit | None = None
    games: list[GameTranscript] = field(default_factory=list)
    final_score: Pair[int] | None = None
    notes: list[Phrase] = field(default_factory=list)
    date: datetime.date | None = None
    rules: Variant = STANDARD
    _entries: int = 0

    def add_game(self, game: GameTranscript) -> None:
        if len(self.games) == MAX_GAMES:
            raise OverLimit(tr("the file has more than {most:,} games. Split it up.", most=MAX_GAMES), game.line)
        self.games.append(game)

    def add_entry(self, entry: Entry) -> None:
        self._entries += 1
        if self._entries > MAX_ENTRIES:
            raise OverLimit(tr("the file has more than {most:,} turns. Split it up.", most=MAX_ENTRIES), entry.line)
        self.games[-1].entries.append(entry)

    def set_length(self, written: str, line: int) -> None:
        if not re.fullmatch(r"[0-9]{1,2}", written):
            raise UnreadableFile(tr("a match is played to at most 99 points, not {text}.", text=quoted(written)), line)
        self.length = int(written)

    def limit_cube(self, written: str) -> None:
        """Take note of a cube limit. Programs write 0 or a word for none."""
        if written in _CUBES:
            self.max_cube = int(written)

    def set_date(self, written: str) -> None:
        dates = dates_meant(written)
        if len(dates) == 1:
            self.date = dates.pop()
        elif dates:
            note = tr(
                "The date {text} is not used, since its day and month could be either way round. Put the year first.",
                text=quoted(written),
            )
            self.notes.append(note)

    def note_forfeit(self, written: str) -> None:
        self.forfeit = next((cause for cause in get_args(Forfeit) if cause == written.lower()), None)


def checked_dice(first: int, second: int) -> Dice:
    if not (1 <= first <= 6 and 1 <= second <= 6):
        raise UnreadableFile(tr("No dice show {first} and {second}.", first=first, second=second))
    return first, second


def checked_score(white: int, orange: int) -> Pair[int]:
    if not all(0 <= score < _SCORE_LIMIT for score in (white, orange)):
        raise UnreadableFile(tr("{text} is not a score.", text=quoted(f"{white}-{orange}")))
    return Pair(white, orange)


def checked_start(position: Position, line: int = NO_LINE) -> Board:
    """Convert a starting position, seen by white, to a board, or raise UnreadableFile if it is impossible."""
    if flaw := position.flaw():
        raise UnreadableFile(tr("the starting position is impossible: {flaw}.", flaw=flaw), line)
    return position.board("white")
