"""What the home page leads with: the club's next evening, and its season."""

from sqlalchemy import Connection

from barpoint.club.schemas.seasons import ClubLead, NextEvening
from barpoint.club.seasons.views import listed
from barpoint.store import seasons, tournaments
from barpoint.store.ledger import DAY_MS
from barpoint.tournament.state import Tournament

_CONSIDERED = 50


def lead(connection: Connection, now: int) -> ClubLead:
    """Return the next official event that is no league's division, with its season or else the newest open one."""
    current = {season.id: (season, count) for _, season, count in seasons.newest(connection, False, None, _CONSIDERED)}
    leagues = [season.id for season, _ in current.values() if season.terms.league]
    coming = tournaments.official_coming(connection, now - DAY_MS, leagues, _CONSIDERED)
    event = min((each for each in coming if not each.backdated), key=_soonest, default=None)
    shown = current.get((event and event.terms.season) or "") or next(iter(current.values()), None)
    return ClubLead(_evening(event) if event else None, listed(*shown) if shown else None)


def _soonest(event: Tournament) -> tuple[bool, bool, int]:
    """Order those under way first, and those with no set time last."""
    return event.status == "open", event.starts_at is None, event.starts_at or -event.created_at


def _evening(event: Tournament) -> NextEvening:
    return NextEvening(event.id, event.name, event.status, event.starts_at, len(event.entrants))
