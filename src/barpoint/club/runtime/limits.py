"""How much one caller may do. The figures are far above honest use, and a whole club can share an address."""

import time
from collections import OrderedDict
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from barpoint.errors import TooMany
from barpoint.messages import Phrase, tr, trn

if TYPE_CHECKING:
    from barpoint.club.runtime.shared_counts import SharedCounts


class Rate(NamedTuple):
    name: str
    most: int
    seconds: int
    detail: Phrase


class Cap(NamedTuple):
    most: int
    detail: Callable[[int], Phrase]


class Quota(NamedTuple):
    """How much may be added to the database in a day."""

    by_player: int
    by_address: int
    detail: Phrase
    in_bytes: bool = False
    assured: int = 0
    """What each player may use even after others have used up their address's share."""


class Size(NamedTuple):
    most: int
    """The limit, in bytes."""


DAY_SECONDS = 86_400

REQUESTS_BY_CALLER = Rate("caller", 2000, 60, tr("Too many requests."))
REQUESTS_BY_STRANGERS = Rate("stranger", 6000, 60, tr("Too many requests from this address."))
REQUESTS_BY_ADDRESS = Rate("address", 30_000, 60, tr("Too many requests from this address."))
NEW_PLAYERS = Rate("new", 250, 600, tr("Too many new players from this address."))
NEW_PLAYERS_A_DAY = Rate("new-today", 1000, DAY_SECONDS, NEW_PLAYERS.detail)
LOGINS_BY_ADDRESS = Rate("logins", 500, 600, tr("Too many login attempts from this address."))
LOGINS_AS_NAME = Rate("name", 10, 300, tr("Too many wrong passwords for this name."))
LOGINS_AS_NAME_ANYWHERE = Rate("anywhere", 100, 3600, tr("Too many wrong passwords for this name."))
PASSWORD_REQUESTS_BY_ADDRESS = Rate("forgot", 20, DAY_SECONDS, tr("Too many requests from this address."))
PASSWORD_REQUESTS = Rate("all-forgot", 60, DAY_SECONDS, tr("The moderators have had too many requests today."))
CHAT = Rate("chat", 15, 30, tr("You are writing too fast."))
ANALYSES = Rate("analysis", 120, 60, tr("Too many requests for analysis."))
_YOUR_ENGINE_TIME = tr("You have used your share of the engine's time.")
_ADDRESS_ENGINE_TIME = tr("This address has used its share of the engine's time.")
ANSWER_SECONDS_BY_PLAYER = Rate("answer", 900, 3600, _YOUR_ENGINE_TIME)
ANSWER_SECONDS_BY_ADDRESS = Rate("answers", 7200, 3600, _ADDRESS_ENGINE_TIME)
STUDY_SECONDS_BY_PLAYER = Rate("study", 1800, 3600, _YOUR_ENGINE_TIME)
STUDY_SECONDS_BY_ADDRESS = Rate("studies", 10_800, 3600, _ADDRESS_ENGINE_TIME)
LIBRARY_UPLOADS = Rate("library", 10_000, 3600, tr("Too many uploads."))
ZIPS = Rate("zip", 200, 3600, tr("Too many uploads."))
ROSTER_FILES = Rate("roster", 600, 3600, tr("Too many uploads."))
LOGOS = Rate("logo", 60, 3600, tr("Too many uploads."))
LIBRARY_DOWNLOADS = Rate("download", 10, 3600, tr("Too many downloads of your whole library."))
PICTURES = Rate("picture", 60, 60, tr("Too many requests for pictures from this address."))
REPORTS = Rate("report", 10, 3600, tr("Too many reports."))
REPORTS_BY_ADDRESS = Rate("reports", 50, 3600, tr("Too many reports from this address."))
CLUB_ANNOUNCEMENTS = Rate("club-news", 10, 3600, tr("Too many announcements."))
CASUAL_MATCHES = Rate("casual", 30, 3600, tr("Too many casual matches."))
NEW_TOURNAMENTS = Rate("tournament", 60, 3600, tr("Too many new tournaments."))
TOURNAMENT_CHANGES = Rate("directing", 1200, 3600, tr("Too many changes to tournaments."))

