"""Turning a stored tournament into what a caller sees."""

from msgspec.structs import asdict, replace
from sqlalchemy import Connection

from barpoint.club.schemas.tournaments import (
    BracketView,
    EntrantView,
    PairingView,
    RoundView,
    SlotView,
    SourceView,
    SpotView,
    StandingView,
    TournamentAnnouncement,
    TournamentHeading,
    TournamentView,
)
from barpoint.club.tournaments import in_season
from barpoint.club.tournaments.caller_view import caller_view
from barpoint.club.tournaments.snapshot import Snapshot, read_snapshot
from barpoint.rules.seats import SEATS, Pair
from barpoint.store.entrants import Listed
from barpoint.store.players import Person, Player
from barpoint.table.state import Waiting
from barpoint.tournament import brackets, knockout, swiss
from barpoint.tournament.appointments import to_arrange
from barpoint.tournament.brackets import Slot, Spot
from barpoint.tournament.formats import rounds_in, rules_of
from barpoint.tournament.progress import round_in_play
from barpoint.tournament.standings import standings
from barpoint.tournament.state import Bracket, Entrant, Pairing, Tournament
from barpoint.tournament.terms import length_of


def view_for(
    connection: Connection, tournament_id: str, now: int, player: Player | None, *, by_key: bool
) -> TournamentView:
    seen = read_snapshot(connection, tournament_id)
    return replace(public_view(seen, now), you=caller_view(seen, player, by_key=by_key))


def public_view(seen: Snapshot, now: int) -> TournamentView:
    tournament = seen.tournament
    is_swiss = tournament.terms.format == "swiss"
    lengths = {key: length_of(tournament, *key) for key in tournament.by_round}
    points = in_season.points_given(tournament, seen.season)
    return TournamentView(
        **asdict(heading(tournament, seen.director)),
        seq=tournament.seq,
        corrections_until=tournament.corrections_until,
        season=in_season.named(seen.season) if seen.season else None,
        cancelled=tournament.cancelled,
        entrants=[_entrant(entrant, seen.roster[entrant.id]) for entrant in tournament.entrants.values()],
        pairings=[
            _pairing(seen, pairing, lengths[pairing.bracket, pairing.round], now)
            for pairing in tournament.pairings.values()
        ],
        slots=[_slot(tournament, slot) for slot in brackets.slots(tournament)],
        brackets=[_bracket(tournament, bracket) for bracket in _brackets_of(tournament)],
        sure_rounds=swiss.sure_rounds(len(tournament.entrants)) if is_swiss else None,
        ended_early=swiss.ended_early(tournament) if is_swiss else None,
        standings=[
            StandingView(**row._asdict(), prize=tournament.prizes.get(row.entrant, 0), points=points.get(row.entrant))
            for row in standings(tournament)
        ],
        invited=tournament.invited,
        consolation_winner=knockout.consolation_winner(tournament),
        announcements=[
            TournamentAnnouncement(each.id, each.at, each.text, each.player != tournament.director)
            for each in seen.announcements
        ],
        you=caller_view(seen, None, by_key=False),
    )


def heading(tournament: Tournament, director: Person) -> TournamentHeading:
    rules = rules_of(tournament)
    return TournamentHeading(
        id=tournament.id,
        name=tournament.name,
        format=tournament.terms.format,
        status=tournament.status,
        director=director,
        terms=tournament.terms,
        created_at=tournament.created_at,
        starts_at=tournament.starts_at,
        official=tournament.official,
        backdated=tournament.backdated,
        date=tournament.date,
        ended_at=tournament.ended_at,
        entrant_count=len(tournament.entrants),
        most_entrants=rules.MOST_ENTRANTS,
        pot=tournament.pot,
        round=tournament.round,
        round_in_play=RoundView(*round_in_play(tournament)),
        rounds=rules.rounds(tournament),
    )


def _entrant(entrant: Entrant, listed: Listed) -> EntrantView:
    return EntrantView(
        id=entrant.id,
        player=entrant.player,
        name=listed.name,
        withdrawn=entrant.withdrawn,
        guest=listed.guest,
        rating=listed.rating,
        held=listed.holder is not None,
        unclaimed=listed.unclaimed,
        newcomer=listed.newcomer,
        late=entrant.late,
        entries=entrant.entries,
    )


def _pairing(seen: Snapshot, pairing: Pairing, length: int, now: int) -> PairingView:
    outcome, table = pairing.outcome, seen.tables.get(pairing.id)
    arrangement = pairing.arrangement and to_arrange(seen.tournament, pairing, seen.tables)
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
        winner=outcome.winner if outcome else None,
        how=outcome.how if outcome else None,
        score=outcome.score if outcome else table.score if table and table.game.number else None,
        reason=outcome.reason if outcome else None,
        table_status=table.status if table else None,
        shown=shown,
        show_ms_left=ms_left,
        review=seen.reviews.get(pairing.table),
        record=seen.records.get(pairing.id),
        length=length,
        board=pairing.board,
        started=pairing.started,
        by_moderator=outcome.by_moderator if outcome else False,
        by_picked_name=outcome.by_picked_name if outcome else False,
        reports=pairing.reports,
        play_by=pairing.arrangement.play_by if pairing.arrangement else None,
        agreed_at=arrangement.agreed_at if arrangement else None,
        overdue=bool(arrangement and arrangement.overdue_since),
    )


def _slot(tournament: Tournament, slot: Slot) -> SlotView:
    return SlotView(
        bracket=slot.bracket,
        round=slot.round,
        position=slot.position,
        pairing=slot.pairing.id if slot.pairing else None,
        white=slot.sides[0] or None,
        orange=slot.sides[1] or None,
        vacant=Pair(*(side is None for side in slot.sides)),
        length=length_of(tournament, slot.bracket, slot.round),
        sources=Pair(*(SourceView(source.kind, _spot(source.spot)) for source in slot.sources)),
        winner_to=_spot(slot.winner_to),
        loser_to=_spot(slot.loser_to),
    )


def _spot(spot: Spot | None) -> SpotView | None:
    return SpotView(*spot) if spot else None


def _brackets_of(tournament: Tournament) -> tuple[Bracket, ...]:
    if tournament.terms.format == "double_elimination":
        return "main", "losers", "final"
    return ("main", "consolation") if tournament.terms.consolation else ("main",)


def _bracket(tournament: Tournament, bracket: Bracket) -> BracketView:
    rounds = rounds_in(tournament, bracket)
    return BracketView(bracket, rounds, [length_of(tournament, bracket, number + 1) for number in range(rounds)])
