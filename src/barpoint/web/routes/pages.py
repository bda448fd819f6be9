"""The pages. They carry who is looking and little else; their scripts fetch the rest from the API."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from msgspec import to_builtins

from barpoint.club.analysis.positions import position_view
from barpoint.club.schemas.look import Look
from barpoint.club.schemas.moderation import ClubTexts
from barpoint.club.schemas.people import Me
from barpoint.club.schemas.seasons import ClubLead, SeasonView
from barpoint.club.schemas.tournaments import TournamentView
from barpoint.errors import NotNow, Refusal, Unavailable
from barpoint.formats.ids.fields import DEFAULT_MAX_CUBE
from barpoint.rules.situation import Situation
from barpoint.web import previews
from barpoint.web.callers import COOKIE, Club, Id, PlayerId, anyone, is_shut_out, node_of
from barpoint.web.courses.catalogue import COURSES
from barpoint.web.courses.views import lessons_of
from barpoint.web.home_screen import needs_ticket
from barpoint.web.language import reader
from barpoint.web.previews import Preview
from barpoint.web.routes.pictures import pasted
from barpoint.web.routes.players import set_cookie
from barpoint.web.routes.service import about
from barpoint.web.streaming import Streamed

router = APIRouter(include_in_schema=False)

# Some chat programs ask with HEAD before they unfold a link.
_READ = ["GET", "HEAD"]
# Only a node's first visitors wait for the engine's test. A broken engine fails it sooner than a good one passes.
_ENGINE_TEST_SECONDS = 0.5
_SHOWN_OUTSIDE = "name", "members_only", "passwords", "provider"
# The entry of the header that a page belongs under, by template.
_SECTIONS = {
    "table": "/",
    "free": "/",
    "replay": "/reviews",
    "game_position": "/position",
    "mistakes": "/reviews",
    "drills": "/reviews",
    "notes": "/reviews",
    "collections": "/reviews",
    "collection": "/reviews",
    "openings": "/reviews",
    "insights": "/reviews",
    "record": "/reviews",
    "recordings": "/reviews",
    "rollouts": "/reviews",
    "learn": "/learn",
    "profile": "/leaderboard",
    "casual": "/leaderboard",
    "tournament": "/tournaments",
    "season": "/tournaments",
    "seasons": "/tournaments",
    "moderation": "/moderation",
    "roster": "/moderation",
    "host": "/moderation",
    "look": "/moderation",
}


class Visitor(NamedTuple):
    me: Me | None
    notice: str | None = None
    """Why their login was not accepted."""
    guest: bool = False
    """Whether they are a guest, even if a members-only club does not show them as `me`."""


async def _visitor(request: Request) -> Visitor:
    try:
        if not (caller := await anyone(request)):
            return Visitor(None)
        me = None if is_shut_out(request, caller) else await node_of(request).accounts.me(caller.player.id)
        return Visitor(me, guest=caller.player.guest)
    except Refusal as refusal:
        return Visitor(None, refusal.detail)


class _Shell(NamedTuple):
    """What every page takes from its request."""

    boot: dict[str, Any]
    notice: str | None
    guest: bool
    outside: bool
    """Whether the visitor is a stranger to a members-only club."""
    path: str
    theme: str | None
    own_manifest: bool
    look: Look
    has_engine: bool

    @classmethod
    def of(cls, request: Request, visitor: Visitor) -> "_Shell":
        boot = {"me": to_builtins(visitor.me), "club": to_builtins(about(request, node_of(request)))}
        theme = request.cookies.get("barpoint-theme")
        node = node_of(request)
        outside = node.settings.members_only and not visitor.me
        own_manifest = needs_ticket(request) and not node.settings.members_only
        path, look, has_engine = request.url.path, node.look.current, node.engine.seems_to_run
        return cls(boot, visitor.notice, visitor.guest, outside, path, theme, own_manifest, look, has_engine)

    def html(self, name: str, preview: Preview | None, subject: dict[str, Any]) -> bytes:
        from barpoint.web.templating import render  # Jinja is slow to import, and a start does not need it

        boot = self.boot | subject
        shown = boot
        if self.outside:
            shown = {"me": None, "club": {key: boot["club"][key] for key in _SHOWN_OUTSIDE}}
            preview = previews.of_closed_club(self.look)
        return render(
            name,
            boot=shown,
            notice=self.notice,
            guest=self.guest,
            outside=self.outside,
            path=self.path,
            section=_SECTIONS.get(name),
            theme=self.theme,
            own_manifest=self.own_manifest,
            look=self.look,
            preview=preview or previews.of_club(self.look, has_engine=boot.get("has_engine", self.has_engine)),
            **boot,
        ).encode()


async def page(
    request: Request,
    name: str,
    status: int = 200,
    *,
    visitor: Visitor | None = None,
    preview: Preview | None = None,
    **subject: Any,
) -> Response:
    """Render the page with this template's name. `subject` reaches the template, and the page's script as `boot`."""
    visitor = visitor or await _visitor(request)
    # In a thread, because a template is compiled when it is first used.
    html = await asyncio.to_thread(_Shell.of(request, visitor).html, name, preview, subject)
    return _renewing_cookie(request, visitor, HTMLResponse(html, status))


def _renewing_cookie(request: Request, visitor: Visitor, reply: Response) -> Response:
    if visitor.me and (token := request.cookies.get(COOKIE)):
        set_cookie(request, reply, token)  # a guest has nothing else, so every visit renews it
    return reply


def _plain(path: str, name: str) -> None:
    async def show(request: Request) -> Response:
        return await page(request, name)

    router.add_api_route(path, show, methods=_READ, name=name)


_plain("/casual", "casual")
_plain("/collections", "collections")
_plain("/notes", "notes")
_plain("/openings", "openings")
_plain("/drills", "drills")
_plain("/leaderboard", "leaderboard")
_plain("/record", "recordings")
_plain("/record/{id}", "record")
_plain("/reviews", "reviews")
_plain("/insights", "insights")
_plain("/rollouts", "rollouts")
_plain("/seasons", "seasons")
_plain("/tournaments", "tournaments")


@router.api_route("/", methods=_READ)
async def home_page(request: Request, node: Club) -> Response:
    texts, lead = ClubTexts(), ClubLead()
    with suppress(Unavailable):  # the page itself needs no database
        texts, lead = await node.texts.shown(), await node.seasons.lead()
    has_engine = node.engine.seems_to_run
    with suppress(TimeoutError):
        has_engine = not await asyncio.wait_for(node.engine.unavailable_reason(), _ENGINE_TEST_SECONDS)
    return await page(request, "home", texts=to_builtins(texts), lead=to_builtins(lead), has_engine=has_engine)


async def course_page(request: Request, node: Club) -> Response:
    """Serve a course of Learn. One that advises is served without its lessons while analysis is closed."""
    course, visitor = COURSES[request.url.path], await _visitor(request)
    if course.advises and visitor.me:
        try:
            await node.advice.check_open_to(visitor.me.id)
        except NotNow as closed:
            return await page(request, "learn", 409, visitor=visitor._replace(notice=closed.detail), lessons=[])
    lessons = await asyncio.to_thread(lessons_of, course, reader.get())
    return await page(request, "learn", visitor=visitor, lessons=to_builtins(lessons))


for _path in COURSES:
    router.add_api_route(_path, course_page, methods=_READ)


@router.api_route("/mistakes", methods=_READ)
async def mistakes_page(request: Request, review: str = "") -> Response:
    """Serve the page of one side's blunders in a review. Without a review, redirect to the drills."""
    return await page(request, "mistakes") if review else RedirectResponse("/drills")


