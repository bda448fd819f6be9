"""Taking off what follows a name on its line: an address, a rating or a remark."""

import re

from barpoint.formats.rosters import words
from barpoint.formats.rosters.cells import CONTACT, has_letters, is_decoration, may_be_name, undecorated
from barpoint.formats.rosters.words import plain

_LONGEST_READ = 300  # far more than a name and its remarks; each cut searches all of it again
_BRACKETS = re.compile(r" ?[(（\[]([^()（）\[\]]*)[)）\]]$")
_DASH = re.compile(r" [-–—|/]+ |(?<!\d)[:：] ?|[:：](?!\d) ?|—")
_COMMA = re.compile(r"[,،] ?")
PRICE = re.compile(r"[$€£¥₺] ?\d[\d.,]*|\d[\d.,]{0,9} ?[$€£¥₺]")
_EXTRA = re.compile(rf" ?[?؟？]+$| (?:\+ ?\d|{PRICE.pattern}|@\w+|(?i:paid|bezahlt|pagado|ödedi))$")
_ARRIVAL = re.compile(r"(?<!\S)(\S+) \d\d?(?:[:.]\d\d(?: ?[ap]m)?| ?[ap]m)$")
_FIGURES = re.compile(r" \d[.,]?\d{3}(?:[.,]\d+)?(?: .*)?$")


def has_further_column(line: str) -> bool:
    """Say whether a line goes on after a dash or a colon, or ends in what may be a rating."""
    return bool(_DASH.search(line) or _FIGURES.search(line))


def bare_name(text: str, *, in_columns: bool = False) -> str:
    """Return a name without its decorations and remarks. What may tell two namesakes apart is kept.

    `in_columns` says that most lines of the list have a further column, which is then cut off whatever it holds.

    >>> bare_name("Ann (paid) ✅"), bare_name("Bob - will be late"), bare_name("Dave (Leeds)"), bare_name("Ann 2")
    ('Ann', 'Bob', 'Dave (Leeds)', 'Ann 2')
    """
    name = undecorated(" ".join(CONTACT.sub(" ", text[:_LONGEST_READ]).split()))
    while (shorter := undecorated(_cut(name, in_columns=in_columns))) != name and has_letters(shorter):
        name = shorter
    return name


def _cut(name: str, *, in_columns: bool) -> str:
    if (brackets := _BRACKETS.search(name)) and _is_remark(brackets[1]) and not re.fullmatch(r"\d", brackets[1]):
        return name[: brackets.start()]
    if dash := _DASH.search(name):
        rest = name[dash.end() :]
        if in_columns or "|" in dash[0] or _is_remark(rest) or rest.islower():
            return name[: dash.start()]
    if (comma := _COMMA.search(name)) and _is_remark(name[comma.end() :]):
        return name[: comma.start()]
    if (arrival := _ARRIVAL.search(name)) and arrival[1].istitle() and plain(arrival[1]) not in words.LABEL:
        return name[: arrival.end(1)]
    for at, character in enumerate(name):
        if character > "\u2190" and is_decoration(character) and _is_remark(name[at:]):
            return name[:at]
    return _EXTRA.sub("", _FIGURES.sub("", name) if in_columns else name)


def _is_remark(text: str) -> bool:
    if not may_be_name(text) or re.search(r"\d\d", text) or words.REMARK.count_in(plain(text)):
        # "New York" is no remark, though "new" is.
        return not (text.istitle() and " " in text and may_be_name(text) and not re.search(r"\d", text))
    return sum(word.islower() and plain(word) not in words.PARTICLE for word in text.split()) > 1
