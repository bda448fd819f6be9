"""Tournaments. `white`, `orange`, `winner` and `entrant` are entrants' ids."""

from typing import Literal

from msgspec import Struct

from barpoint.club.schemas.seasons import NamedSeason
from barpoint.rules.seats import Pair
from barpoint.store.players import Named, Person
from barpoint.store.reviews import ReviewStatus
from barpoint.table.state import Status as TableStatus
from barpoint.tournament.progress import Why
from barpoint.tournament.state import Bracket, Cancellation, Format, How, Report, Status, TournamentTerms
from barpoint.tournament.swiss import EarlyEnd

Next = Literal["start", "play", "wait", "done"]


class EntrantView(Struct, frozen=True, kw_only=True):
    id: int
    player: int | None
    """The player's id, or null for someone with no account."""
    name: str
    withdrawn: bool
    guest: bool
    rating: float | None
    held: bool
    """Whether someone has picked this name on their phone."""
    unclaimed: bool
    """Whether they are a member who has no login."""
    newcomer: bool
    """Whether this entry added them to the roster."""
    late: bool
    entries: int
    """1, and one more for each re-entry."""


class PairingView(Struct, frozen=True, kw_only=True):
    id: int
    round: int
    bracket: Bracket
    position: int
    white: int
    orange: int | None
    """Null for a bye or a vacant place."""
    table: str | None
    winner: int | None
    """An entrant's id, as `white` and `orange` are. Null until decided, and if both lost."""
    how: How | None
    """Null until decided. At the board, a result entered with no reason is `played`."""
    score: Pair[int] | None
    reason: str | None
    table_status: TableStatus | None
    """Only while the pairing is undecided."""
    shown: Pair[bool] | None
    """Which of the players have sent `ready`, while the table waits."""
    show_ms_left: int | None
    """How long the players may still take to show up, while the table waits."""
    review: ReviewStatus | None
    record: str | None
    """At the board, the id of the review of its recorded match, if one is attached."""
    length: int
    board: int | None
    """At the board, the number of the board that it is played on."""
    started: bool
    """At the board, whether the director has marked it as started."""
    by_moderator: bool
    """Whether a moderator entered its result, and not the director."""
    by_picked_name: bool
    """Whether its players agreed on its result without the director, one of them as a name picked on a phone."""
    reports: tuple[Report, ...]
    """What its players have reported while it is undecided: one report, or two that disagree."""
    play_by: int | None
    """An arranged match's date."""
    agreed_at: int | None
    """The time on which its players have agreed, until it begins."""
    overdue: bool
    """Whether it is past its date and has not begun. Both lose a week later."""


class ArrangedMatch(Struct, frozen=True, kw_only=True):
    """An arranged match that the caller still has to play."""

    tournament: str
    name: str
    """The tournament's."""
    pairing: int
    table: str | None
    """Null at the board."""
    opponent: str
    play_by: int
    overdue: bool
    latest: int
    """The latest time that can be proposed."""
    proposed_at: int | None
    proposed_by_you: bool
    agreed_at: int | None
    time_has_come: bool
    """True for an hour from the agreed time."""
    opponent_waiting: bool
    """Whether the opponent has sent `ready`, so that the caller's would start it."""
    begun: bool


class ArrangedMatches(Struct, frozen=True):
    matches: list[ArrangedMatch]
    """The most pressing first."""


class SpotView(Struct, frozen=True):
    """Where a slot is."""

    bracket: Bracket
    round: int
    position: int


class SourceView(Struct, frozen=True):
    """Where one of a slot's players comes from."""

    kind: Literal["draw", "winner", "loser", "again"]
    """In a consolation, `draw` is the next loser to arrive. `again` is a second final's player, from the first."""
    of: SpotView | None


class SlotView(Struct, frozen=True, kw_only=True):
    """A match's place in a bracket, whether or not its players are known."""

    bracket: Bracket
    round: int
    position: int
    pairing: int | None
    white: int | None
    orange: int | None
    vacant: Pair[bool]
    """Nobody will come. A side that is null and not vacant is still to be decided."""
    length: int
    sources: Pair[SourceView]
    winner_to: SpotView | None
    loser_to: SpotView | None
    """A consolation fills as losers arrive, so it is known only once the loser has."""


class BracketView(Struct, frozen=True):
    bracket: Bracket
    rounds: int
    lengths: list[int]
    """Each round's match length."""


class RoundView(Struct, frozen=True):
    bracket: Bracket
    round: int


class StandingView(Struct, frozen=True, kw_only=True):
    rank: int
    entrant: int
    wins: int
    losses: int
    tie_break: int | None
    """Swiss: the sum of the opponents' wins. Round robin: wins among those tied."""
    prize: int
    """0 until the tournament has finished."""
    placed: bool
    """False for someone who withdrew with a match due, or never came. They rank last, with no prize or trophy."""
    points: float | None
    """What it gave them in its season, once it has finished."""


class TournamentAnnouncement(Struct, frozen=True):
    id: int
    at: int
    text: str
    by_moderator: bool


