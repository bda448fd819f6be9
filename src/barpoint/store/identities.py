"""Who players are at an OpenID Connect provider. A player has at most one identity at each."""

from msgspec import Struct
from sqlalchemy import Connection, delete, exc, insert, select, update

from barpoint.errors import NotNow
from barpoint.messages import tr
from barpoint.store.db.schema import identities, players


class Identity(Struct, frozen=True):
    issuer: str
    subject: str
    """The provider's own id for the person. Unlike a name or an e-mail address, it never passes to someone else."""


def owner(connection: Connection, identity: Identity) -> int | None:
    same = identities.c.issuer == identity.issuer, identities.c.subject == identity.subject
    player: int | None = connection.scalar(select(identities.c.player).where(*same))
    return player


def of_player(connection: Connection, player: int) -> list[Identity]:
    query = select(identities.c.issuer, identities.c.subject).where(identities.c.player == player)
    return [Identity(*row) for row in connection.execute(query.order_by(identities.c.issuer))]


def link(connection: Connection, player: int, identity: Identity) -> None:
    """Give a player this identity, in place of any other at its issuer. One that is someone else's is refused."""
    unlink(connection, player, identity.issuer)
    try:
        connection.execute(insert(identities).values(issuer=identity.issuer, subject=identity.subject, player=player))
    except exc.IntegrityError:
        raise NotNow("identity_taken", tr("That sign-in already belongs to another account here.")) from None


def unlink(connection: Connection, player: int, issuer: str) -> None:
    counted = update(players).where(players.c.id == player).values(password_changes=players.c.password_changes + 1)
    connection.execute(counted)
    connection.execute(delete(identities).where(identities.c.player == player, identities.c.issuer == issuer))
