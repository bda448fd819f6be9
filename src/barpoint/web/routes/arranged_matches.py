"""Agreeing on a time for a league's arranged match."""

from barpoint.club.runtime.readers import Read
from barpoint.club.schemas.tournaments import ArrangedMatches, TournamentView
from barpoint.tournament.commands import AcceptTime, CallOffTime, DropProposal, ProposeTime
from barpoint.web.callers import Club, Id, Someone
from barpoint.web.routes.tournaments import Number
from barpoint.web.routing import api_router
from barpoint.web.tournament_bodies import MatchTime

router = api_router("tournaments")


@router.get("/me/arranged-matches")
async def list_arranged_matches(node: Club, caller: Someone) -> Read[ArrangedMatches]:
    """List the arranged matches that the caller still has to play."""
    return node.tournaments.matches.to_play(caller.player.id)


@router.post("/tournaments/{id}/pairings/{pairing}/proposal")
async def propose_time(
    node: Club, caller: Someone, tournament_id: Id, pairing: Number, body: MatchTime
) -> Read[TournamentView]:
    """Propose a time for one's match, in place of any earlier proposal."""
    return await node.tournaments.matches.arrange(tournament_id, caller, lambda by: ProposeTime(pairing, by, body.at))


@router.delete("/tournaments/{id}/pairings/{pairing}/proposal")
async def drop_proposal(node: Club, caller: Someone, tournament_id: Id, pairing: Number) -> Read[TournamentView]:
    """Decline the opponent's proposal, or take back one's own."""
    return await node.tournaments.matches.arrange(tournament_id, caller, lambda by: DropProposal(pairing, by))


@router.post("/tournaments/{id}/pairings/{pairing}/agreement")
async def accept_time(
    node: Club, caller: Someone, tournament_id: Id, pairing: Number, body: MatchTime
) -> Read[TournamentView]:
    """Accept the time that the opponent has proposed."""
    return await node.tournaments.matches.arrange(tournament_id, caller, lambda by: AcceptTime(pairing, by, body.at))


@router.delete("/tournaments/{id}/pairings/{pairing}/agreement")
async def call_off_time(node: Club, caller: Someone, tournament_id: Id, pairing: Number) -> Read[TournamentView]:
    """Call off the agreed time."""
    return await node.tournaments.matches.arrange(tournament_id, caller, lambda by: CallOffTime(pairing, by))
