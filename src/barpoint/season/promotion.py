"""Who moves up and down between a league's divisions, and the divisions that this gives its next season."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

Direction = Literal["up", "down"]


class Row(NamedTuple):
    """A player in a division's table."""

    player: int
    rank: int
    placed: bool
    """False for someone who withdrew or never came."""
    gone: bool
    """Whether they have left the club, and so are in no next season."""


class Move(NamedTuple):
    direction: Direction | None = None
    tied: bool = False
    """Whether they share a rank with someone across the line, so that only the table's order decided."""


def moves(divisions: Sequence[Sequence[Row]], move: int) -> list[list[Move]]:
    """Return each row's move. The divisions come from the top, each in the order of its table.

    As many go up as down, and fewer than `move` only where a division is too small. Whoever withdrew is never promoted.
    Whoever has left the club counts as last, so their place goes to someone else.
    """
    orders = [sorted(rows, key=lambda row: row.gone) for rows in divisions]
    found: list[dict[int, Move]] = [{} for _ in divisions]
    last = len(divisions) - 1
    room = [len(rows) // 2 if 0 < index < last else len(rows) for index, rows in enumerate(divisions)]
    for upper, lower in pairwise(range(len(divisions))):
        count = min(move, room[upper], room[lower], sum(row.placed and not row.gone for row in orders[lower]))
        _mark(found[upper], orders[upper][::-1], count, "down")
        _mark(found[lower], orders[lower], count, "up")
    return [[own.get(row.player, Move()) for row in rows] for own, rows in zip(found, divisions, strict=True)]


def _mark(found: dict[int, Move], order: Sequence[Row], count: int, direction: Direction) -> None:
    """Move the first `count` of these rows, and mark those whose rank is on both sides of that line."""
    for row in order[:count]:
        found[row.player] = found.get(row.player, Move())._replace(direction=direction)
    across = {row.rank for row in order[:count] if not row.gone} & {row.rank for row in order[count:] if not row.gone}
    for row in order:
        if row.rank in across and not row.gone:
            found[row.player] = found.get(row.player, Move())._replace(tied=True)


def moves_made(divisions: Sequence[Sequence[Row]], following: Sequence[Sequence[int]]) -> list[list[Move]]:
    """Return each row's move as the next season's divisions have it, after whatever the director adjusted."""
    now_in = {player: index for index, players in enumerate(following) for player in players}
    return [[_move(index, now_in.get(row.player, index)) for row in rows] for index, rows in enumerate(divisions)]


def _move(source: int, target: int) -> Move:
    return Move(None if source == target else "up" if target < source else "down")


def next_divisions(divisions: Sequence[Sequence[Row]], move: int) -> list[list[tuple[Row, Move]]]:
    """Return the next season's divisions: in each, those who came down, who stayed, and who came up.

    A player who was in several divisions goes by the highest.
    """
    following: list[list[tuple[Row, Move]]] = [[] for _ in divisions]
    seen: set[int] = set()
    for index, (rows, moved) in enumerate(zip(divisions, moves(divisions, move), strict=True)):
        for row, own in zip(rows, moved, strict=True):
            if not row.gone and row.player not in seen:
                seen.add(row.player)
                following[index + {"up": -1, None: 0, "down": 1}[own.direction]].append((row, own))
    return following
