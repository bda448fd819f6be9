"""The host's commands about one player. They work while the server runs, and go into the moderators' log."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from barpoint.cli.options import DatabaseOption, opened, settings_from
from barpoint.cli.refuse import refuse

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from barpoint.club.authority import Authority
    from barpoint.store.players import Player

Name = Annotated[str, typer.Argument(help="The player's name, in any case.")]
Reason = Annotated[str, typer.Option(help="Why, for the moderators' log.", show_default=False)]


@contextmanager
def _acting_on(url: str | None, name: str, reason: str) -> Iterator[tuple["Connection", "Authority", "Player"]]:
    """Open a transaction, and yield it with the host's authority and the named player."""
    from barpoint.club.moderation import acts
    from barpoint.store import players

    with opened(url) as database, database.transaction() as connection:
        player = players.by_name(connection, name) or refuse(f"no player is called {name}")
        host = acts.of_host(reason)
        yield connection, host, acts.subject(connection, host, player.id)


def reset_password(name: Name, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Give a player a new random password, print it, and end their logins. A guest becomes an account."""
    import secrets

    from barpoint.club.moderation import acts
    from barpoint.club.people.passwords import hash_password

    password = secrets.token_urlsafe(9)
    password_hash = hash_password(password)
    with _acting_on(database, name, reason) as (connection, host, player):
        acts.reset_password(connection, host, player, password_hash)
    typer.echo(password)


def login_link(
    name: Name,
    new: Annotated[bool, typer.Option("--new", help="First make an account with this name.")] = False,
    public_url: Annotated[str | None, typer.Option(help="The club's address, for the link.")] = None,
    reason: Reason = "",
    database: DatabaseOption = None,
) -> None:
    """Print a link that logs a player in once, with no password or provider. A guest becomes an account."""
    from barpoint.club.sign_in import host_links

    settings = settings_from(public_url=public_url)
    if new:
        with opened(database) as club, club.transaction() as connection:
            host_links.create_account(connection, name)
    with _acting_on(database, name, reason) as (connection, host, player):
        token = host_links.make(connection, host, player)
    address = settings.public_url or (settings.domain and f"https://{settings.domain}")
    typer.echo(f"{address or f'http://localhost:{settings.port}'}/link#{token}")
    if not address:
        typer.echo("If the club is at another address, put that before /link.", err=True)


def ban(name: Name, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Keep a player out. Their running games are lost on time."""
    _set_banned(database, name, reason, banned=True)


def unban(name: Name, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Let a banned player back in."""
    _set_banned(database, name, reason, banned=False)


def _set_banned(url: str | None, name: str, reason: str, *, banned: bool) -> None:
    from barpoint.club.moderation import acts

    with _acting_on(url, name, reason) as (connection, host, player):
        acts.set_banned(connection, host, player, banned=banned)
    typer.echo(f"{player.name} is {'banned' if banned else 'no longer banned'}.")


def promote(name: Name, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Make an account a moderator."""
    _set_moderator(database, name, reason, moderator=True)


def demote(name: Name, reason: Reason = "", database: DatabaseOption = None) -> None:
    """Make a moderator an ordinary member again."""
    _set_moderator(database, name, reason, moderator=False)


def _set_moderator(url: str | None, name: str, reason: str, *, moderator: bool) -> None:
    from barpoint.club.moderation import acts

    with _acting_on(url, name, reason) as (connection, host, player):
        acts.set_moderator(connection, host, player, moderator=moderator)
    if moderator:
        typer.echo(f"{player.name} is a moderator, and finds Moderation in the site's menu.")
    else:
        typer.echo(f"{player.name} is {'no longer' if player.moderator else 'not'} a moderator.")


def grant(
    name: Name,
    tokens: Annotated[int, typer.Argument(min=1, max=10**9)],
    reason: Reason = "",
    database: DatabaseOption = None,
) -> None:
    """Give a player tokens from the club's bank. The gift is recorded in the ledger."""
    from barpoint.club.moderation import acts

    with _acting_on(database, name, reason) as (connection, host, player):
        acts.grant(connection, host, player, tokens)
    typer.echo(f"{player.name} now has {player.tokens + tokens} free tokens.")
