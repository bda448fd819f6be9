"""Settings and the database, as every subcommand that needs them gets them."""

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
    """A flag that was given wins over its environment variable."""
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
    """Trouble with a database, or a refusal, ends the command with one line."""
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
    """The club's database, with `refusals`."""
    from barpoint.store.db.migrate import open_database

    def tell(copy: Path) -> None:
        typer.echo(f"Upgraded the database. A copy from before is kept in {copy}", err=True)

    url = settings_from(database=url).database
    with refusals(), closing(open_database(url, create=create, on_copy=tell)) as database:
        yield database


@contextmanager
def only_read(url: str | None) -> Iterator["Database"]:
    """`opened` for a command that changes nothing, and so may be given a backup."""
    from barpoint.store.admin.reading import read_only

    with refusals(), read_only(settings_from(database=url).database) as database:
        yield database
