"""Finding the position in whatever a player pastes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import unquote

from barpoint.formats.errors import BadId
from barpoint.formats.ids.drawing import TOP_EDGE, parse_drawing
from barpoint.formats.ids.fibs import FIBS_BOARD, parse_fibs_board
from barpoint.formats.ids.fields import DEFAULT_MAX_CUBE, checked_situation
from barpoint.formats.ids.gnubg import parse_gnubg_id, parse_position_id, position_id
from barpoint.formats.ids.ogid import OGID, parse_ogid
from barpoint.formats.ids.text import POSITION_TEXT, parse_position_text
from barpoint.formats.ids.xg import XGID_IN_TEXT, parse_xgid
from barpoint.messages import tr
from barpoint.rules.situation import Situation
from barpoint.rules.variants import VARIANTS

_LONGEST_TEXT = 16_000
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u2060\ufeff]")
_LETTER = "[A-Za-z0-9+/]"
_ENDS = "(?![A-Za-z0-9+])"
_BEGINS = "(?<![A-Za-z0-9+])"
_GNUBG_ID = re.compile(rf"{_BEGINS}({_LETTER}{{14}}) ?: ?({_LETTER}{{11}}[A-H]){_ENDS}")
_POSITION_ID = re.compile(rf"{_BEGINS}(?=({_LETTER}{{13}}[AQgw]){_ENDS})")
# A Match ID is found by its shape, since its label may be in any language. Its last letters are the top bits of a
# score, so no ordinary word matches.
_MATCH_ID = re.compile(rf"{_BEGINS}{_LETTER}{{9}}A{_LETTER}[AE]{_ENDS}")
_MATCH_LABEL = re.compile(r"match[ _-]?id\s*[:=]\s*(\S*)", re.IGNORECASE)
_XG_PLAYERS = re.compile(r"(?<!\S)X:[^\r\n]{0,100}?\sO:")
_XG_TURN = re.compile(r"(?<!\S)[XO] (?:to play|on roll)\b")
_XG_FOOTER = "eXtreme Gammon Version"


def parse_id(text: str) -> Situation:
    """Find the one position in pasted text, or raise BadId.

    If the text has several kinds of ID, the kind that carries the most information is read.
    """
    if len(text) > _LONGEST_TEXT:
        raise BadId(tr("That is too long. Paste one position, or only its ID."))
    text = _INVISIBLE.sub("", unquote(text)).replace("\xa0", " ")
    text = _without_comments(text)
    for kind in (_xgids, _position_texts, _gnubg_ids, _ogids, _fibs_boards, _drawings, _position_ids):
        if found := set(kind(text)):
            if len(found) > 1:
                raise BadId(tr("There is more than one position in that. Paste only the one that you mean."))
            return checked_situation(found.pop())
    return checked_situation(_lone_id(text))


def _without_comments(text: str) -> str:
    """Cut one exported analysis down to the ID above its board, since the comments below may cite other IDs."""
    starts = list(_XG_PLAYERS.finditer(text)) or list(TOP_EDGE.finditer(text)) or list(_XG_TURN.finditer(text))
    if len(starts) != 1:
        return text
    head, body = text[: starts[0].start()], text[starts[0].start() :]
    if not any(any(kind(head)) for kind in (_xgids, _gnubg_ids, _ogids)):
        return text
    return head + body.partition(_XG_FOOTER)[2]


def _xgids(text: str) -> Iterator[Situation]:
    return (parse_xgid(found[0]) for found in XGID_IN_TEXT.finditer(text))


def _position_texts(text: str) -> Iterator[Situation]:
    return map(parse_position_text, POSITION_TEXT.finditer(text))


def _gnubg_ids(text: str) -> Iterator[Situation]:
    pairs = _GNUBG_ID.findall(text)
    if not pairs and (matches := _MATCH_ID.findall(text) or _MATCH_LABEL.findall(text)):
        pairs = [(position, match) for position in _position_words(text)[:2] for match in matches[:2]]
    return (parse_gnubg_id(*pair) for pair in pairs)


def _ogids(text: str) -> Iterator[Situation]:
    return map(parse_ogid, OGID.finditer(text))


def _fibs_boards(text: str) -> Iterator[Situation]:
    return map(parse_fibs_board, FIBS_BOARD.finditer(text))


def _drawings(text: str) -> Iterator[Situation]:
    if edge := TOP_EDGE.search(text):
        yield parse_drawing(text, edge)


def _position_ids(text: str) -> Iterator[Situation]:
    """Yield the Position IDs that stand alone.

    One followed by a colon is skipped, so that a mistyped Match ID is reported and not ignored.
    """
    return (
        _checkers_only(word) for word in _position_words(text) if not re.search(re.escape(word) + r":\s?\S{8}", text)
    )


def _position_words(text: str) -> list[str]:
    """Return the words in the text that are valid Position IDs."""
    words = []
    for word in dict.fromkeys(_POSITION_ID.findall(text)):
        with suppress(BadId):
            if position_id(parse_position_id(word)) == word:
                words.append(word)
    return words


def _checkers_only(word: str) -> Situation:
    return Situation(board=parse_position_id(word).board("white"), max_cube=DEFAULT_MAX_CUBE)


def _lone_id(text: str) -> Situation:
    """Parse the whole text as one ID. It is the last resort, and mostly raises a BadId that says what is wrong."""
    if re.search(r"ogid|:[WBND?]\d[NOTP]:", text, re.IGNORECASE):
        raise BadId(tr("An OGID has each side's checkers, then cube:dice:player:state:score:score:length."))
    if "board:" in text:
        raise BadId(tr("A FIBS board has two names and 50 numbers after “board:”."))
    if re.match(r"\s*[A-Za-z_]+:[\dxp, ]+(:[\dxp, ]+(:\d\d)?)?$", text) and "xgid" not in text.lower():
        games = ", ".join(name for name, variant in VARIANTS.items() if not variant.rotation)
        raise BadId(tr("A position as text is GAME:MOVER:OPPONENT, where the game is one of {games}.", games=games))
    if "xgid" in text.lower() or text.count(":") > 1:
        return parse_xgid(text)
    if ":" in text:
        return parse_gnubg_id(*text.split(":"))
    # A query string may have turned a Position ID's + into a space.
    if words := _position_words(text.strip().rjust(14).replace(" ", "+")):
        return _checkers_only(words[0])
    raise BadId(tr("No position is in that. Give an XGID, a GNU Backgammon ID, an OGID, or a board in text."))