@router.api_route("/t/{id}", methods=_READ)
async def table_page(request: Request, node: Club, table_id: Id) -> Response:
    """Serve a table's page. It carries the first frame, so that a move need not wait for the socket."""
    visitor = await _visitor(request)
    frame = await node.tables.first_frame(table_id, visitor.me.id if visitor.me else None)
    name, preview = "free" if frame.table.free else "table", previews.of_table(frame.table)
    subject = {"table": table_id, "frame": to_builtins(frame)}
    if visitor.me and frame.you and frame.table.terms.slow:
        subject["visit"] = to_builtins(await node.visits.since_last(table_id, visitor.me.id))
    return await page(request, name, visitor=visitor, preview=preview, **subject)


@router.api_route("/t/{id}/replay", methods=_READ)
async def replay_page(request: Request, node: Club, table_id: Id) -> Response:
    table = await node.tables.view(table_id)
    preview, review_id = previews.of_replay(table, reviewed=False), await node.reviewing.id_for_table(table.id)
    return await page(request, "replay", preview=preview, table=table.id, review=review_id)


@router.api_route("/reviews/{id}", methods=_READ)
async def review_page(request: Request, node: Club, review_id: Id) -> Response:
    if table_id := await node.reviewing.table_of(review_id):
        preview = previews.of_replay(await node.tables.view(table_id), reviewed=True)
    else:
        preview = await node.readers.value_of(node.reviewing.match(review_id).then(previews.of_upload))
    visitor = await _visitor(request)
    upload = (
        to_builtins(await node.library.own_upload(visitor.me.id, review_id)) if visitor.me and not table_id else None
    )
    return await page(
        request, "replay", visitor=visitor, preview=preview, review=review_id, table=table_id, upload=upload
    )


