"""What a player can ask of a refereed table."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from barpoint.rules.scoring import Kind
from barpoint.rules.seats import Pair, Seat

Point = Annotated[int, Field(strict=True, ge=0, le=25)]
Die = Annotated[int, Field(strict=True, ge=1, le=6)]
Seq = Annotated[int, Field(strict=True, description="The `seq` of the table that this command answers.")]
Conceder = Annotated[Seat | None, Field(description="On one device: who concedes, if not the seat that is awaited.")]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True)


CommandId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,32}$")]


class Identified(Message):
    """A command that may carry an id, so that sending it twice is harmless."""

    command_id: Annotated[
        CommandId | None,
        Field(description="Chosen by the sender. The command then acts once, however often it is sent."),
    ] = None


class Ready(Identified):
    """Confirm that you are ready to play, and give your seed for the dice."""

    type: Literal["ready"] = "ready"
    seed: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
    seq: Seq | None = None
    lapses: Annotated[
        StrictBool, Field(description="Take this back once I have had no socket at the table for a short while.")
    ] = False


class Leave(Identified):
    """Leave a table that has not started. The host's leaving cancels it."""

    type: Literal["leave"] = "leave"
    seq: Seq | None = None


class Move(Identified):
    """Play the roll: one `[from, to]` step for each die, in your own point numbers."""

    type: Literal["move"] = "move"
    seq: Seq
    steps: Annotated[tuple[tuple[Point, Point], ...], Field(max_length=4)]


class MoveInRace(Identified):
    """Have the server play your roll for you. It is allowed once no checker can be hit any more."""

    type: Literal["move_in_race"] = "move_in_race"
    seq: Seq


class Answer(Identified):
    """Make a choice that needs no details: roll or double, answer a double, or answer an offer to give up."""

    type: Literal["roll", "double", "take", "beaver", "pass", "accept", "deny"]
    seq: Seq


class EnterDice(Identified):
    """Enter a roll, at a table with `own_dice`. In an opening throw, white's die comes first."""

    type: Literal["dice"] = "dice"
    seq: Seq
    dice: tuple[Die, Die]


class GiveUp(Identified):
    """Offer to give up the game as a normal loss, a gammon or a backgammon. The opponent accepts or denies."""

    type: Literal["give_up"] = "give_up"
    kind: Kind
    seq: Seq | None = None
    seat: Conceder = None


class ResignMatch(Identified):
    """Resign the whole match at once."""

    type: Literal["resign_match"] = "resign_match"
    seq: Seq | None = None
    seat: Conceder = None


class Join(NamedTuple):
    """Take the free seat."""

    wager: int | None
    """The wager that the newcomer names; None accepts the host's."""
    balances: Pair[int]
    """Free tokens: the host's, and the newcomer's as orange."""


class Timeout(NamedTuple):
    """Act on a deadline that has passed. Only the server sends it."""


class Presence(NamedTuple):
    """Report which players have a socket open at the table. Only the server sends it."""

    players: frozenset[int]


class Rule(NamedTuple):
    """Award the match to `winner`, by a tournament's ruling."""

    winner: Seat
    reason: str


class CallOff(NamedTuple):
    """Cancel the table, even in play."""


class Extend(NamedTuple):
    """Give the players more time to show up."""

    ms: int


Direction = Rule | CallOff | Extend
"""What a tournament may do to one of its tables."""
PlayerCommand = Ready | Leave | Move | MoveInRace | Answer | EnterDice | GiveUp | ResignMatch
Command = PlayerCommand | Join | Timeout | Presence | Direction
