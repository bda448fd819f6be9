"""Each player's total over several reviews, and the JSON that `barpoint review` prints."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec import json
from msgspec.structs import asdict

from barpoint.cli.match_files import printable
from barpoint.engine.report import Entry, PlayerReview, Review, player_review
from barpoint.formats.record import MatchRecord, notes_of
from barpoint.name_keys import name_key
from barpoint.rules.seats import SEATS
from barpoint.rules.variant import VariantName


class Total(NamedTuple):
    player: PlayerReview
    variant: VariantName
    matches: int


def totals(matches: Mapping[Path, MatchRecord], reviews: Mapping[Path, Review]) -> list[Total]:
    """Add up each player's reviews in each variant, most matches first. Names with one `name_key` are one player."""
    played: dict[tuple[str, VariantName], list[tuple[str, list[Entry]]]] = {}
    for file, review in reviews.items():
        for seat in SEATS:
            name = review.players[seat].name
            entries = [entry for game in review.games for entry in game if entry.seat == seat]
            played.setdefault((name_key(name), matches[file].variant), []).append((name, entries))
    return [
        Total(player_review(own[0][0], [entry for _, entries in own for entry in entries]), variant, len(own))
        for (_, variant), own in sorted(played.items(), key=lambda each: len(each[1]), reverse=True)
    ]


def whole_as_json(match: MatchRecord, review: Review) -> bytes:
    return json.encode(_summary(match, review) | {"games": review.games})


def several_as_json(matches: Mapping[Path, MatchRecord], reviews: Mapping[Path, Review]) -> bytes:
    return json.encode(
        {
            "matches": [{"file": printable(str(file))} | _summary(matches[file], reviews[file]) for file in reviews],
            "players": [
                asdict(total.player) | {"variant": total.variant, "matches": total.matches}
                for total in totals(matches, reviews)
            ],
        }
    )


def _summary(match: MatchRecord, review: Review) -> dict[str, object]:
    players = [review.players[seat] for seat in SEATS]
    return {
        "version": review.version,
        "method": review.method,
        "engine": review.engine,
        "variant": match.variant,
        "players": players,
        "notes": [str(note) for note in notes_of(match)],
    }
