"""Creating, entering, directing and following tournaments."""

from typing import Annotated, Literal

from fastapi import Path, Query, Request, Response

from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.tournaments import Candidates, Correction, ListPreview, TournamentList, TournamentView
from barpoint.club.tournaments.spreadsheet import standings_csv
from barpoint.tournament.commands import Edit
from barpoint.tournament.state import Status, Tournament
from barpoint.web.callers import Anyone, Before, Club, Id, Someone
from barpoint.web.language import reader
from barpoint.web.routes.tables import Svg, qr_code
from barpoint.web.routing import api_router
from barpoint.web.streaming import download
from barpoint.web.tournament_bodies import (
    Clearing,
    Directing,
    DirectorsWord,
    EntrantName,
    Extension,
    Invitations,
    PairingMarks,
    PairingResult,
    PastedList,
    Swapping,
    TournamentEdit,
    TournamentEntry,
    TournamentOptions,
)

router = api_router("tournaments")

Number = Annotated[int, Path(gt=-(2**31), lt=2**31)]


class Csv(Response):
    media_type = "text/csv"


Previous = Annotated[
    str | None,
    Query(pattern=r"^[\w-]{1,64}$", description="The previous tournament's id. By default it is the latest like it."),
]


@router.post("/tournaments", status_code=201)
async def create_tournament(node: Club, caller: Someone, options: TournamentOptions) -> Read[TournamentView]:
    """Create a tournament, with the caller as its director."""
    node.look.check_offered(options.variant)
    terms = options.terms(node.settings.min_turn_seconds)
    return await node.tournaments.create(caller, options.name, terms, options.starts_at)


@router.get("/tournaments")
async def list_tournaments(
    node: Club, caller: Anyone, status: Literal[Status, "current"] | None = None, before: Before = None
) -> TournamentList:
    """List tournaments, newest first. The status `current` means open or running."""
    statuses: tuple[Status, ...] = ("open", "running") if status == "current" else (status,) if status else ()
    return await node.tournaments.page(statuses, before, caller)


@router.get("/tournaments/{id}")
async def get_tournament(node: Club, caller: Anyone, tournament_id: Id) -> Read[TournamentView]:
    return node.tournaments.view(tournament_id, caller)


@router.patch("/tournaments/{id}")
async def edit_tournament(node: Club, caller: Someone, tournament_id: Id, body: TournamentEdit) -> Read[TournamentView]:
    """Change a tournament's options. After the start that is only its name, and the lengths of rounds to come."""

    def edited(tournament: Tournament) -> Edit:
        edit = body.applied_to(tournament, node.settings.min_turn_seconds)
        if edit.terms.variant != tournament.terms.variant:
            node.look.check_offered(edit.terms.variant)
        return edit

    return await node.tournaments.edit(tournament_id, caller, edited, body.reason)


@router.post("/tournaments/{id}/entries", status_code=201)
async def enter_tournament(
    node: Club, caller: Someone, tournament_id: Id, body: TournamentEntry | None = None
) -> Read[TournamentView]:
    """Enter the caller in a tournament. The director can enter others, after the start too."""
    entering, body = node.tournaments.entering, body or TournamentEntry()
    match body.way():
        case "names":
            return await entering.names(tournament_id, caller, [body.name or "", *(body.names or ())], body.reason)
        case "text":
            return await entering.pasted(tournament_id, caller, body.text or "", body.reason)
        case "ids":
            return await entering.chosen(tournament_id, caller, body.players or (), body.entrants or (), body.reason)
    return await entering.oneself(tournament_id, caller)


@router.post("/tournaments/{id}/invitations", status_code=201)
async def invite_players(node: Club, caller: Someone, tournament_id: Id, body: Invitations) -> Read[TournamentView]:
    """Invite players, who can then enter by themselves: after the start, again, or where only the invited play."""
    return await node.tournaments.entering.invite(tournament_id, caller, body.players, body.reason)


@router.get("/tournaments/{id}/members")
async def list_candidates(node: Club, caller: Someone, tournament_id: Id, after: Previous = None) -> Read[Candidates]:
    """List the roster for a moderator to tick, with the players of the previous tournament first."""
    return node.tournaments.candidates(tournament_id, caller, after)


@router.post("/tournaments/{id}/entries/preview")
async def preview_list(node: Club, caller: Someone, tournament_id: Id, body: PastedList) -> Read[ListPreview]:
    """Say what entering a pasted list would do. It changes nothing."""
    return node.tournaments.entering.preview(tournament_id, caller, body.text)


@router.patch("/tournaments/{id}/entries/{entrant}")
async def rename_entrant(
    node: Club, caller: Someone, tournament_id: Id, entrant: Number, body: EntrantName
) -> Read[TournamentView]:
    """Rename an entrant who has no account."""
    return await node.tournaments.entrants.rename(tournament_id, caller, entrant, body.name, body.reason)


@router.delete("/tournaments/{id}/entries/{entrant}")
async def withdraw_entrant(
    node: Club, caller: Someone, tournament_id: Id, entrant: Number, body: Directing | None = None
) -> Read[TournamentView]:
    return await node.tournaments.entrants.withdraw(tournament_id, caller, entrant, _reason(body))


