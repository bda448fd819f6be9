"""The one place that turns a stored table into what anyone may see. The secret never passes through it."""

from functools import cache

from msgspec.structs import asdict, replace

from barpoint.club import permissions
from barpoint.club.schemas.history import Scene
from barpoint.club.schemas.tables import (
    Action,
    AwaitingView,
    BoardView,
    CubeView,
    FreeView,
    GameView,
    MatchView,
    OfferView,
    Pinned,
    RematchView,
    Rules,
    SeatView,
    TableView,
    TermsView,
    VerdictView,
    WinView,
)
from barpoint.formats.ids import gnubg_id, id_of
from barpoint.formats.record import MatchRecord
from barpoint.freeboard.state import FreeBoard
from barpoint.rules.dice import commitment
from barpoint.rules.position import Board, Position, counts, pinned_points
from barpoint.rules.seats import SEATS, Pair, Seat, other
from barpoint.rules.situation import Situation
from barpoint.rules.variants import Variant
from barpoint.store.pairing_tables import Verdict
from barpoint.store.tables import Stored
from barpoint.table.cube import cube_in_use, may_beaver, situation_at
from barpoint.table.state import (
    AcceptOrDeny,
    Decision,
    DoubleOrRoll,
    Moving,
    Occupant,
    OpeningDue,
    Over,
    Table,
    TakeOrPass,
    Waiting,
)
from barpoint.table.timers import is_timed, offer_is_timed, runs_on

_ACTIONS: dict[type, Action] = {
    OpeningDue: "opening_dice",
    Moving: "move",
    DoubleOrRoll: "double_or_roll",
    TakeOrPass: "take_or_pass",
    AcceptOrDeny: "accept_or_deny",
}


def table_view(stored: Stored, now: int, viewer: int | None = None, *, earlier: TableView | None = None) -> TableView:
    """Return a table as `viewer` may see it or, without one, as anyone with the link may.

    If only moves have been made since an `earlier` view, its seats, terms and commitment are used again.
    """
    if isinstance(stored.state, FreeBoard):
        return _free_board_view(stored, stored.state)
    table = stored.state.refereed()
    game, phase, event = table.game, table.phase, stored.in_tournament
    rules, position_id = table.rules, id_of(situation_at(table)) if isinstance(phase, Decision) else None
    return TableView(
        id=table.id,
        kind=table.kind,
        seq=table.seq,
        status=table.status,
        seats=earlier.seats if earlier else Pair(*(_seat(stored, seat, table.seats[seat]) for seat in SEATS)),
        terms=earlier.terms if earlier else _terms(stored),
        wager=table.wager,
        limit=table.limit,
        commitment=earlier.commitment if earlier else commitment(table.secret),
        restored_at=table.restores[-1].at if table.restores else None,
        board=_board(game.board),
        pinned=_pinned(game.board),
        variant=rules.name,
        game=game_view(rules),
        xgid=position_id if "xgid" in rules.features else None,
        position_id=position_id,
        position=id_of(table.start) if table.start else None,
        dice=phase.dice if isinstance(phase, Moving) else None,
        cube=CubeView(game.cube, game.owner) if cube_in_use(table) else None,
        awaiting=_awaiting(table, phase, now) if isinstance(phase, Decision) else None,
        may_beaver=may_beaver(table),
        race=isinstance(phase, Decision) and not rules.has_contact(Position.of(game.board, "white")),
        offer=_offer(table, phase, now) if isinstance(phase, AcceptOrDeny) else None,
        confirm_ms_left=max(0, table.confirm_by - now) if table.confirm_by and table.status == "waiting" else None,
        misses=game.misses,
        match=_match(table) if table.terms.length else None,
        result=phase.result if isinstance(phase, Over) else None,
        rematch=_rematch(stored, viewer),
        review=stored.review,
        tournament=table.pairing.tournament if table.pairing else None,
        pairing=replace(table.pairing, name=event.name) if table.pairing and event else table.pairing,
        show_ms_left=max(0, phase.deadline - now) if table.pairing and isinstance(phase, Waiting) else None,
        ruling=table.ruling,
        verdict=_verdict(table, event.verdict) if event and event.verdict else None,
    )


def _verdict(table: Table, verdict: Verdict) -> VerdictView:
    agrees = isinstance(table.phase, Over) and table.phase.result.winner == verdict.winner
    if table.status == "cancelled":
        agrees = table.occupant(verdict.winner).seed is not None and table.occupant(other(verdict.winner)).seed is None
    return VerdictView(*verdict, reversed=not agrees)


def scene(situation: Situation) -> Scene:
    """Return a position's board, cube and ID, as a page draws them."""
    in_use = situation.max_cube > 1 and not situation.crawford and situation.length != 1
    cube = CubeView(situation.cube, situation.owner) if in_use else None
    name = id_of(situation)
    as_xgid = name if "xgid" in situation.rules.features else None
    return Scene(_board(situation.board), _pinned(situation.board), cube, as_xgid, name)


