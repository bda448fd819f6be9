"""A tournament at one moment. Stored as JSON: add fields only with defaults, and rename none.

It holds players' ids and no people's names. The time to show up is the deadline of a pairing's table.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Literal, TypeVar, cast

from msgspec import Struct

from barpoint.rules.seats import Pair
from barpoint.rules.variant import RatingPool
from barpoint.rules.variants import VARIANTS, Variant, VariantName
from barpoint.table.state import Bracket as Bracket
from barpoint.table.state import Clock, Terms, TournamentFormat
from barpoint.table.timers import DAY_MS

Format = TournamentFormat
Venue = Literal["online", "board"]
Status = Literal["open", "running", "finished", "cancelled"]
How = Literal["played", "bye", "walkover", "ruling"]
Cancellation = Literal["director", "moderator", "too_few", "abandoned"]
EnteredBy = Literal["player", "director", "moderator"]
Draw = tuple[int | None, ...]
"""Entrants in the order drawn. None is a gap, such as a bye, and `PENDING` is a place kept for someone."""
PENDING = 0
"""Stands for an entrant who is not known yet, whereas None means that nobody will come."""

T = TypeVar("T")


class TournamentTerms(Struct, frozen=True, kw_only=True):
    """A tournament's rules. The fields are named as the options that create one, so they can be sent again."""

    format: Format
    venue: Venue = "online"
    length: int = 5
    turn_seconds: int | None = 60
    clock: Clock | None = None
    turn_days: int | None = None
    rated: bool = False
    variant: VariantName = "standard"
    rounds: int | None = None
    consolation: bool | Literal["progressive"] = False
    fee: int = 0
    prizes: tuple[int, ...] = (70, 30)
    show_seconds: int = 300
    lengths: tuple[int, ...] = ()
    """The match length of each round, the last repeating."""
    consolation_length: int | None = None
    """The match length in a consolation or a losers' bracket."""
    draw: Literal["random", "rating"] = "random"
    bracket_size: int | None = None
    """The places in the first round, if the director wants more than the entrants need."""
    invited_only: bool = False
    """Whether only the director enters people."""
    season: str | None = None
    """The id of the season that it counts for."""
    play_by_days: int | None = None
    """In a round robin whose players arrange their own matches, the days that they have from the start."""

    @property
    def eliminates(self) -> bool:
        """Whether it is played in brackets, which losers leave."""
        return self.format in ("knockout", "double_elimination")

    @property
    def online(self) -> bool:
        return self.venue == "online"

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def pool(self) -> RatingPool:
        return self.rules.pool

    @property
    def rated_at_the_board(self) -> bool:
        return self.rated and not self.online

    @property
    def live(self) -> bool:
        """Whether it is played online in one sitting."""
        return self.online and self.turn_days is None and self.play_by_days is None

    @property
    def show_ms(self) -> int:
        """How long players have to show up for a match."""
        return self.turn_days * DAY_MS if self.turn_days else self.show_seconds * 1000

    @property
    def of_table(self) -> Terms:
        """The terms of the tournament's tables, but for the length, which may differ by round."""
        return Terms(
            length=self.length,
            cube=self.rules.cube == "on",
            rated=self.rated,
            public=True,
            turn_seconds=self.turn_seconds,
            clock=self.clock,
            turn_days=self.turn_days,
            variant=self.variant,
        )


