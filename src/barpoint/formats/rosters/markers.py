"""Taking the numbers, letters and bullets off the lines of a list."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from barpoint.formats.rosters.cells import is_decoration

_CERTAIN = re.compile(
    r"(?:\d\ufe0f?\u20e3)+[.)]?|[①-⒛⓪-⓿❶-➓㉑-㉟㊱-㊿][.)]?|» |\[[ xX✓✔]?\]|\( ?\)|[(（\[【]\d{1,4}[)）\]】][.:]?"
    r"|(?:No\.?|Nr\.?|№) ?\d{1,4}[.):]?(?= )|[一二三四五六七八九十]{1,3}[、．.]|\(?[a-zα-ω]\)|\(?[A-ZΑ-Ω]\)"
)
_STOP = r"[.．]?[)）]|[.．。:：、٫/](?!\d)-?|[-–—ـ_,،](?= )|[ºª°]\.?|(?:st|nd|rd|th)\b[.:]?"
_NUMBER = re.compile(rf"(\d{{1,4}})(?: ?({_STOP})|[-–—ـ_]|(?!\d))")
_LETTER = re.compile(r"([a-z]|[ivx]+|[IVX]+)\. ")
_CLUB = re.compile(r"1\. [A-Z]{2,3} \w")


class Item(NamedTuple):
    text: str
    marked: bool
    number: int | None = None


def unmarked(lines: Sequence[str]) -> list[Item]:
    """Return each line without its marker.

    A number with no stop or bracket after it may begin a name, so it is a marker only if the list counts on from it.

    >>> [item.text for item in unmarked(["1 Ann", "2 Bob", "50 Cent", "• Di"])]
    ['Ann', 'Bob', '50 Cent', 'Di']
    """
    # Word's second level of bullets is pasted as the letter o.
    if sum(line.startswith("o ") for line in lines) > 1:
        lines = [re.sub("^o ", "• ", line) for line in lines]
    bare = [_after_bullets(line) for line in lines]
    found = [None if _CERTAIN.match(line) else _NUMBER.match(line) for line in bare]
    numbers = [int(each[1]) for each in found if each]
    counted = Counter(numbers)
    mostly_numbered = len(numbers) > max(2, len(lines) * 0.7)
    lettered = {"a", "b"} <= (letters := {each[1].lower() for each in map(_LETTER.match, bare) if each})
    items = []
    for line, text, number in zip(lines, bare, found, strict=True):
        if marker := _CERTAIN.match(text) or ((lettered or "ii" in letters) and _LETTER.match(text)):
            items.append(Item(text[marker.end() :].strip(), marked=True))
        elif number and _is_marker(number, counted, mostly_numbered=mostly_numbered):
            items.append(Item(text[number.end() :].strip(), marked=True, number=int(number[1])))
        else:
            # Emphasis, and a mark at both ends, set a title off as often as a name.
            items.append(Item(text, marked=text != line and line[0] not in (line[-1], "#", ">")))
    return items


def _after_bullets(line: str) -> str:
    return next((line[at:] for at, character in enumerate(line) if not is_decoration(character)), "")


def _is_marker(found: re.Match[str], counted: Counter[int], *, mostly_numbered: bool) -> bool:
    number = int(found[1])
    in_run = number - 1 in counted or number + 1 in counted
    if found[2]:
        return in_run or not _CLUB.match(found.string)
    if re.match(r"[:.]\d|/|[ap]m\b|[月時]", found.string[found.end() :]):
        return False
    if counted[number] > 1 and found.string[found.end() :][:1].isalpha():
        return False
    return in_run or (mostly_numbered and (number <= 2 * len(counted) or not counted.keys() & {1, 2}))
