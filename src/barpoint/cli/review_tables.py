"""A review as tables for a terminal."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from barpoint.cli.match_files import printable
from barpoint.cli.position_table import six_chances
from barpoint.cli.review_totals import totals
from barpoint.engine.analysis import BLUNDER, ERROR, RatedPlay
from barpoint.engine.report import Entry, PlayerReview, Review
from barpoint.formats.record import MatchRecord
from barpoint.rules.seats import SEATS, Seat
from barpoint.rules.variants import VARIANTS, VariantName

_ENGINE_NAMES = {"bgsage": "bgsage", "own": "Barpoint's own net"}
_MISTAKES_SHOWN = 10
_ROWS: dict[str, Callable[[PlayerReview], str]] = {
    "PR": lambda player: _pr(player.pr, player.checker_decisions + player.cube_decisions),
    "Checker PR": lambda player: _pr(player.checker_pr, player.checker_decisions),
    "Cube PR": lambda player: _pr(player.cube_pr, player.cube_decisions),
    "Checker decisions": lambda player: str(player.checker_decisions),
    "Cube decisions": lambda player: str(player.cube_decisions),
    "Checker loss": lambda player: f"{player.checker_loss:.3f}",
    "Cube loss": lambda player: f"{player.cube_loss:.3f}",
    f"Errors ({ERROR})": lambda player: str(player.errors),
    f"Blunders ({BLUNDER})": lambda player: str(player.blunders),
    "Luck": lambda player: f"{player.luck:+.3f}",
}


class _Mistake(NamedTuple):
    loss: float
    game: int
    move: int
    seat: Seat
    made: str
    best: str


def print_review(review: Review) -> None:
    console = Console(highlight=False)
    names = {seat: _name(review.players[seat].name, console.encoding) for seat in SEATS}
    summary = Table("", box=box.SIMPLE_HEAD)
    for seat in SEATS:
        summary.add_column(names[seat], justify="right", overflow="fold")
    for label, cell in _ROWS.items():
        summary.add_row(label, *(cell(review.players[seat]) for seat in SEATS))
    console.print(summary)

    if worst := sorted(_mistakes(review), key=lambda mistake: -mistake.loss)[:_MISTAKES_SHOWN]:
        table = Table(title="Worst mistakes", box=box.SIMPLE_HEAD)
        for heading in ("Game", "Move", "Player", "Played", "Best", "Loss"):
            table.add_column(heading, overflow="fold")
        for loss, game, move, seat, made, best in worst:
            table.add_row(str(game), str(move), names[seat], Text(made), Text(best), f"{loss:.3f}")
        console.print(table)
    if illegal := sum(entry.illegal for game in review.games for entry in game):
        console.print(f"Illegal plays left out: {illegal}")
    console.print(f"Judged by {_ENGINE_NAMES[review.engine]}.")


def print_reviews(matches: Mapping[Path, MatchRecord], reviews: Mapping[Path, Review]) -> None:
    """Print a line for each match, then each player's totals.

    Lines are never wrapped, so that a long list can be searched and sorted.
    """
    console = Console(highlight=False, soft_wrap=True)
    for file, review in reviews.items():
        players = (f"{review.players[seat].name} PR {_ROWS['PR'](review.players[seat])}" for seat in SEATS)
        console.print(_name(f"{file}{_game(matches[file].variant)}: {', '.join(players)}", console.encoding))
    console.print("\nTotals")
    for total in totals(matches, reviews):
        figures = (f"{label} {_ROWS[label](total.player)}" for label in ("PR", "Checker PR", "Cube PR", "Luck"))
        count = f"{total.matches} match{'es' * (total.matches != 1)}"
        console.print(
            _name(f"{total.player.name}{_game(total.variant)}: {count}, {', '.join(figures)}", console.encoding)
        )
    judges = sorted({_ENGINE_NAMES[review.engine] for review in reviews.values()})
    console.print(f"\nJudged by {' and '.join(judges)}.")


def _game(variant: VariantName) -> str:
    return "" if variant == "standard" else f" ({VARIANTS[variant].title})"


def _pr(pr: float, decisions: int) -> str:
    return f"{pr:.1f}" if decisions else "-"


def _name(name: str, encoding: str) -> Text:
    """Make text from a file safe to print, so that neither Rich's markup nor a terminal's escapes act in it."""
    return Text(printable(name).encode(encoding, "replace").decode(encoding))


def _mistakes(review: Review) -> Iterator[_Mistake]:
    for game, entries in enumerate(review.games, start=1):
        for row, entry in _numbered(entries):
            for loss, made, best in _choices(entry):
                if loss >= ERROR:
                    yield _Mistake(loss, game, row, entry.seat, made, best)


def _numbered(entries: Sequence[Entry]) -> Iterator[tuple[int, Entry]]:
    """Yield each entry with its row number in a .mat file.

    There white has the left column, and the take of a beaver is not written.
    """
    row, last_seat, doubles = 0, "orange", 0
    for entry in entries:
        if entry.action != "take" or doubles < 2:
            row += entry.seat == "white" or last_seat == "orange"
            last_seat = entry.seat
            yield row, entry
        doubles = doubles + 1 if entry.action == "double" else 0


def _choices(entry: Entry) -> Iterator[tuple[float, str, str]]:
    """Yield the loss, the choice made and the best choice, for an entry's cube and checker decisions."""
    if cube := entry.cube:
        yield cube.loss, cube.chosen.replace("_", " "), cube.best.replace("_", " ")
    if entry.checker and entry.dice:
        best, played = entry.checker.plays[0], next(play for play in entry.checker.plays if play.played)
        yield (
            entry.checker.loss,
            f"{max(entry.dice)}{min(entry.dice)}: {entry.notation}{_chances(played)}",
            f"{best.notation}{_chances(best)}",
        )


def _chances(play: RatedPlay) -> str:
    """Format the lines under a play: its wins with their gammons and backgammons, and its losses likewise."""
    return "\nW {} {} {}\nL {} {} {}".format(*six_chances(play.chances))
