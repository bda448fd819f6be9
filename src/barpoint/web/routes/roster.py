"""The routes by which moderators keep the roster. The router checks the caller, so no route here can forget to."""

from typing import Annotated

from fastapi import Depends, Query, Request, Response
from pydantic import BeforeValidator, Field

from barpoint.club.authority import Authority
from barpoint.club.caller import Caller
from barpoint.club.members.importing import Choices
from barpoint.club.moderation.acts import of_moderator
from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.members import Columns, Imported, Merge, NewClaimLinks, RosterEntry, RosterPage, Shown
from barpoint.club.schemas.people import OwnData
from barpoint.formats.rosters.numbers import HIGHEST_RATING, LOWEST_RATING, MOST_EXPERIENCE
from barpoint.table.ratings import FIRST_RATING
from barpoint.web.bodies import Body
from barpoint.web.callers import Club, PlayerId, Someone
from barpoint.web.invites import invite_for
from barpoint.web.language import languages_spoken
from barpoint.web.routes.casual import MatchId
from barpoint.web.routes.library import body_of
from barpoint.web.routes.moderation import moderator
from barpoint.web.routing import api_router

router = api_router("moderation", "/api/moderation")
router.dependencies.append(Depends(moderator))

_FILE = {"required": True, "content": {"application/octet-stream": {}, "text/plain": {}}}
_Index = Annotated[int | None, Query(ge=0, lt=2**31)]
Preview = Annotated[bool, BeforeValidator(lambda text: text == "" or text), Query()]
"""Left blank, it asks for a preview: that is the reading which changes nothing."""


class MaybeWhy(Body):
    reason: str = ""

    def of(self, caller: Caller) -> Authority:
        return of_moderator(caller.player.id, self.reason, required=False)


class StartingRating(MaybeWhy):
    rating: Annotated[float, Field(strict=True, ge=LOWEST_RATING, le=HIGHEST_RATING)] = FIRST_RATING
    experience: Annotated[int, Field(strict=True, ge=0, le=MOST_EXPERIENCE)] = 0


class NewMember(StartingRating):
    name: str


class Merging(MaybeWhy):
    into: Annotated[int, Field(strict=True, gt=0, lt=2**31)]


async def _columns(
    name_column: _Index = None,
    first_name_column: _Index = None,
    last_name_column: _Index = None,
    rating_column: _Index = None,
    experience_column: _Index = None,
) -> Columns | None:
    columns = Columns(name_column, first_name_column, last_name_column, rating_column, experience_column)
    return None if columns == Columns() else columns


@router.get("/roster")
async def read_roster(node: Club, name: str = "", only: Shown = "members", after: _Index = None) -> RosterPage:
    """List the members whose name contains `name`, by name. `only=others` lists those who could be admitted."""
    return await node.roster.page(only, name, after or 0)


@router.post("/members/import", status_code=201, openapi_extra={"requestBody": _FILE})
async def import_members(
    request: Request,
    response: Response,
    node: Club,
    caller: Someone,
    columns: Annotated[Columns | None, Depends(_columns)],
    *,
    sheet: _Index = None,
    preview: Preview = False,
) -> Imported:
    """Add whoever is new in a spreadsheet, a CSV file or a list, sent as the body.

    A preview is 200 and changes nothing. The sheet and the columns are guessed, unless they are given by their numbers,
    counted from 0.
    """
    if preview:
        response.status_code = 200
    size, choices = int(request.headers.get("content-length", 0)), Choices(languages_spoken(request), sheet, columns)
    return await node.roster_importer.add(caller.player.id, body_of(request), size, choices, preview=preview)


@router.post("/members", status_code=201)
async def add_member(node: Club, caller: Someone, body: NewMember) -> RosterEntry:
    """Add a member who has no login."""
    return await node.roster.add(body.of(caller), body.name, body.rating, body.experience)


@router.post("/members/{id}/admit")
async def admit_to_roster(node: Club, caller: Someone, player: PlayerId, body: MaybeWhy) -> RosterEntry:
    return await node.roster.admit(body.of(caller), player)


@router.post("/members/{id}/remove")
async def take_off_roster(node: Club, caller: Someone, player: PlayerId, body: MaybeWhy) -> RosterEntry:
    """Take a member off the roster. They keep their name, results and login."""
    return await node.roster.take_off(body.of(caller), player)


@router.post("/members/{id}/rating")
async def set_starting_rating(node: Club, caller: Someone, player: PlayerId, body: StartingRating) -> RosterEntry:
    """Set a member's rating and experience, until they have a rated result."""
    return await node.roster.set_start(body.of(caller), player, body.rating, body.experience)


@router.post("/members/{id}/merge")
async def merge_records(
    node: Club, caller: Someone, player: PlayerId, body: Merging, *, preview: Preview = False
) -> Merge:
    """Merge a record with no login into another of the same person. A preview changes nothing."""
    return await node.roster.merge(body.of(caller), player, body.into, preview=preview)


@router.post("/members/{id}/claim", status_code=201)
async def make_claim_link(
    request: Request, node: Club, caller: Someone, player: PlayerId, body: MaybeWhy
) -> Read[NewClaimLinks]:
    """Make a one-time link that claims a member's name. It is `/link#TOKEN`; only this reply shows the token."""
    return await node.claims.make(body.of(caller), player, invite_for(request, node.settings).base)


@router.post("/members/{id}/claim/revoke", status_code=204)
async def revoke_claim_links(node: Club, caller: Someone, player: PlayerId, body: MaybeWhy) -> None:
    await node.claims.revoke(body.of(caller), player)


@router.post("/claims", status_code=201)
async def make_all_claim_links(request: Request, node: Club, caller: Someone, body: MaybeWhy) -> Read[NewClaimLinks]:
    """Make such a link for every member with no login, to print."""
    return await node.claims.make(body.of(caller), None, invite_for(request, node.settings).base)


@router.get("/members/{id}/data")
async def download_members_data(response: Response, node: Club, caller: Someone, player: PlayerId) -> Read[OwnData]:
    """Download all that the club holds about a member with no login."""
    response.headers["Content-Disposition"] = f'attachment; filename="barpoint-member-{player}.json"'
    return await node.roster.download(MaybeWhy().of(caller), player)


@router.post("/members/{id}/erase", status_code=204)
async def erase_member(node: Club, caller: Someone, player: PlayerId, body: MaybeWhy) -> None:
    """Erase a member with no login. Their results stay, without their name."""
    await node.roster.erase(body.of(caller), player)


@router.post("/casual-matches/{id}/undo", status_code=204)
async def undo_casual_match(node: Club, caller: Someone, match_id: MatchId, body: MaybeWhy) -> None:
    """Take back a confirmed casual match, and what it did to both ratings."""
    await node.casual.undo(body.of(caller), match_id)
