"""Creating, entering, directing and following tournaments."""

from typing import Annotated, Literal

from fastapi import Path, Request, Response
from pydantic import Field, StrictBool

from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.tournaments import TournamentList, TournamentView
from barpoint.club.tournaments.spreadsheet import standings_csv, standings_xlsx
from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.rules.seats import Pair
from barpoint.tournament.state import Format, Status, TournamentTerms, Venue
from barpoint.web.bodies import Body, MatchOptions, TableOptions, Wager, bad_option
from barpoint.web.callers import Anyone, Before, Club, Id, Someone
from barpoint.web.language import reader
from barpoint.web.routes.tables import Svg, qr_code
from barpoint.web.routing import api_router
from barpoint.web.streaming import download

router = api_router("tournaments")

Number = Annotated[int, Path(gt=-(2**31), lt=2**31)]
Length = Annotated[int, Field(strict=True, ge=1, le=25)]
Points = Annotated[int, Field(strict=True, ge=0, le=999)]

_SHOW_SECONDS = 300


class Csv(Response):
    media_type = "text/csv"


class Xlsx(Response):
    media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class TournamentOptions(MatchOptions):
    name: str
    format: Format
    venue: Venue = "online"
    rounds: Annotated[int, Field(strict=True, ge=1, le=32)] | None = None
    consolation: StrictBool = False
    fee: Wager = 0
    prizes: tuple[Annotated[int, Field(strict=True, ge=0, le=100)], ...] = (70, 30)
    starts_at: Annotated[int, Field(strict=True, description="Milliseconds since 1970.")] | None = None
    show_seconds: Annotated[int, Field(strict=True, ge=1, le=86_400)] | None = None
    lengths: Annotated[tuple[Length, ...], Field(max_length=32)] = ()
    consolation_length: Length | None = None
    draw: Literal["random", "rating"] = "random"
    bracket_size: Annotated[int, Field(strict=True)] | None = None
    invited_only: StrictBool = False

    def terms(self, min_turn_seconds: int) -> TournamentTerms:
        self._check(min_turn_seconds)
        given = self.model_fields_set & MatchOptions.model_fields.keys()
        match = TableOptions(kind="match", **{name: getattr(self, name) for name in given}).terms(min_turn_seconds)
        if (self.fee or self.rated) and not match.timed:
            detail = tr("A tournament with tokens or rating at stake needs a timer.")
            raise Invalid("timer_needed", detail, field="turn_seconds")
        return TournamentTerms(
            format=self.format,
            venue=self.venue,
            length=match.length,
            turn_seconds=match.turn_seconds,
            clock=match.clock,
            turn_days=match.turn_days,
            rated=self.rated,
            variant=self.variant,
            rounds=self.rounds,
            consolation=self.consolation,
            fee=self.fee,
            prizes=self.prizes,
            show_seconds=self.show_seconds or max(_SHOW_SECONDS, min_turn_seconds),
            lengths=self.lengths,
            consolation_length=self.consolation_length,
            draw=self.draw,
            bracket_size=self.bracket_size,
            invited_only=self.invited_only,
        )

    def _check(self, min_turn_seconds: int) -> None:
        if self.rounds and self.format != "swiss":
            raise bad_option("rounds", tr("Only a Swiss tournament has a number of rounds to choose."))
        if self.consolation and self.format != "knockout":
            raise bad_option("consolation", tr("Only a knockout can have a consolation."))
        if self.venue == "board" and (self.fee or self.rated):
            raise bad_option("fee" if self.fee else "rated", tr("At the board there are no fees or ratings."))
        if (total := sum(self.prizes)) != 100:
            raise bad_option("prizes", tr("The prizes must add up to 100 per cent, not {total}.", total=total))
        if not self.prizes[0]:
            raise bad_option("prizes", tr("The first place must have a prize."))
        if self.show_seconds and self.show_seconds < min_turn_seconds:
            detail = tr("The time to show up must be at least {least} seconds.", least=min_turn_seconds)
            raise bad_option("show_seconds", detail)


class TournamentEntry(Body):
    name: str | None = None
    names: Annotated[list[str], Field(max_length=1000)] | None = None


class FinalScore(Body):
    white: Points
    orange: Points


class PairingResult(Body):
    winner: Annotated[int, Field(strict=True)]
    reason: str | None = None
    score: FinalScore | tuple[Points, Points] | None = None


