"""Which members the names that are typed into an official tournament stand for."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection

from barpoint.club.names import LONGEST_NAME
from barpoint.name_keys import name_key
from barpoint.store import members
from barpoint.store.members import Namesake


class Matched(NamedTuple):
    typed: str
    name: str
    """The name that the member has, or will have."""
    member: Namesake | None
    """None for someone who is to be added to the roster."""
    namesake: Namesake | None
    """The account or guest who has the typed name, but is not on the roster."""


def match_names(connection: Connection, names: Sequence[str]) -> list[Matched]:
    """Find the member of each name, or the name for a new one.

    Anyone can register under any name, so an account that is not on the roster is never taken to be meant. Its name
    is not free either, so the member gets a number after it, and the same typed name finds that member next time.
    """
    found = members.by_names(connection, names)
    return [_match(connection, name, found.get(name)) for name in names]


def numbered(name: str, number: int = 2) -> str:
    """Return the name of the member who was typed as `name` while someone else had that name.

    >>> numbered("Ann")
    'Ann 2'
    """
    suffix = f" {number}"
    return name[: LONGEST_NAME - len(suffix)].rstrip() + suffix


def could_be(typed: str, player_name: str) -> bool:
    """Whether an entrant with no login has this player's name, with or without a number."""
    return name_key(typed) in (name_key(player_name), name_key(numbered(player_name)))


def _match(connection: Connection, typed: str, holder: Namesake | None) -> Matched:
    name, namesake, numbers = typed, None, count(2)
    while holder and not (holder.member or holder.unclaimed):
        name, namesake = numbered(typed, next(numbers)), namesake or holder
        holder = members.by_names(connection, [name]).get(name)
    return Matched(typed, holder.name if holder else name, holder, namesake)
