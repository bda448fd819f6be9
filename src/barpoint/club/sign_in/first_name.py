"""The name that an account gets at its first sign-in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

from sqlalchemy import Connection

from barpoint.club.names import LONGEST_NAME, clean_name, is_numbered_guest
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.errors import Invalid
from barpoint.store import players
from barpoint.store.players import Player

_NAMELESS = "Player"


def first_name(connection: Connection, offered: Sequence[str], guest: Player | None) -> tuple[str, bool]:
    """Return a free name, and whether it had to be made up.

    A guest keeps a name that they chose. Otherwise it is the first valid one that the provider offers, with a number
    if that is taken.
    """
    if guest and (not is_numbered_guest(guest.name) or guest.silenced_until > wall_ms()):
        return guest.name, False
    wanted = next(_valid(offered), None)
    name = next(
        name
        for name in _numbered(wanted or _NAMELESS)
        if players.is_name_free(connection, name, guest.id if guest else 0)
    )
    return name, name != wanted


def _valid(offered: Sequence[str]) -> Iterator[str]:
    for name in offered:
        with suppress(Invalid):
            yield clean_name(name[:LONGEST_NAME])


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name[: LONGEST_NAME - len(f' {number}')].rstrip()} {number}"
