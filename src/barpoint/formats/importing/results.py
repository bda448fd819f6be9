"""Who won a game and by how much, from the board, the file's words and the next game's score together."""

from dataclasses import dataclass
from typing import NamedTuple

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.importing.transcript import Ending, GameTranscript
from barpoint.formats.replay import Replay
from barpoint.messages import Phrase, tr
from barpoint.rules.scoring import POINTS
from barpoint.rules.seats import SEATS, Pair, Seat, other


class Result(NamedTuple):
    winner: Seat
    points: int
    jacoby: bool = False
    """Whether a gammon counted as a single game, which shows that the Jacoby rule was in use."""
    note: Phrase | None = None


@dataclass(frozen=True)
class Scoresheet:
    """The match's length and rules, and the score before and after one game."""

    length: int
    jacoby: bool
    before: Pair[int]
    after: Pair[int] | None
    """The score as the next game gives it; None if that is not known."""

    def gain(self, seat: Seat) -> int:
        return self.after[seat] - self.before[seat] if self.after else 0

    def ends_match(self, seat: Seat, points: int) -> bool:
        return 0 < self.length <= self.before[seat] + points


def result_of(game: GameTranscript, replay: Replay, sheet: Scoresheet) -> Result | None:
    """Return a game's result, or None if it is unfinished or drawn. Raises UnreadableFile on a contradiction."""
    ending = game.ending or Ending(game.entries[-1].line if game.entries else game.line)
    if game.drawn_at and not replay.drawn:
        raise UnreadableFile(tr("the moves do not show that this game was drawn."), game.drawn_at)
    if replay.drawn:
        if game.ending:
            raise UnreadableFile(tr("the moves show that this game was drawn."), ending.line)
        return None
    if replay.winner:
        if overruled := _overruled(game, replay, sheet):
            return overruled
        if ending.winner not in (None, replay.winner):
            raise UnreadableFile(
                tr("the moves show that {player} won this game.", player=game.players[replay.winner]), ending.line
            )
        return _played_out(replay.winner, ending, replay, sheet)
    if not game.ending and not any(sheet.gain(seat) > 0 for seat in SEATS):
        return None
    if winner := _named_winner(ending, sheet):
        return _resigned(winner, ending, replay, sheet)
    if not replay.due:
        raise UnreadableFile(tr("the file's columns are lost, so it does not show who won this game."), ending.line)
    # Programs offer resignation to the player whose turn it is.
    note = tr("The file does not show who won. {player} is taken to have resigned.", player=game.players[replay.due])
    return _resigned(other(replay.due), ending, replay, sheet)._replace(note=note)


def result_despite_flaw(game: GameTranscript, replay: Replay, sheet: Scoresheet) -> Result | None:
    """Return the likeliest result of a game whose moves stop early or contradict the file's words.

    The points come from the next game's score where there is one.
    """
    if overruled := _overruled(game, replay, sheet):
        return overruled
    if replay.drawn and not _gainer(sheet):
        return None
    ending = game.ending or Ending(game.line)
    winner = replay.winner or _gainer(sheet) or _named_winner(ending, sheet)
    if not winner:
        return None
    return Result(winner, max(sheet.gain(winner), 0) or ending.points or ending.cubes * replay.situation.cube)


def _overruled(game: GameTranscript, replay: Replay, sheet: Scoresheet) -> Result | None:
    """Return the result that the file's words and the next score agree on against the moves, or None."""
    ending = game.ending
    named = ending and (ending.winner or ending.column or ending.leaning)
    if not (ending and named and replay.winner == other(named)):
        return None
    gain = sheet.gain(named)
    if gain <= 0 or ending.points not in (None, gain):
        return None
    note = tr(
        "The moves show that {player} won, but the result and the next score give the game to {winner}. They decide.",
        player=game.players[other(named)],
        winner=game.players[named],
    )
    return Result(named, gain, note=note)


def _played_out(winner: Seat, ending: Ending, replay: Replay, sheet: Scoresheet) -> Result:
    """Return the result of a game that a play or a drop ended, with its points checked against the board."""
    cube = replay.situation.cube
    worth = cube * POINTS[replay.kind]
    jacoby_applies = not sheet.length and not replay.situation.owner and cube < worth and replay.rules.cube != "none"
    points = ending.points or max(sheet.gain(winner), 0) or (cube if jacoby_applies and sheet.jacoby else worth)
    if jacoby_applies and points == cube:
        return Result(winner, points, jacoby=True)
    # Some programs count only the points that were needed to win the match, and some write any figure for its end.
    if points == worth or (sheet.ends_match(winner, points) and (ending.ends_match or sheet.ends_match(winner, worth))):
        return Result(winner, points)
    raise UnreadableFile(
        tr("the board and the cube make this game worth {worth}, not {points}.", worth=worth, points=points),
        ending.line,
    )


def _gainer(sheet: Scoresheet) -> Seat | None:
    """Return the seat whose score rose after this game, if any."""
    return next((seat for seat in SEATS if sheet.gain(seat) > 0), None)


def _named_winner(ending: Ending, sheet: Scoresheet) -> Seat | None:
    """Return the winner by the surest sign that the file gives, apart from the moves."""
    finishers = [seat for seat in SEATS if ending.ends_match and sheet.ends_match(seat, ending.points or 0)]
    return (
        ending.winner
        or ending.column
        or _gainer(sheet)
        or (other(ending.loser) if ending.loser else None)
        or (finishers[0] if len(finishers) == 1 else None)
        or ending.leaning
    )


def _resigned(winner: Seat, ending: Ending, replay: Replay, sheet: Scoresheet) -> Result:
    """Return the result of a resigned game, with a note if its points are guessed or implausible."""
    cube = replay.situation.cube
    points = ending.points or max(sheet.gain(winner), 0)
    if not points:
        points = ending.cubes * cube
        guessed = ending.cubes == 1 and not sheet.ends_match(winner, points)
        note = tr("The file does not say what was resigned. It counts as a single game.")
        return Result(winner, points, note=note if guessed else None)
    # A beaver's take is not written, so the cube may have been turned once more.
    cubes = (cube, 2 * cube) if replay.situation.doubled else (cube,)
    plausible = any(points == value * POINTS[kind] for value in cubes for kind in replay.rules.kinds)
    # Odd points need no note if the next score confirms them, nor in a match, where programs write any figure for a
    # loss on time.
    if plausible or sheet.after or sheet.length:
        return Result(winner, points)
    note = tr("Its {points} points are kept, though the cube on {cube} cannot make them.", cube=cube, points=points)
    return Result(winner, points, note=note)
