"""A refereed table at one moment, and the `State` protocol that it shares with a free board.

It is stored as JSON: add fields only with defaults, and rename none.
Times are milliseconds of club time, which stands still while the server is down.
"""

from typing import Literal, Protocol

from msgspec import Struct
from msgspec.structs import replace

from barpoint.rules.dice import Dice
from barpoint.rules.position import OPENING_BOARD, Board
from barpoint.rules.scoring import Kind
from barpoint.rules.seats import SEATS, Pair, Seat
from barpoint.rules.situation import Situation
from barpoint.rules.variants import VARIANTS, Variant, VariantName

Status = Literal["waiting", "playing", "finished", "cancelled"]
TableKind = Literal["game", "match", "free"]
How = Literal["bear_off", "pass", "give_up", "forfeit", "mother"]
TournamentFormat = Literal["knockout", "swiss", "round_robin", "double_elimination"]
Bracket = Literal["main", "consolation", "losers", "final"]

RESERVE_SECONDS_A_POINT = 120
"""A clock's reserve for each point of the match, unless another is chosen."""


def computer_player(level: int) -> int:
    """Return the player id of the computer at this level. It has no account, so the id is the level's negative."""
    return -level


class Clock(Struct, frozen=True):
    delay_seconds: int
    reserve_seconds: int


class Terms(Struct, frozen=True, kw_only=True):
    """The rules and options with which a table was opened."""

    length: int = 0
    """The match length; 0 for a single game."""
    cube: bool = True
    rated: bool = False
    public: bool = False
    turn_seconds: int | None = 60
    clock: Clock | None = None
    turn_days: int | None = None
    """The days allowed for a turn at a slow table, which has neither `turn_seconds` nor `clock`."""
    computer: int | None = None
    invited: int | None = None
    """The only player who may take the other seat."""
    seeking: bool = False
    """Whether "Play now" opened the table, and may seat anyone there who asks for the same terms."""
    one_device: bool = False
    """Whether the host holds both seats, for two people who share a device."""
    jacoby: bool = False
    beavers: bool = False
    variant: VariantName = "standard"
    own_dice: bool = False
    """Whether the two people at one device throw real dice, and enter each roll."""

    @property
    def rules(self) -> Variant:
        """The variant that the table was opened with. `Table.rules` is the game being played."""
        return VARIANTS[self.variant]

    @property
    def opening(self) -> Board:
        """Where the checkers stand when the first game starts."""
        return self.rules.in_game(1).start

    @property
    def one_login(self) -> bool:
        """Whether only one member takes part: against the computer, or on one device.

        There is then nobody to stake against, to notify or to keep waiting.
        """
        return self.one_device or self.computer is not None

    @property
    def slow(self) -> bool:
        return self.turn_days is not None

    @property
    def timed(self) -> bool:
        return bool(self.turn_seconds or self.clock or self.turn_days)


class TournamentMatch(Struct, frozen=True, kw_only=True):
    """Where in a tournament a table belongs."""

    tournament: str
    name: str
    format: TournamentFormat
    bracket: Bracket
    round: int
    rounds: int
    arranged: bool = False
    """Whether its players start it when both are there, on any day before its date."""


class Occupant(Struct, frozen=True):
    """A seated player, with the wager that they named and the state of their confirmation."""

    player: int
    wager: int
    seed: str | None = None
    lapses: bool = False
    """Whether the confirmation lapses if the player leaves the page."""
    lapses_at: int | None = None
    """When the confirmation will lapse. It is set only while the player is away."""
    lapsed: bool = False
    confirm_by: int | None = None
    """When whoever joined a slow table loses the seat, unless they have confirmed."""
    ready_until: int | None = None
    """When the confirmation of an arranged match lapses even though the page is open."""


class Result(Struct, frozen=True, omit_defaults=True):
    """How a table ended: who won, the points of the last game, and the tokens paid."""

    winner: Seat
    kind: Kind
    how: How
    points: int
    tokens: int
    ruling: str | None = None
    """The reason, if a tournament's director decided it."""


class Waiting(Struct, frozen=True, tag="waiting"):
    deadline: int


class OpeningDue(Struct, frozen=True, tag="opening_dice"):
    """The phase in which players with their own dice must enter the opening throw."""

    seat: Seat = "white"
    deadline: int = 0


class DoubleOrRoll(Struct, frozen=True, tag="double_or_roll"):
    seat: Seat
    deadline: int = 0


class Moving(Struct, frozen=True, tag="move"):
    seat: Seat
    dice: Dice
    deadline: int = 0


class TakeOrPass(Struct, frozen=True, tag="take_or_pass"):
    seat: Seat
    deadline: int = 0


class AcceptOrDeny(Struct, frozen=True, tag="accept_or_deny"):
    """The phase in which `seat` must answer an offer to give up. If it is denied, play goes back to `resumes`."""

    seat: Seat
    kind: Kind
    since: int
    resumes: DoubleOrRoll | Moving
    deadline: int

    @property
    def offerer_is_due(self) -> bool:
        """Whether the offer interrupted the offerer's own decision."""
        return self.resumes.seat != self.seat


class Over(Struct, frozen=True, tag="finished"):
    result: Result


class CalledOff(Struct, frozen=True, tag="cancelled"):
    pass


Decision = OpeningDue | DoubleOrRoll | Moving | TakeOrPass | AcceptOrDeny
Phase = Waiting | Decision | Over | CalledOff


