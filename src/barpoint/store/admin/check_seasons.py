"""Auditing seasons: that each can be read, and that its events may be in it.

Points are not stored. They come from entrants' ranks and wins, which `check_tournaments` holds against the events.
"""

from collections.abc import Iterator

from sqlalchemy import Connection, exists, select

from barpoint.errors import Unavailable
from barpoint.store.db.schema import seasons, tournaments
from barpoint.store.seasons import load


def season_faults(connection: Connection) -> Iterator[str]:
    for code in connection.scalars(select(seasons.c.code)).all():
        try:
            load(connection, code)
        except Unavailable:
            yield f"season {code}: it was written by a newer release of Barpoint; upgrade to read it"
        except (ValueError, TypeError) as error:
            yield f"season {code}: its terms cannot be read ({error})"
    events = select(tournaments.c.code, tournaments.c.season).where(tournaments.c.season.is_not(None))
    for code, season in connection.execute(events.where(~exists().where(seasons.c.code == tournaments.c.season))):
        yield f"tournament {code}: its season {season} is missing"
    for code, season in connection.execute(events.where(tournaments.c.official_date.is_(None))):
        yield f"tournament {code}: it is in season {season}, but is not official"