class Allowed(Struct, frozen=True, kw_only=True):
    enter: bool
    direct: bool = False
    """Announce, remove an announcement, and extend the time to show up."""
    as_moderator: bool = False
    """What they direct is logged, with the reason that they give."""
    start: bool = False
    cancel: bool = False
    edit: bool = False
    """Change its terms. After the start that is only its name and lengths."""
    add: bool = False
    """Enter someone else now."""
    withdraw: list[int]
    """Entrants."""
    reenter: list[int] = []
    reinstate: list[int] = []
    """Entrants whose withdrawal can be taken back."""
    swap: list[int] = []
    rename: list[int] = []
    hold: list[int] = []
    """Entrants whose name the caller may pick."""
    release: list[int] = []
    """Entrants whose name is held, and may be released."""
    rule: list[int] = []
    """Pairings whose result the caller may enter or correct."""
    report: list[int] = []
    """Pairings whose result the caller may report or confirm, as one of its players."""
    clear: list[int] = []
    """Pairings whose result or reports the caller may clear."""
    mark: list[int] = []
    """Pairings that the caller may give a board, or mark as started."""
    record: list[int] = []
    """Pairings that the caller may attach a recorded match to, or take one from."""


class CallerView(Struct, frozen=True, kw_only=True):
    """What a tournament means for the caller."""

    entrant: int | None
    """Their own entry, or the name that they hold."""
    next: Next | None
    """None for someone who is not entered."""
    why: Why | None
    """Why they are done, or that what they play or wait for is the consolation."""
    play: list[int]
    """Their undecided pairings."""
    waiting_for: list[int]
    """With `next` at "wait", the pairings that must end first."""
    to_confirm: list[int]
    """The pairings with a report that they can confirm."""
    to_arrange: list[ArrangedMatch]
    """With `play_by_days`, their undecided matches, the most pressing first."""
    may: Allowed


class TournamentHeading(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    format: Format
    status: Status
    director: Person
    terms: TournamentTerms
    """Its options, other than `name` and `starts_at`. They can be sent again as they are."""
    created_at: int
    starts_at: int | None
    official: bool
    """Whether a moderator created it. Its entrants are members, and its results are on their profiles."""
    backdated: bool
    """Whether `starts_at` is only the date of an event that is being entered afterwards."""
    date: int
    """When it was or will be played: a past date that it was given, or else its end, its start or its creation."""
    ended_at: int | None
    entrant_count: int
    most_entrants: int
    pot: int
    round: int
    """The main bracket's latest round that has a pairing."""
    round_in_play: RoundView
    """The earliest round with a match still to be decided. It is round 0 before the start."""
    rounds: int
    """As planned for its present entrants."""


class ListedTournament(TournamentHeading, frozen=True, kw_only=True):
    entered: bool


class TournamentList(Struct, frozen=True):
    tournaments: list[ListedTournament]
    next: int | None


class TournamentView(TournamentHeading, frozen=True, kw_only=True):
    seq: int
    corrections_until: int | None
    """Until when a rated tournament at the board can be corrected, once it has finished."""
    season: NamedSeason | None
    cancelled: Cancellation | None
    """Why it was cancelled, if it was."""
    entrants: list[EntrantView]
    pairings: list[PairingView]
    """Each is listed once its players are known."""
    slots: list[SlotView]
    """Every place in its brackets, round by round, later rounds included."""
    brackets: list[BracketView]
    sure_rounds: int | None
    """In a Swiss, the rounds that can be paired whatever the results."""
    ended_early: EarlyEnd | None
    """Why a Swiss had fewer rounds than planned."""
    standings: list[StandingView]
    invited: tuple[int, ...]
    """The ids of the players who have been invited to enter, and have not yet."""
    consolation_winner: int | None
    announcements: list[TournamentAnnouncement]
    """Newest first."""
    you: CallerView


class TournamentFrame(Struct, frozen=True, tag="tournament"):
    tournament: TournamentView


class Correction(Struct, frozen=True):
    """What another result of a pairing would undo. In a Swiss that is undone only with `pair_again`."""

    pairings: list[int]
    entrants: list[int]
    may_pair_again: bool


class DroppedLine(Struct, frozen=True):
    line: int
    """Counted from 1."""
    text: str
    reason: str


class RefusedName(Struct, frozen=True):
    name: str
    detail: str


class MatchedName(Struct, frozen=True, kw_only=True):
    """Whom a name stands for in an official tournament."""

    typed: str
    name: str
    player: int | None
    """The member's id, or null for someone who will be added to the roster."""
    rating: float | None
    namesake: Person | None
    """An account that has the typed name, and is not on the roster. To enter it instead, send its id in `players`."""


class ListPreview(Struct, frozen=True, kw_only=True):
    """What entering a pasted list would do."""

    names: list[str]
    """The new entrants."""
    entered: list[str]
    """Those who are in already, and are passed over."""
    again: list[str]
    """Someone who is out and would re-enter. A list does that only if it has no other name."""
    dropped: list[DroppedLine]
    refused: list[RefusedName]
    """Names that the club does not allow. One of them refuses the whole list."""
    problem: str | None
    """Why else the list would be refused, such as a lack of room."""
    matched: list[MatchedName]
    """In an official tournament, one for each of `names`."""


class Candidate(Named, frozen=True):
    rating: float
    unclaimed: bool
    """Whether they have no login."""
    came_last: bool
    """Whether they played in the previous tournament."""


class Candidates(Struct, frozen=True):
    """The members who could be entered. The previous tournament's come first, then those who played most lately."""

    members: list[Candidate]


class Placing(Struct, frozen=True, kw_only=True):
    """How a player did in a finished tournament."""

    id: str
    name: str
    format: Format
    at: int
    entrant_count: int
    rank: int
    prize: int
    withdrawn: bool
    """Whether they left with a match still due, and so have no trophy."""
    won_consolation: bool


class Trophies(Struct, frozen=True):
    first: int
    second: int
    third: int
    consolation: int
