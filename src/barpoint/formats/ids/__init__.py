"""Position IDs: XGIDs and GNU Backgammon IDs, and the other forms that players paste."""

from barpoint.formats.ids.gnubg import gnubg_id, parse_position_id, position_id
from barpoint.formats.ids.naming import id_of
from barpoint.formats.ids.parse import parse_id
from barpoint.formats.ids.text import position_text
from barpoint.formats.ids.xg import xg_board, xg_letters, xgid

__all__ = [
    "gnubg_id",
    "id_of",
    "parse_id",
    "parse_position_id",
    "position_id",
    "position_text",
    "xg_board",
    "xg_letters",
    "xgid",
]
