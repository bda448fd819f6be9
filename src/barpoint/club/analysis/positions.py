"""Positions given by their IDs, and their legal plays."""

from msgspec.structs import asdict

from barpoint.club.position_ids import situation_from
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.study import LegalPlay, LegalPlays, PositionView
from barpoint.club.tables.views import rules_of, scene
from barpoint.formats.errors import BadId
from barpoint.formats.ids import gnubg_id, parse_position_id, position_id
from barpoint.rules.dice import Dice
from barpoint.rules.graph import step_graph
from barpoint.rules.notation import notation
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import Position

_FEW_POINTS = 7


def has_many_plays(position: Position, dice: Dice | None) -> bool:
    """Whether the roll may have very many legal plays: a double, with checkers on many points.

    The worst 1-1 has over 2,000.
    """
    return dice is not None and dice[0] == dice[1] and sum(map(bool, position.mover[1:])) > _FEW_POINTS


def read_position(text: str) -> Read[PositionView]:
    situation = situation_from(text)
    return Read.computed(position_view, text, heavy=has_many_plays(situation.position, situation.dice))


def position_view(text: str, *, with_graph: bool = True) -> PositionView:
    situation = situation_from(text)
    return PositionView(
        **asdict(scene(situation)),
        **asdict(rules_of(situation)),
        gnubg_id=gnubg_id(situation),
        score=situation.score,
        crawford=situation.crawford,
        turn=situation.turn,
        dice=situation.dice,
        graph=step_graph(situation.position, situation.dice) if situation.dice and with_graph else None,
    )


def plays_from(text: str, dice: Dice) -> Read[LegalPlays]:
    try:
        start = parse_position_id(text)
    except BadId:
        start = situation_from(text, "position").position
    return Read.computed(_plays, start, dice, heavy=has_many_plays(start, dice))


def _plays(start: Position, dice: Dice) -> LegalPlays:
    plays = legal_plays(start, dice)
    return LegalPlays(
        [LegalPlay(steps, notation(start, dice, steps), position_id(after.flipped())) for steps, after in plays]
    )
