"""Seasons and leagues. `player` is a player's id, and an `event` is a tournament's."""

from msgspec import Struct

from barpoint.season.promotion import Direction
from barpoint.season.state import Points
from barpoint.tournament.state import Status, TournamentTerms


class NamedSeason(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    league: bool
    """Whether its events are divisions, and not evenings that give points."""
    closed: bool
    """A closed season takes no more events."""


class ListedSeason(NamedSeason, frozen=True, kw_only=True):
    event_count: int


class SeasonList(Struct, frozen=True):
    seasons: list[ListedSeason]
    next: int | None


class SeasonEvent(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    status: Status
    date: int
    entrant_count: int


class EventShare(Struct, frozen=True, gc=False):
    event: str
    points: float
    counted: bool
    """False if it is not among the player's best, and so is struck out."""


class SeasonStanding(Struct, frozen=True, kw_only=True):
    rank: int
    player: int
    name: str
    points: float
    """Ranks come from the exact sums, of which this is the nearest number."""
    shares: list[EventShare]
    """The finished events that they entered."""


class DivisionStanding(Struct, frozen=True, kw_only=True):
    rank: int
    player: int
    name: str
    wins: int
    losses: int
    to_play: int
    placed: bool
    """False for someone who withdrew or never came."""
    moves: Direction | None
    """Where they go if the table stays as it is, or where the next season put them. Null before any result."""
    tied: bool
    """Whether they share a rank with someone across a promotion or relegation line."""


class Division(Struct, frozen=True, kw_only=True):
    event: str
    name: str
    status: Status
    terms: TournamentTerms
    standings: list[DivisionStanding]


class SeasonView(NamedSeason, frozen=True, kw_only=True):
    points: Points | None
    """Null in a league."""
    best: int | None
    move: int | None
    """In a league, how many go up and how many down between neighbouring divisions."""
    events: list[SeasonEvent]
    """By date, without cancelled ones. A league's are its divisions, from the top."""
    standings: list[SeasonStanding]
    """Empty in a league, which has `divisions`."""
    divisions: list[Division]
    previous: NamedSeason | None
    following: NamedSeason | None
    """A league's next season, once it has been made."""


class ProposedPlayer(Struct, frozen=True, kw_only=True):
    player: int
    name: str
    rating: float
    moved: Direction | None
    tied: bool
    """Whether only the order of entry put them on their side of the line."""
    withdrew: bool


class ProposedDivision(Struct, frozen=True):
    name: str
    players: list[ProposedPlayer]


class NextSeason(Struct, frozen=True):
    """The divisions that promotion gives, as the tables stand. Erased and banned players are left out."""

    divisions: list[ProposedDivision]
    finished: bool
    """Whether every division has finished."""


class NextEvening(Struct, frozen=True):
    id: str
    name: str
    status: Status
    starts_at: int | None
    entrant_count: int


class ClubLead(Struct, frozen=True):
    """The club's next official event and its present season, where it has them."""

    evening: NextEvening | None = None
    season: ListedSeason | None = None