# Each kind has its own, so that a flood of another kind never stops a move.
DAILY_MOVES = Quota(50_000, 1_000_000, tr("Too many moves in one day."), assured=2000)
DAILY_BOARD_CHANGES = Quota(30_000, 600_000, tr("Too many changes to free boards in one day."))
DAILY_CHAT = Quota(2000, 50_000, tr("Too many messages in one day."))
DAILY_TABLES = Quota(2000, 30_000, tr("Too many tables in one day."))
DAILY_TOURNAMENT_CHANGES = Quota(10_000, 20_000, tr("Too many changes to tournaments in one day."))
DAILY_IGNORES = Quota(500, 5000, tr("Too many mutes and blocks in one day."))
DAILY_STUDY_CHANGES = Quota(3000, 30_000, tr("Too many changes to notes and collections in one day."))
DAILY_UPLOADS = Quota(2 * 10**9, 3 * 10**9, tr("Too much has been uploaded in one day."), in_bytes=True)

DIRECTED_TOURNAMENTS = Cap(
    20,
    lambda most: trn(
        "You direct {count} unfinished tournament. Finish or cancel one first.",
        "You direct {count} unfinished tournaments. Finish or cancel one first.",
        most,
    ),
)
TOURNAMENT_ANNOUNCEMENTS = Cap(
    100,
    lambda most: trn(
        "A tournament can have {count} announcement.", "A tournament can have {count} announcements.", most
    ),
)
HOSTED_TABLES = Cap(
    50,
    lambda most: trn(
        "You have {count} unfinished table. Finish, cancel or close one first.",
        "You have {count} unfinished tables. Finish, cancel or close one first.",
        most,
    ),
)
KEYS = Cap(
    20, lambda most: trn("You have {count} key. Revoke one first.", "You have {count} keys. Revoke one first.", most)
)
OPEN_LINKS = Cap(
    200,
    lambda most: trn(
        "The club has {count} unused link. Revoke one first.",
        "The club has {count} unused links. Revoke one first.",
        most,
    ),
)
SLOW_TABLES = Cap(
    100,
    lambda most: trn(
        "You have {count} slow table. Finish or cancel one first.",
        "You have {count} slow tables. Finish or cancel one first.",
        most,
    ),
)
PENDING_REVIEWS = Cap(
    5,
    lambda most: trn(
        "You have {count} review waiting. Wait for one to finish.",
        "You have {count} reviews waiting. Wait for one to finish.",
        most,
    ),
)
PENDING_ROLLOUTS = Cap(
    3,
    lambda most: trn(
        "You have {count} rollout under way. Wait for one to finish, or stop one.",
        "You have {count} rollouts under way. Wait for one to finish, or stop one.",
        most,
    ),
)
KEPT_ROLLOUTS = Cap(
    500,
    lambda most: trn(
        "You have {count} rollout. Delete one first.", "You have {count} rollouts. Delete one first.", most
    ),
)
DRILLS = Cap(
    10_000,
    lambda most: trn("You have {count} drill. Remove one first.", "You have {count} drills. Remove one first.", most),
)
DRAFTS = Cap(
    20,
    lambda most: trn(
        "You have {count} draft. Finish or delete one first.",
        "You have {count} drafts. Finish or delete one first.",
        most,
    ),
)
DRAFT_LINES = Cap(
    3000,
    lambda most: trn(
        "A draft holds {count} line. Finish this one, and begin another.",
        "A draft holds {count} lines. Finish this one, and begin another.",
        most,
    ),
)
DRAFT_GAME_LINES = Cap(
    400, lambda most: trn("A recorded game holds {count} line.", "A recorded game holds {count} lines.", most)
)
NOTES = Cap(
    5000,
    lambda most: trn("You have {count} note. Delete one first.", "You have {count} notes. Delete one first.", most),
)
COLLECTIONS = Cap(
    500,
    lambda most: trn(
        "You have {count} collection or shared position. Delete one first.",
        "You have {count} collections and shared positions. Delete one first.",
        most,
    ),
)
COLLECTION_SIZE = Cap(
    200, lambda most: trn("A collection can hold {count} position.", "A collection can hold {count} positions.", most)
)
COLLECTED = Cap(
    5000,
    lambda most: trn(
        "Your collections can hold {count} position in all.",
        "Your collections can hold {count} positions in all.",
        most,
    ),
)
RATED_BY_PAIR = Cap(
    10,
    lambda most: trn(
        "You two have played {count} rated table within a day. Play unrated, or someone else.",
        "You two have played {count} rated tables within a day. Play unrated, or someone else.",
        most,
    ),
)
WAITING_CASUAL_MATCHES = Cap(
    20,
    lambda most: trn(
        "You have recorded {count} match that is not confirmed yet. Wait, or take one back.",
        "You have recorded {count} matches that are not confirmed yet. Wait, or take one back.",
        most,
    ),
)
SOCKETS_BY_PLAYER = Cap(
    40,
    lambda most: trn(
        "You have {count} page open. Close one first.", "You have {count} pages open. Close one first.", most
    ),
)
SOCKETS_BY_ADDRESS = Cap(
    2000, lambda most: trn("This address has {count} page open.", "This address has {count} pages open.", most)
)
NOTICE_SOCKETS_BY_PLAYER = Cap(60, SOCKETS_BY_PLAYER.detail)
NOTICE_SOCKETS_BY_ADDRESS = Cap(3000, SOCKETS_BY_ADDRESS.detail)
UPLOADS_AT_ONCE = Cap(
    20,
    lambda most: trn(
        "This address is sending {count} file. Wait for one to arrive.",
        "This address is sending {count} files. Wait for one to arrive.",
        most,
    ),
)
FRAMES_A_SECOND = 100
UNREAD_BY_SOCKET = Size(256_000)
UNREAD_FRAMES_BY_ADDRESS = Size(64_000_000)
UNREAD_REPLIES_BY_ADDRESS = Size(100_000_000)

