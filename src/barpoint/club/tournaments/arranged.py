"""The arranged matches that a player still has to play."""

from collections.abc import Mapping

from sqlalchemy import Connection

from barpoint.club.schemas.tournaments import ArrangedMatch, ArrangedMatches
from barpoint.rules.seats import Seat
from barpoint.store import entrants, lobby, tournaments
from barpoint.store.entrants import Roster
from barpoint.table.state import Table
from barpoint.tournament import dates
from barpoint.tournament.appointments import to_arrange
from barpoint.tournament.state import Arrangement, Pairing, Tournament


def of_player(connection: Connection, player: int) -> ArrangedMatches:
    """Return the matches that a player still has to play in all their leagues."""
    found = []
    for tournament_id in tournaments.ids_of(connection, player, current=True):
        if (tournament := tournaments.load(connection, tournament_id)).terms.play_by_days:
            own_tables = {state.id: state for state in lobby.unfinished_of(connection, [player])}
            roster = entrants.roster(connection, tournament_id)
            own = next((id_ for id_, listed in roster.items() if listed.reached_at == player), None)
            tables = {p.id: own_tables[p.table].refereed() for p in tournament.undecided if p.table in own_tables}
            found += of_entrant(tournament, roster, tables, own)
    return ArrangedMatches(sorted(found, key=_urgency))


def of_entrant(
    tournament: Tournament, roster: Roster, tables: Mapping[int, Table], entrant: int | None
) -> list[ArrangedMatch]:
    """Return the matches that an entrant still has to play, the most pressing first."""
    if not (entrant and tournament.terms.play_by_days and tournament.status == "running"):
        return []
    own = [each for each in tournament.undecided if entrant in each.entrants and set(each.entrants) <= roster.keys()]
    return sorted((_match(tournament, roster, tables, entrant, each) for each in own), key=_urgency)


def _match(
    tournament: Tournament, roster: Roster, tables: Mapping[int, Table], entrant: int, pairing: Pairing
) -> ArrangedMatch:
    assert pairing.arrangement
    opponent, table = pairing.opponent_of(entrant), tables.get(pairing.id)
    assert opponent
    theirs: Seat = "white" if opponent == pairing.white else "orange"
    open_one = to_arrange(tournament, pairing, tables)
    arrangement = open_one or Arrangement(pairing.arrangement.play_by)
    proposal = arrangement.proposal
    return ArrangedMatch(
        tournament=tournament.id,
        name=tournament.name,
        pairing=pairing.id,
        table=pairing.table,
        opponent=roster[opponent].name,
        play_by=arrangement.play_by,
        overdue=arrangement.overdue_since is not None,
        latest=dates.last_chance(arrangement),
        proposed_at=proposal.at if proposal else None,
        proposed_by_you=proposal is not None and proposal.by == entrant,
        agreed_at=arrangement.agreed_at,
        time_has_come=arrangement.nearness == "come",
        opponent_waiting=bool(open_one and table and table.occupant(theirs).seed),
        begun=not open_one,
    )


def _urgency(match: ArrangedMatch) -> tuple[bool, bool, int]:
    now = match.begun or match.opponent_waiting or match.time_has_come
    to_answer = match.proposed_at is not None and not match.proposed_by_you
    return not now, not to_answer, match.agreed_at or match.play_by
