"""What a net is told about a position: the checkers, and estimates of shots, blocks and the race.

Arrays here are indexed by point, then side (the one on roll first), then position, so that every operation runs along
the whole batch. Each side is described in its own point numbers. A net must be trained again if anything here changes.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from barpoint.engine.own.boards import SIDE, Boards, Floats
from barpoint.rules.position import BAR, OFF, PINNED
from barpoint.rules.steps import ON_BAR, across
from barpoint.rules.variant import Variant

_Planes = NDArray[Any]

_POINTS = np.arange(SIDE)
_COLUMN = _POINTS.astype(np.int8)[:, None, None]
_BITS = (1 << _POINTS).astype(np.uint32)[:, None, None]
_SUMS = np.array(
    [
        _POINTS,  # pips
        np.maximum(_POINTS - 6, 0),  # pips to bring every checker home
        np.maximum(_POINTS - 18, 0),  # pips to leave the last quarter
        (_POINTS + 5) // 6,  # crossovers
        _POINTS + np.pad([0, 2.0, 1.2, 0.6, 0.2], (0, SIDE - 5)),  # pips, with those that low points waste
    ],
    np.float32,
)
_DICE = range(1, 7)


def inputs_of(variant: Variant, boards: Boards) -> Floats:
    """Return a column of inputs for each board."""
    own = np.ascontiguousarray(boards.reshape(-1, 2, SIDE).T)
    theirs = np.zeros_like(own)
    theirs[1:BAR] = own[[across(point, variant.same_way) for point in range(1, BAR)], ::-1]
    pinned, free, counts = own == PINNED, np.maximum(own, 0), np.abs(own)
    is_open = (theirs < (1 if variant.lone_checker == "closes" else 2)) & ~pinned
    is_open[OFF] = False
    targets = (own == 0) & (theirs == (0 if variant.lone_checker == "closes" else 1))
    shots, any_shot = _shots(free, is_open, targets)
    steps = _steps_left(free, is_open)
    rearmost = ((counts > 0) * _COLUMN).max(axis=0)
    parts: list[tuple[_Planes, float]] = [
        (free > 0, 1),
        (free > 1, 1),
        (free > 2, 1),
        (np.maximum(free - 3, 0), 1 / 3),
        (shots[1:BAR], 1 / 24),
        (any_shot[None], 1 / 18),
        (np.sqrt(steps, dtype=np.float32), 1 / 4),
        (np.maximum(3 - steps, 0), 1 / 3),
        (_blocks(counts, is_open, rearmost), 1 / 4),
        (_race(variant, counts, rearmost), 1),
    ]
    if variant.lone_checker == "pinned":
        parts.append((pinned[1:BAR], 1))
    inputs = np.empty((sum(len(part) for part, _ in parts), *own.shape[1:]), np.float32)
    row = 0
    for part, scale in parts:
        rows = inputs[row : (row := row + len(part))]
        rows[...] = part
        if scale != 1:
            rows *= scale
    return inputs.reshape(-1, len(boards))


def input_count(variant: Variant) -> int:
    return len(inputs_of(variant, np.zeros((1, 2 * SIDE), np.int8)))


def _shots(free: _Planes, is_open: _Planes, targets: _Planes) -> tuple[_Planes, _Planes]:
    """Count the throws, of 36, that land on each target, and those that land on any."""
    standing, open_points, wanted = (
        (each * _BITS).sum(axis=0, dtype=np.uint32) for each in (free > 0, is_open, targets)
    )
    on_bar, dice = free[BAR], np.array(_DICE, np.uint32)[:, None, None]
    # These masks are indexed by one die or by both, then by side and position.
    direct = standing >> dice & open_points
    entered = np.uint32(ON_BAR) >> dice & open_points
    first = np.where(on_bar > 0, entered, direct)
    may_go_on = (on_bar < 2) & ((entered > 0) | (on_bar == 0))
    landed = first[:, None] | (((first | standing) * may_go_on)[:, None] >> dice & open_points)
    landed = landed | landed.swapaxes(0, 1)
    doubles = first
    for step in (1, 2, 3):
        doubles = doubles | ((doubles | standing * (first > 0)) >> dice & open_points) * (on_bar <= step)
    landed[range(6), range(6)] = doubles
    hits = (landed & wanted).reshape(36, *on_bar.shape)
    # Each byte of a sum counts the throws for one point.
    sums = np.stack([(hits >> bit & 0x01010101).sum(axis=0, dtype=np.uint32) for bit in range(8)])
    shots = np.concatenate([sums >> byte & 255 for byte in range(0, 32, 8)], dtype=np.uint8, casting="unsafe")
    return shots, (hits > 0).sum(axis=0, dtype=np.uint8)


def _steps_left(free: _Planes, is_open: _Planes) -> _Planes:
    """Count, for each die, the steps that could be made with it if the opponent stood still."""
    totals = np.empty((len(_DICE), *free.shape[1:]), np.int16)
    for die in _DICE:
        # How many checkers could arrive at each point, from the far end down.
        arriving = np.zeros(free.shape, np.int8)
        for top in range(SIDE, die, -die):
            low = max(top - die, die)
            arriving[low - die : top - die] = (free[low:top] + arriving[low:top]) * is_open[low - die : top - die]
        arriving.sum(axis=0, dtype=np.int16, out=totals[die - 1])
    return totals


def _blocks(counts: _Planes, is_open: _Planes, rearmost: _Planes) -> _Planes:
    """Describe the closed points in a side's way: the worst six in a row, and those just ahead of its checkers."""
    closed = (~is_open & (rearmost > _COLUMN)).view(np.int8)
    closed[OFF] = 0
    ahead = np.zeros(counts.shape, np.int8)
    for die in _DICE:
        ahead[die:] += closed[:-die]
    worst = ahead.max(axis=0)
    return np.stack(
        [
            worst,
            np.maximum(worst - 3, 0) ** 2 / np.float32(2),
            (ahead * (rearmost == _COLUMN)).max(axis=0),
            (ahead * (counts > 0)).max(axis=0),
            (counts * (ahead > 3)).sum(axis=0, dtype=np.int8),
            closed.sum(axis=0, dtype=np.int8) / np.float32(2),
        ]
    )


def _race(variant: Variant, counts: _Planes, rearmost: _Planes) -> _Planes:
    """Describe the races to win, and to save a gammon and a backgammon, with leads in rough standard deviations."""
    pips, to_home, to_escape, crossovers, effective = np.tensordot(_SUMS, counts.astype(np.float32), 1)
    their_race, left = effective[::-1], (variant.checkers - counts[OFF]).astype(np.float32)
    if variant.same_way:
        overlap = np.maximum(rearmost - 12, 0)
    else:
        overlap = np.maximum(rearmost + rearmost[::-1] - (BAR if variant.has_bar else BAR - 1), 0)

    def lead(need: _Planes) -> _Planes:
        return np.tanh((their_race - need) / np.sqrt(their_race + need + 8) / 3)  # type: ignore[no-any-return]

    return np.stack(
        [
            pips / (10 * variant.checkers),
            np.sqrt(to_home) / 8,
            crossovers / (2 * variant.checkers),
            lead(effective),
            lead(1.2 * to_home + 4) * (counts[OFF] == 0),
            lead(1.2 * to_escape) * (to_escape > 0),
            np.ceil(left / 2) / 4,
            left % 2,
            rearmost / np.float32(12),
            overlap / np.float32(12),
            overlap > 0,
        ]
    )
