"""Keeping each player in the same seat in every game, whatever the file does with names and columns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from barpoint.formats.errors import UnreadableFile, quoted
from barpoint.formats.importing.transcript import GameTranscript
from barpoint.messages import tr
from barpoint.name_keys import name_key
from barpoint.rules.seats import SEATS, Pair, Seat, other


def seated(games: Sequence[GameTranscript]) -> Iterator[GameTranscript]:
    """Yield the games with the players in the first game's seats, and under its names."""
    players = games[0].players
    known = {seat: {name_key(players[seat])} for seat in SEATS}
    for game in games:
        straight = sum(name_key(game.players[seat]) in known[seat] for seat in SEATS)
        crossed = sum(name_key(game.players[seat]) in known[other(seat)] for seat in SEATS)
        if not straight and not crossed:
            white, orange = quoted(game.players.white), quoted(game.players.orange)
            raise UnreadableFile(
                tr(
                    "this game is between {white} and {orange}, who did not play the first.", white=white, orange=orange
                ),
                game.line,
            )
        if crossed > straight:
            game = _with_seats_swapped(game)
        for seat in SEATS:
            if name_key(game.players[seat]) not in known[seat]:
                known[seat].add(name_key(game.players[seat]))
                new, old = quoted(game.players[seat]), quoted(players[seat])
                game.notes.append(tr("{new} is taken to be {old} under another name.", new=new, old=old))
        yield replace(game, players=players)


def _with_seats_swapped(game: GameTranscript) -> GameTranscript:
    ending = game.ending and replace(
        game.ending,
        winner=_other_seat(game.ending.winner),
        column=_other_seat(game.ending.column),
        loser=_other_seat(game.ending.loser),
        leaning=_other_seat(game.ending.leaning),
    )
    return replace(
        game,
        players=Pair(game.players.orange, game.players.white),
        score=game.score and Pair(game.score.orange, game.score.white),
        start=Pair(game.start.orange, game.start.white),
        owner=_other_seat(game.owner),
        entries=[replace(entry, seat=_other_seat(entry.seat)) for entry in game.entries],
        ending=ending,
    )


def _other_seat(seat: Seat | None) -> Seat | None:
    return other(seat) if seat else None
