"""One change to a tournament, in one transaction with all that it does to its tables, tokens and notices."""

from collections.abc import Callable, Collection, Sequence
from functools import reduce
from typing import NamedTuple

from sqlalchemy import Connection

from barpoint.club.ids import new_secret
from barpoint.club.names import shown_name
from barpoint.club.tables.dispatcher import Committed, Dispatcher
from barpoint.club.tournaments import news, reminders, seating
from barpoint.errors import NotNow
from barpoint.messages import tr, trn
from barpoint.store import entrants, ledger, official_results, outbox, players, tournament_fees, tournaments
from barpoint.store.jobs import AdvanceTournament
from barpoint.store.tables import Moment
from barpoint.tournament import events as e
from barpoint.tournament import swiss
from barpoint.tournament.commands import CatchUp, Command, Facts
from barpoint.tournament.decide import decide
from barpoint.tournament.state import Tournament

_OF_RESULTS = e.Decided, e.Cleared, e.Unpaired, e.Started, e.Finished, e.Cancelled


class Change(NamedTuple):
    """What is to be done to a tournament."""

    commands: Sequence[Command] = ()
    names: Sequence[str] = ()
    """The names of the new entrants with no account."""
    beside_state: bool = False
    """Whether something that is stored beside the state has changed, so that `seq` must rise even with no events."""
    newcomers: Sequence[int] = ()
    """The members who were added to the roster in order to be entered."""


Plan = Callable[[Connection, Tournament], Change]
"""Checks that the caller may make a change to the locked tournament, and says what the change is."""


class Made(NamedTuple):
    tournament: Tournament
    ended: list[Committed]
    """The tables that the change ended, or gave a new date."""
    named: int = 0
    """How many people it entered."""
    touched: Collection[str] = ()
    """The other tables whose pages must hear of it."""


def only(command: Command) -> Plan:
    """Return the plan for one of the server's own commands, which need no check."""
    return lambda connection, tournament: Change([command])


class Changes:
    def __init__(self, dispatcher: Dispatcher, draw_secret: Callable[[], bytes] = new_secret) -> None:
        self._dispatcher = dispatcher
        self._draw_secret = draw_secret

    def make(self, connection: Connection, tournament_id: str, plan: Plan, now: Moment, by: int | None = None) -> Made:
        """Change a tournament for the player `by`, and open and end its tables to match.

        It first records the results of finished tables, so that no command overtakes one that waits in the outbox.
        """
        before = tournaments.load(connection, tournament_id, lock=True)
        facts = facts_of(connection, before, now.wall_ms, self._draw_secret())
        events = decide(before, CatchUp(), facts)
        current = e.next_state(before, events) if events else before
        change = plan(connection, current)
        for command in change.commands:
            decided = decide(current, command, facts)
            events, current = events + decided, reduce(e.apply, decided, current)
        if not (events or change.beside_state):
            return Made(before, [])
        events += seating.open_tables(connection, current, now, self._draw_secret)
        after = e.next_state(before, events)
        ended, touched = seating.update_tables(connection, self._dispatcher, before, after, events, facts.tables, now)
        if not after.backdated:  # an evening of last season is no news
            holders = _holders(connection, after)
            news.tell(connection, before, after, events, holders, by)
            reminders.tell(connection, before, after, events, holders)
        try:
            tournaments.commit(connection, before, after, events, now.wall_ms, change.names)
        except ledger.Overdrawn as short:
            raise _cannot_cover(connection, after.terms.fee, short.player, by) from None
        except tournament_fees.NotAgreed as unasked:
            raise _not_agreed(connection, unasked.player) from None
        if change.newcomers:
            entrants.mark_newcomers(connection, after.id, change.newcomers)
        if after.official and any(isinstance(event, _OF_RESULTS) for event in events):
            official_results.bring_up_to_date(connection, after, now.wall_ms)
        if after.backdated and after.date != before.date:
            official_results.move_to_date(connection, after)
        reminders.refresh_pages(connection, before, after)
        if swiss.is_due(after):
            outbox.add(connection, AdvanceTournament(after.id))
        return Made(after, ended, sum(isinstance(event, e.Entered) for event in events), touched)


def facts_of(connection: Connection, tournament: Tournament, now: int, seed: bytes) -> Facts:
    """Read what the rules need to know. Tables that wait tell them nothing, so those are not read."""
    seeded = tournament.status == "open" and tournament.terms.draw == "rating"
    roster = entrants.roster(connection, tournament.id, tournament.terms.pool) if seeded else {}
    return Facts(
        now,
        seed,
        tournaments.undecided_tables(connection, tournament, waiting=False),
        entrants.gone(connection, tournament.id),
        tournaments.is_director_gone(connection, tournament),
        {id_: listed.rating for id_, listed in roster.items() if listed.rating is not None},
    )


def _holders(connection: Connection, tournament: Tournament) -> dict[int, int | None]:
    """Return, for each entrant with no login, the player who holds their name if anyone does."""
    roster = {} if tournament.terms.online else entrants.roster(connection, tournament.id)
    return {id_: listed.holder for id_, listed in roster.items() if not listed.has_account}


def _not_agreed(connection: Connection, player: int) -> NotNow:
    detail = tr(
        "{name} must agree to this fee, so invite them instead. Directors can charge a player fees of up to {fee}"
        " tokens, and {most} in a day.",
        name=shown_name(players.by_id(connection, player).name, bot=False),
        fee=tournament_fees.DIRECTORS_FEE,
        most=tournament_fees.DIRECTORS_FEES_A_DAY,
    )
    return NotNow("agreement_needed", detail, field="players")


def _cannot_cover(connection: Connection, fee: int, player: int, by: int | None) -> NotNow:
    """Return the refusal of an entry. It tells a player their own balance, and nobody another's."""
    short = players.by_id(connection, player)
    if player == by:
        detail = trn(
            "The fee is {count} token, and you have {balance} free.",
            "The fee is {count} tokens, and you have {balance} free.",
            fee,
            balance=short.tokens,
        )
    else:
        detail = trn(
            "{name} cannot cover the fee of {count} token.",
            "{name} cannot cover the fee of {count} tokens.",
            fee,
            name=shown_name(short.name, bot=False),
        )
    return NotNow("cannot_cover", detail)
