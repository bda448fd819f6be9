"""What a game's results are worth with a given cube, score and limit. No evaluator is needed for any of it."""

from collections.abc import Callable, Iterator, Sequence
from operator import mul
from typing import NamedTuple

from msgspec.structs import replace

from barpoint.engine.match_equity import chance_after
from barpoint.engine.value import Value
from barpoint.rules.position import OPENING_BOARD
from barpoint.rules.scoring import KINDS, POINTS, Kind
from barpoint.rules.seats import SEATS, Pair, Seat, other
from barpoint.rules.situation import MAX_CUBE, Situation

_FAR_LIMIT = 32
"""A cube limit this many times the cube's value, or more, is treated as no limit."""


class Double(NamedTuple):
    """Where a double leads. A take is worth `shift` + `scale` × the doubler's equity with the cube numbered `taken`."""

    taken: int
    scale: float
    shift: float
    beavered: int | None
    """The number of the cube after a beaver, where one is allowed."""


class Stakes(NamedTuple):
    """What one seat plays for with one cube. A plain win is 1."""

    wins: dict[Kind, float]
    double: Double | None


def after_take(situation: Situation) -> Situation:
    return replace(situation, cube=2 * situation.cube, owner=other(situation.turn), doubled=False)


def after_beaver(situation: Situation) -> Situation:
    return replace(after_take(situation), cube=4 * situation.cube)


def equity_of_win(situation: Situation, seat: Seat, kind: Kind) -> float:
    """Return `seat`'s equity for a win of this kind, or of the highest kind that the game has."""
    kind = min(kind, situation.rules.kinds[-1], key=POINTS.__getitem__)
    if situation.length:
        return equity_of_chance(situation, seat, chance_after(situation, seat, POINTS[kind] * situation.cube))
    return situation.paid_for(kind if situation.gammons_count() else "normal", situation.cube) / situation.cube


def without_cube(situation: Situation, seat: Seat) -> Callable[[Sequence[float]], float]:
    """Return a function from a `Value`'s chances to `seat`'s equity, if the cube stays where it is."""
    won, lost = ([equity_of_win(situation, winner, kind) for kind in KINDS] for winner in (seat, other(seat)))
    extras = won[0] + lost[0], won[1] - won[0], won[2] - won[1], lost[0] - lost[1], lost[1] - lost[2]
    return lambda chances: sum(map(mul, extras, chances), -lost[0])


def final_value(situation: Situation) -> Value | None:
    """Return the value for the player on roll if the last play ended the game, and otherwise None."""
    ending = situation.rules.ending(situation.position.flipped())
    if ending is None:
        return None
    if ending.winner is None:
        return Value(0, 0.5, 0, 0, 0, 0)
    winner = other(situation.turn) if ending.winner == "mover" else situation.turn
    won = Value(
        equity_of_win(situation, winner, ending.kind), 1, ending.kind != "normal", ending.kind == KINDS[2], 0, 0
    )
    return won if winner == situation.turn else won.flipped()


def equity_of_take(situation: Situation, equity: float) -> float:
    """Convert the doubler's `equity` after a take into units of the cube before the double."""
    if not situation.length:
        return 2 * equity
    return equity_of_chance(situation, situation.turn, match_chance(after_take(situation), situation.turn, equity))


def match_chance(situation: Situation, seat: Seat, equity: float) -> float:
    """The chance to win the match that `seat`'s equity stands for."""
    won, lost = (chance_after(situation, seat, points) for points in (situation.cube, -situation.cube))
    return (won + lost + equity * (won - lost)) / 2


def equity_of_chance(situation: Situation, seat: Seat, chance: float) -> float:
    won, lost = (chance_after(situation, seat, points) for points in (situation.cube, -situation.cube))
    return (2 * chance - won - lost) / (won - lost)


def cube_of(situation: Situation) -> Situation:
    """Reduce a situation to its cube, score and rules, so that two which play alike compare equal."""
    cube = replace(situation, board=OPENING_BOARD, turn="white", dice=None, doubled=False)
    return cube if cube.length else without_far_limit(replace(cube, score=Pair(0, 0)))


def without_far_limit(situation: Situation) -> Situation:
    """Simplify a money game whose cube is far from its limit to a cube of 1 with no limit, which plays the same."""
    is_far = not situation.length and situation.max_cube >= _FAR_LIMIT * situation.cube
    return replace(situation, cube=1, max_cube=MAX_CUBE) if is_far else situation


def cubes_from(situation: Situation) -> list[Situation]:
    """List the situation's own cube, and then every cube that doubles can lead to."""
    cubes = [cube_of(situation)]
    for cube in cubes:
        for seat in SEATS:
            for answered in _cubes_after_double(replace(cube, turn=seat)):
                if answered not in cubes:
                    cubes.append(answered)
    return cubes


def stakes_with(cubes: Sequence[Situation]) -> list[Pair[Stakes]]:
    """Return both seats' stakes with each of `cubes_from`."""
    return [Pair(*(_stakes(replace(cube, turn=seat), cubes) for seat in SEATS)) for cube in cubes]


def _cubes_after_double(situation: Situation) -> Iterator[Situation]:
    """Yield the cube after a take, and then after a beaver, as far as the rules allow them."""
    if situation.may_double():
        yield cube_of(after_take(situation))
        if situation.may_beaver():
            yield cube_of(after_beaver(situation))


def _stakes(situation: Situation, cubes: Sequence[Situation]) -> Stakes:
    wins = {kind: equity_of_win(situation, situation.turn, kind) for kind in KINDS}
    if not situation.may_double():
        return Stakes(wins, None)
    shift = equity_of_take(situation, 0)
    scale = equity_of_take(situation, 1) - shift
    taken, *beavered = map(cubes.index, _cubes_after_double(situation))
    return Stakes(wins, Double(taken, scale, shift, beavered[0] if beavered else None))
