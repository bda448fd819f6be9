"""Opening, joining, playing and looking at tables."""

import io
from typing import Annotated

from fastapi import Body, Query, Request, Response
from fastapi.responses import PlainTextResponse

from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.history import DiceProof, History, Replay, Visit
from barpoint.club.schemas.live import Lobby, Messages, RecentTables
from barpoint.club.schemas.tables import Stakes, TableView, Turns
from barpoint.club.tables.commands import TableCommand
from barpoint.formats.write import FileFormat
from barpoint.rules.seats import Seat
from barpoint.web import bodies
from barpoint.web.callers import Anyone, Club, Id, Someone, Viewer
from barpoint.web.invites import invite_for
from barpoint.web.routing import api_router
from barpoint.web.streaming import Streamed, download

router = api_router("tables")


class Svg(Response):
    media_type = "image/svg+xml"


@router.post("/tables", status_code=201)
async def open_table(node: Club, caller: Someone, options: bodies.TableOptions) -> TableView:
    """Open a table or a free board. The caller sits as white."""
    if options.kind == "free":
        return await node.matchmaking.open_free_board(caller.player.id, options.situation(), public=options.public)
    node.look.check_offered(options.variant)
    start = options.start()
    terms = options.terms(node.settings.min_turn_seconds, start)
    if terms.one_device:
        return await node.matchmaking.open_on_one_device(caller.player.id, options.wager, terms, options.seat_names())
    if terms.computer:
        await node.advice.check_engine()
    return await node.matchmaking.open(caller.player.id, options.wager, terms, options.challenge, start)


@router.post("/pairings")
async def play_now(node: Club, caller: Someone, options: bodies.TableOptions, replace: bool = True) -> TableView:
    """Join someone who seeks the same terms, or wait for them. With `replace=false` no earlier seek is cancelled."""
    node.look.check_offered(options.variant)
    terms = options.sought_terms(node.settings.min_turn_seconds)
    return await node.seeks.seek(caller.player.id, options.wager, terms, may_replace=replace)


@router.get("/lobby")
async def lobby(node: Club, caller: Anyone) -> Lobby:
    return await node.lobby.seen_by(caller.player.id if caller else None)


@router.get("/me/turns")
async def turns(node: Club, caller: Someone) -> Turns:
    """List the tables that await the caller's decision, the nearest deadline first."""
    return await node.visits.turns(caller.player.id)


@router.get("/me/one-device")
async def played_on_one_device(node: Club, caller: Someone) -> RecentTables:
    """List the caller's latest finished tables for two people on one device. `at` is when each was opened."""
    return await node.lobby.played_on_one_device(caller.player.id)


@router.get("/tables/{id}")
async def get_table(node: Club, viewer: Viewer, table_id: Id) -> TableView:
    return await node.tables.view(table_id, viewer)


@router.post("/tables/{id}/join")
async def join(node: Club, caller: Someone, table_id: Id, body: bodies.Joining) -> TableView:
    """Take the free seat at a table. The caller sits as orange."""
    return await node.matchmaking.join(table_id, caller.player.id, body.wager)


@router.post("/tables/{id}/rematch")
async def rematch(node: Club, caller: Someone, table_id: Id, body: bodies.Joining | None = None) -> TableView:
    return await node.matchmaking.rematch(table_id, caller.player.id, body.wager if body else None)


@router.post("/tables/{id}/commands")
async def command(
    node: Club, caller: Someone, table_id: Id, body: Annotated[TableCommand, Body(discriminator="type")]
) -> TableView:
    """Send a command, such as a move or a double, and get the table after it. The reply comes once it is stored."""
    return await node.commands.submit(table_id, caller.player.id, body)


@router.get("/tables/{id}/stakes")
async def stakes(node: Club, caller: Someone, table_id: Id, seat: Seat | None = None) -> Stakes:
    """Get what the caller stands to win or lose at a table, and what giving up would cost.

    `seat` counts only on one device, where it says who would give up.
    """
    return await node.tables.stakes(table_id, caller.player.id, seat)


@router.get("/tables/{id}/dice")
async def dice(node: Club, table_id: Id) -> Read[DiceProof]:
    """Get a table's rolls and what proves them fair. The secret is given once the table has finished."""
    return node.tables.dice(table_id)


@router.get("/tables/{id}/events")
async def events(
    node: Club,
    table_id: Id,
    last: Annotated[int | None, Query(ge=1, le=100_000)] = None,
    after: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
) -> Read[History]:
    """List a table's changes with their events: all of them, only the `last` so many, or those `after` a `seq`."""
    return node.tables.history(table_id, last, after)


@router.get("/tables/{id}/visit")
async def visit(node: Club, caller: Someone, table_id: Id) -> Visit:
    """Get what has happened at one of the caller's tables since their last visit."""
    return await node.visits.since_last(table_id, caller.player.id)


@router.patch("/tables/{id}/visit", status_code=204)
async def note_visit(node: Club, caller: Someone, table_id: Id, body: bodies.Visited) -> None:
    """Record that the caller has seen the table up to `seq`, and read its chat up to the message `chat`."""
    await node.visits.note(table_id, caller.player.id, body.seq, body.chat)


@router.get("/tables/{id}/chat")
async def chat(node: Club, caller: Anyone, table_id: Id) -> Read[Messages]:
    return node.chat.heard_by(table_id, caller.player.id if caller else None)


@router.get("/tables/{id}/replay")
async def replay(node: Club, table_id: Id) -> Read[Replay]:
    return node.tables.replay(table_id)


@router.get("/tables/{id}/export", response_class=PlainTextResponse)
async def export(
    node: Club, table_id: Id, ending: Annotated[FileFormat | None, Query(alias="format")] = None
) -> Response:
    """Download a table's match as a .mat, .sgf or text file. White has the left column.

    Without `format`, backgammon comes as .mat. The other games have only `txt`.
    """
    text, ending = await node.tables.export(table_id, ending)
    return download(text, str.encode, "text/plain", f"barpoint-{table_id}.{ending}")


@router.get("/tables/{id}/qr.svg", response_class=Svg)
async def invite_code(request: Request, node: Club, table_id: Id) -> Response:
    """Get a QR code of the table's link."""
    table = await node.tables.view(table_id)
    return qr_code(request, node, f"/t/{table.id}")


def qr_code(request: Request, node: Club, path: str) -> Response:
    return Streamed(Read.computed(_qr_svg, invite_for(request, node.settings).base + path), bytes, Svg.media_type)


def _qr_svg(link: str) -> bytes:
    import segno

    image = io.BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return image.getvalue()
