"""Which languages there are, and which of them a reader asks for."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from barpoint.languages.language import ENGLISH

FOLDER = Path(__file__).parent

_LANGUAGE_RANGE = re.compile(r"\s*([a-z]+(?:-[a-z0-9]+)*)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?")
_MOST_LANGUAGE_RANGES = 20


@cache
def files() -> dict[str, Path]:
    """Return the `.po` files by language tag."""
    return {path.stem.replace("_", "-"): path for path in sorted(FOLDER.glob("*.po"))}


def best_tag(accept_language: str, tags: Collection[str]) -> str | None:
    """Return the tag that best suits an Accept-Language header, or None if it accepts none, not even English.

    >>> best_tag("fr-CH, de-AT;q=0.9, en;q=0.8", ["de", "tr"])
    'de'
    """
    offered = {tag.lower(): tag for tag in (ENGLISH.tag, *tags)}
    wishes = map(_LANGUAGE_RANGE.fullmatch, accept_language.lower().split(",")[:_MOST_LANGUAGE_RANGES])
    weighted = [(float(wish[2] or 1), wish[1]) for wish in wishes if wish]
    for weight, wanted in sorted(weighted, key=lambda wish: -wish[0]):
        while weight and wanted:
            if wanted in offered:
                return offered[wanted]
            wanted = wanted.rpartition("-")[0]
    return None
