"""Which of a player's running games against the computer an opinion of the engine would help."""

from sqlalchemy import Connection

from barpoint.club.permissions import judges_position_of
from barpoint.formats.record import MatchRecord
from barpoint.rules.situation import Situation
from barpoint.store import lobby
from barpoint.table.cube import situation_at
from barpoint.table.in_play import is_in_play
from barpoint.table.state import Table


def helped_by_analysis(connection: Connection, player: int, asked: Situation) -> list[str]:
    return [table.id for table in _against_computer(connection, player) if _is_about_table(table, asked)]


def helped_by_review(connection: Connection, player: int, match: MatchRecord) -> list[str]:
    """Return the ids of the player's running games against the computer that a review of `match` would help.

    A player could export a running game, add a play to it, and upload it for review.
    """
    return [table.id for table in _against_computer(connection, player) if judges_position_of(match, [table])]


def _against_computer(connection: Connection, player: int) -> list[Table]:
    own = lobby.unfinished_refereed(connection, player)
    return [table for table in own if table.status == "playing" and table.terms.computer]


def _is_about_table(table: Table, asked: Situation) -> bool:
    present = situation_at(table)
    if present.dice and asked.position == present.position:
        # Every game passes through the opening position, so another roll from it must not count.
        return sorted(asked.dice or ()) == sorted(present.dice)
    return is_in_play([table], asked.board)
