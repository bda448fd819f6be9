"""The rating list's bulletin."""

from barpoint.club.schemas.people import Leaderboard
from barpoint.messages import tr, trn
from barpoint.rules.variant import RatingPool
from barpoint.rules.variants import VARIANTS
from barpoint.web.sharing.bulletin import Bulletin, Column, Row, Table, ranked_line


def bulletin(pool: RatingPool, view: Leaderboard) -> Bulletin:
    """Return the club's members, best first. A club with no roster has its ranked players instead."""
    columns = [
        Column(tr("Rank"), "rank"),
        Column(tr("Player"), "name"),
        Column(tr("Rating")),
        Column(tr("Experience"), "wide"),
    ]
    rows: list[Row] = [[each.rank, each.name, each.rating, each.experience] for each in view.members or view.players]
    table = Table(tr("Rating list"), columns, rows, lambda texts: ranked_line(*texts[:3]))
    game = [] if pool == "backgammon" else [VARIANTS[pool].title]
    return Bulletin(table.title, [*game, trn("{count} player", "{count} players", len(rows))], [table])
