"""Notes on positions, collections of them, and the opening deck."""

from typing import Literal

from msgspec import Struct

from barpoint.club.schemas.study import PositionView
from barpoint.engine.analysis import RatedPlay
from barpoint.store.notes import Note
from barpoint.store.players import Person

OpeningScore = Literal["money", "match_start", "double_match_point", "gammon_go", "gammon_save"]


class NoteList(Struct, frozen=True):
    notes: list[Note]
    next: int | None


class CollectionHeading(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    single: bool
    """Whether it is one position that was shared by itself. Its name is then that position's title."""
    size: int
    link: str | None
    """The id of its page under `/shared/`, while it is shared."""
    taken_down: bool
    """Whether a moderator has ended its link. It cannot be shared again."""
    changed_at: int


class CollectionList(Struct, frozen=True):
    collections: list[CollectionHeading]


class PositionNote(Struct, frozen=True, kw_only=True):
    """What the caller keeps about one position."""

    xgid: str
    text: str
    """Their note, which is empty if there is none."""
    collections: list[str]
    """The ids of their collections that hold it."""


class SharedPosition(Struct, frozen=True, kw_only=True):
    position: PositionView
    title: str
    question: str
    explanation: str | None
    """The author's part of the answer. None until the answers are asked for."""


class OwnPosition(SharedPosition, frozen=True, kw_only=True):
    note: str
    """The owner's private note, which is never shared."""


class OwnCollection(CollectionHeading, frozen=True, kw_only=True):
    positions: list[OwnPosition]


class SharedCollection(Struct, frozen=True, kw_only=True):
    name: str
    single: bool
    by: Person
    positions: list[SharedPosition]


class OpeningRoll(Struct, frozen=True, kw_only=True):
    xgid: str
    roll: str
    """Its dice, as in `31`."""
    plays: tuple[RatedPlay, ...] | None
    """The best plays, or None if they are not worked out yet."""
    replies: list[str]
    """For a first roll, a name for each of its `plays`. Send one as `after` to get the replies to it."""


class Openings(Struct, frozen=True, kw_only=True):
    rolls: list[OpeningRoll]
    after: str | None
    """The first play that these reply to, in notation."""
    done: bool
    """Whether every roll is worked out. If not, ask again."""
