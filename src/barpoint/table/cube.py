"""The cube's limits at a table, and the table's state as a `Situation`."""

from barpoint.rules.seats import other
from barpoint.rules.situation import MAX_CUBE, Situation
from barpoint.table.state import AcceptOrDeny, Decision, Moving, Table, TakeOrPass


def max_cube(table: Table) -> int:
    """The value from which nobody may double; 1 at a table without a cube."""
    terms = table.terms
    if not terms.cube or terms.length == 1:
        return 1
    if table.start:
        return table.start.max_cube
    if terms.length or terms.one_login:
        return MAX_CUBE
    value = 1
    while table.wager * value < table.limit:
        value *= 2
    return value


def max_points(table: Table) -> float | None:
    """Return the most that a game can pay, in wagers, at a money table with a cube and a limit; otherwise None."""
    return table.limit / table.wager if table.limit and not table.terms.length and max_cube(table) > 1 else None


def cube_in_use(table: Table) -> bool:
    terms = table.terms
    if not terms.cube or terms.length == 1 or table.game.crawford:
        return False
    return bool(terms.length or terms.one_login or table.wager)


def may_beaver(table: Table) -> bool:
    return isinstance(table.phase, TakeOrPass) and situation_at(table).may_beaver()


def situation_at(table: Table) -> Situation:
    """Return the situation at a table that is in play.

    It holds no dice secret, so it is all that the computer is ever shown.
    """
    phase = table.phase.resumes if isinstance(table.phase, AcceptOrDeny) else table.phase
    assert isinstance(phase, Decision)
    doubled = isinstance(phase, TakeOrPass)
    return Situation(
        board=table.game.board,
        turn=other(phase.seat) if doubled else phase.seat,
        dice=phase.dice if isinstance(phase, Moving) else None,
        doubled=doubled,
        cube=table.game.cube,
        owner=table.game.owner,
        max_cube=max_cube(table),
        length=table.terms.length,
        score=table.score,
        crawford=table.game.crawford,
        jacoby=table.terms.jacoby,
        beavers=table.terms.beavers,
        max_points=max_points(table),
        variant=table.rules.game,
    )