class Directing(Body):
    reason: Annotated[str | None, Field(description="A moderator's, for the log.")] = None


class Extension(Directing):
    seconds: Annotated[int, Field(strict=True, ge=1, le=14 * 86_400)]
    pairing: Annotated[int, Field(strict=True)] | None = None


class DirectorsWord(Body):
    text: str


@router.post("/tournaments", status_code=201)
async def create_tournament(node: Club, caller: Someone, options: TournamentOptions) -> Read[TournamentView]:
    """Create a tournament, with the caller as its director."""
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


@router.post("/tournaments/{id}/entries", status_code=201)
async def enter_tournament(
    node: Club, caller: Someone, tournament_id: Id, body: TournamentEntry | None = None
) -> Read[TournamentView]:
    """Enter the caller in a tournament. The director of one at the board sends `name` or `names` to enter others."""
    if body is None or (body.name is None and body.names is None):
        return await node.tournaments.enter(tournament_id, caller)
    return await node.tournaments.enter_names(tournament_id, caller, [body.name or "", *(body.names or ())])


@router.delete("/tournaments/{id}/entries/{entrant}")
async def withdraw_entrant(
    node: Club, caller: Someone, tournament_id: Id, entrant: Number, body: Directing | None = None
) -> Read[TournamentView]:
    return await node.tournaments.withdraw(tournament_id, caller, entrant, body.reason if body else None)


@router.post("/tournaments/{id}/start")
async def start_tournament(
    node: Club, caller: Someone, tournament_id: Id, body: Directing | None = None
) -> Read[TournamentView]:
    """Start a tournament. With fewer than two entrants it is cancelled instead."""
    return await node.tournaments.start(tournament_id, caller, body.reason if body else None)


@router.post("/tournaments/{id}/cancel")
async def cancel_tournament(
    node: Club, caller: Someone, tournament_id: Id, body: Directing | None = None
) -> Read[TournamentView]:
    return await node.tournaments.cancel(tournament_id, caller, body.reason if body else None)


@router.post("/tournaments/{id}/pairings/{pairing}/result")
async def set_result(
    node: Club, caller: Someone, tournament_id: Id, pairing: Number, body: PairingResult
) -> Read[TournamentView]:
    """Set a pairing's result: enter it, decide it by a ruling, or correct it."""
    score = Pair(body.score.white, body.score.orange) if isinstance(body.score, FinalScore) else body.score
    return await node.tournaments.set_result(tournament_id, caller, pairing, body.winner, body.reason, score)


@router.post("/tournaments/{id}/extend")
async def extend_time_to_show(node: Club, caller: Someone, tournament_id: Id, body: Extension) -> Read[TournamentView]:
    """Give players more time to show up, for one pairing or for all that wait."""
    return await node.tournaments.extend(tournament_id, caller, body.seconds, body.pairing, body.reason)


@router.post("/tournaments/{id}/announcements", status_code=201)
async def announce_in_tournament(
    node: Club, caller: Someone, tournament_id: Id, body: DirectorsWord
) -> Read[TournamentView]:
    return await node.tournaments.announce(tournament_id, caller, body.text)


@router.get("/tournaments/{id}/standings.csv", response_class=Csv)
async def standings(node: Club, tournament_id: Id) -> Response:
    return download(node.tournaments.view(tournament_id, None), _csv, "text/csv", f"barpoint-{tournament_id}.csv")


def _csv(tournament: TournamentView) -> bytes:
    return standings_csv(tournament, reader.get()).encode()


@router.get("/tournaments/{id}/standings.xlsx", response_class=Xlsx)
async def standings_workbook(node: Club, tournament_id: Id) -> Response:
    view = node.tournaments.view(tournament_id, None).sized("heavy")  # it fetches little, but is slow to write
    return download(view, _xlsx, Xlsx.media_type, f"barpoint-{tournament_id}.xlsx")


def _xlsx(tournament: TournamentView) -> bytes:
    return standings_xlsx(tournament, reader.get())


@router.get("/tournaments/{id}/qr.svg", response_class=Svg)
async def tournament_code(request: Request, node: Club, tournament_id: Id) -> Response:
    """Get a QR code of the tournament's link."""
    await node.tournaments.check_exists(tournament_id)
    return qr_code(request, node, f"/tournaments/{tournament_id}")
