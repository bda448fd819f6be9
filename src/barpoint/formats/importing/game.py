"""Reading one game: whole if it holds together, and otherwise as far as it can be trusted."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.importing.results import Result, Scoresheet, result_despite_flaw, result_of
from barpoint.formats.importing.transcript import CubeAction, GameTranscript
from barpoint.formats.replay import Replay
from barpoint.messages import Phrase, tr, trn

_AUTOMATIC_CUBES = (2, 4, 8)


class Reading(NamedTuple):
    """One game as it was read: its transcript, its replay, its result, and notes on what was assumed."""

    game: GameTranscript
    replay: Replay
    result: Result | None
    notes: list[Phrase]
    flaw: UnreadableFile | None = None
    """The error that keeps the game from being read whole, if any."""


def read_game(game: GameTranscript, sheet: Scoresheet) -> Reading:
    """Replay a game and work out its result. If it is flawed, try whether an automatic double explains it."""
    reading = _read(game, sheet)
    if reading.flaw:
        for cube in _unannounced_cubes(game, sheet):
            if not (again := _read(replace(game, cube=cube), sheet)).flaw:
                return again
    return reading


def _unannounced_cubes(game: GameTranscript, sheet: Scoresheet) -> Iterator[int]:
    """Yield the starting cubes that an automatic double could have caused.

    A .mat file does not record one, so it shows only in the next double or in the points.
    """
    if game.cube == 1 and game.ending and not game.flaw and game.rules.cube == "on":
        first = next((entry.value for entry in game.entries if isinstance(entry, CubeAction)), None)
        yield from (cube for cube in _AUTOMATIC_CUBES if first == 2 * cube or not (first or sheet.length))


def _read(game: GameTranscript, sheet: Scoresheet) -> Reading:
    replay = Replay(game)
    if cut := replay.flaw or game.flaw:
        # Replay only the trusted entries from the start, because a game's last roll is read differently from the
        # others.
        whole, replay = replay, Replay(replace(game, entries=game.entries[: replay.trusted], cut_short=False))
        replay.illegal_plays = whole.illegal_plays
        result = result_despite_flaw(game, replay, sheet)
        note = tr("The moves from a flaw onward are left out. {cause}", cause=cut.detail)
        return Reading(game, replay, result, [*_notes(game, replay, result), note], cut)
    try:
        result = result_of(game, replay, sheet)
    except UnreadableFile as flaw:
        result = result_despite_flaw(game, replay, sheet)
        note = tr("The result is in doubt. {cause}", cause=flaw.detail)
        return Reading(game, replay, result, [*_notes(game, replay, result), note], flaw)
    return Reading(game, replay, result, _notes(game, replay, result))


def _notes(game: GameTranscript, replay: Replay, result: Result | None) -> list[Phrase]:
    notes = [*game.notes, *replay.notes]
    if game.cube > 1:
        notes.append(tr("It is read as beginning with the cube on {cube}.", cube=game.cube))
    if replay.blank_bear_offs:
        notes.append(
            trn(
                "{count} blank roll is taken to bear off as many checkers as it can.",
                "{count} blank rolls are taken to bear off as many checkers as they can.",
                replay.blank_bear_offs,
            )
        )
    if result and result.note:
        notes.append(result.note)
    return notes
