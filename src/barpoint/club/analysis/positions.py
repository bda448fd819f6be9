"""Positions given by their IDs, and their legal plays."""

from msgspec.structs import asdict

from barpoint.club.position_ids import situation_from
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.study import LegalPlay, LegalPlays, PositionView
from barpoint.club.tables.views import game_view, rules_of, scene
from barpoint.formats.errors import BadId
from barpoint.formats.ids import gnubg_id, parse_position_id, position_id, position_text
from barpoint.rules.dice import Dice
from barpoint.rules.graph import step_graph
from barpoint.rules.notation import notation
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import Position
from barpoint.rules.situation import Situation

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
        variant=situation.variant,
        game=game_view(situation.rules),
        gnubg_id=gnubg_id(situation) if "xgid" in situation.rules.features else None,
        score=situation.score,
        crawford=situation.crawford,
        turn=situation.turn,
        dice=situation.dice,
        graph=step_graph(situation.position, situation.dice, situation.rules)
        if situation.dice and with_graph
        else None,
    )


def plays_from(text: str, dice: Dice) -> Read[LegalPlays]:
    try:
        start = Situation(board=parse_position_id(text).board("white"))
    except BadId:
        start = situation_from(text, "position")
    return Read.computed(_plays, start, dice, heavy=has_many_plays(start.position, dice))


def _plays(start: Situation, dice: Dice) -> LegalPlays:
    position, rules = start.position, start.rules

    def id_after(after: Position) -> str:
        return position_id(after.flipped()) if "xgid" in rules.features else position_text(start.after_play(after))

    plays = legal_plays(position, dice, rules)
    return LegalPlays(
        [LegalPlay(steps, notation(position, dice, steps, rules), id_after(after)) for steps, after in plays]
    )
