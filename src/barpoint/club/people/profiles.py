"""A player's record: profile, games and tokens, and the leaderboard."""

from msgspec.structs import asdict
from sqlalchemy import Connection

from barpoint.club.paging import PAGE, paged
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.schemas.people import HeadToHead, Leaderboard, PastGames, Profile, Statement
from barpoint.club.tournaments.listings import PAGE as PLACINGS
from barpoint.club.tournaments.listings import placings_of, trophies_of
from barpoint.errors import NotFound
from barpoint.messages import tr
from barpoint.rules.variant import RatingPool
from barpoint.store import ledger, merging, players, profiles, sizes
from barpoint.store.db.database import Database
from barpoint.store.ratings import BACKGAMMON


class Profiles:
    def __init__(self, database: Database, readers: Readers) -> None:
        self._database = database
        self._readers = readers

    async def current_id(self, player: int) -> int:
        """Return the id under which a player's results are now, which is another after a merge."""

        def read(connection: Connection) -> int:
            return merging.merged_into(connection, player) or players.by_id(connection, player).id

        return await self._database.read(read)

    async def find(self, name: str) -> Profile:
        found = await self._database.read(players.by_name, name)
        if found is None or found.banned:
            raise NotFound("no_such_player", tr("No player has that name."), field="name")
        return await self.profile(found.id)

    async def profile(self, player: int) -> Profile:
        read = Read.of(_profile, player).sized_by(sizes.of_placings, player, PLACINGS)
        return await self._readers.value_of(read.opened_often())

    async def head_to_head(self, player: int, opponent: int) -> HeadToHead:
        await self._database.read(players.by_id, opponent)
        return await self._database.read(_head_to_head, player, opponent)

    async def games(self, player: int, before: int | None, viewer: int | None = None) -> PastGames:
        await self._database.read(players.by_id, player)
        return PastGames(*paged(await self._database.read(profiles.games, player, viewer, before, PAGE + 1)))

    async def statement(self, player: int, before: int | None) -> Statement:
        return Statement(*paged(await self._database.read(ledger.statement, player, before, PAGE + 1)))

    def leaderboard(self, pool: RatingPool) -> Read[Leaderboard]:
        return Read.of(_leaderboard, pool).sized_by(sizes.of_roster).opened_often()


def _leaderboard(connection: Connection, pool: RatingPool) -> Leaderboard:
    return Leaderboard(
        players=profiles.leaderboard(connection, pool),
        provisional=profiles.provisional(connection, pool),
        rivals_to_rank=profiles.RIVALS_TO_RANK,
        members=profiles.rating_list(connection, pool),
        pools=profiles.pools_in_use(connection),
    )


def _head_to_head(connection: Connection, player: int, opponent: int) -> HeadToHead:
    tallies = profiles.head_to_head(connection, player, opponent)
    return HeadToHead(
        wins=sum(each.wins for each in tallies.values()),
        losses=sum(each.losses for each in tallies.values()),
        blocked=opponent in players.kept_apart_from(connection, player),
        pools=tallies if tallies.keys() - {BACKGAMMON} else {},
    )


def _profile(connection: Connection, player_id: int) -> Profile:
    player = players.by_id(connection, player_id)
    wins, losses, dice = profiles.totals(connection, player_id)
    return Profile(
        id=player.id,
        name=player.name,
        guest=player.guest,
        bot=player.bot,
        **asdict(profiles.record_in(connection, player_id, BACKGAMMON)),
        pools=profiles.records_in_other_pools(connection, player_id),
        member=player.member,
        unclaimed=player.unclaimed,
        first_rating=profiles.first_rating_of(connection, player_id),
        opponents=profiles.rivalries(connection, player_id),
        joined=player.created_at,
        wins=wins,
        losses=losses,
        prs=profiles.pr_series(connection, player_id),
        average_pr=profiles.average_pr(connection, player_id),
        dice=dice,
        trophies=trophies_of(connection, player_id),
        tournaments=placings_of(connection, player_id),
    )
