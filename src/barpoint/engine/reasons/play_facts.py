"""The ways in which the best play differs from the one made, each with a rough worth in equity.

The worths only choose among true facts. They were set by reading what `benchmarks/reasons.py` prints.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from barpoint.rules import facts
from barpoint.rules.position import BAR, OFF, Position, Side, counts, pips, rearmost
from barpoint.rules.variant import Variant

Gain = Literal["wins", "gammons", "saves"]
"""What a play can gain: more wins, more gammons won, or fewer gammons lost."""
ATTACK: tuple[Gain, ...] = ("wins", "gammons")
SAFETY: tuple[Gain, ...] = ("wins", "saves")

Kind = Literal[
    "hit", "more_hits", "better_hit", "shots", "loose_hit", "costly_blot", "blots", "anchor_lost", "anchor_made",
    "better_anchor", "point_made", "better_point", "point_lost", "prime", "run", "escape", "stay", "contact", "split",
    "advance", "exposed", "clear", "stack", "deep", "slot", "builders", "off", "home", "crossovers", "wastage", "gaps",
    "pin", "release", "mother", "lone_mother", "pin_shots", "blocking", "blocked", "point_kept",
]  # fmt: skip

_POINT_WORTH = {1: 0.02, 2: 0.06, 3: 0.1, 4: 0.15, 5: 0.19, 6: 0.22, 7: 0.13, 8: 0.11, 9: 0.08, 10: 0.06, 11: 0.05}
_POINT_WORTH |= {12: 0.03, 13: 0.07, 14: 0.04, 15: 0.04, 16: 0.06, 17: 0.06, 18: 0.13}
_ANCHOR_WORTH = {None: 0.0, 24: 0.04, 23: 0.08, 22: 0.14, 21: 0.19, 20: 0.21, 19: 0.17}
_CLEAR_LEAD = 12
_TALL = 5


class Fact(NamedTuple):
    kind: Kind
    worth: float
    gains: tuple[Gain, ...]
    """The chances that it can account for."""
    figures: dict[str, int]
    """What its sentence states. `count` is of the play made, and `other` of the best."""


class Plays(NamedTuple):
    """A position, and what two plays make of it, all from the mover's view."""

    before: Position
    played: Position
    best: Position
    wins: float
    """The mover's chance to win after the best play."""
    rules: Variant


Finder = Callable[[Plays], Iterator[Fact]]


def facts_about(plays: Plays, in_contact: Sequence[Finder]) -> Iterator[Fact]:
    """Yield each fact that speaks for the best play: those of the race, and those that the game's finders see."""
    yield from _bearing_off(plays)
    before, played, best = map(plays.rules.has_contact, plays[:3])
    if not before or not (played or best):
        yield from _race(plays, 0.1)
        return
    for find in in_contact:
        yield from find(plays)
    if plays.wins < 0.1:
        yield from (fact._replace(gains=("saves",)) for fact in _race(plays, 0.05))


def _hits(plays: Plays) -> Iterator[Fact]:
    before = plays.before.opponent
    made, best = (after.opponent[BAR] - before[BAR] for after in (plays.played, plays.best))
    lost, best_lost = (pips(after.opponent) - pips(before) for after in (plays.played, plays.best))
    worth = 0.012 * (best_lost - lost)
    if best > made:
        worth += 0.08 + 0.025 * facts.home_points(plays.best.mover)
        if made:
            yield Fact("more_hits", worth, ATTACK, {"count": made, "other": best})
        else:
            yield Fact("hit", worth, (*ATTACK, "saves"), {"count": best_lost})
    elif best == made and best_lost >= lost + 4:
        yield Fact("better_hit", worth + 0.03, SAFETY, {"count": lost, "other": best_lost})


class _Risk(NamedTuple):
    shots: int
    cost: float
    """The equity that the opponent's next roll is likely to take by hitting."""
    dearest: int
    """The most pips that one hit would lose."""


def _risk(after: Position, wins: float) -> _Risk:
    # The opponent's number for a point is also the pips that a checker hit there loses.
    rolls = facts.hitting_rolls(after.flipped())
    danger = (0.6 + 0.2 * facts.home_points(after.opponent)) * (0.4 + 1.4 * wins)
    cost = sum(facts.ways_to_roll(dice) * (0.06 + 0.02 * max(points)) for dice, points in rolls.items()) / 36
    return _Risk(sum(map(facts.ways_to_roll, rolls)), danger * cost, max(map(max, rolls.values()), default=0))


