"""Players, as they see themselves and as others see them."""

from typing import Any

from msgspec import Struct

from barpoint.club.schemas.casual import CasualMatch
from barpoint.club.schemas.collections import OwnCollection
from barpoint.club.schemas.history import History
from barpoint.club.schemas.library import LibraryMatch
from barpoint.club.schemas.notices import Notice
from barpoint.club.schemas.recording import OwnDraft
from barpoint.club.schemas.rollouts import RolloutView
from barpoint.club.schemas.study import Upload
from barpoint.club.schemas.tournaments import Placing, TournamentView, Trophies
from barpoint.rules.seats import Pair
from barpoint.rules.variant import RatingPool
from barpoint.store.chat import Said
from barpoint.store.drills import OwnDrill
from barpoint.store.identities import Identity
from barpoint.store.keys import Key
from barpoint.store.ledger import LedgerEntry
from barpoint.store.moderation.acts import Act
from barpoint.store.moderation.reports import ReportMade
from barpoint.store.notes import Note
from barpoint.store.players import Named, Person
from barpoint.store.profiles import (
    AveragePr,
    DiceTotals,
    PastGame,
    PoolRecord,
    Provisional,
    Ranked,
    RatedMember,
    Rivalry,
    Tally,
)
from barpoint.store.push import Subscribed
from barpoint.store.visits import Seen


class Card(Named, frozen=True):
    guest: bool
    rating: float
    bot: bool


class Me(Card, frozen=True, kw_only=True):
    moderator: bool
    tokens: int
    """Free to wager."""
    held: int
    """Tokens that are in play."""
    owned: int
    """The sum of `tokens` and `held`."""
    experience: int
    preferences: dict[str, Any]
    muted: list[Person]
    blocked: list[Person]


class Welcome(Struct, frozen=True):
    token: str
    player: Me


class WaysIn(Struct, frozen=True):
    """How an account can log in to this club."""

    password: bool
    provider: bool
    recent: bool
    """Whether this login is so new that it needs no second proof."""


class PasswordRequest(Struct, frozen=True):
    has_moderator: bool
    """Whether the club has a moderator to tell."""


class SignInStart(Struct, frozen=True):
    url: str
    """The provider's page, to send the browser to."""


class Profile(Card, frozen=True, kw_only=True):
    experience: int
    rivals: int
    """How many different opponents the player has met at rated tables."""
    rank: int | None
    member: bool
    """Whether they are on the club's roster."""
    unclaimed: bool
    """Whether they have no login."""
    member_rank: int | None
    """Their rank in the leaderboard's `members`."""
    first_rating: float
    pools: dict[RatingPool, PoolRecord]
    """The other pools in which they have a rated result. The profile's own rating, ranks and graph are backgammon's."""
    opponents: list[Rivalry]
    """The ten whom they have met most often."""
    joined: int
    wins: dict[str, int]
    """Counted by kind: `normal`, `gammon`, `backgammon` and `match`. So are `losses`."""
    losses: dict[str, int]
    ratings: list[tuple[int, float]]
    """Pairs of a time and a rating. `prs` has pairs of a time and a PR."""
    prs: list[tuple[int, float]]
    average_pr: AveragePr | None
    """Over the last 200 reviewed tables that are not `hinted`."""
    dice: DiceTotals
    """The player's rolls, without opening throws."""
    trophies: Trophies
    tournaments: list[Placing]
    """The latest 20."""


class HeadToHead(Struct, frozen=True, omit_defaults=True):
    wins: int
    losses: int
    blocked: bool
    """Whether one of the two has blocked the other."""
    pools: dict[RatingPool, Tally] = {}
    """The same wins and losses by pool. It is there only if the two have met in another game than backgammon."""


class Leaderboard(Struct, frozen=True):
    players: list[Ranked]
    provisional: list[Provisional]
    """Players who have met fewer than `rivals_to_rank` opponents at rated tables."""
    rivals_to_rank: int
    members: list[RatedMember]
    """The club's rating list: everyone on the roster, however few they have met."""
    pools: list[RatingPool]
    """Backgammon's pool, and each other in which someone has a rating."""


class PastGames(Struct, frozen=True):
    games: list[PastGame]
    next: int | None


class Statement(Struct, frozen=True):
    entries: list[LedgerEntry]
    next: int | None


class Member(Me, frozen=True, kw_only=True):
    joined: int
    on_roster: bool
    former_names: list[str]
    pools: dict[RatingPool, PoolRecord]


class OwnData(Struct, frozen=True, kw_only=True):
    player: Member
    statement: list[LedgerEntry]
    games: list[PastGame]
    casual_matches: list[CasualMatch]
    tables: dict[str, History]
    seat_names: dict[str, Pair[str]]
    chat: list[Said]
    visits: dict[str, Seen]
    keys: list[Key]
    identities: list[Identity]
    notices: list[Notice]
    reports: list[ReportMade]
    moderation: list[Act]
    push: list[Subscribed]
    uploads: list[Upload]
    library: list[LibraryMatch]
    drafts: list[OwnDraft]
    aliases: list[str]
    insights_shared: bool
    rollouts: list[RolloutView]
    drills: list[OwnDrill]
    notes: list[Note]
    collections: list[OwnCollection]
    tournaments: list[TournamentView]
