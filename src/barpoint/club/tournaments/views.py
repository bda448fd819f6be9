"""Turning a stored tournament into what a caller sees."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import asdict, replace
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.schemas.tournaments import (
    Allowed,
    EntrantView,
    ListedTournament,
    Next,
    PairingView,
    Placing,
    SlotView,
    StandingView,
    Standpoint,
    TournamentAnnouncement,
    TournamentHeading,
    TournamentList,
    TournamentView,
    Trophies,
)
from barpoint.rules.seats import SEATS, Pair
from barpoint.store import players, tournaments
from barpoint.store.players import Card, Player
from barpoint.store.reviews import ReviewStatus
from barpoint.table.state import Table, Waiting
from barpoint.tournament import brackets, knockout
from barpoint.tournament.formats import rules_of
from barpoint.tournament.results import result_refusal
from barpoint.tournament.standings import standings
from barpoint.tournament.state import Entrant, Pairing, Status, Tournament

PAGE = 20


class Sighting(NamedTuple):
    """Everything read from the database to show a tournament."""

    tournament: Tournament
    tables: dict[int, Table]
    names: dict[int, str]
    cards: dict[int, Card]
    reviews: dict[str | None, ReviewStatus]
    announcements: list[TournamentAnnouncement]


def sight(connection: Connection, tournament_id: str) -> Sighting:
    """Read everything that a tournament's view is made from."""
    tournament = tournaments.load(connection, tournament_id)
    people = {tournament.director, *(each.player for each in tournament.entrants.values() if each.player)}
    return Sighting(
        tournament,
        tournaments.undecided_tables(connection, tournament),
        tournaments.names_in(connection, tournament_id),
        players.cards_of(connection, people),
        tournaments.review_statuses(connection, tournament),
        [TournamentAnnouncement(*row) for row in tournaments.announcements(connection, tournament_id)],
    )


def view_for(
    connection: Connection, tournament_id: str, now: int, player: Player | None, *, by_key: bool
) -> TournamentView:
    seen = sight(connection, tournament_id)
    return replace(public_view(seen, now), you=standpoint(seen, player, by_key=by_key))


def public_view(seen: Sighting, now: int) -> TournamentView:
    tournament = seen.tournament
    return TournamentView(
        **asdict(_heading(tournament, seen.cards)),
        seq=tournament.seq,
        cancelled=tournament.cancelled,
        entrants=[_entrant(seen, entrant) for entrant in tournament.entrants.values()],
        pairings=[_pairing(seen, pairing, now) for pairing in tournament.pairings.values()],
        slots=_slots(tournament) if tournament.terms.format == "knockout" else [],
        standings=[
            StandingView(
                rank=row.rank,
                entrant=row.entrant,
                wins=row.wins,
                losses=row.losses,
                tie_break=row.tie_break,
                prize=tournament.prizes.get(row.entrant, 0),
            )
            for row in standings(tournament)
        ],
        consolation_winner=knockout.consolation_winner(tournament),
        announcements=seen.announcements,
        you=standpoint(seen, None, by_key=False),
    )


def standpoint(seen: Sighting, player: Player | None, *, by_key: bool) -> Standpoint:
    """Return the player's own part of the view: their entrant, their next step, and what they may do."""
    tournament = seen.tournament
    entrant = tournament.entrant_of(player.id if player else None)
    step, pairings = _next(tournament, entrant) if entrant else (None, [])
    ids = [pairing.id for pairing in pairings]
    return Standpoint(
        entrant=entrant.id if entrant else None,
        next=step,
        play=ids if step == "play" else [],
        waiting_for=ids if step == "wait" else [],
        may=_allowed(seen, player, entrant, by_key=by_key),
    )


def listing(
    connection: Connection, statuses: tuple[Status, ...], before: int | None, player: int | None
) -> TournamentList:
    found = tournaments.newest(connection, statuses, before, PAGE + 1)
    cards = players.cards_of(connection, {tournament.director for _, tournament in found})
    listed = [
        ListedTournament(**asdict(_heading(tournament, cards)), entered=tournament.entrant_of(player) is not None)
        for _, tournament in found[:PAGE]
    ]
    return TournamentList(listed, found[PAGE - 1][0] if len(found) > PAGE else None)


def trophies_of(connection: Connection, player: int) -> Trophies:
    return Trophies(*tournaments.count_trophies(connection, player))


