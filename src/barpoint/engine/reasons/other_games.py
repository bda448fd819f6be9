"""The facts about two plays in the games where nothing is hit: pins in Plakoto, and blocks in Fevga and long nardy."""

from collections.abc import Iterator

from barpoint.engine.reasons.play_facts import ATTACK, SAFETY, Fact, Kind, Plays
from barpoint.rules import facts
from barpoint.rules.position import BAR, HEAD, PINNED, Position, pinned_points

_LEAST_BLOCKED = 3


def pins(plays: Plays) -> Iterator[Fact]:
    """Yield what speaks for the best play in Plakoto. A pin is worth more the further back the checker stands."""
    rules = plays.rules
    before, made, best = ({rules.across(point) for point in pinned_points(each.opponent)} for each in plays[:3])
    if (ending := rules.ending(plays.best)) and ending.winner == "mover" and ending.how == "mother":
        yield Fact("mother", 2, (*ATTACK, "saves"), {})
    if len(best) > len(made):
        point = min(best - made)
        worth = 0.05 + 0.015 * (BAR - point)
        yield Fact("release" if point in before else "pin", worth, (*ATTACK, "saves"), {"point": point})
    (count, cost), (other, best_cost) = (_pin_risk(after, plays) for after in (plays.played, plays.best))
    if count > other:
        yield Fact("pin_shots", cost - best_cost, SAFETY, {"count": count, "other": other})
    if plays.played.mover[HEAD] == 1 and plays.best.mover[HEAD] not in (1, PINNED):
        within_reach = sum(max(count, 0) for count in plays.played.opponent[2:14])
        yield Fact("lone_mother", min(1.5, 0.15 * within_reach), SAFETY, {})


def _pin_risk(after: Position, plays: Plays) -> tuple[int, float]:
    """Return the throws with which the opponent could pin, and roughly the equity that they take."""
    rolls = facts.pinning_rolls(after.flipped(), plays.rules)
    cost = sum(facts.ways_to_roll(dice) * (0.06 + 0.05 * (BAR - min(points))) for dice, points in rolls.items())
    return sum(map(facts.ways_to_roll, rolls)), cost / 36


def blocks(plays: Plays) -> Iterator[Fact]:
    """Yield what speaks for the best play by the throws that each side can then play."""
    rules = plays.rules
    count, other = (facts.blocked_throws(after.flipped(), rules) for after in (plays.played, plays.best))
    if other >= count + _LEAST_BLOCKED:
        yield Fact("blocking", 0.01 * (other - count), ATTACK, {"count": count, "other": other})
    count, other = (facts.blocked_throws(after, rules) for after in (plays.played, plays.best))
    if count >= other + _LEAST_BLOCKED:
        yield Fact("blocked", 0.008 * (count - other), SAFETY, {"count": count, "other": other})
    if rules.lone_checker == "closes" and (only_best := _points_in_the_way(plays)):
        waiting, point = max(only_best)
        kind: Kind = "point_kept" if plays.before.mover[point] else "point_made"
        yield Fact(kind, 0.015 + 0.004 * waiting, (*ATTACK, "saves"), {"point": point})


def _points_in_the_way(plays: Plays) -> list[tuple[int, int]]:
    """List the points that only the best play holds, each after the count of opposing checkers within a die of it."""

    def waiting(point: int) -> int:
        theirs = plays.rules.across(point)
        return sum(plays.before.opponent[theirs + 1 : theirs + 7])

    made, best = plays.played.mover, plays.best.mover
    most_given_up = max((waiting(point) for point in range(1, BAR) if made[point] and not best[point]), default=0)
    held = [(waiting(point), point) for point in range(1, BAR) if best[point] and not made[point]]
    return [each for each in held if each[0] > most_given_up]
