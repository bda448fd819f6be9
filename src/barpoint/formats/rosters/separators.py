"""Telling apart several names on one line."""

import re
from collections.abc import Sequence

from barpoint.formats.rosters import words
from barpoint.formats.rosters.cells import CONTACT, first_name_first, has_letters, may_be_name, undecorated
from barpoint.formats.rosters.markers import unmarked
from barpoint.formats.rosters.remarks import bare_name
from barpoint.formats.rosters.words import plain

_AND = re.compile(r"(?:^| )(?:and|und|ve|και|و) ")
# These also occur inside names and teams, so they separate only the last two names of a list with commas.
_LAST_AND = re.compile(r"(?:^| )(?:and|und|ve|και|κι|و|y|e|et|&) |(?<=[\u30a1-\u9fff])と(?=[\u30a1-\u9fff]{2})")
_ITEM_START = re.compile(r" (?=\d{1,3}[.)．] ?[^\W\d]|[•●①-⑳])")
_LEAST_IN_A_ROW = 3


def _split(text: str, separators: str) -> list[str]:
    """Split text at the separators that are outside quotation marks and brackets."""
    pieces = re.findall(rf'(?:"[^"]*"|\([^()]*\)|（[^（）]*）|[^{separators}])+', text)
    return [piece.strip() for piece in pieces if piece.strip()]


def comma_parts(text: str) -> list[str]:
    """Return the parts of a line between its commas, leaving out remarks and keeping "Jr." with its name."""
    parts: list[str] = []
    for part in _split(text, ",،，、"):
        if parts and plain(part) in words.SUFFIX:
            parts[-1] += f", {part}"
        elif not parts or may_be_name(part):
            parts.append(part)
    return parts


def are_last_and_first(lines: Sequence[str]) -> bool:
    """Say whether the lines of a list that have one comma are each "Last, First", and not two players."""
    parted = [comma_parts(bare_name(line)) for line in lines]
    if len(lines) < 2 or any(len(parts) >= _LEAST_IN_A_ROW for parts in parted):
        return False
    if any(line.endswith(tuple(",،，")) for line in lines[:-1]) and not lines[-1].endswith(tuple(",،，")):
        return False  # one list, broken over lines
    pairs = [parts for parts in parted if len(parts) == 2]
    others = [parts[0] for parts in parted if len(parts) == 1]
    if any("、" in line for line in lines) or all(" " in part for pair in pairs for part in pair):
        return False
    return len(pairs) > len(others) or any(" " in name for name in others)


def names_in(text: str, *, alone: bool, one_player: bool) -> list[str]:
    """Return the names on a line, each still with its remarks.

    `alone` says that the list has no other line, and `one_player` that a single comma stands inside a name.

    >>> names_in("Ann, Bob and Cy", alone=True, one_player=False), names_in("Lee, Ann", alone=False, one_player=True)
    (['Ann', 'Bob', 'Cy'], ['Ann Lee'])
    """
    for pieces in _split(text, ";；؛"), _items(text), _side_by_side(text) if alone else []:
        if len(named := [piece for piece in pieces if may_be_name(piece)]) > 1:
            return [name for piece in named for name in names_in(piece, alone=False, one_player=True)]
    parts = comma_parts(text)
    if len(parts) < 2:
        return _AND.split(text) if alone else [_turned(text) if text.startswith('"') else text.removeprefix("and ")]
    last_two = [part for part in _LAST_AND.split(parts[-1].rstrip("。"), maxsplit=1) if part]
    if one_player and len(parts) == 2:
        name = bare_name(text)
        return _AND.split(name.replace(", ", " and ")) if _AND.search(name) else [first_name_first(name)]
    parts[-1:] = last_two
    parts[-1] = re.sub(r"(?<=\w{3})[.!]$", "", parts[-1])
    return [_turned(item.text) if item.text.startswith('"') else item.text for item in unmarked(parts)]


def _turned(quoted: str) -> str:
    return first_name_first(undecorated(CONTACT.sub("", quoted).strip()))


def _items(text: str) -> list[str]:
    """Split a numbered or bulleted list that has lost its line breaks."""
    first, *rest = _ITEM_START.split(text)
    return [first, *(item.text for item in unmarked(rest))]


def _side_by_side(text: str) -> list[str]:
    """Split a row of mentions, or of names between slashes, bars or dashes."""
    if text.count(" @") > 1:
        return [piece for piece in re.split(r"(?:,| and)? @", text) if has_letters(piece)]
    pieces = re.split(r" ?[/|／] ?| [-–·] ", text)
    return pieces if len(pieces) >= _LEAST_IN_A_ROW and all(map(may_be_name, pieces)) else []
