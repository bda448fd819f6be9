"""Players and their logins."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, and_, bindparam, delete, exc, func, insert, or_, select, update

from barpoint.errors import Invalid, NotFound, NotNow, TooLarge, Unauthenticated
from barpoint.messages import tr, trn
from barpoint.name_keys import name_key, spelling_key
from barpoint.rules.variant import RatingPool
from barpoint.store import former_names, ledger, ratings
from barpoint.store.db.prepared import Prepared
from barpoint.store.db.schema import (
    chat,
    clock,
    identities,
    ignored,
    links,
    login_links,
    logins,
    players,
    reviews,
    visits,
)
from barpoint.store.ratings import BACKGAMMON
from barpoint.table.ratings import FIRST_RATING
from barpoint.table.stakes import WELCOME_TOKENS

DELETED_NAME = "Deleted player"
COMPUTER_NAME = "Computer (level {})"
NO_PASSWORD = "!"
"""Stands for the hash of an account that has no password, as in Unix's shadow file. No password matches it."""
_PREFERENCES_BYTES = 8192
_HASHES_AT_ONCE = 5000
USE_NOTED_EVERY_MS = 3_600_000
UNUSED_MS = 365 * ledger.DAY_MS + USE_NOTED_EVERY_MS


class Named(Struct, frozen=True):
    id: int
    name: str


class Person(Named, frozen=True, omit_defaults=True):
    """A player's id and name, where they are only mentioned. `bot` is there only when true."""

    bot: bool = False


class Card(Struct, frozen=True):
    """A player's public details."""

    id: int
    name: str
    guest: bool
    rating: float | None
    experience: int
    bot: bool = False

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.bot)


class Player(Struct, frozen=True):
    id: int
    name: str
    password_hash: str | None
    created_at: int
    tokens: int
    held: int
    topped_up_day: int
    rating: float
    experience: int
    rivals: int
    banned: bool
    preferences: str
    bot: bool = False
    moderator: bool = False
    silenced_until: int = 0
    member: bool = False
    """Whether they are on the club's roster."""
    unclaimed: bool = False
    """Whether this is a record that a moderator made, to which nobody can log in yet."""

    @property
    def guest(self) -> bool:
        return self.password_hash is None and not self.unclaimed

    @property
    def has_password(self) -> bool:
        return self.password_hash not in (None, NO_PASSWORD)


IS_GUEST = and_(players.c.password_hash.is_(None), ~players.c.unclaimed)
_FLAGS = ("banned", "bot", "moderator", "member", "unclaimed")
_PLAYERS = select(*(players.c[name] for name in Player.__struct_fields__)).where(players.c.name_key.is_not(None))
# A key that was never used counts from when it was made.
_LAST_USE = func.coalesce(func.nullif(logins.c.used_at, 0), logins.c.at)
_NO_KEY = logins.c.key_id.is_(None)
_BY_TOKEN = Prepared(
    _PLAYERS.add_columns(logins.c.used_at, logins.c.key_id)
    .join(logins, logins.c.player == players.c.id)
    .where(logins.c.token_hash == bindparam("hash"))
    # A guest has no password to log in again with, so their login never runs out.
    .where(or_(bindparam("since") < _LAST_USE, and_(players.c.password_hash.is_(None), _NO_KEY)))
)
_BY_ID = Prepared(_PLAYERS.where(players.c.id == bindparam("id")))
_CARDS = select(
    players.c.id,
    players.c.name,
    IS_GUEST,
    players.c.rating,
    players.c.experience,
    players.c.bot,
)
_MANY_CARDS = _CARDS.where(players.c.id.in_(bindparam("ids", expanding=True)))
_TWO_CARDS = Prepared(_CARDS.where(players.c.id.in_([bindparam("one"), bindparam("other")])))


def _player(row: Sequence[Any]) -> Player:
    """Build a Player from a row, turning SQLite's 0 and 1 into booleans."""
    player = Player(*row)
    return replace(player, **{flag: bool(getattr(player, flag)) for flag in _FLAGS})


def by_token(connection: Connection, token_hash: str, at: int) -> tuple[Player, int, bool] | None:
    """Return a login's player, when it was last used and whether it is an API key; None if it has ended."""
    for *player, used_at, key_id in _BY_TOKEN.rows(connection, {"hash": token_hash, "since": at - UNUSED_MS}):
        return _player(player), used_at, key_id is not None
    return None