@router.delete("/tournaments/{id}/entries/{entrant}/withdrawal")
async def reinstate_entrant(
    node: Club, caller: Someone, tournament_id: Id, entrant: Number, body: Directing | None = None
) -> Read[TournamentView]:
    """Take back a withdrawal, and the walkovers that it gave."""
    return await node.tournaments.entrants.reinstate(tournament_id, caller, entrant, _reason(body))


@router.put("/tournaments/{id}/entries/{entrant}/holder")
async def hold_name(node: Club, caller: Someone, tournament_id: Id, entrant: Number) -> Read[TournamentView]:
    """Pick the name of an entrant who has no account, to report their results and get their notices."""
    return await node.tournaments.entrants.hold(tournament_id, caller, entrant)


@router.delete("/tournaments/{id}/entries/{entrant}/holder")
async def release_name(
    node: Club, caller: Someone, tournament_id: Id, entrant: Number, body: Directing | None = None
) -> Read[TournamentView]:
    """Free a name that someone has picked, and dismiss what they have reported."""
    return await node.tournaments.entrants.release(tournament_id, caller, entrant, _reason(body))


@router.post("/tournaments/{id}/swap")
async def swap_entrants(node: Club, caller: Someone, tournament_id: Id, body: Swapping) -> Read[TournamentView]:
    """Swap the places of two entrants whose matches have not begun."""
    return await node.tournaments.entrants.swap(tournament_id, caller, body.entrants, body.reason)


@router.post("/tournaments/{id}/start")
async def start_tournament(
    node: Club, caller: Someone, tournament_id: Id, body: Directing | None = None
) -> Read[TournamentView]:
    """Start a tournament. With fewer than two entrants it is cancelled instead."""
    return await node.tournaments.start(tournament_id, caller, _reason(body))


@router.post("/tournaments/{id}/cancel")
async def cancel_tournament(
    node: Club, caller: Someone, tournament_id: Id, body: Directing | None = None
) -> Read[TournamentView]:
    return await node.tournaments.cancel(tournament_id, caller, _reason(body))


@router.patch("/tournaments/{id}/pairings/{pairing}")
async def mark_pairing(
    node: Club, caller: Someone, tournament_id: Id, pairing: Number, body: PairingMarks
) -> Read[TournamentView]:
    """Give a match at the board its board's number, or mark it as started."""
    return await node.tournaments.matches.mark(tournament_id, caller, pairing, body.commands(pairing), body.reason)


@router.post("/tournaments/{id}/pairings/{pairing}/result")
async def set_result(
    node: Club, caller: Someone, tournament_id: Id, pairing: Number, body: PairingResult
) -> Read[TournamentView]:
    """Enter, rule or correct a pairing's result. At the board, from one of its players, it is a report."""
    return await node.tournaments.matches.set_result(tournament_id, caller, body.result(pairing))


@router.delete("/tournaments/{id}/pairings/{pairing}/result")
async def clear_result(
    node: Club, caller: Someone, tournament_id: Id, pairing: Number, body: Clearing | None = None
) -> Read[TournamentView]:
    """Clear a result at the board, or dismiss the reports of a pairing that has none."""
    body = body or Clearing()
    return await node.tournaments.matches.clear_result(tournament_id, caller, body.clearing(pairing), body.reason)


@router.get("/tournaments/{id}/pairings/{pairing}/correction")
async def preview_correction(node: Club, tournament_id: Id, pairing: Number) -> Read[Correction]:
    """Say whose matches would change if a pairing had another winner."""
    return node.tournaments.matches.correction(tournament_id, pairing)


@router.post("/tournaments/{id}/extend")
async def extend_time_to_show(node: Club, caller: Someone, tournament_id: Id, body: Extension) -> Read[TournamentView]:
    """Give players more time to show up, for one pairing or for all that wait."""
    return await node.tournaments.matches.extend(tournament_id, caller, body.seconds, body.pairing, body.reason)


@router.post("/tournaments/{id}/announcements", status_code=201)
async def announce_in_tournament(
    node: Club, caller: Someone, tournament_id: Id, body: DirectorsWord
) -> Read[TournamentView]:
    return await node.tournaments.announcements.add(tournament_id, caller, body.text)


@router.delete("/tournaments/{id}/announcements/{announcement}")
async def remove_announcement(
    node: Club, caller: Someone, tournament_id: Id, announcement: Number, body: Directing | None = None
) -> Read[TournamentView]:
    return await node.tournaments.announcements.remove(tournament_id, caller, announcement, _reason(body))


def _reason(body: Directing | None) -> str | None:
    return body.reason if body else None


@router.get("/tournaments/{id}/standings.csv", response_class=Csv)
async def standings(node: Club, tournament_id: Id) -> Response:
    return download(node.tournaments.view(tournament_id, None), _csv, "text/csv", f"barpoint-{tournament_id}.csv")


def _csv(tournament: TournamentView) -> bytes:
    return standings_csv(tournament, reader.get()).encode()


@router.get("/tournaments/{id}/qr.svg", response_class=Svg)
async def tournament_code(request: Request, node: Club, tournament_id: Id) -> Response:
    """Get a QR code of the tournament's link."""
    await node.tournaments.check_exists(tournament_id)
    return qr_code(request, node, f"/tournaments/{tournament_id}")
