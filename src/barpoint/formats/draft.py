"""A match that someone is recording from a real board, and how each entry fits the ones before it.

Entries name no player, because turns alternate. So inserting a missed turn gives the later ones back to their owners.
Drafts are stored as JSON: add fields only with defaults, and rename none.
"""

import datetime
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.importing.crawford import is_crawford_score
from barpoint.formats.importing.transcript import NO_LINE, Roll
from barpoint.formats.importing.written_play import forced_play, turn_of
from barpoint.formats.record import Action, Double, Drop, GameRecord, MatchRecord, Take, Turn, following, score_after
from barpoint.messages import Phrase, tr
from barpoint.rules.dice import Dice
from barpoint.rules.plays import can_move
from barpoint.rules.position import Position, Step
from barpoint.rules.scoring import Kind, has_won, kind_of_loss
from barpoint.rules.seats import Pair, Seat, other
from barpoint.rules.situation import Situation
from barpoint.rules.variants import VARIANTS

EntryType = Literal["roll", "double", "take", "beaver", "pass", "resign"]
DraftVariant = Literal["standard", "nackgammon"]
MisfitKind = Literal["unchosen", "illegal", "impossible", "out_of_place"]


class DraftEntry(Struct, frozen=True, omit_defaults=True):
    """One thing that happened at the board."""

    type: EntryType
    dice: Dice | None = None
    """Of a roll. In a game's first, white's die comes first, and the higher die starts."""
    steps: tuple[Step, ...] | None = None
    """The play as it was entered. Without it, a forced play is filled in."""
    stands: bool = False
    """Whether the play stands even if it is illegal."""
    seat: Seat | None = None
    """Who resigns."""
    kind: Kind | None = None
    """What is resigned."""
    whole_match: bool = False
    """Whether the match is resigned with the game. In a money session it means nothing."""


class DraftTerms(Struct, frozen=True, kw_only=True):
    players: Pair[str]
    length: int
    """The match length; 0 for a money session."""
    score: Pair[int] = Pair(0, 0)
    """Before the first game that is recorded."""
    crawford: bool = True
    """With a side one point from winning at the start, whether the first game is the Crawford game."""
    jacoby: bool = False
    beavers: bool = False
    variant: DraftVariant = "standard"
    date: datetime.date | None = None
    tournament: str | None = None
    """With `pairing`, the tournament match that it will be attached to."""
    pairing: int | None = None


Entries = tuple[DraftEntry, ...]


class Draft(Struct, frozen=True):
    terms: DraftTerms
    games: tuple[Entries, ...] = ()


class Misfit(Struct, frozen=True):
    """Why an entry does not fit. An `illegal` play can be left to stand, and an `impossible` one cannot."""

    kind: MisfitKind
    detail: str


class Moment(NamedTuple):
    """A game between two entries."""

    situation: Situation
    due: Seat | None
    """Whose decision is next. None before the opening roll, and once the game is over."""
    possible: tuple[EntryType, ...]


class Line(NamedTuple):
    """An entry, and what the replay made of it."""

    entry: DraftEntry
    before: Moment
    seat: Seat
    turn: Turn | None = None
    has_choice: bool = False
    misfit: Misfit | None = None


class PlayedGame(NamedTuple):
    record: GameRecord
    lines: tuple[Line, ...]
    end: Moment
    match_over: bool
    """Whether the match has been won or resigned, in this game or before it."""


def replay(draft: Draft) -> list[PlayedGame]:
    """Play a draft's games through. If the last is over and the match is not, an empty game follows it."""
    terms, played = draft.terms, list[PlayedGame]()
    for entries in (*draft.games, ()):
        last = played[-1].record if played else None
        score = score_after(last) if last else terms.score
        match_over = bool(played) and played[-1].match_over
        if not entries and last and (not last.winner or match_over):
            break
        start = Situation(
            board=VARIANTS[terms.variant].start,
            length=terms.length,
            score=score,
            crawford=terms.crawford and is_crawford_score(terms.length, score, last.score if last else None),
            jacoby=terms.jacoby,
            beavers=terms.beavers,
        )
        played.append(_play(start, entries, match_over))
    return played


def match_of(terms: DraftTerms, played: Sequence[PlayedGame]) -> MatchRecord:
    resigned = played[-1].match_over and not _is_won(terms.length, score_after(played[-1].record))
    return MatchRecord(
        players=terms.players,
        length=terms.length,
        games=tuple(game.record for game in played if game.lines),
        jacoby=terms.jacoby,
        beavers=terms.beavers,
        forfeit="resigned" if resigned else None,
        date=terms.date,
    )


def first_flaw(played: Sequence[PlayedGame]) -> Phrase | None:
    """Return what keeps the games from being a match record, if anything does. The last may be unfinished."""
    if not played[0].lines:
        return tr("Nothing has been recorded yet.")
    for number, game in enumerate(played, 1):
        for place, line in enumerate(game.lines, 1):
            if line.misfit:
                return tr("Game {game}, line {line}: {cause}", game=number, line=place, cause=line.misfit.detail)
        if number < len(played) and not game.record.winner:
            return tr("Game {game} has no end. Add its last turns, or a resignation.", game=number)
    return None


