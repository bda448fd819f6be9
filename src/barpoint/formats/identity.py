"""Recognising the same match in different files."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from barpoint.formats.record import Action, Double, Drop, MatchRecord, Turn
from barpoint.rules.variants import STANDARD


def fingerprint(match: MatchRecord) -> str:
    """Hash a match's length, plays, doubles and drops, so that every format of it gives the same value.

    The rest is left out, since formats differ in seats, in the order of steps, and in how a game's end is written.
    """
    games = [[mark for action in game.actions if (mark := _fingerprint_part(action))] for game in match.games]
    # Backgammon's fingerprints are stored without its name.
    named = () if match.rules is STANDARD else (match.variant,)
    return hashlib.sha256(repr((match.length, [game for game in games if game], *named)).encode()).hexdigest()[:32]


def _fingerprint_part(action: Action) -> object:
    """Return an action's part in the fingerprint: a play's net change on each point, or the cube action's name."""
    if isinstance(action, Turn):
        shift = Counter(step[1] for step in action.steps or ())
        shift.subtract(step[0] for step in action.steps or ())
        return sorted((point, count) for point, count in shift.items() if count)
    return "double" if isinstance(action, Double) else "drop" if isinstance(action, Drop) else None


def name_outline(name: str) -> str:
    """Reduce a name to its ASCII letters and digits in lower case, which survive every encoding and format.

    >>> name_outline("Zoë: 1") == name_outline("ZO?_1")
    True
    """
    return re.sub("[^A-Za-z0-9]", "", unicodedata.normalize("NFC", name)).lower()


def names_outline(names: Iterable[str]) -> tuple[str, ...]:
    """Return the `name_outline` of both players, sorted so that their seats do not matter."""
    return tuple(sorted(map(name_outline, names)))