@cache
def game_view(rules: Variant) -> GameView:
    return GameView(
        same_way=rules.same_way,
        checkers=rules.checkers,
        bar=rules.has_bar,
        lone_checker=rules.lone_checker,
        kinds=rules.kinds,
        features=tuple(sorted(rules.features)),
    )


def rules_of(subject: MatchRecord | Situation) -> Rules:
    return Rules(
        length=subject.length,
        max_cube=subject.max_cube,
        jacoby=subject.jacoby,
        beavers=subject.beavers,
        max_points=subject.max_points,
    )


def _board(board: Board) -> BoardView:
    return Pair(counts(board.white)[1:], counts(board.orange)[1:])


def _pinned(board: Board) -> Pinned:
    return Pair(pinned_points(board.white), pinned_points(board.orange))


def _seat(stored: Stored, seat: Seat, occupant: Occupant | None = None) -> SeatView | None:
    player = stored.state.players[seat]
    if player is None:
        return None
    card, rated = stored.cards[player], stored.ratings.get(player)
    return SeatView(
        id=player,
        name=stored.names[seat] if stored.names else card.name,
        guest=card.guest,
        bot=card.bot,
        rating=None if stored.names else card.rating,
        rating_after=rated.after if rated else None,
        rating_change=rated.change if rated else None,
        wager=occupant.wager if occupant else 0,
        ready=occupant is None or occupant.seed is not None,
        lapsed=occupant is not None and occupant.lapsed,
    )


def _rematch(stored: Stored, viewer: int | None) -> RematchView | None:
    if not (rematch := stored.rematch):
        return None
    shown = rematch.id if permissions.may_follow_rematch(stored.state, viewer) else None
    return RematchView(shown, rematch.player, rematch.status, rematch.wager)


def _terms(stored: Stored) -> TermsView:
    fields = asdict(stored.state.terms)
    if invited := stored.state.terms.invited:
        fields["invited"] = stored.cards[invited].person
    return TermsView(**fields)


def _awaiting(table: Table, phase: Decision, now: int) -> AwaitingView:
    timed = offer_is_timed(table.terms) if isinstance(phase, AcceptOrDeny) else is_timed(table, phase.seat)
    action = _ACTIONS[type(phase)]
    if table.terms.own_dice and isinstance(phase, DoubleOrRoll):
        action = "double_or_dice" if situation_at(table).may_double() else "dice"
    return AwaitingView(phase.seat, action, max(0, phase.deadline - now) if timed else None)


def _offer(table: Table, offer: AcceptOrDeny, now: int) -> OfferView:
    dice = offer.resumes.dice if isinstance(offer.resumes, Moving) else None
    seat = other(offer.seat)
    ms_left = max(0, offer.resumes.deadline - now) if runs_on(table.terms, offer) and is_timed(table, seat) else None
    points = situation_at(table).points_for(offer.kind)
    return OfferView(seat=seat, kind=offer.kind, points=points, turn=offer.resumes.seat, dice=dice, ms_left=ms_left)


def _match(table: Table) -> MatchView:
    return MatchView(
        length=table.terms.length,
        score=table.score,
        crawford=table.game.crawford,
        game=table.game.number,
        reserve_ms=table.reserve if table.terms.clock else None,
        rotation={game.name: game_view(game) for game in table.terms.rules.rotation},
    )


def _free_board_view(stored: Stored, board: FreeBoard) -> TableView:
    situation, win = board.layout.with_dice(), board.layout.win()
    position_id, has_ids = id_of(situation), "xgid" in situation.rules.features
    has_cube = situation.rules.cube != "none"
    free = FreeView(
        **asdict(rules_of(situation)),
        faces=board.layout.faces,
        linked=board.linked,
        permitted=[stored.cards[player].person for player in board.permitted],
        can_undo=bool(board.reversals),
        turn=situation.turn,
        score=situation.score,
        crawford=situation.crawford,
        win=WinView(*win) if win else None,
        xgid=position_id if has_ids else None,
        gnubg_id=gnubg_id(situation) if has_ids else None,
        position_id=position_id,
    )
    return TableView(
        id=board.id,
        kind=board.kind,
        seq=board.seq,
        status=board.status,
        seats=Pair(_seat(stored, "white"), _seat(stored, "orange")),
        terms=TermsView(public=board.public, turn_seconds=None, cube=has_cube, variant=situation.variant),
        wager=0,
        board=_board(situation.board),
        pinned=_pinned(situation.board),
        variant=situation.variant,
        game=game_view(situation.rules),
        xgid=free.xgid if board.status == "playing" else None,
        position_id=position_id if board.status == "playing" else None,
        dice=situation.dice,
        cube=CubeView(situation.cube, situation.owner) if has_cube else None,
        free=free,
    )