def _risks(plays: Plays) -> Iterator[Fact]:
    made, best = _risk(plays.played, plays.wins), _risk(plays.best, plays.wins)
    worth = made.cost - best.cost
    more_shots = made.shots > best.shots and made.shots >= 1.15 * best.shots
    dearer = best.shots and made.dearest >= max(best.dearest + 6, 10)
    # With nearly as many shots either way, what counts is where they hit.
    if more_shots and not (dearer and made.shots < 1.5 * best.shots):
        hits_alone = plays.played.opponent[BAR] > plays.best.opponent[BAR] == plays.before.opponent[BAR]
        yield Fact("loose_hit" if hits_alone else "shots", worth, SAFETY, {"count": made.shots, "other": best.shots})
    elif dearer:
        figures = {"count": made.dearest, "other": best.dearest}
        yield Fact("costly_blot", worth if more_shots else 0.8 * worth, SAFETY, figures)
    count, other = (len(facts.exposed_blots(after)) for after in (plays.played, plays.best))
    if count > max(other, 1) and made.shots and worth > -0.01:
        worth = 0.011 * (count - other) * facts.home_points(plays.played.opponent)
        yield Fact("blots", worth, ("saves",), {"count": count, "other": other})


def _anchors(plays: Plays) -> Iterator[Fact]:
    held, made, best = (facts.anchor(position.mover) for position in plays[:3])
    # An anchor that the opponent has passed shelters nothing.
    if best is None or BAR - best >= rearmost(plays.best.opponent):
        return
    worth = _ANCHOR_WORTH[best] - _ANCHOR_WORTH[made]
    if worth <= 0 or plays.played.mover[best] > 1:
        return
    if held == best:
        # Leaving the 24-point is an ordinary split, unless the opponent is ready to attack.
        if best < 24 or facts.home_points(plays.before.opponent) > 2:
            yield Fact("anchor_lost", worth + 0.02, SAFETY, {"point": best})
    elif plays.before.mover[best] < 2:
        if made is None:
            yield Fact("anchor_made", worth + 0.02, SAFETY, {"point": best})
        elif best < made:
            yield Fact("better_anchor", worth + 0.02, SAFETY, {"point": best, "source": made})


def _points(plays: Plays) -> Iterator[Fact]:
    held, made, best = (facts.points_held(position.mover) & _POINT_WORTH.keys() for position in plays[:3])
    last = BAR - rearmost(plays.best.opponent)

    def worth_of(point: int) -> float:
        """A point that no opposing checker has to pass is useful only at home, after a later hit."""
        return _POINT_WORTH[point] * (1 if point > last else 0.6 if point in facts.HOME else 0.1)

    if not best - made:
        return
    point = max(best - made, key=worth_of)
    worth = sum(map(worth_of, best - made)) - 0.7 * sum(map(worth_of, made - best))
    gains: tuple[Gain, ...] = (*ATTACK, "saves")
    if point in held:
        yield Fact("point_lost", worth, gains, {"point": point})
    elif instead := made - best - held:
        if worth_of(source := max(instead, key=worth_of)) < worth_of(point):
            yield Fact("better_point", worth, gains, {"point": point, "source": source})
    else:
        yield Fact("point_made", worth, gains, {"point": point})


def walls(plays: Plays) -> Iterator[Fact]:
    made, best = facts.prime(plays.played, plays.rules), facts.prime(plays.best, plays.rules)
    if best > made and best >= 4:
        yield Fact("prime", 0.07 * (best - 2) + 0.02 * (best - made), ATTACK, {"count": best})


def _running(plays: Plays) -> Iterator[Fact]:
    made, best = (facts.back_checkers(after.mover) for after in (plays.played, plays.best))
    lead = facts.race_lead(plays.best)
    # A hit changes the race, and then there is no one figure to give.
    same_race = lead == facts.race_lead(plays.played)
    leaves = plays.played.has_contact() and not plays.best.has_contact()
    # A checker that stops on the opponent's bar point has stepped up, and has not run.
    runs = best < made and sum(plays.best.mover[18:]) < sum(plays.played.mover[18:])
    if same_race and lead >= _CLEAR_LEAD and (leaves or runs):
        yield Fact("run", 0.09 + min(lead, 30) * 0.002, SAFETY, {"count": lead})
    elif runs:
        yield Fact(
            "escape", 0.05 + 0.05 * (best == 0) + 0.015 * max(0, facts.prime(plays.best.flipped()) - 2), SAFETY, {}
        )
    if same_race and lead < 0:
        if plays.best.has_contact() and not plays.played.has_contact():
            yield Fact("contact", 0.25, ("wins",), {"count": -lead})
        elif lead <= -_CLEAR_LEAD and best > made:
            yield Fact("stay", 0.05 + min(-lead, 40) * 0.0015, ("wins",), {"count": -lead})


