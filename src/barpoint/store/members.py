"""The club's roster: finding members by name, adding those who have no login, and admitting accounts."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import (
    ColumnElement,
    Connection,
    Text,
    bindparam,
    delete,
    exc,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)

from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.name_keys import name_key, spelling_key
from barpoint.store import claim_links, ledger
from barpoint.store.db.schema import entrants, former_names, name_holders, players, results
from barpoint.store.players import IS_GUEST, Named
from barpoint.store.ratings import BACKGAMMON, rated_in
from barpoint.table.ratings import FIRST_RATING
from barpoint.table.stakes import WELCOME_TOKENS

Shown = Literal["members", "unclaimed", "others"]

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


class RosterEntry(Struct, frozen=True):
    """A player as the roster's page shows them."""

    id: int
    name: str
    rating: float
    experience: int
    member: bool
    """Whether they are on the roster."""
    unclaimed: bool
    """Whether they have no login yet."""
    rated: bool
    """Whether they have a rated result in backgammon, which fixes their starting rating."""
    links: int = 0
    """How many links that claim this name still work."""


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


_MAY_JOIN = players.c.name_key.is_not(None) & ~IS_GUEST & ~players.c.bot & ~players.c.member
_SHOWN: dict[Shown, ColumnElement[bool]] = {
    "members": players.c.member,
    "unclaimed": players.c.member & players.c.unclaimed,
    "others": _MAY_JOIN,
}


def count(connection: Connection, shown: Shown = "members") -> int:
    return connection.scalar(select(func.count()).where(_SHOWN[shown])) or 0


def page(connection: Connection, shown: Shown, part: str, skip: int, most: int, now: int) -> list[RosterEntry]:
    """Return a page of those whose name key contains `part`, in the order of their names."""
    key = func.coalesce(players.c.shared_key, players.c.name_key)
    found = select(players.c.id).where(_SHOWN[shown], key.contains(part, autoescape=True))
    return entries_of(
        connection, connection.scalars(found.order_by(players.c.name_key).offset(skip).limit(most)).all(), now
    )


def entries_of(connection: Connection, ids: Sequence[int], now: int) -> list[RosterEntry]:
    rated = exists().where(results.c.player == players.c.id, rated_in(BACKGAMMON))
    query = select(*players.c["id", "name", "rating", "experience", "member", "unclaimed"], rated)
    rows: Sequence[Sequence[Any]] = connection.execute(
        query.where(players.c.id.in_(ids)).order_by(players.c.name_key)
    ).all()
    links = claim_links.count_working(connection, ids, now)
    return [replace(RosterEntry(*row), links=links.get(row[0], 0)) for row in rows]


def without_login(connection: Connection) -> list[Named]:
    query = select(players.c.id, players.c.name).where(_SHOWN["unclaimed"], ~players.c.banned)
    return [Named(*row) for row in connection.execute(query.order_by(players.c.name_key))]


def add(connection: Connection, newcomers: Sequence[Newcomer], at: int) -> list[int]:
    """Add members who have no login, and return their ids in the same order.

    The caller has seen with `by_names` that the names are free. One that was taken since then refuses them all.
    """
    if not newcomers:
        return []
    check_room(connection, len(newcomers))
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
    if connection.execute(update(players).where(players.c.id.in_(ids), _MAY_JOIN).values(member=True)).rowcount:
        check_room(connection, 0)


def take_off(connection: Connection, player: int) -> None:
    """Take a player off the roster. They keep their name and their results."""
    connection.execute(update(players).where(players.c.id == player).values(member=False))


def set_start(connection: Connection, player: int, rating: float, experience: int) -> None:
    """Set the rating and experience of a player who has no rated result in backgammon."""
    values = {"rating": rating, "first_rating": rating, "experience": experience, "first_experience": experience}
    connection.execute(update(players).where(players.c.id == player).values(values))


def welcome(connection: Connection, player: int, at: int) -> None:
    """Give a member who has just got a login what a new account gets, and end what stood in for that login."""
    ledger.issue(connection, "welcome", player, WELCOME_TOKENS, at)
    claim_links.end_all_of(connection, player)
    release_held_names(connection, player)


def release_held_names(connection: Connection, player: int) -> None:
    """Stop any phone from speaking for this player in a tournament."""
    theirs = (entrants.c.tournament == name_holders.c.tournament) & (entrants.c.id == name_holders.c.entrant)
    connection.execute(delete(name_holders).where(exists().where(theirs, entrants.c.player == player)))


def check_room(connection: Connection, more: int) -> None:
    if count(connection) + more > MOST_MEMBERS:
        raise NotNow("roster_full", tr("The roster can have at most {most} members.", most=MOST_MEMBERS))
