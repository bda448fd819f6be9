"""What is done to a tournament's pairings: results and reports, their boards, and more time to show up."""

from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.caller import Caller
from barpoint.club.names import LONGEST_MESSAGE, clean_text
from barpoint.club.runtime.readers import Read
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.tournaments import ArrangedMatches, Correction, TournamentView
from barpoint.club.tables.dispatcher import Committed, Dispatcher
from barpoint.club.tournaments import arranged
from barpoint.club.tournaments.acting import Acting
from barpoint.club.tournaments.changes import Change
from barpoint.club.tournaments.running import Running
from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.store import sizes, tables, tournaments
from barpoint.store.db.database import Database
from barpoint.store.tables import Moment
from barpoint.table.commands import Extend
from barpoint.tournament import results
from barpoint.tournament.checks import pairing_in
from barpoint.tournament.commands import (
    AppointmentCommand,
    ClearResult,
    MarkStarted,
    Postpone,
    ReportResult,
    SetBoard,
    SetResult,
)


class Matches:
    def __init__(self, database: Database, running: Running, dispatcher: Dispatcher) -> None:
        self._database = database
        self._running = running
        self._dispatcher = dispatcher

    async def set_result(self, tournament_id: str, caller: Caller, result: SetResult) -> Read[TournamentView]:
        """Enter or correct a result. At the board, from one of its players who may not direct it, it is a report."""
        reason = result.reason and clean_text(result.reason, "reason", LONGEST_MESSAGE)

        def plan(acting: Acting) -> Change:
            own, entrants = acting.role.entrant, _entrants_of(acting, result.pairing)
            if own and own in entrants and not (acting.tournament.terms.online or acting.role.may_direct(entrants)):
                picked = not all(acting.roster[each].has_account for each in entrants)
                report = ReportResult(result.pairing, own, result.winner, result.score, result.was, picked)
                return Change([report._replace(erase_score=result.erase_score)])
            acting.direct("tournament_ruling", [result.winner], entrants)
            if reason:
                permissions.check_speak(acting.player, wall_ms())
            return Change([result._replace(reason=reason, by_moderator=not acting.is_director)])

        return await self._running.submit(tournament_id, caller, plan, reason)

    async def clear_result(
        self, tournament_id: str, caller: Caller, clearing: ClearResult, reason: str | None
    ) -> Read[TournamentView]:
        def plan(acting: Acting) -> Change:
            entrants = _entrants_of(acting, clearing.pairing)
            acting.direct("tournament_other", entrants, entrants)
            return Change([clearing])

        return await self._running.submit(tournament_id, caller, plan, reason)

    async def mark(
        self,
        tournament_id: str,
        caller: Caller,
        pairing: int,
        marks: Sequence[SetBoard | MarkStarted],
        reason: str | None,
    ) -> Read[TournamentView]:
        def plan(acting: Acting) -> Change:
            acting.direct("tournament_other", _entrants_of(acting, pairing))
            pairing_in(acting.tournament, pairing)
            return Change(marks)

        return await self._running.submit(tournament_id, caller, plan, reason)

    def correction(self, tournament_id: str, pairing: int) -> Read[Correction]:
        return Read.together(_correction, tournament_id, pairing).sized_by(sizes.of_tournament, tournament_id)

    async def arrange(
        self, tournament_id: str, caller: Caller, command: Callable[[int], AppointmentCommand]
    ) -> Read[TournamentView]:
        """Propose, accept or turn down a time for a match. `command` is given the caller's entrant id, or 0."""
        return await self._running.submit(
            tournament_id, caller, lambda acting: Change([command(acting.role.entrant or 0)])
        )

    def to_play(self, player: int) -> Read[ArrangedMatches]:
        return Read.together(arranged.of_player, player)

    async def extend(
        self, tournament_id: str, caller: Caller, seconds: int, pairing: int | None, reason: str | None
    ) -> Read[TournamentView]:
        """Give players more time to show up, for one pairing or for all that wait. An arranged match's date moves."""

        def postpone(acting: Acting) -> Change:
            acting.direct("tournament_extension", _entrants_of(acting, pairing or 0))
            return Change([Postpone(pairing, seconds * 1000)])

        def work(connection: Connection, now: Moment) -> list[Committed]:
            tournament = tournaments.load(connection, tournament_id, lock=True)
            acting = Acting(connection, tournament, caller, reason)
            acting.direct("tournament_extension", _entrants_of(acting, pairing or 0))
            chosen = tournament.undecided if pairing is None else [pairing_in(tournament, pairing)]
            table_ids = [each.table for each in chosen if each.table]
            tables.touch(connection, table_ids)
            loaded = (tables.load(connection, table_id) for table_id in table_ids)
            if not (waiting := [stored for stored in loaded if stored.state.status == "waiting"]):
                raise NotNow("nobody_awaited", tr("No match is waiting for its players."))
            return [
                self._dispatcher.change(connection, stored, None, Extend(seconds * 1000), now) for stored in waiting
            ]

        if (await self._database.read(tournaments.load, tournament_id)).terms.play_by_days:
            return await self._running.submit(tournament_id, caller, postpone, reason)
        await self._running.spend(caller)
        self._running.charge(caller, len(await self._dispatcher.transact_all(work)))
        return self._running.view(tournament_id, caller)


def _entrants_of(acting: Acting, pairing: int) -> tuple[int, ...]:
    """Return a pairing's entrants, or none if there is no such pairing: who may not direct is told that first."""
    found = acting.tournament.pairings.get(pairing)
    return found.entrants if found else ()


def _correction(connection: Connection, tournament_id: str, id_: int) -> Correction:
    tournament = tournaments.load(connection, tournament_id)
    pairing, begun = pairing_in(tournament, id_), tournaments.undecided_tables(connection, tournament, waiting=False)
    undone = results.changed_by(tournament, pairing, begun)
    is_swiss = tournament.terms.format == "swiss"
    return Correction(
        [each.id for each in undone],
        sorted({entrant for each in undone for entrant in each.entrants}),
        is_swiss and bool(undone) and not results.pair_again_refusal(tournament, pairing, begun),
    )