Key = tuple[str | int, ...]


class Windows:
    """One rate's counts on this node."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._open: OrderedDict[Key, tuple[float, float]] = OrderedDict()  # end and count; the first to end comes first

    def hit(self, key: Key, now: float) -> bool:
        return self.add(key, now, 1) <= self._rate.most

    def add(self, key: Key, now: float, amount: float) -> float:
        """Add to a key's count in its current window, and return the new count."""
        while self._open and next(iter(self._open.values()))[0] <= now:
            self._open.popitem(last=False)
        end, count = self._open.get(key, (now + self._rate.seconds, 0))
        self._open[key] = end, count + amount
        return count + amount

    def clear(self, key: Key) -> None:
        self._open.pop(key, None)


class Limits:
    """Enforces caps and rates. Rates are counted on this node and, while the broker answers, across all nodes."""

    def __init__(self, *, enabled: bool, broker: str | None) -> None:
        self.enabled = enabled
        self._local = cache(Windows)
        self._shared = _shared_counts(broker) if enabled and broker else None

    def check(self, cap: Cap, count: int) -> None:
        if self.enabled and count >= cap.most:
            raise TooMany("too_many", cap.detail(cap.most))

    async def spend(self, rate: Rate, *key: str | int) -> None:
        """Count one use of a rate for this key, and refuse if it is over the limit."""
        if self.enabled and not (self._local(rate).hit(key, time.monotonic()) and await self._share(rate, key)):
            raise TooMany("too_fast", try_again(rate))

    async def forgive(self, rate: Rate, *key: str | int) -> None:
        """Reset this key's count for a rate."""
        self._local(rate).clear(key)
        if self._shared:
            await self._shared.clear(_name_of(rate, key))

    async def close(self) -> None:
        if self._shared:
            await self._shared.close()

    async def _share(self, rate: Rate, key: Key) -> bool:
        return not self._shared or await self._shared.add(_name_of(rate, key), rate.seconds) <= rate.most


def _name_of(rate: Rate, key: Key) -> str:
    return f"{rate.name}{key!a}"


def try_again(rate: Rate) -> Phrase:
    if rate.seconds <= 60:
        return trn(
            "{reason} Try again within {count} second.",
            "{reason} Try again within {count} seconds.",
            rate.seconds,
            reason=rate.detail,
        )
    if rate.seconds > 3600:
        return trn(
            "{reason} Try again within {count} hour.",
            "{reason} Try again within {count} hours.",
            rate.seconds // 3600,
            reason=rate.detail,
        )
    return trn(
        "{reason} Try again within {count} minute.",
        "{reason} Try again within {count} minutes.",
        rate.seconds // 60,
        reason=rate.detail,
    )


def _shared_counts(url: str) -> "SharedCounts":
    from barpoint.club.runtime.shared_counts import SharedCounts  # it needs the postgres extra

    return SharedCounts(url)
