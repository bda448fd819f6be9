"""The host's one-time login links, which need neither a password nor a provider."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import Authority
from barpoint.club.moderation import acts
from barpoint.club.moderation.links import link_gone
from barpoint.club.names import clean_name
from barpoint.club.people import passwords
from barpoint.club.people.accounts import Login, add_login
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.name_keys import name_key
from barpoint.store import login_links, players
from barpoint.store.players import NO_PASSWORD, Player

_VALID_MS = 3_600_000


def create_account(connection: Connection, typed_name: str) -> None:
    name = clean_name(typed_name)
    players.create(connection, name, name_key(name), NO_PASSWORD, wall_ms())


def make(connection: Connection, host: Authority, player: Player) -> str:
    """Return the token of a new link, which replaces the player's last. Whoever has no account gets one."""
    permissions.check_not_banned(player)
    if player.password_hash is None:
        acts.reset_password(connection, host, player, NO_PASSWORD)
    token = passwords.new_token()
    login_links.put(connection, player.id, passwords.hash_token(token), wall_ms() + _VALID_MS)
    host.log(connection, "login_link", player.id)
    return token


def use(connection: Connection, token: str) -> Login:
    token_hash = passwords.hash_token(token)
    if not (link := login_links.by_token(connection, token_hash, wall_ms())):
        raise link_gone()
    permissions.check_not_banned(players.lock(connection, link.player))
    if not login_links.take(connection, token_hash):
        raise link_gone()
    return add_login(connection, link.player)
