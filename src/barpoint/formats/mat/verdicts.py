"""The words with which each site ends a game: a win, a loss, a resignation, or a clock that ran out."""

import re
from dataclasses import dataclass

from barpoint.formats.record import Forfeit
from barpoint.rules.scoring import KINDS, POINTS

GIVES_UP = (
    r"resign(?:s|ed|ation)?|concede[sd]?|forfeit(?:s|ed)?|surrender(?:s|ed)?|g[ia]ves? up|abandon(?:s|ed)?|quits?"
    r"|disconnect(?:s|ed)?|time[sd]?[ -]?out|(?:r[au]ns? )?out of time|time (?:expired|forfeit|loss|is up)"
    r"|los(?:t|s?es|s)(?= (?:on|by) )"
)
_DETAIL = (
    r"\d{1,5} ?(?:point|pt)(?:s|\(s\))?|(?:(?:and|&) )?(?:the )?(?:game|match)|(?:a )?(?:normal|single|(?:back)?gammon)"
    r"|(?:on|by|due to) (?:time(?:[ -]?out)?|resign(?:ation)?|forfeit|default)"
)
_REMARK = r"\([a-z -]{1,30}\)"
# No dice show 00, so it stands for a roll that was never made, as do question marks.
_NO_DICE = r"(?:00|\?\?) ?:"
_VERDICT = re.compile(
    rf"(?:(?:(?P<wins>wins?|won)|(?:{_NO_DICE} ?)?(?:{GIVES_UP})|loss?es|loss|lost)(?:,? (?:{_DETAIL}|{_REMARK}))*"
    rf"|{_NO_DICE}(?: ?\?+)?|\?+)[.!]?(?: |$)",
    re.IGNORECASE | re.ASCII,
)


@dataclass(slots=True)
class Verdict:
    """A cell that ends a game, such as “Wins 2 points” or “Resigns”."""

    wins: bool
    points: int | None
    ends_match: bool
    cubes: int
    forfeit: Forfeit | None


def first_verdict(text: str) -> tuple[Verdict, str] | None:
    """Parse the verdict at the start of the text, and return it with the rest; None if there is none."""
    found = _VERDICT.match(text)
    if not found:
        return None
    said = found[0].lower()
    words, points = re.findall("[a-z]+", said), re.search(r"(\d+) ?p", said)
    forfeit: Forfeit | None = None
    if "time" in said:
        forfeit = "clock"
    elif "match" in words and not found["wins"] and not said.startswith("los"):
        forfeit = "resigned"
    verdict = Verdict(
        wins=bool(found["wins"]),
        points=(int(points[1]) or None) if points else None,
        ends_match="match" in words or bool(forfeit),
        cubes=next((POINTS[kind] for kind in KINDS if kind in words), 1),
        forfeit=forfeit,
    )
    return verdict, text[found.end() :]
