"""A position of any game as text: `VARIANT:MOVER:OPPONENT`, the dice if they are thrown, then the cube and the match.

A side lists its points in its own numbers. `x` gives a count, `p` marks a pinned checker, and 25 is the bar.
"""

import re
from typing import Any

from msgspec.structs import replace

from barpoint.formats.errors import BadId
from barpoint.formats.ids.fields import checked_cube, checked_dice, checked_position
from barpoint.messages import tr
from barpoint.rules.position import BAR, PINNED, Position, Side, side_of
from barpoint.rules.seats import Pair
from barpoint.rules.situation import MAX_CUBE, Situation
from barpoint.rules.variants import VARIANTS, Variant

POSITION_TEXT = re.compile(rf"(?<![A-Za-z0-9_+/])({'|'.join(VARIANTS)}):((?:[\w,=-]|(?<=,) )*:[\w,:= -]*)", re.I | re.A)

_STACK = re.compile(r"(\d{1,2})(?:x(\d{1,2})|(p))?")
_FLAGS = ("doubled", "crawford", "jacoby", "beavers")
_FIELD = re.compile(
    rf"(?P<flag>{'|'.join(_FLAGS)})|(?P<role>turn|owner)=(?P<seat>white|orange)"
    r"|(?P<name>cube|max_cube|length)=(?P<number>\d{1,5})|score=(?P<white>\d{1,5})-(?P<orange>\d{1,5})"
)


def position_text(situation: Situation) -> str:
    """Write a situation as text, leaving out whatever is as usual for its game.

    >>> position_text(Situation(dice=(5, 6), turn="orange", length=7, score=Pair(2, 0)))
    'standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:65:turn=orange:length=7:score=2-0'
    """
    usual = _usual(situation.rules, turned=situation.cube > 1 or situation.doubled)
    fields = [situation.variant, *map(_side_text, situation.position)]
    if situation.dice:
        fields.append(f"{max(situation.dice)}{min(situation.dice)}")
    for name in ("turn", "cube", "owner", "max_cube", "length"):
        if (value := getattr(situation, name)) != getattr(usual, name):
            fields.append(f"{name}={value}")
    if situation.score != usual.score:
        fields.append(f"score={situation.score.white}-{situation.score.orange}")
    return ":".join([*fields, *(flag for flag in _FLAGS if getattr(situation, flag))])


def parse_position_text(found: re.Match[str]) -> Situation:
    """Read what `POSITION_TEXT` has found, or raise BadId. White is on roll unless the text says otherwise."""
    rules = next(variant for name, variant in VARIANTS.items() if name == found[1].lower())
    if rules.rotation:
        raise BadId(tr("{game} is several games. Name the one that this position is from.", game=rules.title))
    # A space may follow a comma between points. Any other ends the position, and the rest is the writer's sentence.
    mover, opponent, *fields = re.sub(r", (?=\d)", ",", found[2].lower()).split(" ")[0].rstrip(",").split(":")
    position = checked_position(Position(_side(mover, rules), _side(opponent, rules)), rules)
    given = _given(fields)
    turned = given.get("cube", 1) > 1 or "doubled" in given
    situation = replace(_usual(rules, turned=turned), **given)
    checked_cube(situation.cube)
    checked_cube(situation.max_cube)
    with_cube = situation.max_cube > 1 or situation.owner or situation.crawford or situation.jacoby or situation.beavers
    if rules.cube == "none" and (turned or with_cube):
        raise BadId(tr("{game} has no doubling cube.", game=rules.title))
    if situation.doubled and situation.dice:
        raise BadId(tr("The dice are not thrown while a double awaits its answer."))
    return replace(situation, board=position.board(situation.turn), max_cube=min(situation.max_cube, MAX_CUBE))


def _usual(rules: Variant, *, turned: bool) -> Situation:
    return Situation(variant=rules.game, max_cube=MAX_CUBE if rules.cube == "on" or turned else 1)


def _side_text(side: Side) -> str:
    marks = {PINNED: "p", 1: ""}
    return ",".join(f"{point}{marks.get(side[point], f'x{side[point]}')}" for point in range(BAR, 0, -1) if side[point])


def _side(text: str, rules: Variant) -> Side:
    points: dict[int, int] = {}
    for word in text.split(",") if text else ():
        stack = _STACK.fullmatch(word)
        if not stack or not 1 <= int(stack[1]) <= BAR:
            raise BadId(tr("“{word}” is no point. Write 13, 13x5 or 13p, with a point from 1 to 25.", word=word[:20]))
        point, count = int(stack[1]), PINNED if stack[3] else int(stack[2] or 1)
        if point in points and PINNED in (count, points[point]):
            raise BadId(tr("A pinned checker is its side's only one on the point."))
        points[point] = points.get(point, 0) + count
    return side_of(points, rules.checkers)


def _given(fields: list[str]) -> dict[str, Any]:
    """Return the situation's fields that the words after the two sides set."""
    given: dict[str, Any] = {}
    for word in filter(None, fields):
        if re.fullmatch(r"\d\d", word):
            given["dice"] = checked_dice(int(word[0]), int(word[1]))
        elif not (field := _FIELD.fullmatch(word)):
            raise BadId(tr("“{word}” is not the dice, such as 65, or a field such as length=7.", word=word[:20]))
        elif field["flag"]:
            given[field["flag"]] = True
        elif field["role"]:
            given[field["role"]] = field["seat"]
        elif field["name"]:
            given[field["name"]] = int(field["number"])
        else:
            given["score"] = Pair(int(field["white"]), int(field["orange"]))
    return given
