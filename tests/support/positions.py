"""Positions for tests."""

from collections import Counter

from barpoint.rules.position import Position, side_of


def position(mover, opponent):
    """Both sides as {point: count} in the mover's numbers, as the rule book writes them; 0 is the opponent's bar."""
    return Position(side_of(mover), side_of({25 - point: count for point, count in opponent.items()}))


def random_position(rng, most=15):
    """Anything from scattered checkers to a bear-off with the opponent still in the mover's home."""
    reach = rng.choice([6, 6, 8, 12, 24, 25])
    mover = Counter(rng.randint(1, reach) for _ in range(rng.randint(1, most)))
    free = [point for point in range(25) if point not in mover]
    held = rng.sample(free, rng.randint(1, 8)) + [point for point in free if point <= 6][: rng.randint(0, 3)]
    return position(mover, Counter(rng.choice(held) for _ in range(rng.randint(1, 15))))
