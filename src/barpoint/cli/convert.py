"""`barpoint convert`: read a match file and print it in another format."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cli.refuse import refuse

if TYPE_CHECKING:
    from barpoint.formats.record import MatchRecord


class Target(StrEnum):
    JSON = "json"
    MAT = "mat"
    SGF = "sgf"


def convert(
    file: Annotated[Path, typer.Argument(help="A .mat, .txt or .sgf match file.", metavar="FILE", readable=False)],
    to: Annotated[Target, typer.Option(help="The format to print.", case_sensitive=False)] = Target.JSON,
) -> None:
    """Read a match file and print it as JSON, .mat or .sgf."""
    from barpoint.formats.summary import summary
    from barpoint.formats.write import write_match

    match = read_match_file(file)
    if to is Target.JSON:
        text = json.dumps(summary(match), ensure_ascii=False, indent=2) + "\n"
    else:
        text = write_match(match, "mat" if to is Target.MAT else "sgf")
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


def read_match_file(path: Path) -> "MatchRecord":
    """The match in a file; anything else ends the command with a refusal."""
    from barpoint.formats.errors import UnreadableFile
    from barpoint.formats.read import MAX_FILE_BYTES, read_match

    try:
        if path.is_dir():
            refuse(f"{path}: This is a folder. Name a match file in it.")
        with path.open("rb") as file:
            return read_match(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        refuse(f"{path}: {error.strerror}.")
    except UnreadableFile as error:
        refuse(f"{path}: {error}")
