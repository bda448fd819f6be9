"""Reading the bulletin of whatever is shared."""

from collections.abc import Callable
from functools import partial
from typing import Any

from barpoint.club.node import Node
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.sharing import Shared
from barpoint.web.language import in_language, reader_tag
from barpoint.web.sharing import ratings, season, tournament
from barpoint.web.sharing.bulletin import Bulletin


def read_bulletin(node: Node, shared: Shared) -> Read[Bulletin]:
    """Return a read of its bulletin as a stranger sees it, in the request's language."""
    view: Read[Any]
    make: Callable[[Any], Bulletin]
    if shared.kind == "tournament":
        view, make = node.tournaments.view(shared.id, None), tournament.bulletin
    elif shared.kind == "season":
        view, make = node.seasons.view(shared.id), season.bulletin
    else:
        view, make = node.profiles.leaderboard(shared.pool), partial(ratings.bulletin, shared.pool)
    return view.then(partial(in_language, reader_tag(), make))
