"""Cleaning and checking players' names and other text that they type."""

import re
from collections.abc import Sequence

from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.name_keys import is_invisible, name_key, tidy
from barpoint.rules.seats import Pair, Seat
from barpoint.store.players import DELETED_NAME
from barpoint.store.seat_names import UNNAMED

LONGEST_NAME = 32
LONGEST_KEY_NAME = 64
LONGEST_TITLE = 80
LONGEST_MESSAGE = 500

# Persian, the Indic scripts and emoji need these two invisible characters; no others are let through.
_JOINERS = "\u200c\u200d"
# What a copy from a chat or a document brings along: marks of direction and the like, and a list's numbers or bullets.
_STRAYS = " \t\r\n\u200b\u200e\u200f\u202a\u202c\u2060\u2068\u2069\ufeff"
_LIST_MARKER = re.compile(r"\d{1,3}(?:[.)](?!\d)|\t)|[-*\u2013]\s|\u2022")
_COMPUTER = re.compile(r"Computer \(level (\d)\)")
_GUEST = re.compile(r"Guest-([0-9]+)")
_RESERVED = re.compile(rf"computer( \(level \d\))?|{DELETED_NAME.casefold()}")


def _clean(typed: str, longest: int) -> str:
    name = tidy(typed)
    if any(is_invisible(character) and character not in _JOINERS for character in name):
        raise Invalid("bad_name", tr("A name cannot contain invisible or control characters."), field="name")
    if not name_key(name):
        raise Invalid("bad_name", tr("Type a name."), field="name")
    if len(name) > longest:
        raise Invalid("bad_name", tr("A name can have at most {most} characters.", most=longest), field="name")
    return name


def clean_key_name(typed: str) -> str:
    return _clean(typed, LONGEST_KEY_NAME)


def clean_title(typed: str) -> str:
    return _clean(typed, LONGEST_TITLE)


def clean_name(typed: str) -> str:
    name = _clean(typed, LONGEST_NAME)
    if _RESERVED.fullmatch(name_key(name)):
        raise Invalid("bad_name", tr("That name is reserved."), field="name")
    return name


def is_numbered_guest(name: str) -> bool:
    """Whether this is a name that the club gives to a guest who has typed none."""
    return _GUEST.fullmatch(name) is not None


def clean_names(pasted: Sequence[str]) -> list[str]:
    """Return the cleaned names of a pasted list, one a line. Blank lines are skipped, and numbers or bullets are
    dropped if every line has one.

    >>> clean_names(["1. Ann", "", "2) Bo"]), clean_names(["1. FC Nord", "Bo"])
    (['Ann', 'Bo'], ['1. FC Nord', 'Bo'])
    """
    lines = [line.strip(_STRAYS) for line in pasted if line.strip(_STRAYS).strip()] or [""]
    if len(lines) == 1:
        return [clean_name(lines[0])]
    if all(map(_LIST_MARKER.match, lines)):
        lines = [name for line in lines if (name := _LIST_MARKER.sub("", line, count=1).strip(_STRAYS))] or [""]
    return [clean_listed(line) for line in lines]


def clean_listed(line: str) -> str:
    """Return the cleaned name of one of a list's lines. A refusal quotes the line."""
    try:
        return clean_name(line)
    except Invalid as refusal:
        detail = tr("“{line}”: {problem}", line=_visible(line)[: 2 * LONGEST_NAME], problem=refusal.detail)
        raise Invalid(refusal.code, detail, field="name") from None


def clean_seat_names(white: str | None, orange: str | None) -> Pair[str]:
    """Return the cleaned names of two people at one device. Whoever gives no name goes by their colour."""
    names = Pair(_clean_seat_name(white, "white"), _clean_seat_name(orange, "orange"))
    if name_key(names.white) == name_key(names.orange):
        raise Invalid("bad_name", tr("Give the two players different names."), field="names.orange")
    return names


def _clean_seat_name(typed: str | None, seat: Seat) -> str:
    try:
        return clean_name(typed) if typed and typed.strip() else UNNAMED[seat]
    except Invalid as refusal:
        raise Invalid(refusal.code, refusal.detail, field=f"names.{seat}") from None


def shown_name(name: str, *, bot: bool) -> str:
    """Return a player's name as a sentence shows it: a bot is marked, and a name that the club gave is translated."""
    if name == DELETED_NAME:
        return tr("Deleted player")
    if computer := _COMPUTER.fullmatch(name):
        return tr("Computer (level {level})", level=int(computer[1]))
    if not bot and (guest := _GUEST.fullmatch(name)):
        return tr("Guest-{number}", number=guest[1])
    return tr("BOT {name}", name=name) if bot else name


def _visible(typed: str) -> str:
    return "".join(c for c in tidy(typed) if c in _JOINERS or not is_invisible(c)).strip()


def clean_text(typed: str, field: str, longest: int, *, lines: bool = False) -> str:
    """Return typed text tidied and without invisible characters, or refuse it as too long.

    It may be empty. With `lines` it keeps its line breaks, two in a row at most.
    """
    text = re.sub("\n{3,}", "\n\n", "\n".join(map(_visible, typed.splitlines() if lines else [typed]))).strip()
    if len(text) > longest:
        raise Invalid("bad_text", tr("This can have at most {most} characters.", most=longest), field=field)
    return text


def clean_message(typed: str) -> str:
    text = _visible(typed)
    if not text:
        raise Invalid("bad_message", tr("Type a message."), field="text")
    if len(text) > LONGEST_MESSAGE:
        detail = tr("A message can have at most {most} characters.", most=LONGEST_MESSAGE)
        raise Invalid("bad_message", detail, field="text")
    return text
