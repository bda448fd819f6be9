"""What a moderator or the host can do to one member. Each act is logged in the transaction that makes it."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import LONGEST_REASON, Authority
from barpoint.club.names import clean_text
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.store import ledger, members, players
from barpoint.store.moderation import links, setup_links
from barpoint.store.players import Player


def of_host(reason: str) -> Authority:
    return Authority(None, clean_text(reason, "reason", LONGEST_REASON))


def of_moderator(moderator: int, typed_reason: str, *, required: bool = True) -> Authority:
    if not (reason := clean_text(typed_reason, "reason", LONGEST_REASON)) and required:
        raise Invalid("bad_text", tr("Say why, for the log."), field="reason")
    return Authority(moderator, reason)


def subject(connection: Connection, by: Authority, player: int) -> Player:
    """Lock and return the member to act on, after checking that the moderator may act on them.

    The lock keeps them from being promoted or deleted until the transaction ends.
    """
    member = players.lock(connection, player)
    if by.moderator is not None:
        permissions.check_act_on(by.moderator, member)
    return member


def set_moderator(connection: Connection, by: Authority, member: Player, *, moderator: bool) -> None:
    if moderator:
        permissions.check_promote(member)
    if member.moderator != moderator:
        players.set_moderator(connection, member.id, moderator=moderator)
        links.end_all_of(connection, member.id)
        setup_links.end_all(connection)
        by.log(connection, "promote" if moderator else "demote", member.id)


def set_banned(connection: Connection, by: Authority, member: Player, *, banned: bool) -> None:
    if member.banned != banned:
        players.set_banned(connection, member.id, banned=banned)
        links.end_all_of(connection, member.id)
        by.log(connection, "ban" if banned else "unban", member.id)


def silence(connection: Connection, by: Authority, member: Player, minutes: int) -> None:
    players.set_silenced(connection, member.id, wall_ms() + minutes * 60_000)
    by.log(connection, "silence", member.id, amount=minutes)


def unsilence(connection: Connection, by: Authority, member: Player) -> None:
    if member.silenced_until > wall_ms():
        players.set_silenced(connection, member.id, 0)
        by.log(connection, "unsilence", member.id)


def rename(connection: Connection, by: Authority, member: Player, name: str) -> None:
    if name != member.name:
        players.rename(connection, member.id, name)
        by.log(connection, "rename", member.id, detail=name, earlier=member.name)


def grant(connection: Connection, by: Authority, member: Player, tokens: int) -> None:
    permissions.check_has_login(member)
    at = wall_ms()
    ledger.issue(connection, "grant", member.id, tokens, at)
    by.log(connection, "grant", member.id, amount=tokens, at=at)


def reset_password(connection: Connection, by: Authority, member: Player, password_hash: str) -> None:
    """Store a member's new password hash, and end their logins and keys.

    A guest, or a member with no login, becomes an account. A moderator can do this only through a one-time link.
    """
    players.set_password(connection, member.id, password_hash)
    players.end_logins(connection, member.id)
    if member.unclaimed:
        members.welcome(connection, member.id, wall_ms())
    by.log(connection, "reset_password" if by.moderator is None else "reset_by_link", member.id)
