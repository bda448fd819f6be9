"""The routes for moderators. The router checks the caller, so no route here can forget to."""

from typing import Annotated

from fastapi import Depends, Path, Query
from pydantic import Field

from barpoint.club import permissions
from barpoint.club.authority import Authority
from barpoint.club.caller import Caller
from barpoint.club.moderation.acts import of_moderator
from barpoint.club.schemas.moderation import Acts, MemberRecord, MemberRecords, NewLink, Only, OpenLinks, PlayerReports
from barpoint.web.bodies import Body
from barpoint.web.callers import Before, Club, Id, PlayerId, Someone
from barpoint.web.routing import api_router

_LONGEST_SILENCE_MINUTES = 365 * 24 * 60
_LARGEST_GRANT = 1_000_000

RowId = Annotated[int, Path(alias="id", ge=0, lt=2**63)]
SomePlayer = Annotated[int | None, Query(ge=0, lt=2**31)]


async def moderator(caller: Someone) -> None:
    permissions.check_moderate(caller.player, by_key=caller.by_key)


router = api_router("moderation", "/api/moderation")
router.dependencies.append(Depends(moderator))


class Why(Body):
    reason: str

    def of(self, caller: Caller) -> Authority:
        return of_moderator(caller.player.id, self.reason)


class Silencing(Why):
    minutes: Annotated[int, Field(strict=True, ge=1, le=_LONGEST_SILENCE_MINUTES)]


class Renaming(Why):
    name: str


class Granting(Why):
    tokens: Annotated[int, Field(strict=True, ge=1, le=_LARGEST_GRANT)]


class WelcomeText(Why):
    text: str


class ClubAnnouncement(WelcomeText):
    days: Annotated[int, Field(strict=True, ge=1, le=90)] = 7


@router.get("/members")
async def find_members(
    node: Club, name: str = "", only: Only | None = None, before: SomePlayer = None
) -> MemberRecords:
    """List the members whose name contains `name`, newest first."""
    return await node.members.find(name, only, before)


@router.get("/members/{id}")
async def member(node: Club, player: PlayerId) -> MemberRecord:
    return await node.members.one(player)


@router.post("/members/{id}/ban", status_code=204)
async def ban(node: Club, caller: Someone, player: PlayerId, body: Why) -> None:
    await node.members.set_banned(body.of(caller), player, banned=True)


@router.post("/members/{id}/unban", status_code=204)
async def unban(node: Club, caller: Someone, player: PlayerId, body: Why) -> None:
    await node.members.set_banned(body.of(caller), player, banned=False)


@router.post("/members/{id}/silence", status_code=204)
async def silence(node: Club, caller: Someone, player: PlayerId, body: Silencing) -> None:
    await node.members.silence(body.of(caller), player, body.minutes)


@router.post("/members/{id}/unsilence", status_code=204)
async def unsilence(node: Club, caller: Someone, player: PlayerId, body: Why) -> None:
    await node.members.unsilence(body.of(caller), player)


@router.post("/members/{id}/rename", status_code=204)
async def rename(node: Club, caller: Someone, player: PlayerId, body: Renaming) -> None:
    await node.members.rename(body.of(caller), player, body.name)


@router.post("/members/{id}/grant", status_code=204)
async def grant(node: Club, caller: Someone, player: PlayerId, body: Granting) -> None:
    await node.members.grant(body.of(caller), player, body.tokens)


@router.post("/members/{id}/link", status_code=201)
async def make_reset_link(node: Club, caller: Someone, player: PlayerId, body: Why) -> NewLink:
    """Make a one-time link that resets a member's password. It is `/link#TOKEN`; only this reply shows the token."""
    return await node.links.make(body.of(caller), player)


@router.post("/links", status_code=201)
async def make_admission_link(node: Club, caller: Someone, body: Why) -> NewLink:
    """Make a one-time link to register in a closed club. It is `/link#TOKEN`; only this reply shows the token."""
    return await node.links.make(body.of(caller), None)


@router.get("/links")
async def open_links(node: Club) -> OpenLinks:
    return await node.links.listed()


@router.post("/links/{id}/revoke", status_code=204)
async def revoke_link(node: Club, caller: Someone, link: RowId, body: Why) -> None:
    await node.links.revoke(body.of(caller), link)


@router.get("/reports")
async def read_reports(node: Club, caller: Someone, *, closed: bool = False, before: Before = None) -> PlayerReports:
    """List the open reports, or with `closed` the closed ones. Those about the caller are left out."""
    return await node.reports.page(caller.player.id, before, closed=closed)


@router.post("/reports/{id}/close", status_code=204)
async def close_report(node: Club, caller: Someone, report: RowId, body: Why) -> None:
    await node.reports.close(body.of(caller), report)


@router.post("/shared/{id}/take-down", status_code=204)
async def take_shared_link_down(node: Club, caller: Someone, link: Id, body: Why) -> None:
    """End the link of a shared collection or position. Its owner keeps it, but cannot share it again."""
    await node.reports.take_down(body.of(caller), link)


@router.put("/announcement", status_code=204)
async def announce_to_the_club(node: Club, caller: Someone, body: ClubAnnouncement) -> None:
    await node.texts.announce(body.of(caller), body.text, body.days)


@router.put("/welcome", status_code=204)
async def write_welcome(node: Club, caller: Someone, body: WelcomeText) -> None:
    await node.texts.set_welcome(body.of(caller), body.text)


@router.get("/log")
async def read_log(node: Club, caller: Someone, player: SomePlayer = None, before: Before = None) -> Acts:
    return await node.members.log(caller.player.id, player, before)
