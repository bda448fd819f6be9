"""What can be asked of a free board."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool

from barpoint.rules.seats import Seat
from barpoint.rules.situation import Situation
from barpoint.rules.variants import VariantName
from barpoint.table.commands import Join, Leave, Message, Point, Seq

Face = Annotated[int, Field(strict=True, ge=1, le=6)]
CubeValue = Literal[1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096]
Score = Annotated[int, Field(strict=True, ge=0, le=999)]
# It is not called `seq`, because a free board has always ignored that field and programs may send any value in it.
IfSeq = Annotated[Seq | None, Field(description="Refused with `stale_seq` if the board has changed since.")]


class Place(Message):
    """Move one checker. Points are in that colour's own numbers."""

    type: Literal["place"] = "place"
    colour: Seat
    source: Point
    target: Point
    count: Annotated[int, Field(strict=True, description="How many checkers stood on `source` when one was grabbed.")]


class Throw(Message):
    """Throw one die, or both if they are linked."""

    type: Literal["throw"] = "throw"
    die: Literal[0, 1]


class Link(Message):
    """Choose whether the two dice are thrown together or one at a time."""

    type: Literal["link"] = "link"
    linked: StrictBool


class SetUp(Message):
    """Put the checkers in the opening position, clear the dice, and centre the cube on 1."""

    type: Literal["setup"] = "setup"
    variant: Annotated[VariantName | None, Field(description="The game to change to. Left out, it stays.")] = None
    if_seq: IfSeq = None


class Undo(Message):
    """Take back the last change to the checkers, dice or settings."""

    type: Literal["undo"] = "undo"
    if_seq: IfSeq = None


class Adjust(Message):
    """Set the dice, turn, cube, score or rules by hand. Only the fields that are sent change."""

    type: Literal["adjust"] = "adjust"
    faces: tuple[Face | None, Face | None] = (None, None)
    turn: Seat = "white"
    cube: CubeValue = 1
    max_cube: CubeValue = 4096
    owner: Seat | None = None
    length: Annotated[int, Field(strict=True, ge=0, le=25)] = 0
    score: tuple[Score, Score] = Field((0, 0), description="White's, then orange's.")
    crawford: StrictBool = False
    jacoby: StrictBool = False
    beavers: StrictBool = False


class Permit(Message):
    """Let a spectator move, or stop them. Only the host may."""

    type: Literal["permit"] = "permit"
    player: Annotated[int, Field(strict=True, gt=0, lt=2**31)]
    allowed: StrictBool


class LoadPosition(NamedTuple):
    """Lay out a position that was read from an ID."""

    situation: Situation


MoverCommand = Place | Throw | Link | SetUp | Undo | Adjust | Permit
Command = MoverCommand | LoadPosition | Join | Leave
