"""Turning a draft into what its page shows."""

from msgspec.structs import asdict, replace

from barpoint.club.schemas.recording import RecordedGame, RecordedLine, RecordedMoment, Recording
from barpoint.club.tables.views import scene
from barpoint.formats.draft import Line, Moment, PlayedGame, replay
from barpoint.rules.notation import notation, step_name
from barpoint.rules.position import Position
from barpoint.rules.situation import Situation
from barpoint.store.recordings import KeptDraft


def view_of(kept: KeptDraft, game: int | None, line: int | None) -> tuple[Recording, int, Situation | None]:
    """Return the view of one game, the line whose plays are to be offered, and its situation if it is a roll.

    Without `game` it is the last. Without `line` it is the game's last, if that still needs a play.
    """
    played = replay(kept.draft)
    game = len(played) - 1 if game is None else min(game, len(played) - 1)
    lines = played[game].lines
    view = Recording(
        id=kept.id,
        seq=kept.seq,
        terms=kept.draft.terms,
        games=[_game(each) for each in played],
        game=game,
        lines=[_line(each) for each in lines],
        end=_moment(played[game].end),
    )
    if line is None or line >= len(lines):
        awaits_play = lines and lines[-1].turn and lines[-1].turn.steps is None
        line = len(lines) - 1 if awaits_play else len(lines)
    if line == len(lines) or not (turn := lines[line].turn):
        return view, line, None
    return view, line, replace(lines[line].before.situation, turn=turn.seat, dice=turn.dice, doubled=False)


def _game(game: PlayedGame) -> RecordedGame:
    record, misfits = game.record, sum(line.misfit is not None for line in game.lines)
    return RecordedGame(
        score=record.score,
        crawford=record.crawford,
        winner=record.winner,
        points=record.points,
        match_over=game.match_over,
        lines=len(game.lines),
        misfits=misfits,
    )


def _moment(moment: Moment) -> RecordedMoment:
    return RecordedMoment(**asdict(scene(moment.situation)), due=moment.due, possible=moment.possible)


def _line(line: Line) -> RecordedLine:
    turn = line.turn
    if turn and turn.steps:
        written = notation(Position.of(line.before.situation.board, turn.seat), turn.dice, turn.steps)
    else:
        written = " ".join(step_name(*step) for step in line.entry.steps or ())
    return RecordedLine(
        entry=line.entry,
        before=_moment(line.before),
        seat=line.seat,
        steps=turn.steps if turn else None,
        notation=written,
        illegal=bool(turn and turn.illegal),
        has_choice=line.has_choice,
        misfit=line.misfit,
    )
