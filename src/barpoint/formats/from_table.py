"""A table's events as a match record, for replay, export and review."""

from collections.abc import Iterable

from msgspec.structs import replace

from barpoint.formats.record import (
    Action,
    Double,
    Drop,
    Forfeit,
    GameRecord,
    MatchRecord,
    Take,
    Turn,
    game_from,
    recorded_as,
)
from barpoint.rules.seats import Pair, other
from barpoint.rules.variants import VARIANTS
from barpoint.table import events as e
from barpoint.table.cube import max_cube, max_points
from barpoint.table.state import Table


def record_of(table: Table, events: Iterable[e.Event], players: Pair[str]) -> MatchRecord:
    games: list[GameRecord] = []
    score = Pair(0, 0)
    forfeit: Forfeit | None = None
    for event in events:
        if isinstance(event, e.GameStarted) and event.start:
            games.append(game_from(event.start))
            score = event.start.score
        elif isinstance(event, e.GameStarted):
            variant = VARIANTS[event.variant].game
            games.append(
                GameRecord(score=score, actions=(), crawford=event.crawford, start=event.board, variant=variant)
            )
        elif isinstance(event, e.GameDrawn):
            games[-1] = replace(games[-1], drawn=True)
        elif isinstance(event, e.GameEnded):
            resigned = event.how in ("give_up", "forfeit")
            games[-1] = replace(games[-1], winner=event.winner, points=event.points, resigned=resigned)
            score = score.put(event.winner, score[event.winner] + event.points)
        elif isinstance(event, e.Forfeited):
            forfeit = event.why
        elif games:
            games[-1] = replace(games[-1], actions=_actions_after(games[-1].actions, event))
    limit = max_cube(table)
    return MatchRecord(
        players=players,
        length=table.terms.length,
        games=tuple(games),
        max_cube=limit,
        # With no wager there is no cube, and other programs would still count a gammon as 1.
        jacoby=table.terms.jacoby and limit > 1,
        beavers=table.terms.beavers and limit > 1,
        max_points=max_points(table),
        forfeit=forfeit,
        variant=recorded_as(table.terms.rules),
    )


def _actions_after(actions: tuple[Action, ...], event: e.Event) -> tuple[Action, ...]:
    """Return a game's actions, extended or completed by one table event."""
    match event:
        case e.OpeningThrown((white, orange), afresh=False) if white != orange:
            return (Turn("white" if white > orange else "orange", (max(white, orange), min(white, orange)), None),)
        case e.Rolled(seat, dice):
            return (*actions, Turn(seat, (max(dice), min(dice)), None))
        case e.Moved(_, steps):
            return (*actions[:-1], replace(actions[-1], steps=steps))
        case e.Doubled(seat):
            return (*actions, Double(seat))
        case e.Took(seat):
            return (*actions, Take(seat))
        case e.Beavered(seat):
            return (*actions, Double(seat), Take(other(seat)))
        case e.Passed(seat):
            return (*actions, Drop(seat))
    return actions