def placings_of(connection: Connection, player: int) -> list[Placing]:
    return [
        Placing(
            id=tournament.id,
            name=tournament.name,
            format=tournament.terms.format,
            at=tournament.ended_at or tournament.created_at,
            entrant_count=len(tournament.entrants),
            prize=tournament.prizes.get(entrant, 0),
            **placed._asdict(),
        )
        for tournament, entrant, placed in tournaments.finished_by(connection, player, PAGE)
    ]


def _heading(tournament: Tournament, cards: Mapping[int, Card]) -> TournamentHeading:
    rules = rules_of(tournament)
    return TournamentHeading(
        id=tournament.id,
        name=tournament.name,
        format=tournament.terms.format,
        status=tournament.status,
        director=cards[tournament.director].person,
        terms=tournament.terms,
        created_at=tournament.created_at,
        starts_at=tournament.starts_at,
        ended_at=tournament.ended_at,
        entrant_count=len(tournament.entrants),
        most_entrants=rules.MOST_ENTRANTS,
        pot=tournament.pot,
        round=tournament.round,
        rounds=rules.rounds(tournament),
    )


def _entrant(seen: Sighting, entrant: Entrant) -> EntrantView:
    card = seen.cards[entrant.player] if entrant.player else None
    return EntrantView(
        id=entrant.id,
        player=entrant.player,
        name=seen.names.get(entrant.id, ""),  # they may have left since the snapshot was read
        withdrawn=entrant.withdrawn,
        guest=bool(card and card.guest),
        rating=card.rating if card else None,
    )


def _pairing(seen: Sighting, pairing: Pairing, now: int) -> PairingView:
    outcome, table = pairing.outcome, seen.tables.get(pairing.id)
    shown = ms_left = None
    if table and isinstance(table.phase, Waiting):
        shown, ms_left = (
            Pair(*(table.occupant(seat).seed is not None for seat in SEATS)),
            max(0, table.phase.deadline - now),
        )
    return PairingView(
        id=pairing.id,
        round=pairing.round,
        bracket=pairing.bracket,
        position=pairing.position,
        white=pairing.white,
        orange=pairing.orange,
        table=pairing.table,
        winner=pairing.winner,
        how=outcome.how if outcome else None,
        score=outcome.score if outcome else table.score if table and table.game.number else None,
        reason=outcome.reason if outcome else None,
        table_status=table.status if table else None,
        shown=shown,
        show_ms_left=ms_left,
        review=seen.reviews.get(pairing.table),
    )


def _slots(tournament: Tournament) -> list[SlotView]:
    return [
        SlotView(
            bracket=slot.bracket,
            round=slot.round,
            position=slot.position,
            pairing=slot.pairing.id if slot.pairing else None,
            white=slot.sides[0] or None,
            orange=slot.sides[1] or None,
            vacant=Pair(*(side is None for side in slot.sides)),
        )
        for slot in brackets.slots(tournament)
    ]


def _next(tournament: Tournament, entrant: Entrant) -> tuple[Next, list[Pairing]]:
    if tournament.over or entrant.withdrawn:
        return "done", []
    if tournament.status == "open":
        return "start", []
    if own := [pairing for pairing in tournament.undecided if entrant.id in pairing.entrants]:
        return "play", own
    awaited = rules_of(tournament).awaited(tournament, entrant.id)
    return ("done", []) if awaited is None else ("wait", awaited)


def _allowed(seen: Sighting, player: Player | None, entrant: Entrant | None, *, by_key: bool) -> Allowed:
    tournament = seen.tournament
    room = tournament.status == "open" and len(tournament.entrants) < rules_of(tournament).MOST_ENTRANTS
    own = [entrant.id] if entrant and not (entrant.withdrawn or tournament.over) else []
    if not (player and permissions.may_direct(tournament, player, by_key=by_key)):
        # Someone who is not logged in becomes a guest by entering.
        fit = permissions.may_enter(tournament, player) if player else not tournament.terms.rated
        return Allowed(
            enter=room and fit and not entrant, direct=False, start=False, cancel=False, withdraw=own, rule=[]
        )
    interest = permissions.conflict_of_interest(tournament, player, by_key=by_key)
    return Allowed(
        enter=room and permissions.may_enter(tournament, player) and not entrant,
        direct=True,
        as_moderator=permissions.directs_as_moderator(tournament, player),
        start=tournament.status == "open" and len(tournament.entrants) > 1,
        cancel=not (tournament.over or interest),
        withdraw=[] if tournament.over else sorted(set(tournament.remaining) - tournament.opponents_of(interest)),
        rule=[
            pairing.id
            for pairing in tournament.pairings.values()
            if interest not in pairing.entrants and not result_refusal(tournament, pairing, seen.tables)
        ],
    )
