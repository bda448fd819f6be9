"""The names by which a text file says what was played: in its Variation tag, and in a game's heading."""

import re
from collections.abc import Collection

from barpoint.formats.errors import UnreadableFile, quoted
from barpoint.messages import tr
from barpoint.rules.variants import VARIANTS, GameName, Variant, VariantName

_OTHER_NAMES: dict[str, VariantName] = {
    "backgammon": "standard",
    **dict.fromkeys(("portes", "takhteh", "πόρτες", "πορτες", "тавла"), "tavla"),
    **dict.fromkeys(("πλακωτό", "πλακωτο", "плакото", "hapis", "mahbusa", "محبوسة"), "plakoto"),
    **dict.fromkeys(("φεύγα", "φευγα", "февга", "moultezim"), "fevga"),
    **dict.fromkeys(("τάβλι", "ταβλι", "тавли"), "tavli"),
    "длинные_нарды": "long_nardy",
}
_NAMED = {name: VARIANTS[name] for name in VARIANTS} | {name: VARIANTS[same] for name, same in _OTHER_NAMES.items()}

GAME_NAME = "|".join(name.replace("_", "[ _-]?") for name in _NAMED)
"""A pattern for any variant's name."""


def name_in_file(rules: Variant) -> str:
    """Return a variant's name as a file writes it, which is the same in every language.

    >>> name_in_file(VARIANTS["long_nardy"])
    'Long nardy'
    """
    return rules.name.replace("_", " ").capitalize()


def variant_named(written: str, line: int) -> Variant:
    # GNU Backgammon puts hypergammon's number of checkers after its name.
    letters = re.sub(r"[ _-]|\(3\)$", "", written.lower())
    if found := next((rules for name, rules in _NAMED.items() if name.replace("_", "") == letters), None):
        return found
    raise UnreadableFile(tr("Barpoint does not play a game called {text}.", text=quoted(written)), line)


def games_of(rules: Variant) -> set[GameName]:
    return {each.game for each in rules.rotation or (rules,)}


def variant_playing(games: Collection[GameName]) -> Variant | None:
    """Return the variant with the fewest games that plays all of these, if there is one."""
    fitting = (rules for rules in VARIANTS.values() if games_of(rules).issuperset(games))
    return min(fitting, key=lambda rules: len(rules.rotation), default=None)