@router.api_route("/tournaments/{id}", methods=_READ)
async def tournament_page(request: Request, node: Club, tournament_id: Id) -> Response:
    visitor = await _visitor(request)
    view = node.tournaments.view(tournament_id, await anyone(request) if visitor.me else None)
    html = partial(_tournament_html, _Shell.of(request, visitor))
    return _renewing_cookie(request, visitor, Streamed(view, html, HTMLResponse.media_type))


def _tournament_html(shell: _Shell, view: TournamentView) -> bytes:
    return shell.html("tournament", previews.of_tournament(view), {"tournament": to_builtins(view)})


@router.api_route("/seasons/{id}", methods=_READ)
async def season_page(request: Request, node: Club, season_id: Id) -> Response:
    visitor = await _visitor(request)
    html = partial(_season_html, _Shell.of(request, visitor))
    return _renewing_cookie(request, visitor, Streamed(node.seasons.view(season_id), html, HTMLResponse.media_type))


def _season_html(shell: _Shell, view: SeasonView) -> bytes:
    return shell.html("season", previews.of_season(view), {"season": to_builtins(view)})


async def _pasted_or_opening(text: Annotated[str | None, Query(alias="id")] = None) -> Situation:
    return Situation(max_cube=DEFAULT_MAX_CUBE) if text is None else await pasted(text)


@router.api_route("/position", methods=_READ)
async def position_page(request: Request, situation: Annotated[Situation, Depends(_pasted_or_opening)]) -> Response:
    preview = previews.of_position(situation)
    view = position_view(preview.position_id, with_graph=False)
    if view.xgid:
        return await page(request, "position", preview=preview, position=to_builtins(view))
    # The editor works on XGIDs, so a position of another game has a page without it.
    return await page(request, "game_position", preview=preview, position=to_builtins(view))


@router.api_route("/collections/{id}", methods=_READ)
async def collection_page(request: Request, collection: Id) -> Response:
    return await page(request, "collection", collection=collection)


@router.api_route("/shared/{id}", methods=_READ)
async def shared_page(request: Request, node: Club, link: Id) -> Response:
    return await page(request, "collection", preview=previews.of_shared(await node.collections.cover(link)), link=link)


@router.get("/players/{id}")
async def profile_page(request: Request, node: Club, player: PlayerId) -> Response:
    if (current := await node.profiles.current_id(player)) != player:
        return RedirectResponse(f"/players/{current}")
    return await page(request, "profile", player=player)