def _back_checkers(plays: Plays) -> Iterator[Fact]:
    before, made, best = (position.mover for position in plays[:3])
    # Only checkers that the opponent's army has still to pass can fight for an anchor, or be attacked.
    if sum(plays.before.opponent[7:]) < 4:
        return
    front, best_front = _front_back_checker(made), _front_back_checker(best)
    if not (front and best_front) or sum(made[18:]) != sum(best[18:]):
        return
    if best_front < front and best[best_front] == 1 and not before[best_front]:
        together = made[front] == sum(made[18:]) > 1 and made[18:] == before[18:]
        yield Fact("split" if together else "advance", 0.05, SAFETY, {"point": best_front})
    elif front < best_front and made[front] == 1 and front < 23:
        attackers = sum(plays.played.opponent[BAR - front + 1 : BAR - front + 7])
        if attackers >= 7:
            yield Fact("exposed", 0.005 * attackers, ("saves",), {"point": front, "count": attackers})


def _front_back_checker(side: Side) -> int | None:
    return next((point for point in range(18, BAR) if side[point]), None)


def _clearing(plays: Plays) -> Iterator[Fact]:
    point = rearmost(plays.before.mover)
    leaves_it = plays.before.mover[point] > 1 and plays.played.mover[point] and not plays.best.mover[point]
    if point <= 13 and leaves_it and plays.wins > 0.6 and not facts.exposed_blots(plays.best):
        yield Fact("clear", 0.08, ("wins",), {"point": point})


def _shape(plays: Plays) -> Iterator[Fact]:
    before, made, best = (position.mover for position in plays[:3])
    if not facts.outside_home(best):
        return
    buried = facts.deep_checkers(made) - facts.deep_checkers(best)
    if buried > 0 and facts.deep_checkers(made) > facts.deep_checkers(before):
        point = 1 if made[1] > max(best[1], before[1]) else 2
        if made[point] > max(best[point], before[point]):
            makes_point = before[point] < 2 <= made[point]
            yield Fact("deep", 0.045 if makes_point else 0.03 + 0.035 * buried, ATTACK, {"point": point})
    point = max(range(1, BAR), key=lambda point: (made[point] > best[point], made[point]))
    if made[point] >= _TALL and made[point] > best[point] and facts.deep_checkers(best) == facts.deep_checkers(before):
        worth = 0.012 * (made[point] - 3) + 0.012 * (made[point] - best[point])
        yield Fact("stack", worth, ATTACK, {"point": point, "count": made[point], "other": best[point]})


def _building(plays: Plays) -> Iterator[Fact]:
    before, made, best = (position.mover for position in plays[:3])
    if not facts.outside_home(best) or (rearmost(plays.best.opponent) < 19 and not facts.back_checkers(best)):
        return
    wanted = [point for point in (5, 4, 7, 3) if max(made[point], best[point], plays.best.opponent[BAR - point]) < 2]
    for point in wanted[:2]:
        count, other = facts.builders(made, point), facts.builders(best, point)
        if best[point] and not (made[point] or before[point] or plays.before.hits(point)):
            yield Fact("slot", 0.04, ATTACK, {"point": point})
        elif other > max(count, 1) and best[point] >= made[point] and rearmost(best) >= 13 and plays.wins < 0.8:
            worth = 0.015 + 0.017 * (other - count)
            yield Fact("builders", worth, ATTACK, {"point": point, "count": count, "other": other})


def _bearing_off(plays: Plays) -> Iterator[Fact]:
    made, best = (after.mover[OFF] - plays.before.mover[OFF] for after in (plays.played, plays.best))
    if best > made:
        figures = {"count": best, "other": made}
        yield Fact("off", 0.3, ("gammons", "saves"), figures)
        yield Fact("off", 0.07 if plays.rules.has_contact(plays.best) else 0.3, ("wins",), figures)


def _race(plays: Plays, worth: float) -> Iterator[Fact]:
    before, made, best = (counts(position.mover) for position in plays[:3])
    count, other = facts.outside_home(made), facts.outside_home(best)
    if count > other:
        yield Fact("home", 1.2 * worth, SAFETY, {"count": count, "other": other})
    count, other = facts.crossovers(made), facts.crossovers(best)
    if count > other:
        yield Fact("crossovers", worth, SAFETY, {"count": count, "other": other})
    count, other = (
        pips(before) - pips(side) - facts.pips_to_home(before) + facts.pips_to_home(side) for side in (made, best)
    )
    if count > other and facts.outside_home(made):
        yield Fact("wastage", worth * (0.7 + 0.2 * (count - other)), SAFETY, {"count": count, "other": other})
    count, other = facts.gaps(made), facts.gaps(best)
    if count > other and not plays.rules.has_contact(plays.best):
        yield Fact("gaps", 0.5 * worth, SAFETY, {"count": count, "other": other})


OF_SHOTS: tuple[Finder, ...] = (_hits, _risks)
OF_BACKGAMMON = (*OF_SHOTS, _anchors, _points, walls, _running, _back_checkers, _clearing, _shape, _building)
