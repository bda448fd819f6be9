"""The kinds of job that wait in the outbox. Each has a handler, named in `club/node.py`."""

from typing import ClassVar, Literal

from msgspec import Struct

NoticeKind = Literal[
    "challenge",
    "declined",
    "expired",
    "unplayable",
    "paired",
    "matched",
    "your_turn",
    "time_low",
    "missed",
    "finished",
    "match_ready",
    "board_match",
    "entered",
    "invited",
    "reported",
    "walkover",
    "withdrawn",
    "corrected",
    "tournament_cancelled",
    "tournament_finished",
    "casual_recorded",
    "casual_confirmed",
    "casual_declined",
    "casual_expired",
    "matches_to_arrange",
    "time_proposed",
    "time_agreed",
    "time_declined",
    "time_near",
    "time_come",
    "opponent_waiting",
    "date_near",
    "date_moved",
    "match_overdue",
    "announcement",
    "report",
    "backup_failed",
    "password_forgotten",
    "password_link",
    "password_reset",
]


class Job(Struct, frozen=True):
    """Work that must follow a commit.

    Its fields are stored, so a kind may only gain fields with defaults. They hold ids, never names.
    """

    kind: ClassVar[str]

    @property
    def lane(self) -> str:
        """The queue, within its kind, that this job waits in.

        Lanes take turns, and a node runs one job of a lane at a time.
        """
        return ""


class ScheduledJob(Job, frozen=True, kw_only=True):
    """A job that waits until `due`, in club time. Polling reads none that are not due, however many there are."""

    due: int


class RunReview(Job, frozen=True):
    kind: ClassVar[str] = "review"

    review: str
    player: int
    subject: Literal["table", "upload", "opened"] = "table"
    """What is reviewed. Each has its own lane, so that a player's long upload does not hold up their table.

    "upload" is only in jobs that an earlier release queued.
    """

    @property
    def lane(self) -> str:
        return str(self.player) if self.subject == "table" else f"{self.player} {self.subject}"


class RunBacklogReview(Job, frozen=True):
    """Review a match uploaded to a library. It is a kind of its own, so that it delays no review that is awaited."""

    kind: ClassVar[str] = "backlog_review"

    review: str
    player: int

    @property
    def lane(self) -> str:
        return str(self.player)


class QueueAutoReview(Job, frozen=True):
    kind: ClassVar[str] = "queue_auto_review"

    table: str


class RunAutoReview(Job, frozen=True):
    """Review a table that nobody asked about. It is a kind of its own, so that it delays no requested review."""

    kind: ClassVar[str] = "auto_review"

    review: str


class ContinueRollout(Job, frozen=True):
    """Run one slice of a rollout, and add the job for the next, so that players' rollouts take turns."""

    kind: ClassVar[str] = "rollout"

    rollout: str
    player: int
    done: int

    @property
    def lane(self) -> str:
        return str(self.player)


class NoteChange(Job, frozen=True):
    """Write the notices that a table's change calls for, and clear those that it has ended."""

    kind: ClassVar[str] = "note_change"

    table: str
    seq: int
    told: tuple[tuple[int, NoticeKind], ...]

    @property
    def lane(self) -> str:
        return self.table


class WarnOfTime(ScheduledJob, frozen=True):
    """Warn the player whom a slow table awaits that their time is running low."""

    kind: ClassVar[str] = "warn_of_time"

    table: str
    seq: int

    @property
    def lane(self) -> str:
        return self.table


class Notify(Job, frozen=True):
    """Send a notice that no table's change causes. A player gets one of a kind for each `key`."""

    kind: ClassVar[str] = "notify"

    players: tuple[int, ...]
    notice: NoticeKind
    key: str
    table: str | None = None
    tournament: str | None = None
    won: bool | None = None
    rank: int | None = None
    prize: int | None = None
    opponent: int | None = None

    @property
    def lane(self) -> str:
        """One lane for each kind of notice, so that an announcement to the club does not delay the call to a match."""
        return self.notice


class CheckChallenges(Job, frozen=True):
    """Tell these players of any challenge of theirs that can no longer be accepted."""

    kind: ClassVar[str] = "check_challenges"

    players: tuple[int, ...]


class SeekAgain(Job, frozen=True):
    """Look for a new opponent for the player who had joined a "Play now" table that was cancelled."""

    kind: ClassVar[str] = "seek_again"

    table: str


class AdvanceTournament(Job, frozen=True):
    kind: ClassVar[str] = "advance_tournament"

    tournament: str

    @property
    def lane(self) -> str:
        return self.tournament


class TellOfPairings(Job, frozen=True):
    """Tell the players at these tables that their match is ready."""

    kind: ClassVar[str] = "tell_of_pairings"

    tournament: str
    tables: tuple[str, ...]

    @property
    def lane(self) -> str:
        return self.tournament


class SendPush(Job, frozen=True):
    kind: ClassVar[str] = "push"

    subscription: int
    notice: int

    @property
    def lane(self) -> str:
        return str(self.subscription)


def by_kind() -> dict[str, type[Job]]:
    kinds = (*Job.__subclasses__(), *ScheduledJob.__subclasses__())
    return {each.kind: each for each in kinds if each is not ScheduledJob}
