"""Each player's total over several reviews, and the JSON that `barpoint review` prints."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec import json
from msgspec.structs import asdict

from barpoint.cli.match_files import printable
from barpoint.engine.report import Entry, PlayerReview, Review, player_review
from barpoint.formats.record import MatchRecord, notes_of
from barpoint.name_keys import name_key
from barpoint.rules.seats import SEATS


class Total(NamedTuple):
    player: PlayerReview
    matches: int


def totals(reviews: Iterable[Review]) -> list[Total]:
    """Add up each player's reviews, most matches first. Names with the same `name_key` are one player."""
    played: dict[str, list[tuple[str, list[Entry]]]] = {}
    for review in reviews:
        for seat in SEATS:
            name = review.players[seat].name
            entries = [entry for game in review.games for entry in game if entry.seat == seat]
            played.setdefault(name_key(name), []).append((name, entries))
    return [
        Total(player_review(matches[0][0], [entry for _, entries in matches for entry in entries]), len(matches))
        for matches in sorted(played.values(), key=len, reverse=True)
    ]


def whole_as_json(match: MatchRecord, review: Review) -> bytes:
    return json.encode(_summary(match, review) | {"games": review.games})


def several_as_json(matches: Mapping[Path, MatchRecord], reviews: Mapping[Path, Review]) -> bytes:
    return json.encode(
        {
            "matches": [{"file": printable(str(file))} | _summary(matches[file], reviews[file]) for file in reviews],
            "players": [asdict(total.player) | {"matches": total.matches} for total in totals(reviews.values())],
        }
    )


def _summary(match: MatchRecord, review: Review) -> dict[str, object]:
    players = [review.players[seat] for seat in SEATS]
    return {"version": review.version, "players": players, "notes": [str(note) for note in notes_of(match)]}
