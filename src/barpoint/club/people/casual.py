"""Casual matches at a real board: one member records the result, and it is rated when the other confirms it."""

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import Authority
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.casual import CasualMatch, CasualMatches, CasualRating
from barpoint.errors import Forbidden, Invalid, NotFound
from barpoint.messages import tr
from barpoint.rules.seats import Pair
from barpoint.rules.variants import VARIANTS, VariantName
from barpoint.store import casual, lobby, notices, outbox, players, results
from barpoint.store.casual import Waiting
from barpoint.store.db.database import Database
from barpoint.store.jobs import NoticeKind, Notify
from barpoint.store.ledger import DAY_MS

WAIT_MS = 7 * DAY_MS
_EXPIRED_AT_ONCE = 100


class Casual:
    def __init__(self, database: Database, caps: Limits) -> None:
        self._database = database
        self._caps = caps

    async def waiting(self, player: int) -> CasualMatches:
        return CasualMatches(await self._database.read(waiting_for, player))

    async def record(self, player: int, opponent: int, length: int, variant: VariantName, *, won: bool) -> CasualMatch:
        if opponent == player:
            raise Invalid("bad_option", tr("Choose another member as your opponent."), field="opponent")
        await self._caps.spend(limits.CASUAL_MATCHES, player)

        def work(connection: Connection) -> CasualMatch:
            now = wall_ms()
            lobby.lock_player(connection, player)
            _check_both(connection, player, opponent)
            waiting = casual.of_player(connection, player, now - WAIT_MS)
            self._caps.check(limits.WAITING_CASUAL_MATCHES, sum(each.player == player for each in waiting))
            between = sum(opponent in (each.player, each.opponent) and each.at > now - DAY_MS for each in waiting)
            self._check_pair(connection, player, opponent, now, between)
            match = casual.add(connection, player, opponent, length, now, won=won, variant=variant)
            _tell(connection, match, opponent, "casual_recorded")
            return _views(connection, [match], player)[0]

        return await self._database.write(work)

    async def confirm(self, player: int, id_: int) -> CasualRating:
        def work(connection: Connection) -> CasualRating:
            now, match = wall_ms(), _take(connection, id_, player)
            if match.player == player:
                raise Forbidden("forbidden", tr("You recorded this match, so your opponent must confirm it."))
            _check_both(connection, player, match.player)
            self._check_pair(connection, player, match.player, now)
            played = results.Match(
                players=Pair(match.player, player),
                winner="white" if match.won else "orange",
                at=now,
                length=match.length,
                how="board",
                rated=True,
                pool=VARIANTS[match.variant].pool,
                casual=match.id,
            )
            _, own = results.record(connection, [played])
            _end(connection, match, "casual_confirmed")
            return CasualRating(own["rating"], own["rating_change"])

        return await self._database.write(work)

    async def drop(self, player: int, id_: int) -> None:
        """Decline a match, or take back one's own."""

        def work(connection: Connection) -> None:
            match = _take(connection, id_, player)
            _end(connection, match, None if match.player == player else "casual_declined")

        await self._database.write(work)

    async def undo(self, by: Authority, id_: int) -> None:
        """Take a confirmed match out of its players' records and ratings. Their later matches keep their changes."""

        def work(connection: Connection) -> None:
            if not (pair := results.take_back_casual(connection, id_)):
                raise NotFound("not_found", tr("No such casual match is recorded."))
            for player in pair:
                by.log(connection, "casual_undo", player)

        await self._database.write(work)

    async def expire(self) -> None:
        for id_ in await self._database.read(casual.recorded_by, wall_ms() - WAIT_MS, _EXPIRED_AT_ONCE):
            await self._database.write(_expire, id_)

    def _check_pair(self, connection: Connection, one: int, another: int, now: int, waiting: int = 0) -> None:
        played = lobby.count_rated_between(connection, one, another, now - DAY_MS)
        self._caps.check(limits.RATED_BY_PAIR, played + waiting)


def waiting_for(connection: Connection, player: int) -> list[CasualMatch]:
    return _views(connection, casual.of_player(connection, player, wall_ms() - WAIT_MS), player)


def _views(connection: Connection, matches: list[Waiting], player: int) -> list[CasualMatch]:
    people = players.people_of(connection, [id_ for each in matches for id_ in (each.player, each.opponent)])
    return [
        CasualMatch(
            id=each.id,
            opponent=people[_other(each, player)],
            won=each.won == (each.player == player),
            length=each.length,
            variant=each.variant,
            at=each.at,
            expires_at=each.at + WAIT_MS,
            yours_to_confirm=each.opponent == player,
        )
        for each in matches
    ]


def _other(match: Waiting, player: int) -> int:
    return match.opponent if match.player == player else match.player


def _check_both(connection: Connection, caller: int, opponent: int) -> None:
    """Refuse two who may not have a casual match. They stay locked as a pair, and against erasure."""
    permissions.check_meet(connection, caller, opponent, "opponent")
    players.lock_players(connection, [caller, opponent])
    permissions.check_casual_match(players.by_id(connection, caller), players.by_id(connection, opponent))


def _take(connection: Connection, id_: int, player: int) -> Waiting:
    """Remove one of the player's waiting matches. A refusal puts it back, since it ends the transaction."""
    match = casual.take(connection, id_)
    if not match or player not in (match.player, match.opponent) or match.at <= wall_ms() - WAIT_MS:
        raise NotFound("not_found", tr("This match no longer waits to be confirmed."))
    return match


def _expire(connection: Connection, id_: int) -> None:
    if match := casual.take(connection, id_):
        _end(connection, match, "casual_expired")


def _end(connection: Connection, match: Waiting, news: NoticeKind | None) -> None:
    """Clear the notice that asked for a confirmation, and tell the one who recorded the match."""
    notices.clear_occasion(connection, match.opponent, "casual_recorded", str(match.id))
    if news:
        _tell(connection, match, match.player, news)


def _tell(connection: Connection, match: Waiting, player: int, kind: NoticeKind) -> None:
    won = match.won == (match.player == player)
    outbox.add(connection, Notify((player,), kind, str(match.id), won=won, opponent=_other(match, player)))
