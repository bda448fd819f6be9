"""The rows of one game of a .mat file, and whose each cell is.

Two cells in a row are left and right. A lone cell is left to the order of play, except where that cannot tell:
the first roll of a game, and the winner of a resigned one.
"""

import re
from collections.abc import Sequence

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.importing.transcript import CubeAction, Ending, Entry, Roll, Transcript
from barpoint.formats.mat.cells import Cell, cells_of
from barpoint.formats.mat.verdicts import GIVES_UP, Verdict, first_verdict
from barpoint.messages import tr
from barpoint.rules.seats import SEATS, Seat, other
from barpoint.rules.variants import NACKGAMMON

ROW = re.compile(r"\s*+([0-9]{1,5}) ?(?:\)|\.(?=\s|$))")
WIDE_GAP = 12
"""The indent from which a lone cell is in the right column.

No program puts this much space before a left cell, or less before a right one.
"""
_WINS = re.compile(r"\bwins\s+[0-9]+\s*point.*", re.IGNORECASE)
_SCORE = re.compile(r":\s*+[0-9]{1,7}(?=\s|$)")
_JOINED_ROW = re.compile(r"(?<=\s)(?=[0-9]{1,3}\)\s++(?:[1-6]{2}:|[A-Za-z]))")
_ROLLED_THEN_GAVE_UP = re.compile(rf"[1-6]{{2}} ?:(?: ?\?+)? {{0,2}}(?:{GIVES_UP})", re.IGNORECASE)


