"""Reading the settings and opening the database, for the subcommands that need them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from barpoint.cli.refuse import refuse

if TYPE_CHECKING:
    from barpoint.club.settings import Settings
    from barpoint.store.db.database import Database

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        help="sqlite:///FILE or postgresql://USER@HOST/NAME.", show_default="a SQLite file in your data folder"
    ),
]


def settings_from(**flags: Any) -> "Settings":
    """Build the settings from flags and environment variables, or exit if one is invalid. A flag wins."""
    from pydantic import ValidationError

    from barpoint.club.settings import Settings

    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None and value is not False})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name, message = str(error["loc"][0]), error["msg"].removeprefix("Value error, ")
        refuse(f"--{name.replace('_', '-')} (BARPOINT_{name.upper()}): {message}")


@contextmanager
def refusals() -> Iterator[None]:
    """Turn a database error or a refusal into one line on standard error and a non-zero exit."""
    from sqlalchemy.exc import DBAPIError

    from barpoint.errors import Refusal
    from barpoint.store.db.database import StoreError, first_line

    try:
        yield
    except (StoreError, Refusal) as error:
        refuse(first_line(error) + _advice(error.__cause__))
    except DBAPIError as error:
        refuse(f"the database failed: {first_line(error)}{_advice(error)}")


def _advice(error: BaseException | None) -> str:
    """Return what the host can do about a TLS or damage error, to append to its message; otherwise nothing."""
    from barpoint.store.db.db_errors import code_of, is_damage

    if "SSL was required" in str(error):
        return "; turn on its TLS, or add ?sslmode=disable to its URL if only you can reach that network"
    if not error or not is_damage(error):
        return ""
    if code_of(error).startswith("SQLITE"):
        return (
            "; if it was your club, it is damaged: move that file aside, with its -wal and -shm, and restore a backup"
        )
    return "; it is damaged, and barpoint check says where"


@contextmanager
def opened(url: str | None, *, create: bool = False) -> Iterator["Database"]:
    """Open and migrate the club's database, reporting errors as `refusals` does."""
    from barpoint.store.db.migrate import open_database

    def tell(copy: Path) -> None:
        typer.echo(f"Upgraded the database. A copy from before is kept in {copy}", err=True)

    url = settings_from(database=url).database
    with refusals(), closing(open_database(url, create=create, on_copy=tell)) as database:
        yield database


@contextmanager
def only_read(url: str | None) -> Iterator["Database"]:
    """Open the database without changing it, so that it may be a backup. Errors are reported as `refusals` does."""
    from barpoint.store.admin.reading import read_only

    with refusals(), read_only(settings_from(database=url).database) as database:
        yield database
