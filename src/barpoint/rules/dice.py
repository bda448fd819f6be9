"""Dice that follow from a secret and two seeds, so that a player can check them afterwards."""

import hashlib
import hmac

Dice = tuple[int, int]

ALL_ROLLS: tuple[Dice, ...] = tuple((high, low) for high in range(1, 7) for low in range(1, high + 1))

# The largest multiple of 6 that fits in a byte: bytes from here up would favour the low faces.
_FAIR_BYTES = 252


def commitment(secret: bytes) -> str:
    """Return the secret's hash, which is published first to prove later that the secret was not changed."""
    return hashlib.sha256(secret).hexdigest()


def roll(secret: bytes, white_seed: str, orange_seed: str, n: int) -> Dice:
    """Return a table's `n`th roll, counted from 0."""
    # `hmac.digest` would release the GIL, and a busy server would then wait to get it back.
    digest = hmac.new(secret, f"{white_seed}:{orange_seed}:{n}".encode(), "sha256").digest()
    faces = (byte % 6 + 1 for byte in digest if byte < _FAIR_BYTES)
    return next(faces), next(faces)


def dice_to_play(dice: Dice) -> tuple[int, ...]:
    """Return the dice that a roll gives to play, the higher first. Doubles give four.

    >>> dice_to_play((2, 5)), dice_to_play((3, 3))
    ((5, 2), (3, 3, 3, 3))
    """
    return dice * 2 if dice[0] == dice[1] else (max(dice), min(dice))
