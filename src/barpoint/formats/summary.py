"""The JSON that `barpoint convert` prints. It is public: add fields, and change none."""

from barpoint.formats.ids import gnubg_id, xgid
from barpoint.formats.record import GameRecord, MatchRecord, Turn, notes_of
from barpoint.formats.saved_position import SavedPosition
from barpoint.rules.seats import SEATS, Seat
from barpoint.rules.variants import STANDARD


def summary(match: MatchRecord) -> dict[str, object]:
    return {
        "players": [match.players[seat] for seat in SEATS],
        "length": match.length,
        **({"variant": match.variant} if match.rules is not STANDARD else {}),
        "winner": _column(match.winner),
        "forfeit": match.forfeit,
        **({"date": match.date.isoformat()} if match.date else {}),
        "games": [_game(game) for game in match.games],
        "notes": notes_of(match),
    }


def position_summary(saved: SavedPosition) -> dict[str, object]:
    return summary(saved.as_match()) | {"xgid": xgid(saved.situation), "gnubg_id": gnubg_id(saved.situation)}


def _column(seat: Seat | None) -> int | None:
    return SEATS.index(seat) if seat else None


def _game(game: GameRecord) -> dict[str, object]:
    turns = [action for action in game.actions if isinstance(action, Turn)]
    return {
        "winner": _column(game.winner),
        "points": game.points,
        "rolls": len(turns),
        "score": [game.score[seat] for seat in SEATS],
        "crawford": game.crawford,
        "resigned": game.resigned,
        "illegal_plays": sum(turn.illegal for turn in turns),
        **({"variant": game.variant, "drawn": game.drawn} if game.rules is not STANDARD else {}),
    }
