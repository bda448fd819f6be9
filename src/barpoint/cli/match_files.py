"""Match files named on the command line."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

import typer

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.identity import fingerprint, names_outline
from barpoint.formats.read import MAX_FILE_BYTES, read_file
from barpoint.formats.record import MatchRecord, notes_of
from barpoint.formats.saved_position import SavedPosition
from barpoint.rules.seats import SEATS

_SUFFIXES = (".mat", ".txt", ".sgf", ".xg", ".bgf")


def tell(path: Path, message: str) -> None:
    """Print a message about a file on standard error."""
    typer.echo(f"barpoint: {printable(str(path))}: {message}", err=True)


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def read_path(path: Path) -> MatchRecord | SavedPosition | None:
    """Read a match or position file, or return None. What was assumed, or why it failed, goes to standard error."""
    if path.is_dir():
        tell(path, "This is a folder. Name a match file in it.")
        return None
    try:
        with path.open("rb") as file:
            found = read_file(file.read(MAX_FILE_BYTES + 1), _language())
    except OSError as error:
        tell(path, f"{error.strerror}.")
    except UnreadableFile as error:
        tell(path, str(error))
    else:
        for note in notes_of(found) if isinstance(found, MatchRecord) else ():
            tell(path, note)
        return found
    return None


def _language() -> str:
    return os.environ.get("LC_ALL") or os.environ.get("LANG", "")


def match_files(paths: Iterable[Path]) -> list[Path]:
    """List the files that the paths name, each once. A folder stands for the match files at any depth in it."""
    files: dict[Path, Path] = {}
    for path in paths:
        found = sorted(file for file in path.rglob("*") if _is_match_file(file, path)) if path.is_dir() else [path]
        if not found:
            tell(path, f"There is no {', '.join(_SUFFIXES[:-1])} or {_SUFFIXES[-1]} file in this folder.")
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def each_once(matches: Mapping[Path, MatchRecord]) -> dict[Path, MatchRecord]:
    """Drop the files that hold the same match as an earlier one, in any format, and name them on standard error."""
    firsts: dict[object, Path] = {}
    for file, match in matches.items():
        first = firsts.setdefault((fingerprint(match), names_outline(match.players[seat] for seat in SEATS)), file)
        if first != file:
            tell(file, f"This is the same match as {printable(str(first))}, so it is counted once.")
    return {file: matches[file] for file in firsts.values()}


def _is_match_file(file: Path, folder: Path) -> bool:
    hidden = any(part.startswith(".") or part == "__MACOSX" for part in file.relative_to(folder).parts)
    return not hidden and file.suffix.lower() in _SUFFIXES and file.is_file()
