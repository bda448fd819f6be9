"""Recording a match from a real board."""

import datetime
from typing import Annotated, Self

from fastapi import Path, Query
from pydantic import Field, StrictBool, model_validator

from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.recording import Recorded, Recording, Recordings
from barpoint.formats.draft import DraftEntry, DraftTerms, DraftVariant, EntryType
from barpoint.formats.names import plain_name
from barpoint.messages import tr
from barpoint.rules.position import BAR, OFF
from barpoint.rules.scoring import Kind
from barpoint.rules.seats import Pair, Seat
from barpoint.table.commands import Die, Point
from barpoint.web.bodies import Body, bad_option
from barpoint.web.callers import Club, Id, Someone
from barpoint.web.routing import api_router

router = api_router("library")

_Index = Annotated[int, Field(strict=True, ge=0, lt=2**31)]
_Place = Annotated[int | None, Query(ge=0, lt=2**31)]
_Name = Annotated[str, Field(max_length=100)]
_Score = Annotated[int, Field(strict=True, ge=0, le=999, description="Before the first game that is recorded.")]


class RecordingTerms(Body):
    white: _Name
    orange: _Name
    length: Annotated[int, Field(strict=True, ge=0, le=25, description="0 for a money session.")]
    white_score: _Score = 0
    orange_score: _Score = 0
    crawford: StrictBool = True
    jacoby: StrictBool = False
    beavers: StrictBool = False
    variant: DraftVariant = "standard"
    date: Annotated[datetime.date, Field(ge=datetime.date(1970, 1, 2), le=datetime.date(2999, 1, 1))] | None = None
    tournament: Annotated[str, Field(pattern="^[A-Za-z0-9]{1,40}$")] | None = None
    pairing: Annotated[int, Field(strict=True, gt=0, lt=2**31)] | None = None

    def checked(self) -> DraftTerms:
        for field in ("white", "orange"):
            if not getattr(self, field).strip():
                raise bad_option(field, tr("Give this player a name."))
            if 0 < self.length <= getattr(self, f"{field}_score"):
                raise bad_option(f"{field}_score", tr("At that score the match is already over."))
        if self.length and (self.jacoby or self.beavers):
            field = "jacoby" if self.jacoby else "beavers"
            raise bad_option(field, tr("{field}: this rule is only for a money session.", field=field))
        if (self.tournament is None) != (self.pairing is None):
            raise bad_option("pairing", tr("pairing: give it together with its tournament."))
        players = Pair(plain_name(self.white), plain_name(self.orange))
        rules = self.model_dump(exclude={"white", "orange", "white_score", "orange_score"})
        return DraftTerms(players=players, score=Pair(self.white_score, self.orange_score), **rules)


class NewEntry(Body):
    type: EntryType
    dice: tuple[Die, Die] | None = None
    steps: Annotated[tuple[tuple[Point, Point], ...], Field(max_length=6)] | None = None
    stands: StrictBool = False
    seat: Seat | None = None
    kind: Kind | None = None
    whole_match: StrictBool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        rolls, resigns = self.type == "roll", self.type == "resign"
        if bool(self.dice) != rolls or (self.steps is not None and not rolls):
            raise ValueError(tr("A roll needs dice, and no other entry has dice or steps."))
        if bool(self.seat) != resigns or bool(self.kind) != resigns or (self.whole_match and not resigns):
            raise ValueError(tr("A resignation needs a seat and a kind, and no other entry has them."))
        if any(source in (OFF, target) or target == BAR for source, target in self.steps or ()):
            raise ValueError(tr("A step goes from the bar or a point to another point, or off."))
        return self


class DraftEdit(Body):
    seq: Annotated[_Index, Field(description="The `seq` of the draft that this changes.")]
    game: _Index
    at: _Index
    remove: _Index = 0
    entries: Annotated[tuple[NewEntry, ...], Field(max_length=400)] = ()
    line: Annotated[_Index | None, Field(description="The line whose plays the reply offers.")] = None


class DraftSeen(Body):
    seq: _Index


@router.get("/recordings")
async def my_recordings(node: Club, caller: Someone) -> Read[Recordings]:
    return node.recorder.listed(caller)


@router.post("/recordings", status_code=201)
async def begin_recording(node: Club, caller: Someone, body: RecordingTerms) -> Recording:
    return await node.recorder.begin(caller, body.checked())


@router.get("/recordings/{id}")
async def recording(node: Club, caller: Someone, draft_id: Id, game: _Place = None, line: _Place = None) -> Recording:
    """Get one game of a draft, by default the last. Plays are offered for `line`, or else for an unplayed last roll."""
    return await node.recorder.view(caller.player.id, draft_id, game, line)


@router.put("/recordings/{id}/terms")
async def set_terms_of_recording(node: Club, caller: Someone, draft_id: Id, body: RecordingTerms) -> Recording:
    return await node.recorder.set_terms(caller, draft_id, body.checked())


@router.post("/recordings/{id}/edits")
async def edit_recording(node: Club, caller: Someone, draft_id: Id, body: DraftEdit) -> Recording:
    """Replace `remove` entries of a game, from `at` on, with `entries`. Later ones stay, marked if they do not fit."""
    added = tuple(DraftEntry(**entry.model_dump()) for entry in body.entries)
    return await node.recorder.edit(
        caller.player.id, draft_id, body.seq, body.game, body.at, body.remove, added, body.line
    )


@router.post("/recordings/{id}/finish", status_code=201)
async def finish_recording(node: Club, caller: Someone, draft_id: Id, body: DraftSeen) -> Recorded:
    """Move a draft into the library, where it is reviewed, and attach it to the pairing that its terms name."""
    return await node.recorder.finish(caller, draft_id, body.seq)


@router.delete("/recordings/{id}", status_code=204)
async def delete_recording(node: Club, caller: Someone, draft_id: Id) -> None:
    await node.recorder.delete(caller.player.id, draft_id)


@router.delete("/tournaments/{id}/pairings/{pairing}/record", status_code=204)
async def detach_record(
    node: Club, caller: Someone, tournament_id: Id, pairing: Annotated[int, Path(gt=0, lt=2**31)]
) -> None:
    """Take away a pairing's link to its recorded match. The match stays in its recorder's library."""
    await node.recorder.detach(caller, tournament_id, pairing)
