"""One change to a tournament, in one transaction with all that it does to its tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce

from sqlalchemy import Connection

from barpoint.club.ids import new_id, new_secret
from barpoint.club.tables.dispatcher import Committed, Dispatcher
from barpoint.rules.seats import Pair, Seat, other
from barpoint.store import outbox, tables, tournaments
from barpoint.store.jobs import AdvanceTournament, TellOfPairings
from barpoint.store.tables import Conflict, Moment
from barpoint.table import apply as table_apply
from barpoint.table.commands import CallOff, Direction, ResignMatch, Rule
from barpoint.table.directing import open_pairing
from barpoint.table.state import State, Table, TournamentMatch
from barpoint.tournament import events as e
from barpoint.tournament import swiss
from barpoint.tournament.commands import CatchUp, Command, Facts
from barpoint.tournament.decide import decide
from barpoint.tournament.formats import rounds_in
from barpoint.tournament.state import Pairing, Tournament

Guard = Callable[[Connection, Tournament], None]
"""A check that raises if the caller may not give the command."""

_NO_REASON = "No reason was given."
"""The reason of a ruling that gave none, so that `ruling` is never empty. The page matches these exact words."""


def advance_when_ended(before: State | None, after: State) -> Iterator[AdvanceTournament]:
    if after.pairing and after.status in ("finished", "cancelled"):
        yield AdvanceTournament(after.pairing.tournament)


class Changes:
    def __init__(self, dispatcher: Dispatcher, draw_secret: Callable[[], bytes] = new_secret) -> None:
        self._dispatcher = dispatcher
        self._draw_secret = draw_secret

    def make(
        self,
        connection: Connection,
        tournament_id: str,
        command: Command,
        now: Moment,
        guard: Guard | None = None,
        names: Sequence[str] = (),
    ) -> list[Committed]:
        """Apply a command to a tournament, open and end its tables to match, and return those that it ended.

        It first records the results of finished tables, so that no command overtakes one that waits in the outbox.
        """
        before = tournaments.load(connection, tournament_id, lock=True)
        undecided = tournaments.undecided_tables(connection, before)
        facts = Facts(now.wall_ms, self._draw_secret(), undecided, *tournaments.gone_from(connection, before))
        events = decide(before, CatchUp(), facts)
        current = e.next_state(before, events) if events else before
        if guard:
            guard(connection, current)
        decided = decide(current, command, facts)
        events += decided
        if not events:
            return []
        events += self._seat(connection, reduce(e.apply, decided, current), now)
        after = e.next_state(before, events)
        ended = self._end_tables(connection, after, undecided, now)
        tournaments.commit(connection, before, after, events, now.wall_ms, names)
        if swiss.is_due(after):
            outbox.add(connection, AdvanceTournament(after.id))
        return ended

    def _seat(self, connection: Connection, tournament: Tournament, now: Moment) -> list[e.Event]:
        """Open a table for each undecided online pairing that has none, and return the event that records them.

        They are stored in bulk, without the checks and follow-up jobs of a table that a player opens.
        """
        terms = tournament.terms
        if tournament.over or not terms.online:
            return []
        opened = {}
        for pairing in tournament.undecided:
            if pairing.table is None:
                players = Pair(*(tournament.entrants[entrant].player or 0 for entrant in pairing.entrants))
                events = open_pairing(
                    players, terms.of_table, _tournament_match(tournament, pairing), now.club_ms + terms.show_ms
                )
                opened[pairing.id] = table_apply.first_state(new_id(), self._draw_secret(), events), events
        if not opened:
            return []
        tables.create_all(connection, list(opened.values()), now)
        seated = {pairing: table.id for pairing, (table, _) in opened.items()}
        outbox.add(connection, TellOfPairings(tournament.id, tuple(seated.values())))
        return [e.Seated(seated)]

    def _end_tables(
        self, connection: Connection, tournament: Tournament, undecided: Mapping[int, Table], now: Moment
    ) -> list[Committed]:
        """End the tables that still wait or run although their pairing is decided or gone."""
        going_on = set() if tournament.over else {pairing.id for pairing in tournament.undecided}
        ending = {
            id_: table
            for id_, table in undecided.items()
            if id_ not in going_on and table.status in ("waiting", "playing")
        }
        tables.touch(connection, [table.id for table in ending.values()])
        ended = []
        for id_, table in ending.items():
            stored = tables.load(connection, table.id)
            if stored.state.status != table.status:
                raise Conflict
            sender, command = _ending(tournament.pairings.get(id_), table)
            ended.append(self._dispatcher.change(connection, stored, sender, command, now))
        return ended


def _tournament_match(tournament: Tournament, pairing: Pairing) -> TournamentMatch:
    return TournamentMatch(
        tournament=tournament.id,
        name=tournament.name,
        format=tournament.terms.format,
        bracket=pairing.bracket,
        round=pairing.round,
        rounds=rounds_in(tournament, pairing.bracket),
    )


def _ending(pairing: Pairing | None, table: Table) -> tuple[int | None, Direction | ResignMatch]:
    if not (pairing and pairing.outcome and pairing.contested):
        return None, CallOff()
    winner: Seat = "white" if pairing.winner == pairing.white else "orange"
    if pairing.outcome.how == "ruling":
        return None, Rule(winner, pairing.outcome.reason or _NO_REASON)
    return table.players[other(winner)], ResignMatch()