class Entrant(Struct, frozen=True):
    id: int
    """The entrant's number, given in the order of entry."""
    player: int | None
    withdrawn: bool = False
    missed: int | None = None
    """The pairing for which they did not show, if that is why they were withdrawn."""
    late: bool = False
    entries: int = 1
    """How many times they have entered, and so paid the fee."""
    reentered_after: int = 0
    """The highest pairing id when they last took a new place in a bracket. Those up to it are of an earlier entry."""
    entered_after_matches: int | None = None
    """How many matches they had played when someone else last entered them. It is None if they entered themselves."""
    fee_returned: bool = False
    """Whether they have their last fee back, having withdrawn from someone else's entry before playing."""

    @property
    def fees(self) -> int:
        """How many of their fees are in the pot."""
        return self.entries - self.fee_returned

    def gave_away(self, pairing: "Pairing") -> bool:
        """Whether, since they last entered, they lost this by a walkover that came with being withdrawn."""
        outcome = pairing.outcome
        if not (outcome and outcome.how == "walkover" and (outcome.automatic or pairing.id == self.missed)):
            return False
        return self.id in pairing.entrants and outcome.winner != self.id and pairing.id > self.reentered_after

    def forfeited(self, pairing: "Pairing") -> bool:
        """Whether they gave this away, or withdrew while playing it."""
        resigned = pairing.outcome is not None and pairing.outcome.resigned and pairing.loser == self.id
        return (resigned and pairing.id > self.reentered_after) or self.gave_away(pairing)


class Outcome(Struct, frozen=True, omit_defaults=True):
    winner: int | None
    """The winning entrant; None if both lost."""
    how: How
    score: Pair[int] | None = None
    reason: str | None = None
    automatic: bool = False
    """Whether it followed from the draw or a withdrawal, with no match begun and nobody waited for."""
    resigned: bool = False
    """Whether the loser withdrew from the tournament while the match was being played."""
    by_moderator: bool = False
    """Whether a moderator entered it, and not the director."""
    by_picked_name: bool = False
    """Whether its players agreed on it, one of them only as a name that a phone had picked. Anyone can pick one."""


class Report(Struct, frozen=True):
    """A result as one of its players gave it, which waits to be confirmed."""

    by: int
    winner: int
    score: Pair[int] | None = None


class Proposal(Struct, frozen=True):
    by: int
    at: int


class Arrangement(Struct, frozen=True, omit_defaults=True):
    """When an arranged match is to be played. `dates.brought_up_to` keeps it in step with the time."""

    play_by: int
    proposal: Proposal | None = None
    agreed_at: int | None = None
    """It stands until another time is accepted."""
    nearness: Literal["near", "come"] | None = None
    """How close the agreed time is."""
    date_is_near: bool = False
    overdue_since: int | None = None
    """When it went to the director. After an outage that is later than its date."""
    begun: bool = False
    """Whether it was found to be under way, so that nothing more falls due."""
    proposed: tuple[tuple[int, int], ...] = ()
    """Who made each of the last day's proposals, and when."""


class Pairing(Struct, frozen=True, omit_defaults=True):
    id: int
    bracket: Bracket
    round: int
    position: int
    """Its place within its round, from 0."""
    white: int
    orange: int | None
    table: str | None = None
    outcome: Outcome | None = None
    board: int | None = None
    started: bool = False
    """Whether the director has marked it as started, at the board."""
    reports: tuple[Report, ...] = ()
    director_confirms: bool = False
    """Whether the director has cleared a result that a picked name agreed on, so that it cannot simply be put back."""
    arrangement: Arrangement | None = None

    @property
    def entrants(self) -> tuple[int, ...]:
        return (self.white,) if self.orange is None else (self.white, self.orange)

    @property
    def winner(self) -> int | None:
        return self.outcome.winner if self.outcome else None

    @property
    def loser(self) -> int | None:
        """Whom the winner beat. It is None if there is no winner, or they had no opponent."""
        return self.opponent_of(self.winner) if self.winner else None

    @property
    def contested(self) -> bool:
        """Whether it was decided by play or a ruling, and not by a bye or a walkover."""
        return self.outcome is not None and self.outcome.how in ("played", "ruling")

    def opponent_of(self, entrant: int) -> int | None:
        return self.orange if entrant == self.white else self.white


