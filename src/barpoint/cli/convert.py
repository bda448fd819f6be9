"""`barpoint convert`: read a match file and print it in another format."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Target(StrEnum):
    JSON = "json"
    MAT = "mat"
    SGF = "sgf"
    TXT = "txt"


def convert(
    file: Annotated[
        Path,
        typer.Argument(help="A .mat, .txt, .sgf, .xg, .xgp or .bgf file.", metavar="FILE", readable=False),
    ],
    to: Annotated[Target, typer.Option(help="The format to print.", case_sensitive=False)] = Target.JSON,
) -> None:
    """Read a match file and print it as JSON, .mat, .sgf or text. Only backgammon has .mat and .sgf."""
    from barpoint.cli.match_files import read_path, tell
    from barpoint.formats.saved_position import SavedPosition
    from barpoint.formats.summary import position_summary, summary
    from barpoint.formats.write import write_match

    found = read_path(file)
    if not found:
        raise typer.Exit(1)
    if to is Target.JSON:
        fields = position_summary(found) if isinstance(found, SavedPosition) else summary(found)
        text = json.dumps(fields, ensure_ascii=False, indent=2) + "\n"
    else:
        match = found.as_match() if isinstance(found, SavedPosition) else found
        if to is not Target.TXT and (reason := match.rules.why_no("match_file")):
            tell(file, f"{reason} Use --to txt.")
            raise typer.Exit(1)
        text = write_match(match, "sgf" if to is Target.SGF else "mat" if to is Target.MAT else "txt")
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
