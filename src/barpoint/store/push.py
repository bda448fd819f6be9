"""The club's VAPID key, and browsers' push subscriptions. A subscription is deleted with its login."""

from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from barpoint.store.db.database import advisory_lock
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import logins, push_key, subscriptions

MOST_SUBSCRIPTIONS = 10
_SUBSCRIBING_LOCK = 0x42415212


class Subscription(NamedTuple):
    player: int
    login: str
    endpoint: str
    p256dh: str
    auth: str
    language: str
    contact: str
    at: int
    rests_until: int | None = None


class Subscribed(Struct, frozen=True):
    """A subscription as its player may see it."""

    endpoint: str
    language: str
    at: int


def private_key(connection: Connection) -> bytes:
    return bytes(connection.execute(select(push_key.c.private)).scalar_one())


def subscribe(connection: Connection, new: Subscription) -> None:
    """Store or renew a push subscription.

    An endpoint belongs to the last player who sent it. Over the limit, the one renewed longest ago is deleted.
    """
    advisory_lock(connection, _SUBSCRIBING_LOCK)
    login = select(logins.c.player).where(logins.c.token_hash == new.login)
    if not connection.scalar(login.with_for_update(read=True, key_share=True)):
        return  # the login has just ended, which would have deleted the subscription anyway
    row = {name: value for name, value in new._asdict().items() if name != "rests_until"}
    same, own = subscriptions.c.endpoint == new.endpoint, subscriptions.c.player == new.player
    if not connection.execute(update(subscriptions).where(same, own).values(row)).rowcount:
        connection.execute(delete(subscriptions).where(same))
        connection.execute(insert(subscriptions), row)
    newest = select(subscriptions.c.id).where(own).order_by(subscriptions.c.at.desc(), subscriptions.c.id.desc())
    connection.execute(delete(subscriptions).where(subscriptions.c.id.in_(newest.offset(MOST_SUBSCRIPTIONS))))


def unsubscribe(connection: Connection, login: str) -> None:
    connection.execute(delete(subscriptions).where(subscriptions.c.login == login))


def remove(connection: Connection, subscription: int) -> None:
    connection.execute(delete(subscriptions).where(subscriptions.c.id == subscription))


def rest(connection: Connection, subscription: int, until: int) -> None:
    """Pause a subscription until this club time, as its push service asked."""
    connection.execute(update(subscriptions).where(subscriptions.c.id == subscription).values(rests_until=until))


def by_id(connection: Connection, subscription: int) -> Subscription | None:
    query = select(*(subscriptions.c[name] for name in Subscription._fields)).where(subscriptions.c.id == subscription)
    row = connection.execute(query).first()
    return Subscription(*row) if row else None


_IDS = Prepared(select(subscriptions.c.id).where(subscriptions.c.player == bindparam("player")))


def ids_of(connection: Connection, player: int) -> list[int]:
    return [id_ for (id_,) in _IDS.rows(connection, {"player": player})]


def subscribed(connection: Connection, player: int) -> list[Subscribed]:
    query = select(subscriptions.c.endpoint, subscriptions.c.language, subscriptions.c.at)
    return [
        Subscribed(*row) for row in connection.execute(query.where(subscriptions.c.player == player).order_by("at"))
    ]