class Game(Struct, frozen=True, kw_only=True):
    number: int = 0
    board: Board = OPENING_BOARD
    cube: int = 1
    owner: Seat | None = None
    crawford: bool = False
    misses: Pair[int] = Pair(0, 0)
    offered: tuple[tuple[Seat, Kind], ...] = ()
    """The give-ups already offered in this turn."""


class Restore(Struct, frozen=True, kw_only=True):
    """A record that the club was restored from a backup, in which the table had this `secret`, `seq` and `rolls`."""

    at: int
    """When it was restored, on the wall clock."""
    seq: int
    rolls: int
    secret: bytes


class State(Protocol):
    """What can be asked of any table, whether a refereed `Table` or a `FreeBoard`."""

    @property
    def id(self) -> str: ...
    @property
    def seq(self) -> int: ...
    @property
    def secret(self) -> bytes: ...
    @property
    def kind(self) -> TableKind: ...
    @property
    def status(self) -> Status: ...
    @property
    def terms(self) -> Terms: ...
    @property
    def players(self) -> Pair[int | None]: ...
    @property
    def people(self) -> set[int]: ...
    @property
    def pairing(self) -> TournamentMatch | None: ...
    @property
    def deadline(self) -> int | None: ...
    @property
    def awaits_computer(self) -> bool: ...
    def restored(self, secret: bytes, at: int) -> "State": ...
    def refereed(self) -> "Table":
        """Return this as a refereed table, or refuse if it is a free board."""


class Table(Struct, frozen=True, kw_only=True, tag="table"):
    id: str
    seq: int = 0
    secret: bytes
    terms: Terms
    seats: Pair[Occupant | None]
    wager: int
    limit: int = 0
    phase: Phase
    game: Game = Game()
    score: Pair[int] = Pair(0, 0)
    reserve: Pair[int] = Pair(0, 0)
    rolls: int = 0
    pairing: TournamentMatch | None = None
    start: Situation | None = None
    """The position that the first game is played on from."""
    restores: tuple[Restore, ...] = ()
    """The restores that this table has been through, oldest first. Like the secret, they are not in its events."""

    def restored(self, secret: bytes, at: int) -> "Table":
        """Return the table with a new secret for the rolls to come, since the old one may have been published."""
        restore = Restore(at=at, seq=self.seq, rolls=self.rolls, secret=self.secret)
        return replace(self, secret=secret, restores=(*self.restores, restore))

    def refereed(self) -> "Table":
        return self

    @property
    def rules(self) -> Variant:
        """The game being played or, before play starts, the first."""
        return self.terms.rules.in_game(self.game.number or 1)

    @property
    def kind(self) -> TableKind:
        return "match" if self.terms.length else "game"

    @property
    def status(self) -> Status:
        if isinstance(self.phase, Decision):
            return "playing"
        if isinstance(self.phase, Waiting):
            return "waiting"
        return "finished" if isinstance(self.phase, Over) else "cancelled"

    @property
    def deadline(self) -> int | None:
        """When the server must next act by itself."""
        phase = self.phase
        if isinstance(phase, Waiting):
            return min([phase.deadline, *self.lapsing.values(), *filter(None, [self.confirm_by])])
        if isinstance(phase, AcceptOrDeny) and self.terms.clock and phase.offerer_is_due:
            return min(phase.deadline, phase.resumes.deadline)
        return None if isinstance(phase, Over | CalledOff) else phase.deadline

    @property
    def ruling(self) -> str | None:
        return self.phase.result.ruling if isinstance(self.phase, Over) else None

    @property
    def is_practice(self) -> bool:
        """Whether the table was started from a position or is played on one device.

        Such a table enters no player's record or library.
        """
        return self.start is not None or self.terms.one_device

    @property
    def counts_for_rating(self) -> bool:
        return self.terms.rated and self.ruling is None

    @property
    def confirm_by(self) -> int | None:
        return self.seats.orange.confirm_by if self.seats.orange else None

    @property
    def awaited(self) -> int | None:
        """The player who must decide next, at a table in play."""
        return self.players[self.phase.seat] if isinstance(self.phase, Decision) else None

    @property
    def lapsing(self) -> dict[Seat, int]:
        """The time at which each confirmation will lapse, by seat, if its player is absent or it holds only so long."""
        times = {seat: (each.lapses_at, each.ready_until) for seat in SEATS if (each := self.seats[seat])}
        return {seat: min(at for at in both if at is not None) for seat, both in times.items() if both != (None, None)}

    @property
    def players(self) -> Pair[int | None]:
        white, orange = self.seats.white, self.seats.orange
        return Pair(white.player if white else None, orange.player if orange else None)

    @property
    def people(self) -> set[int]:
        """The players who are seated or invited."""
        players = self.players
        return {player for player in (players.white, players.orange, self.terms.invited) if player is not None}

    @property
    def awaits_computer(self) -> bool:
        return self.terms.computer is not None and isinstance(self.phase, Decision) and self.phase.seat == "orange"

    def occupant(self, seat: Seat) -> Occupant:
        """Return the player in a seat, which must be taken."""
        occupant = self.seats[seat]
        assert occupant is not None
        return occupant


def acting_seat(state: State, seat: Seat, named: Seat | None = None) -> Seat:
    """Return the seat that the player in `seat` acts for.

    That is their own, except on one device, where it is the seat named, or else the one that must decide.
    """
    if state.terms.one_device and isinstance(phase := state.refereed().phase, Decision):
        return named or phase.seat
    return seat


def seat_of(players: Pair[int | None], player: int | None) -> Seat | None:
    if player is None:
        return None
    return "white" if player == players.white else "orange" if player == players.orange else None
