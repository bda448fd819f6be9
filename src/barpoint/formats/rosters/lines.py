"""Reading the names in a list that was typed, or copied from a chat or an e-mail."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from barpoint.formats.errors import OverLimit
from barpoint.formats.rosters import entries, words
from barpoint.formats.rosters.cells import (
    CONTACT,
    TIME_OR_DATE,
    has_letters,
    is_sentence,
    is_title,
    is_total,
    undecorated,
    visible,
)
from barpoint.formats.rosters.chats import messages
from barpoint.formats.rosters.columns import is_heading_line
from barpoint.formats.rosters.entries import Entry
from barpoint.formats.rosters.markers import Item, unmarked
from barpoint.formats.rosters.remarks import PRICE, bare_name, has_further_column
from barpoint.formats.rosters.separators import are_last_and_first, comma_parts, names_in
from barpoint.formats.rosters.words import plain
from barpoint.messages import Phrase, tr

_LABELLED = re.compile(r"(.*?(?:\D|\d(?![:：]\d)))[:：](?!//) ?(.+)")
_STRUCK_OUT = re.compile(r"(?:^| )~+[^~]+~+$|\u0336")
_GAP = re.compile(r"(?<=[^\W\d]{2})(?:\t| {3})\s*")
_PIECE = re.compile(r"[^\r\n\t,;،，、/|@•]+")


class _Line(NamedTuple):
    number: int
    typed: str
    item: Item


def read_lines(pasted: str, most: int) -> list[Entry]:
    """Return an entry for each name, and for each line that has none. Raise OverLimit if there may be over `most`."""
    _check_count(sum(1 for piece in _PIECE.finditer(pasted) if not piece[0].isspace()), most)
    shown = [(number, line) for number, line in enumerate(pasted.splitlines(), 1) if visible(line)]
    alone = len(shown) == 1
    items = unmarked(list(messages(visible(_with_bars(line, alone=alone)) for _, line in shown)))
    shown = [(number, visible(line)) for number, line in shown]
    judged = list(_judged([_Line(*line, item) for line, item in zip(shown, items, strict=True)]))
    listed = [line.item for line, reason in judged if not reason]
    texts = [item.text for item in listed]
    in_columns = _in_columns(texts)
    turned = are_last_and_first(texts)
    found = []
    for line, reason in judged:
        if reason:
            found.append(Entry(line.number, line.typed, reason=reason))
            continue
        one_player = turned or (line.item.marked and len(texts) > 1 and line.typed[0] != "@")
        one_player = one_player and not _LABELLED.fullmatch(line.typed)
        text = bare_name(line.item.text, in_columns=True) if in_columns else line.item.text
        if line.typed[0] == "@":
            text = text.replace(" and @", ";").replace(" @", ";")
        pieces = names_in(text, alone=len(texts) == 1, one_player=one_player)
        _check_count(len(found) + len(pieces), most)
        for piece in pieces:
            name = bare_name(piece)
            typed = line.typed if len(pieces) == 1 else piece
            found.append(Entry(line.number, typed, name, None if any(map(str.isalnum, name)) else entries.NO_NAME))
    return found


def _check_count(count: int, most: int) -> None:
    if count > most:
        raise OverLimit(tr("A list can have at most {most:,} names.", most=most))


def _with_bars(line: str, *, alone: bool) -> str:
    """Put a bar where a tab or a wide gap ends a word, so that the column outlasts the tidying of spaces."""
    if alone and (line.count("\u3000") > 1 or "\t" in line):
        return re.sub("[\t\u3000]", ";", line)
    return _GAP.sub(" | ", line.strip())


def _in_columns(texts: Sequence[str]) -> bool:
    return sum(map(has_further_column, texts)) > max(1, len(texts) / 2)


def _judged(lines: Sequence[_Line]) -> Iterator[tuple[_Line, Phrase | None]]:
    """Yield each line, without any label before its names, and why it is left out if it is."""
    marked = [at for at, line in enumerate(lines) if line.item.marked and line.item.text]
    list_start = marked[0] if len(marked) > 1 and lines[marked[0]].item.number in (None, 1) else 0
    in_columns = _in_columns([line.item.text for line in lines])
    begun = absent = signed = False
    for at, line in enumerate(lines):
        text, reason = line.item.text, None
        if line.item.number is None:
            text, reason = _without_label(text)
        if not reason:
            on_top = not begun and len(lines) > 1 and line.item.number is None and text == line.item.text
            counts = line.item.marked and (line.item.number is not None or _shares_marker(line, lines[at + 1 : at + 2]))
            name = bare_name(text, in_columns=in_columns)
            reason = _reason(text, name, listed=counts, on_top=on_top, above_list=at < list_start)
            if not reason and at == 0 and list_start == 1 and lines[1].number > line.number + 1:
                reason = entries.TITLE  # a lone line, set apart from the list by an empty one
        key = plain(text)
        if key in words.ABSENT and not line.item.number:
            reason, absent = entries.TITLE, True
        elif reason is entries.TITLE:
            absent = False
        elif not reason and (absent or _STRUCK_OUT.search(line.typed)):
            reason = entries.ABSENT
        elif not reason and signed and not line.item.marked:
            reason = entries.MESSAGE
        signed = signed or (begun and key in words.FAREWELL)
        begun = begun or not reason
        yield line._replace(item=line.item._replace(text=text)), reason


def _shares_marker(line: _Line, following: Sequence[_Line]) -> bool:
    return all(line.typed[0] == each.typed[0] for each in following)


def _without_label(text: str) -> tuple[str, Phrase | None]:
    """Take off a label such as "Players:". After one such as "Venue:" there are no players, which is the reason."""
    if not (labelled := _LABELLED.fullmatch(text)):
        return text, None
    label, rest = plain(labelled[1]), labelled[2]
    if label in words.ABSENT:
        return text, entries.ABSENT
    several = len(comma_parts(rest)) > 1 or ";" in rest
    if label in words.LABEL and not (label in words.RECIPIENTS and several):
        return text, entries.TITLE
    if label in words.NAME or label in words.COMING or several or re.fullmatch(r"player \d+", label):
        return (rest, None) if has_letters(rest) else (text, entries.TOTAL)
    return text, None


def _reason(text: str, name: str, *, listed: bool, on_top: bool, above_list: bool) -> Phrase | None:
    """Return why a line is no player's, if it is not. One that is marked like its neighbours is given every doubt."""
    bare = undecorated(CONTACT.sub("", text).strip())
    if not any(map(str.isalnum, bare)) or not (listed or has_letters(bare)):
        return entries.NO_NAME
    if bare.endswith((":", "：")) and not listed:
        return entries.TITLE
    if is_total(bare) and (not listed or ":" in bare):
        return entries.TOTAL
    if listed:
        return None
    key = plain(bare)
    timed = " " in name and bare[len(name) :].lstrip()[:1].isdecimal() and TIME_OR_DATE.search(bare)
    if on_top and (is_title(name) or timed or is_heading_line(bare)):
        return entries.TITLE
    if key in words.EVENT or key in words.SECTION:
        return entries.TITLE
    if above_list and (len(key.split()) > 2 or not name.replace(" ", "").isalpha() or is_title(bare)):
        return entries.TITLE
    pieces = names_in(text, alone=True, one_player=False)
    first = bare_name(pieces[0]) if len(pieces) > 1 else name
    asks = len(pieces) == 1 and len(name.split()) > 2 and bare.endswith(("?", "؟")) and not name.istitle()
    return entries.MESSAGE if asks or is_sentence(first) or TIME_OR_DATE.search(first) or PRICE.search(first) else None
