"""The club's roster: finding members by name, adding those who have no login, and admitting accounts."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Text, bindparam, exc, func, insert, or_, select, update

from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.name_keys import name_key, spelling_key
from barpoint.store.db.schema import former_names, players
from barpoint.store.players import IS_GUEST
from barpoint.table.ratings import FIRST_RATING

MOST_MEMBERS = 10_000
_KEYS_AT_ONCE = 5000


class Namesake(NamedTuple):
    """The player who has a name that was typed. They may be an account or a guest who is not on the roster."""

    id: int
    name: str
    member: bool
    unclaimed: bool
    guest: bool
    bot: bool
    banned: bool
    rating: float


class Newcomer(NamedTuple):
    """A member to add, who has no login. The name has been cleaned."""

    name: str
    rating: float = FIRST_RATING
    experience: int = 0


_NAMESAKE = (*players.c["id", "name", "member", "unclaimed"], IS_GUEST, *players.c["bot", "banned", "rating"])
_KEYS = bindparam("keys", expanding=True, type_=Text)
_NAMED = select(func.coalesce(players.c.shared_key, players.c.name_key), *_NAMESAKE).where(
    or_(players.c.name_key.in_(_KEYS), players.c.shared_key.in_(_KEYS))
)
_ONCE_NAMED = (
    select(former_names.c.name_key, *_NAMESAKE)
    .join(players)
    .where(former_names.c.name_key.in_(_KEYS), players.c.member)
)


def by_names(connection: Connection, names: Collection[str]) -> dict[str, Namesake]:
    """Return who has each of these names, by the name as it was given. Names that are free are left out.

    A member's former name still means that member, unless another member has it now. Where older accounts share a
    name, the one with the same spelling is chosen, or else a member.
    """
    keys = {name: name_key(name) for name in names}
    holders: defaultdict[str, list[Namesake]] = defaultdict(list)
    wanted = list(set(keys.values()))
    for start in range(0, len(wanted), _KEYS_AT_ONCE):
        some = wanted[start : start + _KEYS_AT_ONCE]
        for key, *holder in connection.execute(_NAMED, {"keys": some}):
            holders[key].append(Namesake(*holder))
        for key, *holder in connection.execute(_ONCE_NAMED, {"keys": some}):
            if not any(each.member or each.unclaimed for each in holders[key]):
                holders[key] = [Namesake(*holder)]
    return {name: _closest(name, holders[key]) for name, key in keys.items() if key in holders}


def _closest(name: str, holders: list[Namesake]) -> Namesake:
    if len(holders) == 1:
        return holders[0]
    return max(holders, key=lambda holder: (spelling_key(holder.name) == spelling_key(name), holder.member))


def count(connection: Connection) -> int:
    return connection.scalar(select(func.count()).where(players.c.member)) or 0


def add(connection: Connection, newcomers: Sequence[Newcomer], at: int) -> list[int]:
    """Add members who have no login, and return their ids in the same order.

    The caller has seen with `by_names` that the names are free. One that was taken since then refuses them all.
    """
    if not newcomers:
        return []
    _check_room(connection, len(newcomers))
    rows = [
        {
            "name": name,
            "name_key": name_key(name),
            "created_at": at,
            "member": True,
            "unclaimed": True,
            "rating": rating,
            "first_rating": rating,
            "experience": experience,
            "first_experience": experience,
        }
        for name, rating, experience in newcomers
    ]
    try:
        added = connection.execute(insert(players).returning(players.c.name_key, players.c.id), rows)
    except exc.IntegrityError:
        raise NotNow("name_taken", tr("One of these names has just been taken. Try again."), field="name") from None
    ids = {row.name_key: row.id for row in added}
    return [ids[row["name_key"]] for row in rows]


def admit(connection: Connection, ids: Collection[int]) -> None:
    """Put players on the roster. Guests, bots and deleted players are passed over."""
    may_join = players.c.name_key.is_not(None) & ~IS_GUEST & ~players.c.bot & ~players.c.member
    if connection.execute(update(players).where(players.c.id.in_(ids), may_join).values(member=True)).rowcount:
        _check_room(connection, 0)


def take_off(connection: Connection, player: int) -> None:
    """Take a player off the roster. They keep their name and their results."""
    connection.execute(update(players).where(players.c.id == player).values(member=False))


def _check_room(connection: Connection, more: int) -> None:
    if count(connection) + more > MOST_MEMBERS:
        raise NotNow("roster_full", tr("The roster can have at most {most} members.", most=MOST_MEMBERS))
