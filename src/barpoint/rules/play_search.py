"""Finding a roll's legal plays, one for each distinct result.

A play is packed into one number, a byte for each step, the first step lowest. The computer's search lists many
thousands of them a move, and training compiles `search` as it stands.
"""

from hashlib import sha256

from barpoint.rules.dice import Dice
from barpoint.rules.position import BAR, OFF, Position, Step
from barpoint.rules.turn import TurnRules, rank_of
from barpoint.rules.variant import Variant

STEP_BITS = 8
PLAY_BITS = 4 * STEP_BITS
PLAY_MASK = (1 << PLAY_BITS) - 1

_HIT = BAR + 1
_KEYS = tuple(int.from_bytes(sha256(bytes([index])).digest()[:7]) for index in range(2 * _HIT))
"""Zobrist keys, which tell results apart: for a checker on each point, and then for a hit on each."""


def packed_plays(position: Position, dice: Dice, variant: Variant) -> list[int]:
    """List the legal plays, packed. The list is empty when the roll cannot be played."""
    turn = TurnRules(position, dice, variant)
    found: dict[int, int] = {}
    blots = turn.lone if variant.has_bar else 0
    search(found, turn, list(position.mover), turn.own, blots, turn.dice[0], turn.dice[1], sum(turn.dice), 0, 0, 0, 0)
    least = max(0, max(found.values(), default=0)) & ~PLAY_MASK
    return [ranked & PLAY_MASK for ranked in found.values() if ranked >= least]


def first_step(play: int) -> Step:
    """Return a packed play's first step. Like `make_step`, it also takes an array."""
    source, die = play >> 3 & 31, play & 7
    return source, (source - die) * (source > die)


def unpacked(play: int) -> tuple[Step, ...]:
    return tuple(first_step(play >> shift) for shift in range(0, play.bit_length(), STEP_BITS))


def search(
    found: dict[int, int],
    turn: TurnRules,
    side: list[int],
    own: int,
    blots: int,
    die: int,
    other_die: int,
    pips: int,
    used: int,
    key: int,
    play: int,
    shift: int,
) -> None:
    """Add to `found` every way to go on from the steps in `play`, each with its rank above it.

    The roll has `pips` in all, of which `used` are played. `key` stands for the result so far, and the next step goes
    `shift` bits up. `side` is changed during the search, and is as it was afterwards.
    """
    for _ in range(1 if used or die == other_die else 2):
        movable = turn.sources(side, own, die)
        while movable:
            source = movable.bit_length() - 1
            movable ^= 1 << source
            target = source - die if source > die else OFF
            then = (own if side[source] > 1 else own ^ 1 << source) | 1 << target & ~1
            # Bearing off the last checker completes a play, whatever is left.
            played = used + die if then else pips
            result = key + _KEYS[target] - _KEYS[source] + (_KEYS[_HIT + target] if blots >> target & 1 else 0)
            longer = play | (source << 3 | die) << shift
            if add(found, result + played, rank_of(played, then, turn.walls) << PLAY_BITS | longer) and played < pips:
                side[source] -= 1
                side[target] += 1
                unhit = blots & ~(1 << target)
                search(found, turn, side, then, unhit, other_die, die, pips, played, result, longer, shift + STEP_BITS)
                side[source] += 1
                side[target] -= 1
        die, other_die = other_die, die


def add(found: dict[int, int], key: int, ranked: int) -> bool:
    """Keep a play unless its result has been found, and return whether it was kept."""
    return found.setdefault(key, ranked) == ranked