class Tournament(Struct, frozen=True, kw_only=True, dict=True):
    id: str
    seq: int = 0
    name: str
    director: int
    terms: TournamentTerms
    created_at: int
    starts_at: int | None
    """When it starts by itself. A tournament's times are on the wall clock, not in club time."""
    ended_at: int | None = None
    status: Status = "open"
    cancelled: Cancellation | None = None
    entrants: dict[int, Entrant] = {}
    pairings: dict[int, Pairing] = {}
    last_entrant: int = 0
    last_pairing: int = 0
    """The highest pairing id given so far. Like `last_entrant`, it keeps an id from being used twice."""
    draws: dict[Bracket, Draw] = {}
    prizes: dict[int, int] = {}
    """The tokens won, by entrant, once it has finished. If it is empty, every fee was returned."""
    unplaced: tuple[int, ...] | None = None
    """Who was ranked below all others when it finished. It is None before that, and if 0.2.0 finished it."""
    official: bool = False
    """Whether a moderator created it. Its entrants are members, and its results are on their profiles."""
    backdated: bool = False
    """Whether `starts_at` was already past when it was given. It is then only the date, and starts nothing."""
    corrections_until: int | None = None
    """When a rated tournament at the board stops taking corrections. It is set when it first finishes."""
    closed: bool = False
    """Whether that time has come."""
    invited: tuple[int, ...] = ()
    """The players whom the director has invited to enter, or enter again, and who have not yet."""
    play_by: int | None = None
    """The date that its arranged matches were given at the start."""
    first_ended_at: int | None = None
    """When an official tournament first finished. It keeps that date, and its place in a season, after a correction."""

    @property
    def date(self) -> int:
        """When it was or will be played, as far as is known."""
        if self.backdated and self.starts_at:
            return self.starts_at
        return self.first_ended_at or self.ended_at or self.starts_at or self.created_at

    @property
    def starts_by_itself(self) -> bool:
        return self.starts_at is not None and not self.backdated

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")

    @property
    def pot(self) -> int:
        return self.terms.fee * sum(entrant.fees for entrant in self.entrants.values())

    @property
    def remaining(self) -> list[int]:
        return [entrant.id for entrant in self.entrants.values() if not entrant.withdrawn]

    @cached_property
    def undecided_by_id(self) -> dict[int, Pairing]:
        return {id_: pairing for id_, pairing in self.pairings.items() if pairing.outcome is None}

    @cached_property
    def undecided(self) -> list[Pairing]:
        return list(self.undecided_by_id.values())

    @cached_property
    def by_round(self) -> dict[tuple[Bracket, int], dict[int, Pairing]]:
        """The pairings by bracket and round, and within a round by position."""
        rounds: defaultdict[tuple[Bracket, int], dict[int, Pairing]] = defaultdict(dict)
        for pairing in self.pairings.values():
            rounds[pairing.bracket, pairing.round][pairing.position] = pairing
        return dict(rounds)

    @cached_property
    def round(self) -> int:
        """The latest round of the main bracket that has a pairing."""
        return max((number for bracket, number in self.by_round if bracket == "main"), default=0)

    def entrant_of(self, player: int | None) -> Entrant | None:
        return next((each for each in self.entrants.values() if player is not None and each.player == player), None)

    def opponents_of(self, entrant: int | None) -> set[int]:
        """Return an entrant's opponents in the pairings that are still undecided."""
        return {
            each
            for pairing in self.undecided
            if entrant in pairing.entrants
            for each in pairing.entrants
            if each != entrant
        }

    def matches_played(self, entrant: int) -> int:
        """Count an entrant's matches that were decided by play or a ruling."""
        return sum(entrant in pairing.entrants and pairing.contested for pairing in self.pairings.values())

    def of_earlier_entry(self, pairing: Pairing) -> bool:
        """Whether one of the pairing's players has taken a new place in the bracket since it was made."""
        return any(pairing.id <= self.entrants[entrant].reentered_after for entrant in pairing.entrants)


def cached_on_state(function: Callable[[Tournament], T]) -> Callable[[Tournament], T]:
    """Compute a function of a tournament once for each state, as `cached_property` does for a method."""
    key = f"{function.__module__}.{function.__name__}"

    @wraps(function)
    def cached(tournament: Tournament) -> T:
        if key not in vars(tournament):
            vars(tournament)[key] = function(tournament)
        return cast(T, vars(tournament)[key])

    return cached
