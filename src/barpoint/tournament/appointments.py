"""Agreeing on a time for an arranged match, and putting off its date."""

from msgspec.structs import replace

from barpoint.errors import Forbidden, Invalid, NotNow, TooMany
from barpoint.messages import tr
from barpoint.table.timers import DAY_MS
from barpoint.tournament import dates
from barpoint.tournament import events as e
from barpoint.tournament.checks import check_not_over, pairing_in
from barpoint.tournament.commands import (
    AcceptTime,
    AppointmentCommand,
    CallOffTime,
    DropProposal,
    Postpone,
    ProposeTime,
    Tables,
)
from barpoint.tournament.life_cycle import LifeCycle
from barpoint.tournament.pairing import has_begun
from barpoint.tournament.state import Arrangement, Pairing, Proposal, Tournament

PROPOSALS_A_DAY = 4
"""How many times a player may propose for one match in 24 hours."""


def decide(cycle: LifeCycle, command: AppointmentCommand) -> None:
    tournament, now = cycle.tournament, cycle.facts.now
    if isinstance(command, Postpone):
        return _postpone(cycle, command)
    pairing = pairing_in(tournament, command.pairing)
    if command.by not in pairing.entrants:
        raise Forbidden("forbidden", tr("Only a match's own players can arrange its time."))
    if not tournament.terms.play_by_days:
        raise NotNow("not_arranged", tr("This tournament's matches are not arranged by their players."))
    check_not_over(tournament)
    if not (old := to_arrange(tournament, pairing, cycle.facts.tables)):
        raise NotNow("too_late", tr("This match has begun or is decided, so there is no time to arrange."))
    match command:
        case ProposeTime(_, by, at):
            new = _proposed(old, by, at, now)
        case AcceptTime(_, by, at):
            new = _accepted(old, by, at)
        case DropProposal():
            new = replace(old, proposal=None)
        case CallOffTime():
            new = replace(old, agreed_at=None)
    if new != old:
        cycle.record(e.Arranged(pairing.id, dates.brought_up_to(now, tournament, new), command.by))


def to_arrange(tournament: Tournament, pairing: Pairing, tables: Tables) -> Arrangement | None:
    """Return a pairing's arrangement, as long as its match is still to be started."""
    return None if tournament.over or pairing.outcome or has_begun(tournament, pairing, tables) else pairing.arrangement


def _proposed(old: Arrangement, by: int, at: int, now: int) -> Arrangement:
    """Replace any proposal with this one. To propose what the opponent has proposed is to accept it."""
    if old.proposal == Proposal(by, at):
        return old
    if at == old.agreed_at:
        return replace(old, proposal=None)
    if old.proposal and old.proposal.at == at:
        return _accepted(old, by, at)
    if at <= now:
        raise Invalid("bad_time", tr("That time has passed. Propose one in the future."), field="at")
    if at > dates.last_chance(old):
        raise Invalid("bad_time", tr("That is after the date by which the match must be played."), field="at")
    recent = [(who, when) for who, when in old.proposed if when > now - DAY_MS]
    if sum(who == by for who, _ in recent) >= PROPOSALS_A_DAY:
        detail = tr("You have proposed too many times for this match in one day. You can still accept one.")
        raise TooMany("too_many_proposals", detail)
    return replace(old, proposal=Proposal(by, at), proposed=(*recent, (by, now)))


def _accepted(old: Arrangement, by: int, at: int) -> Arrangement:
    if at == old.agreed_at:
        return old
    if not old.proposal or old.proposal.at != at:
        raise NotNow("proposal_changed", tr("That time is no longer proposed."))
    if old.proposal.by == by:
        raise NotNow("own_proposal", tr("Only your opponent can accept the time that you proposed."))
    return replace(old, proposal=None, agreed_at=at)


def _postpone(cycle: LifeCycle, command: Postpone) -> None:
    """Move the date of one match or of all. One that is overdue gets the time from now."""
    tournament, now = cycle.tournament, cycle.facts.now
    chosen = tournament.undecided if command.pairing is None else [pairing_in(tournament, command.pairing)]
    waiting = {each.id: old for each in chosen if (old := to_arrange(tournament, each, cycle.facts.tables))}
    if not waiting:
        raise NotNow("nobody_awaited", tr("No match is waiting for its players."))
    for id_, old in waiting.items():
        play_by = min(max(old.play_by, now) + command.ms, now + dates.MOST_DAYS * DAY_MS)
        cycle.record(e.Arranged(id_, dates.brought_up_to(now, tournament, replace(old, play_by=play_by))))
