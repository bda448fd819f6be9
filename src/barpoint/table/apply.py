"""How an event changes a table. Nothing is decided here."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from barpoint.rules.position import Position
from barpoint.rules.seats import Pair, other
from barpoint.rules.situation import Situation
from barpoint.table import events as e
from barpoint.table.state import (
    AcceptOrDeny,
    CalledOff,
    DoubleOrRoll,
    Game,
    Moving,
    Occupant,
    OpeningDue,
    Over,
    Table,
    TakeOrPass,
    Waiting,
)


def first_state(table_id: str, secret: bytes, events: Sequence[e.Event]) -> Table:
    """Build a new table, at seq 0, from the events that opened it.

    The secret is passed separately because events are published.
    """
    opened = events[0]
    assert isinstance(opened, e.Opened)
    reserve = opened.terms.clock.reserve_seconds * 1000 if opened.terms.clock else 0
    table = Table(
        id=table_id,
        secret=secret,
        terms=opened.terms,
        seats=Pair(Occupant(opened.player, opened.wager), None),
        wager=opened.wager,
        phase=Waiting(opened.deadline),
        game=Game(board=opened.terms.opening),
        reserve=Pair(reserve, reserve),
        pairing=opened.pairing,
    )
    if start := opened.start:
        table = replace(table, start=start, score=start.score, game=_game_from(start, 0))
    return replace(next_state(table, events[1:]), seq=0)


def _game_from(start: Situation, number: int) -> Game:
    return Game(number=number, board=start.board, cube=start.cube, owner=start.owner, crawford=start.crawford)


def next_state(table: Table, events: Iterable[e.Event]) -> Table:
    """The table after one command's events."""
    for event in events:
        table = apply(table, event)
    return replace(table, seq=table.seq + 1)


def apply(table: Table, event: e.Event) -> Table:
    if isinstance(event, e.GameEvent):
        return _apply_game_event(table, event)
    if isinstance(event, e.Interruption):
        return _apply_interruption(table, event)
    return _apply_seating(table, event)


def _apply_game_event(table: Table, event: e.GameEvent) -> Table:
    game = table.game
    match event:
        case e.Moved(seat, steps):
            board = table.rules.after(Position.of(game.board, seat), steps).board(seat)
            return replace(table, game=replace(game, board=board, offered=()), phase=DoubleOrRoll(other(seat)))
        case e.Rolled(seat, dice):
            return replace(table, phase=Moving(seat, dice), rolls=table.rolls + 1)
        case e.OpeningThrown(dice, afresh):
            seat = "white" if dice[0] > dice[1] else "orange"
            return replace(table, phase=DoubleOrRoll(seat) if afresh else Moving(seat, dice), rolls=table.rolls + 1)
        case e.Doubled(seat):
            return replace(table, phase=TakeOrPass(other(seat)))
        case e.Took(seat, value) | e.Beavered(seat, value):
            return replace(table, game=replace(game, cube=value, owner=seat), phase=DoubleOrRoll(other(seat)))
        case e.Passed() | e.GameDrawn():
            return table
        case e.GameStarted(number, _, Situation() as start):
            phase = Moving(start.turn, start.dice) if start.dice else DoubleOrRoll(start.turn)
            return replace(table, game=_game_from(start, number), phase=phase)
        case e.GameStarted(number, crawford, _, board):
            table = replace(table, game=Game(number=number, board=board, crawford=crawford))
            if not table.terms.own_dice:
                return table
            return replace(table, phase=DoubleOrRoll(event.starter) if event.starter else OpeningDue())
        case e.GameEnded(winner, _, _, points):
            return replace(table, score=table.score.put(winner, table.score[winner] + points))
        case e.Finished(result):
            return replace(table, phase=Over(result))


def _apply_interruption(table: Table, event: e.Interruption) -> Table:
    game, phase = table.game, table.phase
    match event:
        case e.TimerSet(deadline):
            return replace(table, phase=replace(phase, deadline=deadline))
        case e.ReserveUsed(seat, ms_left):
            return replace(table, reserve=table.reserve.put(seat, ms_left))
        case e.Missed(seat, misses):
            return replace(table, game=replace(game, misses=game.misses.put(seat, misses)))
        case e.GiveUpOffered(seat, kind, since, deadline):
            assert isinstance(phase, DoubleOrRoll | Moving)
            game = replace(game, offered=(*game.offered, (seat, kind)))
            return replace(table, game=game, phase=AcceptOrDeny(other(seat), kind, since, phase, deadline))
        case e.Denied():
            assert isinstance(phase, AcceptOrDeny)
            return replace(table, phase=phase.resumes)
        case e.Accepted() | e.Forfeited():
            return table


def _apply_seating(table: Table, event: e.Seating) -> Table:
    match event:
        case e.Joined(player, named_wager, wager, limit, confirm_by):
            newcomer = Occupant(player, named_wager, confirm_by=confirm_by)
            return replace(table, seats=table.seats.put("orange", newcomer), wager=wager, limit=limit)
        case e.Left():
            # A live table's host confirmed terms with the one who left, and must confirm again with the next.
            host = table.occupant("white") if table.terms.slow else _unconfirmed(table.occupant("white"))
            return replace(table, seats=Pair(host, None), wager=host.wager, limit=0)
        case e.Readied() | e.WentAway() | e.CameBack() | e.Lapsed():
            return replace(table, seats=table.seats.put(event.seat, _confirmation(table.occupant(event.seat), event)))
        case e.Cancelled():
            return replace(table, phase=CalledOff())
        case e.Opened():
            raise ValueError("a table is opened only once")


def _confirmation(occupant: Occupant, event: e.Readied | e.WentAway | e.CameBack | e.Lapsed) -> Occupant:
    """Return a seated player after an event that gives, suspends, restores or ends their confirmation."""
    match event:
        case e.Readied(_, seed, lapses, until):
            return replace(_unconfirmed(occupant), seed=seed, lapses=lapses, ready_until=until or None)
        case e.WentAway(_, deadline):
            return replace(occupant, lapses_at=deadline)
        case e.CameBack():
            return replace(occupant, lapses_at=None)
        case e.Lapsed():
            return replace(_unconfirmed(occupant), lapsed=True)


def _unconfirmed(occupant: Occupant) -> Occupant:
    return Occupant(occupant.player, occupant.wager)
