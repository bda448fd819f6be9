"""Plays chosen by rules of thumb, with no engine: for someone who ran out of time, and for a race that plays itself."""

from barpoint.rules.dice import Dice
from barpoint.rules.plays import Play, legal_plays
from barpoint.rules.position import BAR, OFF, PINNED, Position, Side, pips
from barpoint.rules.variant import Variant
from barpoint.rules.variants import STANDARD


def plain_play(position: Position, dice: Dice, variant: Variant = STANDARD) -> Play:
    """Choose a sensible play for a roll that can be played.

    With contact it is weak, so that nobody gains by running out of time.
    """
    plays = legal_plays(position, dice, variant)
    if variant.has_contact(position):
        return max(plays, key=lambda play: _play_score(play.after, variant))
    return min(plays, key=lambda play: race_cost(play.after.mover))


def _play_score(after: Position, variant: Variant) -> int:
    """Score a play, higher being better: bearing off, hits, pins, making points and leaving few blots all count."""
    mover, opponent = after
    points = mover[1:BAR]
    if ending := variant.ending(after):
        return {"mover": 10_000, None: 0, "opponent": -10_000}[ending.winner]
    if not variant.has_contact(after):
        return 100 * mover[OFF] - 10 * sum(mover[7:]) - pips(mover)
    if variant.lone_checker == "closes":
        return 3 * mover[OFF] + 2 * sum(map(bool, points)) - sum(mover[19:])
    caught = opponent[BAR] + opponent.count(PINNED)
    return 3 * mover[OFF] + 3 * caught + 2 * sum(count > 1 for count in points) - 2 * points.count(1)


def race_cost(side: Side) -> tuple[float, ...]:
    """Return a sort key for a side in a race, lower being better.

    It favours bearing off, then escaping a backgammon, then coming home without waste or gaps.
    """
    outside = [(point, count) for point, count in enumerate(side) if point > 6 and count]
    to_escape = 0 if side[OFF] else sum((point - 18) * count for point, count in outside if point > 18)
    to_come_home = sum((point - 6) * count for point, count in outside)
    crossovers = sum((point - 1) // 6 * count for point, count in outside)
    gaps = sum(point for point in range(1, 7) if not side[point] and any(side[point + 1 :]))
    stragglers = sum(point * point * count for point, count in enumerate(side))
    return -side[OFF], to_escape, to_come_home + 2 * crossovers + 0.3 * gaps, stragglers


def plainest_first(position: Position, dice: Dice) -> list[Play]:
    """List the legal plays, from the one that `plain_play` chooses down to the one that it likes least."""
    plays = legal_plays(position, dice)
    if position.has_contact():
        return sorted(plays, key=lambda play: _play_score(play.after, STANDARD), reverse=True)
    return sorted(plays, key=lambda play: race_cost(play.after.mover))