def in_use(at: int) -> ColumnElement[bool]:
    """Return the SQL condition for logins that have not expired from disuse."""
    return at - UNUSED_MS < _LAST_USE


def by_name(connection: Connection, name: str) -> Player | None:
    """Find a player by name. Where older accounts share the name, only the spelling that was typed matches."""
    key = name_key(name)
    rows = connection.execute(_PLAYERS.where(or_(players.c.name_key == key, players.c.shared_key == key)))
    found = [_player(row) for row in rows]
    if len(found) > 1:
        found = [player for player in found if spelling_key(player.name) == spelling_key(name)]
    return found[0] if found else None


def by_id(connection: Connection, player: int) -> Player:
    if not (rows := _BY_ID.rows(connection, {"id": player})):
        raise no_such_player()
    return _player(rows[0])


_LOCK_AGAINST_ERASURE = Prepared(
    select(players.c.id)
    .where(players.c.id == bindparam("id"), players.c.name_key.is_not(None))
    .with_for_update(read=True, key_share=True)
)


def lock_players(connection: Connection, ids: Iterable[int]) -> None:
    """Lock these players against erasure until the transaction ends, or raise NotFound if one is already erased.

    Their tokens may still move.
    """
    for player in sorted(ids):
        if player > 0 and not _LOCK_AGAINST_ERASURE.rows(connection, {"id": player}):
            raise no_such_player()


def cards_of(connection: Connection, ids: Collection[int], pool: RatingPool = BACKGAMMON) -> dict[int, Card]:
    """Return these players' cards, with their rating and experience in `pool`."""
    rows: Iterable[Sequence[Any]] = ()
    if len(ids) > 2:
        rows = connection.execute(_MANY_CARDS, {"ids": list(ids)})
    elif ids:  # the usual case, when a table is loaded, so it has a prepared statement
        rows = _TWO_CARDS.rows(connection, {"one": min(ids), "other": max(ids)})
    cards = {
        id_: Card(id_, name, bool(guest), rating, experience, bool(bot))
        for id_, name, guest, rating, experience, bot in rows
    }
    if pool != BACKGAMMON:
        standings = ratings.standings(connection, list(cards), pool)
        cards = {id_: replace(card, **standings[id_]._asdict()) for id_, card in cards.items()}
    return cards | {n: Card(n, COMPUTER_NAME.format(-n), False, None, 0) for n in ids if n < 0}


def people_of(connection: Connection, ids: Iterable[int | None]) -> dict[int, Person]:
    return {id_: card.person for id_, card in cards_of(connection, {each for each in ids if each}).items()}


def no_such_player() -> NotFound:
    return NotFound("not_found", tr("There is no such player."))


def _name_taken() -> NotNow:
    return NotNow("name_taken", tr("That name is taken."), field="name")


def _sharing(connection: Connection, key: str) -> dict[int, str]:
    """Return the spelling key, by id, of the older players who share this name key.

    Nobody is ever added to them, so no lock is needed.
    """
    rows = connection.execute(select(players.c.id, players.c.name_key).where(players.c.shared_key == key))
    return {row.id: row.name_key for row in rows}


def _check_not_reserved(connection: Connection, key: str, player: int = 0) -> None:
    """Refuse the name of another member who has no login, and say how its owner gets it."""
    if connection.scalar(select(players.c.id).where(players.c.name_key == key, players.c.unclaimed)) not in (
        None,
        player,
    ):
        detail = tr("That name is on the club's roster. If it is yours, ask a moderator for your link.")
        raise NotNow("name_taken", detail, field="name")


def is_name_free(connection: Connection, name: str, player: int) -> bool:
    """Whether nobody but this player has the name."""
    key = name_key(name)
    holders = select(players.c.id).where(or_(players.c.name_key == key, players.c.shared_key == key))
    return connection.scalar(holders.where(players.c.id != player).limit(1)) is None


