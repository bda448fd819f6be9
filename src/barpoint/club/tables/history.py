"""A table's past: its dice, its record and its replay."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import asdict, replace
from sqlalchemy import Connection

from barpoint.club.schemas.history import (
    Change,
    CubeOffer,
    DiceProof,
    EarlierSecret,
    History,
    MoveType,
    OfferName,
    Replay,
    ReplayedGame,
    ReplayedMove,
)
from barpoint.club.tables.views import game_view, rules_of, scene
from barpoint.errors import NotNow
from barpoint.formats.dates import day_of
from barpoint.formats.from_table import record_of
from barpoint.formats.record import (
    Action,
    Double,
    Drop,
    GameRecord,
    MatchRecord,
    Take,
    Turn,
    following,
    notes_of,
    start_of,
    walk,
)
from barpoint.freeboard.events import BoardEvent
from barpoint.messages import tr
from barpoint.rules.dice import commitment
from barpoint.rules.notation import notation
from barpoint.rules.seats import SEATS, Pair
from barpoint.rules.situation import Situation
from barpoint.store import players, tables
from barpoint.store.tables import Stored
from barpoint.table.events import OpeningThrown, Rolled
from barpoint.table.state import Table

_OFFERS: tuple[OfferName, ...] = ("double", "beaver", "raccoon")
_TYPES: dict[type, MoveType] = {Turn: "turn", Double: "double", Take: "take", Drop: "drop"}


def names_at(stored: Stored) -> Pair[str]:
    if stored.names:
        return stored.names
    white, orange = (stored.state.players[seat] for seat in SEATS)
    return Pair(stored.cards[white].name if white else "White", stored.cards[orange].name if orange else "Orange")


def dice_of(connection: Connection, table_id: str) -> DiceProof:
    table = tables.load(connection, table_id).state.refereed()
    events = tables.all_events(connection, table_id)

    def published(secret: bytes) -> str | None:
        return secret.hex() if table.status == "finished" and not table.terms.own_dice else None

    return DiceProof(
        commitment=commitment(table.secret),
        seeds=Pair(*(occupant.seed if occupant else None for occupant in (table.seats.white, table.seats.orange))),
        rolls=[event.dice for event in events if isinstance(event, OpeningThrown | Rolled)],
        secret=published(table.secret),
        own_dice=table.terms.own_dice,
        earlier=[
            EarlierSecret(
                commitment=commitment(each.secret),
                secret=published(each.secret),
                restored_at=each.at,
                seq=each.seq,
                rolls=each.rolls,
            )
            for each in table.restores
        ],
    )


def changes_of(connection: Connection, table_id: str, last: int | None = None, after: int | None = None) -> History:
    stored = tables.load(connection, table_id)
    skipped = max(-1 if last is None else stored.state.seq - last, -1 if after is None else after)
    changes = tables.history(connection, table_id, skipped)
    doers = {event.player for change in changes for event in change.events if isinstance(event, BoardEvent)}
    cards = stored.cards | players.cards_of(connection, doers)
    names, bots = {n: card.name for n, card in cards.items()}, [card.person for card in cards.values() if card.bot]
    return History([Change(*change) for change in changes], names, bots)


def check_begun(table: Table) -> None:
    """Refuse a table at which nothing has been played. A ruling can finish one in that state."""
    if not table.game.number:
        raise NotNow("not_started", tr("Nothing has been played at this table."))


def match_of(connection: Connection, table_id: str) -> MatchRecord:
    stored = tables.load(connection, table_id)
    table = stored.state.refereed()
    check_begun(table)
    changes = tables.history(connection, table_id)
    events: list[Any] = [event for change in changes for event in change.events]
    match = record_of(table, events, names_at(stored))
    return replace(match, date=day_of(changes[-1].at))


def replay_of(match: MatchRecord) -> Replay:
    games = [replayed_game(match, game) for game in match.games]
    return Replay(
        **asdict(rules_of(match)),
        variant=match.variant,
        players=match.players,
        winner=match.winner,
        forfeit=match.forfeit,
        games=games,
        notes=list(notes_of(match)),
    )


def replayed_game(match: MatchRecord, game: GameRecord) -> ReplayedGame:
    faced = list(walk(match, game))
    return ReplayedGame(
        variant=game.variant,
        game=game_view(game.rules),
        score=game.score,
        crawford=game.crawford,
        drawn=game.drawn,
        winner=game.winner,
        points=game.points,
        resigned=game.resigned,
        moves=list(_moves(faced)),
        end=scene(following(*faced[-1]) if faced else start_of(match, game)),
    )


def _moves(faced: Iterable[tuple[Situation, Action]]) -> Iterator[ReplayedMove]:
    """Yield a game's moves for the replay. A double, and each answer to one, carries its cube offer."""
    offers: list[CubeOffer] = []
    for situation, action in faced:
        if not situation.doubled:
            offers = []
        if isinstance(action, Double):
            name = _OFFERS[min(len(offers), len(_OFFERS) - 1)]
            offers.append(CubeOffer(name, 2 * following(situation, action).cube))
        move = _move(situation, action, offers[-1] if offers else None)
        if isinstance(action, Take) and len(offers) > 1:
            # An ID of this moment would show a double by the side that does not own the cube.
            taken = scene(following(situation, action))
            move = replace(move, xgid=taken.xgid, position_id=taken.position_id)
        yield move


def _move(situation: Situation, action: Action, offer: CubeOffer | None) -> ReplayedMove:
    turn = action if isinstance(action, Turn) else None
    return ReplayedMove(
        **asdict(scene(situation)),
        type=_TYPES[type(action)],
        seat=action.seat,
        dice=turn.dice if turn else None,
        steps=turn.steps if turn else None,
        notation=notation(situation.position, turn.dice, turn.steps or (), situation.rules) if turn else None,
        illegal=bool(turn and turn.illegal),
        offer=offer,
    )
