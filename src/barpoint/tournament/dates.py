"""What the passing of time does to an arranged match: its reminders, its agreed time, and its date.

Online, the week after the date is its table's deadline. That is kept in club time, so an outage takes none of it.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from barpoint.table.timers import DAY_MS
from barpoint.tournament import events as e
from barpoint.tournament.commands import Facts
from barpoint.tournament.pairing import has_begun
from barpoint.tournament.state import Arrangement, Outcome, Pairing, Tournament

MOST_DAYS = 366
OVERDUE_MS = 7 * DAY_MS
"""How long after its date a match is lost by both."""
NEAR_MS = 15 * 60_000
"""How long before the agreed time the players are reminded of it."""
KEPT_MS = 60 * 60_000
"""How long after the agreed time the match still counts as due now."""

_REMINDER_MS = 3 * DAY_MS
_LEAST_FOR_A_LATE_PAIRING_MS = 7 * DAY_MS


def dated(tournament: Tournament, now: int) -> e.Dated | None:
    """Give a date to the pairings that need one. One that is made after the start gets at least a week."""
    if not (days := tournament.terms.play_by_days) or tournament.over:
        return None
    play_by = max(tournament.play_by or now + days * DAY_MS, now + min(days * DAY_MS, _LEAST_FOR_A_LATE_PAIRING_MS))
    ids = tuple(pairing.id for pairing in tournament.undecided if not pairing.arrangement)
    return e.Dated(ids, play_by) if ids else None


def next_due(tournament: Tournament) -> int | None:
    """Return when time will next change one of the tournament's arranged matches."""
    pairings = tournament.undecided if tournament.terms.play_by_days else []
    return min((at for pairing in pairings for at in _times(tournament, pairing)), default=None)


def catch_up(tournament: Tournament, facts: Facts) -> Iterator[e.Event]:
    for pairing in tournament.undecided if tournament.terms.play_by_days else ():
        if not (old := pairing.arrangement) or all(facts.now < at for at in _times(tournament, pairing)):
            continue
        if has_begun(tournament, pairing, facts.tables):
            yield e.Arranged(pairing.id, Arrangement(old.play_by, begun=True))
        elif (lost_at := _lost_at(tournament, pairing)) and lost_at <= facts.now:
            yield e.Decided(pairing.id, Outcome(None, "walkover"))
        else:
            yield e.Arranged(pairing.id, brought_up_to(facts.now, tournament, old))


def brought_up_to(now: int, tournament: Tournament, arrangement: Arrangement) -> Arrangement:
    """Return an arrangement as it stands at a time: without what has gone by, and with what has come."""
    proposal, agreed = arrangement.proposal, arrangement.agreed_at
    agreed = agreed if agreed and now < agreed + KEPT_MS else None
    return replace(
        arrangement,
        proposal=proposal if proposal and now < proposal.at else None,
        agreed_at=agreed,
        nearness="come" if agreed and agreed <= now else "near" if agreed and agreed - NEAR_MS <= now else None,
        date_is_near=_reminder_at(tournament, arrangement) <= now,
        overdue_since=(arrangement.overdue_since or now) if arrangement.play_by <= now else None,
    )


def last_chance(arrangement: Arrangement) -> int:
    """Return the latest time for which the match can be arranged."""
    return arrangement.overdue_since + OVERDUE_MS if arrangement.overdue_since else arrangement.play_by


def _reminder_at(tournament: Tournament, arrangement: Arrangement) -> int:
    return arrangement.play_by - min(_REMINDER_MS, (tournament.terms.play_by_days or 0) * DAY_MS // 2)


def _lost_at(tournament: Tournament, pairing: Pairing) -> int | None:
    """Return when both lose at the board. A match with a reported result was played, so it waits to be confirmed."""
    since = pairing.arrangement.overdue_since if pairing.arrangement else None
    return since + OVERDUE_MS if since and not (tournament.terms.online or pairing.reports) else None


def _times(tournament: Tournament, pairing: Pairing) -> Iterator[int]:
    """Yield the times at which something is still to happen to a pairing."""
    if not (arrangement := pairing.arrangement) or pairing.started or arrangement.begun:
        return
    if not arrangement.date_is_near:
        yield _reminder_at(tournament, arrangement)
    if not arrangement.overdue_since:
        yield arrangement.play_by
    if lost_at := _lost_at(tournament, pairing):
        yield lost_at
    if arrangement.proposal:
        yield arrangement.proposal.at
    if arrangement.agreed_at:
        yield arrangement.agreed_at + {None: -NEAR_MS, "near": 0, "come": KEPT_MS}[arrangement.nearness]
