"""Attaching a recorded match to its pairing in a tournament at the board.

Whoever can see the tournament can then open the review, as they can an online pairing's. So both players and the
director may take the link away again.
"""

from collections.abc import Iterator
from typing import cast

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.caller import Caller
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.recording import OpenPairing
from barpoint.club.tournaments.acting import Acting
from barpoint.club.tournaments.caller_view import caller_view
from barpoint.club.tournaments.snapshot import Snapshot, read_snapshot
from barpoint.errors import Forbidden, NotNow
from barpoint.formats.draft import DraftVariant
from barpoint.messages import tr
from barpoint.rules.seats import Pair
from barpoint.store import recordings, tournaments
from barpoint.tournament.checks import pairing_in
from barpoint.tournament.state import Pairing
from barpoint.tournament.terms import length_of

_LATEST_TOURNAMENTS = 5


def open_to(connection: Connection, caller: Caller) -> Iterator[OpenPairing]:
    """Yield the pairings that the caller may attach a record to, the latest first."""
    for id_ in reversed(tournaments.ids_of(connection, caller.player.id, current=False)[-_LATEST_TOURNAMENTS:]):
        seen = read_snapshot(connection, id_)
        tournament = seen.tournament
        for each in reversed(_recordable(seen, caller)):
            if each not in seen.records:
                pairing = tournament.pairings[each]
                yield OpenPairing(
                    tournament=id_,
                    name=tournament.name,
                    pairing=each,
                    round=pairing.round,
                    players=Pair(*(seen.roster[entrant].name for entrant in pairing.entrants)),
                    length=length_of(tournament, pairing.bracket, pairing.round),
                    variant=cast(DraftVariant, tournament.terms.variant),
                )


def check_attach(connection: Connection, caller: Caller, tournament_id: str, pairing_id: int) -> Pairing:
    """Return the pairing, or refuse if the caller may not attach a record to it."""
    seen, pairing = _own_pairing(connection, caller, tournament_id, pairing_id)
    permissions.check_speak(caller.player, wall_ms())  # the record's names are the caller's own words
    if pairing_id in seen.records:
        detail = tr("That tournament match already has a record. Remove it on the tournament's page first.")
        raise NotNow("already_recorded", detail, field="pairing")
    return pairing


def detach(connection: Connection, caller: Caller, tournament_id: str, pairing_id: int) -> None:
    seen, _ = _own_pairing(connection, caller, tournament_id, pairing_id)
    Acting(connection, seen.tournament, caller, None).log("tournament_other")
    recordings.detach(connection, tournament_id, pairing_id)


def _recordable(seen: Snapshot, caller: Caller) -> list[int]:
    return caller_view(seen, caller.player, by_key=caller.by_key).may.record


def _own_pairing(
    connection: Connection, caller: Caller, tournament_id: str, pairing_id: int
) -> tuple[Snapshot, Pairing]:
    seen = read_snapshot(connection, tournament_id)
    pairing = pairing_in(seen.tournament, pairing_id)
    seen.tournament.terms.rules.require("match_file", "pairing")
    if pairing_id not in _recordable(seen, caller):
        detail = tr("Only a match at the board has a record, and only its players or the director can change that.")
        raise Forbidden("not_yours", detail, field="pairing")
    return seen, pairing