def create(connection: Connection, name: str, key: str, password_hash: str | None, at: int) -> int:
    if _sharing(connection, key):
        raise _name_taken()
    _check_not_reserved(connection, key)
    row = {"name": name, "name_key": key, "password_hash": password_hash, "rating": FIRST_RATING}
    # The welcome tokens count as the first day's top-up.
    row |= {"created_at": at, "idle_since": None if password_hash else at, "topped_up_day": at // ledger.DAY_MS}
    try:
        player: int = connection.execute(insert(players).returning(players.c.id), row).scalar_one()
    except exc.IntegrityError:
        raise _name_taken() from None
    ledger.issue(connection, "welcome", player, WELCOME_TOKENS, at)
    return player


def rename(connection: Connection, player: int, name: str) -> None:
    """Change a player's name, or refuse one that is taken. A player who shares a name may keep their spelling."""
    sharing = _sharing(connection, key := name_key(name))
    if sharing.get(player) == spelling_key(name):
        _set(connection, player, name=name)
        return
    if sharing.keys() - {player}:
        raise _name_taken()
    _check_not_reserved(connection, key, player)
    as_member = connection.scalar(select(players.c.name).where(players.c.id == player, players.c.member))
    try:
        _set(connection, player, name=name, name_key=key, shared_key=None)
    except exc.IntegrityError:
        raise _name_taken() from None
    if as_member and name_key(as_member) != key:
        former_names.add(connection, player, as_member)


def set_password(connection: Connection, player: int, password_hash: str) -> None:
    """Store a new password hash, and revoke any reset link."""
    _set(
        connection,
        player,
        idle_since=None,
        unclaimed=False,
        password_hash=password_hash,
        password_changes=players.c.password_changes + 1,
    )
    connection.execute(delete(links).where(links.c.player == player))


def mark_bot(connection: Connection, player: int) -> None:
    _set(connection, player, bot=True)


def lock(connection: Connection, player: int) -> Player:
    """Return a player, locked until the transaction ends.

    It is for someone other than the caller, so a missing player raises NotFound.
    """
    try:
        return _locked(connection, player, erasing=False)
    except Unauthenticated:
        raise no_such_player() from None


def locked_password_hash(connection: Connection, player: int) -> str | None:
    """Return a player's password hash, and lock their row until the transaction ends."""
    return _locked(connection, player, erasing=False).password_hash


def lock_to_erase(connection: Connection, player: int) -> str | None:
    """Return a player's password hash, with a stronger lock that also waits for and blocks `lock_players`."""
    return _locked(connection, player, erasing=True).password_hash


def _locked(connection: Connection, player: int, *, erasing: bool) -> Player:
    query = _PLAYERS.where(players.c.id == player).with_for_update(key_share=not erasing)
    if (found := connection.execute(query).first()) is None:
        raise Unauthenticated("unknown_caller", tr("This account has been deleted."))
    return _player(found)


def set_banned(connection: Connection, player: int, *, banned: bool) -> None:
    _set(connection, player, banned=banned)
    _note_revocation(connection)


def set_moderator(connection: Connection, player: int, *, moderator: bool) -> None:
    _set(connection, player, moderator=moderator)


def set_silenced(connection: Connection, player: int, until: int) -> None:
    _set(connection, player, silenced_until=until)


def preferences_of(player: Player) -> dict[str, Any]:
    # Python's parser is used, because msgspec can write longer numbers than it can read.
    preferences: dict[str, Any] = json.loads(player.preferences)
    return preferences


def merge_preferences(connection: Connection, player: int, changes: dict[str, Any]) -> None:
    merged = preferences_of(_locked(connection, player, erasing=False)) | changes
    kept = {key: value for key, value in merged.items() if value is not None}
    encoded = encode(kept)
    if json.loads(encoded) != kept:
        raise Invalid("malformed", tr("preferences: a number in it is not finite."), field="preferences")
    if len(encoded) > _PREFERENCES_BYTES:
        detail = trn(
            "Preferences may take up {count} byte.", "Preferences may take up {count} bytes.", _PREFERENCES_BYTES
        )
        raise TooLarge("too_large", detail, field="preferences")
    _set(connection, player, preferences=encoded.decode())


def erase(connection: Connection, player: int) -> None:
    """Remove all that names the player or that they wrote. Their games and ledger entries stay, anonymous."""
    nameless = {"name": DELETED_NAME, "name_key": None, "shared_key": None}
    _set(connection, player, **nameless, password_hash=None, preferences="{}", moderator=False, member=False)
    former_names.erase(connection, player)
    for own in (chat, visits, identities, login_links):
        connection.execute(delete(own).where(own.c.player == player))
    connection.execute(delete(ignored).where(or_(ignored.c.player == player, ignored.c.other == player)))
    connection.execute(delete(reviews).where(reviews.c.player == player, reviews.c.table_id.is_(None)))
    end_logins(connection, player)


def _set(connection: Connection, player: int, **values: object) -> None:
    # A request that was under way when the player was erased must not bring them back.
    connection.execute(update(players).where(players.c.id == player, players.c.name_key.is_not(None)).values(values))


def drop_unused_logins(connection: Connection, player: int, at: int, keep: str = "") -> None:
    connection.execute(delete(logins).where(logins.c.player == player, logins.c.token_hash != keep, ~in_use(at)))


def add_login(connection: Connection, player: int, token_hash: str, at: int) -> None:
    drop_unused_logins(connection, player, at)
    connection.execute(insert(logins), {"token_hash": token_hash, "player": player, "at": at, "used_at": at})


def note_use(connection: Connection, player: int, token_hash: str, at: int) -> None:
    guest = update(players).where(players.c.id == player, players.c.password_hash.is_(None))
    connection.execute(guest.values(idle_since=at))
    connection.execute(update(logins).where(logins.c.token_hash == token_hash).values(used_at=at))


def tie_logins(connection: Connection, player: int, token_hash: str) -> None:
    """Make the player's other logins end when this one does. Their API keys are not affected."""
    others = and_(logins.c.player == player, logins.c.token_hash != token_hash, _NO_KEY)
    connection.execute(update(logins).where(others).values(ends_with=token_hash))


def logged_in_at(connection: Connection, token_hash: str) -> int:
    """Return when a login began, or 0 if it has ended."""
    return connection.scalar(select(logins.c.at).where(logins.c.token_hash == token_hash)) or 0


def is_tied(connection: Connection, token_hash: str) -> bool:
    return connection.scalar(select(logins.c.ends_with).where(logins.c.token_hash == token_hash)) is not None


def end_login(connection: Connection, player: int, token_hash: str) -> None:
    tied = or_(logins.c.token_hash == token_hash, logins.c.ends_with == token_hash)
    _end(connection, and_(logins.c.player == player, tied))


def end_logins(connection: Connection, player: int, keep: str = "") -> None:
    """End all of a player's logins but `keep`. API keys end too, since whoever had a login could have made one."""
    _end(connection, and_(logins.c.player == player, logins.c.token_hash != keep))


def _end(connection: Connection, which: ColumnElement[bool]) -> None:
    connection.execute(delete(logins).where(which))
    _note_revocation(connection)


def _note_revocation(connection: Connection) -> None:
    connection.execute(update(clock).values(revocations=clock.c.revocations + 1))


def valid_logins(connection: Connection, token_hashes: Sequence[str]) -> set[str]:
    query = select(logins.c.token_hash).join(players).where(~players.c.banned)
    return {
        token_hash
        for start in range(0, len(token_hashes), _HASHES_AT_ONCE)
        for token_hash in connection.scalars(
            query.where(logins.c.token_hash.in_(token_hashes[start : start + _HASHES_AT_ONCE]))
        )
    }


def ignore(connection: Connection, player: int, other: int, how: Literal["mute", "block"] | None) -> None:
    _set(connection, player, id=player)  # locks the row, so two of these take turns
    connection.execute(delete(ignored).where(ignored.c.player == player, ignored.c.other == other))
    if how:
        lock_players(connection, [player, other])
        connection.execute(insert(ignored), {"player": player, "other": by_id(connection, other).id, "how": how})


_BLOCKS = Prepared(
    select(ignored.c.player, ignored.c.other).where(
        or_(ignored.c.player == bindparam("id"), ignored.c.other == bindparam("id")), ignored.c.how == "block"
    )
)


def kept_apart_from(connection: Connection, player: int) -> set[int]:
    """Everyone who has blocked this player, or whom they have blocked."""
    return {each for row in _BLOCKS.rows(connection, {"id": player}) for each in row} - {player}
