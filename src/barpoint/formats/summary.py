"""The JSON that `barpoint convert` prints. It is public: add fields, and change none."""

from barpoint.formats.record import GameRecord, MatchRecord, Turn
from barpoint.rules.seats import SEATS


def summary(match: MatchRecord) -> dict[str, object]:
    return {
        "players": [match.players[seat] for seat in SEATS],
        "length": match.length,
        "games": [_game(game) for game in match.games],
    }


def _game(game: GameRecord) -> dict[str, object]:
    turns = [action for action in game.actions if isinstance(action, Turn)]
    return {
        "winner": SEATS.index(game.winner) if game.winner else None,
        "points": game.points,
        "rolls": len(turns),
        "score": [game.score[seat] for seat in SEATS],
        "crawford": game.crawford,
        "resigned": game.resigned,
        "illegal_plays": sum(turn.illegal for turn in turns),
    }
