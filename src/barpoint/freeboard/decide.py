"""Whether a command is allowed on a free board, and what follows from it.

There is no referee: checkers are only kept from being lost, duplicated or placed as their game never has them.
"""

from msgspec.structs import replace

from barpoint.errors import Forbidden, Invalid, NotNow
from barpoint.freeboard import events as e
from barpoint.freeboard.commands import Adjust, Command, Link, LoadPosition, Permit, Place, SetUp, Throw, Undo
from barpoint.freeboard.layout import Layout, start_of
from barpoint.freeboard.state import FreeBoard
from barpoint.messages import tr
from barpoint.rules.dice import roll
from barpoint.rules.position import BAR, OFF, PINNED, Position
from barpoint.rules.seats import Pair
from barpoint.rules.situation import MAX_CUBE, Situation
from barpoint.rules.variants import VARIANTS, Variant
from barpoint.table.commands import Join, Leave
from barpoint.table.state import seat_of

MOST_PERMITTED = 50
_WITHOUT_A_CUBE = {"cube": 1, "max_cube": 1, "owner": None, "crawford": False, "jacoby": False, "beavers": False}


def decide(board: FreeBoard, player: int, command: Command) -> list[e.Event]:
    """Return the events that a command causes, or raise a Refusal."""
    if board.closed:
        raise NotNow("not_playing", tr("This board has been closed."))
    if isinstance(command, Join | Leave | Permit):
        return [_seating(board, player, command)]
    check_mover(board, player)
    if isinstance(command, SetUp | Undo) and command.if_seq not in (None, board.seq):
        raise NotNow("stale_seq", tr("The table has changed since you last saw it."))
    match command:
        case Place():
            return _place(board, player, command)
        case Throw(die=die):
            face, second = roll(board.secret, "free", "free", board.throws)
            return [e.Threw(player, (face, second) if board.linked else (None, face) if die else (face, None))]
        case Link(linked=linked):
            return [e.Linked(player, linked)] if linked != board.linked else []
        case SetUp(variant=variant):
            now = board.layout.situation
            return [e.LaidOut(player, "setup", Layout(_set_up(now, VARIANTS[variant or now.variant])))]
        case Adjust():
            layout = replace(_adjusted(board.layout, command), earlier_win=board.layout.earlier_win)
            return [e.LaidOut(player, "adjust", layout)]
        case LoadPosition(situation):
            return [e.LaidOut(player, "load", Layout.of(situation))]
        case Undo():
            if not board.reversals:
                raise NotNow("nothing_to_undo", tr("There is nothing to take back."))
            return [e.Undone(player)]


def check_mover(board: FreeBoard, player: int) -> None:
    if not board.may_move(player):
        raise Forbidden("not_your_seat", tr("Take a seat, or ask the host to let you move."))


def _seating(board: FreeBoard, player: int, command: Join | Leave | Permit) -> e.Event:
    seat = seat_of(board.players, player)
    if isinstance(command, Join):
        if seat:
            raise NotNow("already_seated", tr("You already have a seat at this board."))
        if board.players.orange is not None:
            raise NotNow("seat_taken", tr("Someone else has just taken this seat."))
        return e.Sat(player)
    if isinstance(command, Leave):
        if seat is None:
            raise Forbidden("not_your_seat", tr("You have no seat at this board."))
        return e.Closed(player) if seat == "white" else e.Stood(player)
    if seat != "white":
        raise Forbidden("not_the_host", tr("Only the host can let a spectator move."))
    if command.allowed and len(board.permitted) >= MOST_PERMITTED:
        raise NotNow("too_many_movers", tr("At most {most} spectators can move.", most=MOST_PERMITTED))
    return e.Permitted(player, command.player, command.allowed)


def _set_up(now: Situation, rules: Variant) -> Situation:
    """Return a game's start at the present score. The cube's rules stay too, unless the game changes."""
    if rules.game == now.variant:
        return replace(now, board=rules.start, cube=1, owner=None, doubled=False)
    return replace(start_of(rules), turn=now.turn, length=now.length, score=now.score)


def _place(board: FreeBoard, player: int, place: Place) -> list[e.Event]:
    rules, position = board.layout.situation.rules, Position.of(board.layout.situation.board, place.colour)
    if position.mover[place.source] == PINNED:
        raise NotNow("checker_gone", tr("That checker is pinned. Move the one on top of it first."))
    if not position.mover[place.source] or position.mover[place.source] != place.count:
        raise NotNow("checker_gone", tr("Someone else moved that checker first."))
    if place.source == place.target:
        return []
    lands_on_one = _check_landing(rules, position, place.target)
    hit, pin = lands_on_one and rules.has_bar, lands_on_one and not rules.has_bar
    placed = e.Placed(player, place.colour, place.source, place.target, hit, board.layout.win(), pin)
    win = e.apply(board, placed).layout.win()
    return [placed, e.Won(player, *win)] if win and place.target == OFF and win[0] == place.colour else [placed]


def _check_landing(rules: Variant, position: Position, target: int) -> bool:
    """Refuse a place where no checker can stand. Return whether a lone opposing checker is there, and free."""
    if target == BAR and not rules.has_bar:
        raise Invalid("not_in_this_game", tr("This game has no bar."), field="target")
    theirs = position.opponent[rules.across(target)] if OFF < target < BAR else 0
    if rules.lone_checker == "pinned":
        if theirs > 1 or position.mover[target] == PINNED:
            raise Invalid("point_held", tr("Only a checker that stands alone can be pinned."))
    elif theirs > (1 if rules.lone_checker == "hit" else 0):
        raise Invalid("point_held", tr("Two colours never share a point."))
    return theirs == 1


def _first_cube_field(changes: dict[str, object]) -> str | None:
    """Return the name of a change that needs a cube, if there is one."""
    return next((name for name, unused in _WITHOUT_A_CUBE.items() if changes.get(name, unused) != unused), None)


def _adjusted(layout: Layout, adjust: Adjust) -> Layout:
    rules = layout.situation.rules
    changes = adjust.model_dump(include=adjust.model_fields_set - {"type", "faces", "score"})
    if "score" in adjust.model_fields_set:
        changes["score"] = Pair(*adjust.score)
    if rules.cube == "none" and (field := _first_cube_field(changes)):
        raise Invalid("not_in_this_game", tr("{game} has no doubling cube.", game=rules.title), field=field)
    # `max_cube` was 1 because of the old length, such as a 1-point match, so a new length lifts it. In a game that has
    # the cube only if asked, turning it asks.
    new_length = changes.get("length") not in (None, layout.situation.length)
    if layout.situation.max_cube == 1 and (new_length if rules.cube == "on" else adjust.cube > 1):
        changes.setdefault("max_cube", MAX_CUBE)
    situation = replace(layout.situation, doubled=False, **changes)
    leader = max(situation.score.white, situation.score.orange)
    if 0 < situation.length <= leader:
        raise Invalid("bad_score", tr("Both scores must be below the match length."), field="score")
    # No program, not even this one, would read the ID of a Crawford game at any other score.
    if situation.crawford and leader != situation.length - 1:
        if adjust.crawford:
            raise Invalid(
                "bad_score", tr("In the Crawford game one player is one point from winning."), field="crawford"
            )
        situation = replace(situation, crawford=False)
    return Layout(situation, adjust.faces if "faces" in adjust.model_fields_set else layout.faces)