class Rows:
    """Reads the rows of the transcript's latest game into its entries and its ending."""

    def __init__(self, transcript: Transcript, heading: str, score_line: str, *, aligned: bool) -> None:
        """Begin a game. `aligned` says that the file still has its columns, in spaces or in tabs."""
        self.won = False
        self._transcript, self._game = transcript, transcript.games[-1]
        self._aligned = aligned
        self._margin = max(_indent(heading) - 1, 0)
        # A tab may stand for any number of spaces, so the gap between the names gives the scale.
        gaps = re.findall(r"\t+", score_line.strip())
        self._wide_gap = max([WIDE_GAP, *(_indent(gap) // 2 for gap in gaps)])
        self._score_line = _squeezed(score_line)
        self._number = 0
        self._opener_in_doubt = False
        self._opener: Seat | None = None

    def read(self, text: str, line: int) -> None:
        """Read one line of the game. After a flaw, only the game's result is still looked for."""
        numbered = ROW.match(text)
        # Backgammon Galaxy may leave out the line break before a game's last row.
        joined = _JOINED_ROW.search(text, numbered.end()) if numbered else None
        with self._game.noting_flaw():
            self._read_row(text[: joined.start()] if joined else text, line)
        if joined:
            self.read(text[joined.start() :], line)

    def _read_row(self, text: str, line: int) -> None:
        numbered = ROW.match(text)
        text = text[numbered.end() :] if numbered else text
        if not (self._game.entries or self._game.flaw):
            text = self._without_repeated_score(text)
        try:
            cells = cells_of(text, line)
        except UnreadableFile:
            self._note_win_beside_flaw(text, line)
            raise
        places = _places(cells, text)
        entries = [cell for cell in cells if not isinstance(cell, Verdict)]
        if any(place > 1 and not isinstance(cell, Verdict) for cell, place in zip(cells, places, strict=True)):
            raise UnreadableFile(tr("a row has one cell for each player, and this has more."), line)
        if numbered and not self._game.flaw:
            self._check_row_number(int(numbered[1]), line, cells)
        leaning, lone = self._column(text, 0 if numbered else self._margin), not any(places)
        for cell, place in zip(cells, places, strict=True):
            seat = SEATS[place] if not lone and place < 2 else None
            if not isinstance(cell, Verdict):
                cell.seat = seat if len(entries) == 2 else None
                self._add(cell, leaning if place == 0 else seat)
            elif not lone:
                self._record_verdict(cell, line, seat, None)
            elif cell.wins or numbered or cell.points is None or _indent(text) > self._margin + 1:
                self._record_verdict(cell, line, leaning if self._aligned else None, leaning)
            else:
                # Backgammon Galaxy wraps a right cell's "Losses" to the start of the next line.
                self._record_verdict(cell, line, "orange", None)

    def _without_repeated_score(self, text: str) -> str:
        """Remove a leftover name and score from the game's first row.

        A transcriber who types over a copy of the score line leaves half of it in the first empty cell.
        """
        for score in _SCORE.finditer(text):
            name = _squeezed(text[: score.start()])
            # The cell may leave out the rating after a name, so a prefix counts, unless it is a number and may be a
            # roll.
            begins = not name.isdigit() and self._score_line.startswith(name)
            if name and (begins or f"{name}:" in self._score_line):
                return " " * (self._margin + self._wide_gap) + text[score.end() :]
        return text

    def _note_win_beside_flaw(self, text: str, line: int) -> None:
        """Record a “Wins” that stands in a row which otherwise cannot be read."""
        found = _WINS.search(text)
        verdict = first_verdict(" ".join(found[0].split())) if found else None
        if found and verdict and not self.won:
            self._record_verdict(
                verdict[0], line, "orange" if text[: found.start()].strip() else None, self._column(text, 0)
            )

    def _column(self, text: str, margin: int) -> Seat | None:
        """Return the column of a row's first cell by its indent, or None if that is unclear.

        No gap, one space or one tab may be all that is left of a wide gap.
        """
        gap = _indent(text) - margin
        if gap >= self._wide_gap:
            return "orange"
        return "white" if gap > 0 and (self._aligned or text.startswith(" " * (margin + 3))) else None

    def _check_row_number(self, number: int, line: int, cells: Sequence[Cell]) -> None:
        """Check that a row's number follows the one before."""
        expected = self._number + 1
        if number == expected:
            self._number = number
        elif not all(isinstance(cell, Verdict) for cell in cells):
            cause = tr("this is row {number}, but row {expected} should come next.", number=number, expected=expected)
            raise UnreadableFile(cause, line)
        elif cells and number > expected and not self._game.ending:
            self._game.notes.append(
                tr(
                    "The result is in row {number}, though row {expected} should come next. Moves may be missing.",
                    number=number,
                    expected=expected,
                )
            )

    def _answers_resignation(self, entry: Entry) -> bool:
        last = self._game.entries[-1] if self._game.entries else None
        doubled = isinstance(last, CubeAction) and last.verb == "double"
        return bool(self._game.ending) and isinstance(entry, CubeAction) and entry.verb != "double" and not doubled

    def _add(self, entry: Entry, leaning: Seat | None) -> None:
        """Add a roll or a cube action to the game. `leaning` is the column in which it seems to stand."""
        if self._game.flaw:
            return
        if self.won:
            raise UnreadableFile(tr("play goes on after the game's result."), entry.line)
        answer = self._answers_resignation(entry)
        if not (answer and isinstance(entry, CubeAction) and entry.verb == "take"):
            # Play goes on, so any earlier resignation was refused.
            self._game.ending = None
        if answer:
            return
        rules = self._game.rules
        if isinstance(entry, CubeAction) and rules.cube == "none":
            raise UnreadableFile(tr("{game} has no doubling cube.", game=rules.title), entry.line)
        if isinstance(entry, Roll) and entry.outcome and "match_file" not in rules.features:
            raise UnreadableFile(tr("no single play leads to the position given for this illegal play."), entry.line)
        if isinstance(entry, Roll):
            self._game.turn_cube_before_opening_roll()
        entries = self._game.entries
        if not entries:
            if isinstance(entry, Roll) and entry.outcome == (NACKGAMMON.start.white, NACKGAMMON.start.orange):
                # DailyGammon sets up Nackgammon with a made-up illegal play in the other player's cell.
                self._game.start, self._opener = NACKGAMMON.start, other(entry.seat or "orange")
                return
            self._opener_in_doubt = not (entry.seat or self._opener or leaning)
            entry.seat = entry.seat or self._opener or leaning or "white"
        elif self._opener_in_doubt:
            # Had the lone first roll been the left player's, the reply would stand beside it.
            entries[0].seat, self._opener_in_doubt = "orange", False
        self._transcript.add_entry(entry)

    def _record_verdict(self, verdict: Verdict, line: int, seat: Seat | None, leaning: Seat | None) -> None:
        """Merge a win, loss or resignation into the game's ending."""
        ending = self._game.ending = self._game.ending or Ending(line)
        if verdict.wins and self.won:
            raise UnreadableFile(tr("this game already has a result."), line)
        ending.ends_match, ending.forfeit = ending.ends_match or verdict.ends_match, ending.forfeit or verdict.forfeit
        ending.cubes = max(ending.cubes, verdict.cubes)
        if verdict.wins:
            self.won = True
            ending.line, ending.points = line, verdict.points or ending.points
            ending.column, ending.leaning = seat, leaning
        else:
            ending.loser, ending.points = seat, ending.points or verdict.points


def _places(cells: Sequence[Cell], text: str) -> list[int]:
    """Return each cell's column, from 0. A roll shares its column with the words by which its player then gave up."""
    places: list[int] = []
    for index, cell in enumerate(cells):
        before, after = cells[index - 1] if index else None, cells[index + 1 :]
        shared = (
            isinstance(before, Roll)
            and isinstance(cell, Verdict)
            and not cell.wins
            and (
                places[-1] == 1
                or (before.form != "play" and bool(_ROLLED_THEN_GAVE_UP.search(text)))
                or (bool(after) and cell.points is None)
            )
        )
        places.append(places[-1] + (not shared) if places else 0)
    return places


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def _indent(text: str) -> int:
    space = text.removesuffix(text.lstrip())
    return len(space) + 7 * space.count("\t")
