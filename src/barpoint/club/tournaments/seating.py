"""Keeping a tournament's tables in step with its pairings."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club.ids import new_id
from barpoint.club.tables.dispatcher import Committed, Dispatcher
from barpoint.rules.seats import Pair, Seat, other
from barpoint.store import outbox, pairing_tables, tables
from barpoint.store.jobs import AdvanceTournament, TellOfPairings
from barpoint.store.pairing_tables import Verdict
from barpoint.store.tables import Conflict, Moment
from barpoint.table import apply as table_apply
from barpoint.table.commands import CallOff, Direction, Extend, ResignMatch, Rule
from barpoint.table.directing import open_pairing
from barpoint.table.state import RESERVE_SECONDS_A_POINT, State, Table, Terms, TournamentMatch, Waiting
from barpoint.tournament import events as e
from barpoint.tournament.dates import OVERDUE_MS
from barpoint.tournament.formats import rounds_in
from barpoint.tournament.state import Pairing, Tournament
from barpoint.tournament.terms import length_of

_NO_REASON = "No reason was given."
"""The reason of a ruling that gave none, so that `ruling` is never empty. The page matches these exact words."""


def advance_when_ended(before: State | None, after: State) -> Iterator[AdvanceTournament]:
    """Yield the job that takes in a table's result. A ruling comes from the tournament, which has it already."""
    if after.pairing and after.status in ("finished", "cancelled") and not after.refereed().ruling:
        yield AdvanceTournament(after.pairing.tournament)


def open_tables(
    connection: Connection, tournament: Tournament, now: Moment, draw_secret: Callable[[], bytes]
) -> list[e.Event]:
    """Open a table for each undecided online pairing that has none, and return the event that records them.

    They are stored in bulk, without the checks and follow-up jobs of a table that a player opens.
    """
    if tournament.over or not tournament.terms.online:
        return []
    opened = {}
    for pairing in tournament.undecided:
        if pairing.table is None:
            players = Pair(*(tournament.entrants[entrant].player or 0 for entrant in pairing.entrants))
            deadline = _deadline(tournament, pairing, now)
            events = open_pairing(players, _terms(tournament, pairing), _match(tournament, pairing), deadline)
            opened[pairing.id] = table_apply.first_state(new_id(), draw_secret(), events), events
    if not opened:
        return []
    tables.create_all(connection, list(opened.values()), now)
    seated = {pairing: table.id for pairing, (table, _) in opened.items()}
    if not tournament.terms.play_by_days:
        outbox.add(connection, TellOfPairings(tournament.id, tuple(seated.values())))
    return [e.Seated(seated)]


def _deadline(tournament: Tournament, pairing: Pairing, now: Moment) -> int:
    """Return the club time at which a pairing's table is cancelled if it has not started."""
    if pairing.arrangement:
        return now.club_ms + pairing.arrangement.play_by - now.wall_ms + OVERDUE_MS
    return now.club_ms + tournament.terms.show_ms


def _terms(tournament: Tournament, pairing: Pairing) -> Terms:
    """Return the terms of a pairing's table. A clock with the usual reserve gets the usual one for this length."""
    terms, length = tournament.terms.of_table, length_of(tournament, pairing.bracket, pairing.round)
    if terms.clock and terms.clock.reserve_seconds == RESERVE_SECONDS_A_POINT * terms.length:
        terms = replace(terms, clock=replace(terms.clock, reserve_seconds=RESERVE_SECONDS_A_POINT * length))
    return replace(terms, length=length)


def _match(tournament: Tournament, pairing: Pairing) -> TournamentMatch:
    return TournamentMatch(
        tournament=tournament.id,
        name=tournament.name,
        format=tournament.terms.format,
        bracket=pairing.bracket,
        round=pairing.round,
        rounds=rounds_in(tournament, pairing.bracket),
        arranged=pairing.arrangement is not None,
    )


def update_tables(
    connection: Connection,
    dispatcher: Dispatcher,
    before: Tournament,
    after: Tournament,
    events: Sequence[e.Event],
    begun: Mapping[int, Table],
    now: Moment,
) -> tuple[list[Committed], set[str]]:
    """End the tables whose pairing is decided or gone, and give others their new date, ruling or name.

    It returns the tables that it changed, and the ids of those that it only touched.

    `begun` are the tables of the pairings undecided `before`, but for those that waited.
    """
    going_on = set() if after.over else {pairing.table for pairing in after.undecided}
    ending = {
        pairing.table: pairing.id
        for pairing in ([] if before.over else before.undecided)
        if pairing.table and pairing.table not in going_on
        if pairing.id not in begun or begun[pairing.id].status == "playing"
    }
    verdicts = _verdicts(before, after, events)
    renamed = [table for table in going_on if table] if after.name != before.name else []
    postponed = _postponed(before, after)
    tables.touch(connection, {*ending, *verdicts, *renamed, *postponed})
    pairing_tables.set_verdicts(connection, verdicts)
    ended = []
    for table_id, id_ in ending.items():
        stored = tables.load(connection, table_id)
        if stored.state.status != ("playing" if id_ in begun else "waiting"):
            raise Conflict
        sender, command = _ending(after.pairings.get(id_), stored.state.refereed())
        ended.append(dispatcher.change(connection, stored, sender, command, now))
    for table_id, pairing in postponed.items():
        stored = tables.load(connection, table_id)
        if not isinstance(phase := stored.state.refereed().phase, Waiting):
            raise Conflict
        more = Extend(max(0, _deadline(after, pairing, now) - max(phase.deadline, now.club_ms)))
        ended.append(dispatcher.change(connection, stored, None, more, now))
    return ended, {*verdicts, *renamed} - ending.keys()


def _postponed(before: Tournament, after: Tournament) -> dict[str, Pairing]:
    """Return the arranged matches whose date has moved, by the table that they keep."""
    return {
        new.table: new
        for new in (after.undecided if after.terms.play_by_days else ())
        if (old := before.pairings.get(new.id)) and new.table and new.table == old.table
        if old.arrangement and new.arrangement and old.arrangement.play_by != new.arrangement.play_by
    }


def _verdicts(before: Tournament, after: Tournament, events: Sequence[e.Event]) -> dict[str, Verdict | None]:
    """Return the ruling that now stands, or None, for each table whose ruling these events have changed."""
    verdicts = {}
    for id_ in {event.pairing for event in events if isinstance(event, e.Decided | e.Cleared)}:
        if (old := before.pairings.get(id_)) and old.table:
            new = after.pairings.get(id_)
            if (verdict := _verdict(new) if new and new.table == old.table else None) != _verdict(old):
                verdicts[old.table] = verdict
    return verdicts


def _verdict(pairing: Pairing) -> Verdict | None:
    outcome = pairing.outcome
    if not outcome or outcome.how != "ruling":
        return None
    return Verdict(_winning_seat(pairing), outcome.reason, outcome.by_moderator)


def _winning_seat(pairing: Pairing) -> Seat:
    return "white" if pairing.winner == pairing.white else "orange"


def _ending(pairing: Pairing | None, table: Table) -> tuple[int | None, Direction | ResignMatch]:
    if not (pairing and pairing.outcome and pairing.contested):
        return None, CallOff()
    winner = _winning_seat(pairing)
    if pairing.outcome.how == "ruling":
        return None, Rule(winner, pairing.outcome.reason or _NO_REASON)
    return table.players[other(winner)], ResignMatch()