def _is_won(length: int, score: Pair[int]) -> bool:
    return 0 < length <= max(score.white, score.orange)


@lru_cache(maxsize=128)  # each key that is pressed changes one game, and leaves the others as they were
def _play(start: Situation, entries: Entries, match_over: bool) -> PlayedGame:
    game = _Game(start, match_over)
    lines = tuple(
        game.enter(entry, after[0] if (after := entries[place : place + 1]) else None)
        for place, entry in enumerate(entries, 1)
    )
    return PlayedGame(replace(game.record, actions=tuple(game.actions)), lines, game.moment(), game.match_over)


class _Game:
    """Plays one game's entries. Unlike a file's replay, it marks an entry that does not fit, and goes on."""

    def __init__(self, start: Situation, match_over: bool) -> None:
        self.now = start
        self.match_over = match_over
        self.actions: list[Action] = []
        self.record = GameRecord(score=start.score, actions=(), crawford=start.crawford, start=start.board)

    def moment(self) -> Moment:
        now = self.now
        if self.record.winner or self.match_over:
            return Moment(now, None, ())
        if not self.actions:
            return Moment(now, None, ("roll",))
        if now.doubled:
            return Moment(now, other(now.turn), ("take", "pass", "beaver") if now.may_beaver() else ("take", "pass"))
        # At a real board nothing stops a player from turning a dead cube.
        may_double = now.why_no_double() in (None, "dead_cube")
        return Moment(now, now.turn, ("roll", "double", "resign") if may_double else ("roll", "resign"))

    def enter(self, entry: DraftEntry, next_entry: DraftEntry | None) -> Line:
        before = self.moment()
        line = Line(entry, before, entry.seat or before.due or self.now.turn)
        if entry.type == "roll" and self.now.doubled and before.possible:
            self._make(Take(line.seat))  # the likeliest thing to be missing, and the later plays still fit
            line = self._roll(line._replace(seat=self.now.turn), next_entry)
            return line._replace(misfit=Misfit("out_of_place", tr("The double before this roll has no answer.")))
        if entry.type not in before.possible:
            return line._replace(misfit=Misfit("out_of_place", self._why_not(entry)))
        match entry.type:
            case "roll":
                return self._roll(line, next_entry)
            case "double":
                self._make(Double(line.seat))
            case "take":
                self._make(Take(line.seat))
            case "beaver":
                self._make(Double(line.seat), Take(other(line.seat)))
            case "pass":
                self._make(Drop(line.seat))
                self._end(other(line.seat), "normal")
            case "resign":
                self._end(other(line.seat), entry.kind or "normal", resigned=True)
                self.match_over |= entry.whole_match and self.now.length > 0
        return line

    def _why_not(self, entry: DraftEntry) -> Phrase:
        if self.match_over:
            return tr("The match is already over.")
        if self.record.winner:
            return tr("The game is already over.")
        if not self.actions:
            return tr("A game begins with its opening roll.")
        if self.now.doubled:
            return tr("The double must be taken or passed first.")
        if entry.type != "double":
            return tr("There is no double to answer.")
        return tr("This is the Crawford game.") if self.now.crawford else tr("This player cannot double here.")

    def _roll(self, line: Line, next_entry: DraftEntry | None) -> Line:
        assert line.entry.dice
        first, second = line.entry.dice
        if not self.actions:
            line = line._replace(seat="white" if first >= second else "orange")
        position, dice = Position.of(self.now.board, line.seat), (max(first, second), min(first, second))
        forced = forced_play(position, dice)
        only = forced.steps if forced else None if can_move(position, dice) else ()
        if line.entry.steps is not None:
            turn, misfit = _written_turn(line.entry, line.seat, position, dice)
        else:
            turn, misfit = Turn(line.seat, dice, only), None
            if only is None and next_entry and next_entry.type != "resign":
                misfit = Misfit("unchosen", tr("This roll has no play yet."))
        if not self.actions and first == second:
            misfit = Misfit("out_of_place", tr("An opening roll cannot be a double."))
        self._make(turn)
        if has_won(self.now.board[line.seat]):
            self._end(line.seat, kind_of_loss(self.now.board[other(line.seat)]))
        return line._replace(turn=turn, has_choice=only is None, misfit=misfit)

    def _make(self, *actions: Action) -> None:
        for action in actions:
            self.actions.append(action)
            self.now = following(self.now, action)

    def _end(self, winner: Seat, kind: Kind, *, resigned: bool = False) -> None:
        self.record = replace(self.record, winner=winner, points=self.now.points_for(kind), resigned=resigned)
        self.match_over = _is_won(self.now.length, score_after(self.record))


def _written_turn(entry: DraftEntry, seat: Seat, position: Position, dice: Dice) -> tuple[Turn, Misfit | None]:
    """Read an entry's play as a file's is read. One that no real board allows moves nothing."""
    try:
        turn = turn_of(Roll(NO_LINE, seat, dice, "play", entry.steps or ()), seat, position, last=False)
    except UnreadableFile as flaw:
        return Turn(seat, dice, ()), Misfit("impossible", flaw.detail)
    if turn.illegal and not entry.stands:
        return turn, Misfit("illegal", tr("This play is not legal with this roll."))
    return turn, None
