"""Getting two people to one table: opening, joining, challenging and rematches."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.ids import new_id
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.quotas import Quotas
from barpoint.club.runtime.timekeeper import Timekeeper
from barpoint.club.schemas.tables import TableView
from barpoint.club.tables.dispatcher import Committed, Dispatcher
from barpoint.club.tables.opponent_checks import OpponentChecks, opponent_gone
from barpoint.club.tables.rooms import Rooms
from barpoint.club.tables.views import table_view
from barpoint.errors import Invalid, NotFound, NotNow, Refusal
from barpoint.freeboard.events import BoardOpened
from barpoint.freeboard.layout import Layout
from barpoint.messages import tr
from barpoint.rules.seats import Pair, other
from barpoint.rules.situation import Situation
from barpoint.rules.variants import VariantName
from barpoint.store import ledger, lobby, players, seat_names, tables
from barpoint.store.db import codec
from barpoint.store.db.codec import Event
from barpoint.store.players import Player
from barpoint.store.tables import Moment, Stored
from barpoint.table.commands import Join, Leave
from barpoint.table.seating import open_table
from barpoint.table.state import State, Terms, seat_of

# A new table is refused unless this much of the day's quota of moves is left, since a refused move would lose a running
# game on time.
_MOVES_TO_FINISH = 10_000


class Matchmaking:
    def __init__(
        self,
        dispatcher: Dispatcher,
        keeper: Timekeeper,
        rooms: Rooms,
        caps: Limits,
        quotas: Quotas,
        draw_secret: Callable[[], bytes],
        check_offered: Callable[[VariantName], None],
    ) -> None:
        self._dispatcher = dispatcher
        self._keeper = keeper
        self._rooms = rooms
        self._caps = caps
        self._quotas = quotas
        self._draw_secret = draw_secret
        self._check_offered = check_offered

    async def open(
        self, player: int, wager: int, terms: Terms, challenge: str | None, start: Situation | None = None
    ) -> TableView:
        def work(connection: Connection, now: Moment) -> list[Committed]:
            invited = _challenged(connection, player, challenge, terms) if challenge is not None else None
            return [self.host(connection, player, wager, replace(terms, invited=invited), now, start)]

        return await self.transact(player, work)

    async def open_on_one_device(self, player: int, wager: int, terms: Terms, names: Pair[str]) -> TableView:
        def work(connection: Connection, now: Moment) -> list[Committed]:
            if names != seat_names.UNNAMED:
                permissions.check_speak(players.by_id(connection, player), now.wall_ms)
            return [_named(connection, self.host(connection, player, wager, terms, now), player, names)]

        return await self.transact(player, work)

    async def open_free_board(self, player: int, situation: Situation, *, public: bool) -> TableView:
        events = [BoardOpened(player, public, Layout.of(situation))]

        def work(connection: Connection, now: Moment) -> list[Committed]:
            self._check_room(connection, player, slow=False)
            return [self._create(connection, events, now)]

        return await self.transact(player, work)

    async def join(self, table_id: str, player: int, wager: int | None) -> TableView:
        return await self.transact(
            player,
            lambda connection, now: [self.seat(connection, tables.load(connection, table_id), player, wager, now)],
        )

    async def rematch(self, table_id: str, player: int, wager: int | None) -> TableView:
        """Open a rematch of a finished table, or join the one already offered.

        With no `wager`, the first to ask names the last table's, and the second agrees.
        """

        offered: tuple[int, State]

        def work(connection: Connection, now: Moment) -> list[Committed]:
            nonlocal offered
            tables.touch(connection, [table_id])  # so that two who ask at once get one table
            played = tables.load(connection, table_id)
            committed = self._open_or_join_rematch(connection, played, player, wager, now)
            offered = played.stamp, committed.stored.state
            return [committed]

        view = await self.transact(player, work, viewer=player)
        self._rooms.show_rematch(table_id, *offered)
        return view

    def _open_or_join_rematch(
        self, connection: Connection, played: Stored, player: int, wager: int | None, now: Moment
    ) -> Committed:
        seat = permissions.check_rematch(played.state, player)
        if played.state.kind == "free" or played.state.status != "finished":
            raise NotNow("not_finished", tr("A rematch follows a finished game."))
        table = played.state.refereed()
        if played.rematch and played.rematch.status != "cancelled":
            offered = tables.load(connection, played.rematch.id)
            seated = seat_of(offered.state.players, player)
            return Committed(offered, ()) if seated else self.seat(connection, offered, player, wager, now)
        self._check_offered(table.terms.variant)
        invited = None if table.terms.one_login else table.occupant(other(seat)).player
        if invited:
            _check_still_here(connection, invited)
            permissions.check_meet(connection, player, invited)
        terms = replace(table.terms, invited=invited, seeking=False)
        opened = self.host(connection, player, table.wager if wager is None else wager, terms, now, table.start)
        tables.link_rematch(connection, table.id, opened.stored.state.id, player)
        return _named(connection, opened, player, played.names) if played.names else opened

    async def transact(
        self, player: int, work: Callable[[Connection, Moment], list[Committed]], viewer: int | None = None
    ) -> TableView:
        """Run `work`, which opens or joins a table, within the player's daily quotas, and return the table's view."""
        short_of_moves = self._quotas.refusal(limits.DAILY_MOVES, player, _MOVES_TO_FINISH)

        def checked(connection: Connection, now: Moment) -> list[Committed]:
            done = work(connection, now)
            if short_of_moves and done[-1].stored.state.kind != "free":  # a free board needs none
                raise short_of_moves
            return done

        with self._quotas.using(limits.DAILY_TABLES, player):
            return table_view(await self._dispatcher.transact(checked), self._keeper.now(), viewer)

    def host(
        self, connection: Connection, player: int, wager: int, terms: Terms, now: Moment, start: Situation | None = None
    ) -> Committed:
        """Open a table, inside a transaction."""
        if terms.invited and (refusal := self._refusal_between(connection, player, terms.invited, terms)):
            raise refusal
        if start:  # the computer's replies would amount to analysis of the position
            permissions.check_analyse(connection, player, start.board)
        balance = sitting_down(connection, player, terms, now).tokens
        events = open_table(player, wager, balance, terms, now.club_ms, start)
        self._check_room(connection, player, slow=terms.slow)
        return self._create(connection, events, now)

    def _refusal_between(self, connection: Connection, player: int, invited: int, terms: Terms) -> Refusal | None:
        return OpponentChecks(connection, self._caps, (player, invited)).between(player, invited, terms)

    def _check_room(self, connection: Connection, player: int, *, slow: bool) -> None:
        if slow:
            lobby.lock_player(connection, player)
            self._caps.check(limits.SLOW_TABLES, lobby.count_slow(connection, player))
        else:
            self._caps.check(limits.HOSTED_TABLES, lobby.count_hosted(connection, player))

    def _create(self, connection: Connection, events: Sequence[Event], now: Moment) -> Committed:
        state = codec.first_state(new_id(), self._draw_secret(), events)
        return self._dispatcher.create(connection, state, events, now)

    def seat(self, connection: Connection, stored: Stored, player: int, wager: int | None, now: Moment) -> Committed:
        """Give `player` the free seat, inside a transaction."""
        state, host = stored.state, stored.state.players.white
        assert host is not None
        permissions.check_meet(connection, player, host)
        balances = Pair(0, 0)
        if state.status == "waiting":
            newcomer = sitting_down(connection, player, state.terms, now)
            balances = Pair(players.by_id(connection, host).tokens, newcomer.tokens)
            if state.terms.slow and state.players.orange is None and player != host:
                _check_still_here(connection, host)  # a host who confirmed in advance may have been banned since
                self._check_room(connection, player, slow=True)
        return self._dispatcher.change(connection, stored, player, Join(wager, balances), now)

    def leave(self, connection: Connection, table_id: str, player: int, now: Moment) -> Committed:
        return self._dispatcher.change(connection, tables.load(connection, table_id), player, Leave(), now)


def _named(connection: Connection, opened: Committed, player: int, names: Pair[str]) -> Committed:
    seat_names.add(connection, opened.stored.state.id, player, names)
    return opened._replace(stored=replace(opened.stored, names=names))


def sitting_down(connection: Connection, player: int, terms: Terms, now: Moment) -> Player:
    """Return a player who may sit on these terms, after any top-up that is due."""
    ledger.top_up(connection, player, now.wall_ms)
    found = players.by_id(connection, player)
    permissions.check_sit(found, terms)
    return found


def _check_still_here(connection: Connection, opponent: int) -> None:
    with suppress(NotFound):
        if not players.by_id(connection, opponent).banned:
            return
    raise opponent_gone()


def _challenged(connection: Connection, player: int, name: str, terms: Terms) -> int:
    found = players.by_name(connection, name)
    if found is None or found.banned:
        raise NotFound("no_such_player", tr("No player has that name."), field="challenge")
    if found.id == player:
        raise Invalid("own_challenge", tr("You cannot challenge yourself."), field="challenge")
    permissions.check_challenge(found, terms)
    permissions.check_meet(connection, player, found.id, "challenge")
    return found.id
