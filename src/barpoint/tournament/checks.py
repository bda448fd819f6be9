"""The checks that several commands share."""

from barpoint.errors import NotFound, NotNow
from barpoint.messages import tr, trn
from barpoint.tournament.formats import rules_of
from barpoint.tournament.state import Entrant, Pairing, Tournament


def check_not_over(tournament: Tournament) -> None:
    if tournament.over:
        raise over_refusal(tournament)


def check_open(tournament: Tournament) -> None:
    check_not_over(tournament)
    if tournament.status != "open":
        raise NotNow("already_started", tr("The tournament has already started."))


def check_size(tournament: Tournament, more: int = 0) -> None:
    if refusal := size_refusal(tournament, more):
        raise refusal


def pairing_in(tournament: Tournament, pairing: int) -> Pairing:
    if pairing not in tournament.pairings:
        raise NotFound("not_found", tr("There is no such pairing."))
    return tournament.pairings[pairing]


def entrant_in(tournament: Tournament, entrant: int) -> Entrant:
    if entrant not in tournament.entrants:
        raise NotFound("not_found", tr("There is no such entrant."))
    return tournament.entrants[entrant]


def over_refusal(tournament: Tournament) -> NotNow:
    cancelled = tournament.status == "cancelled"
    return NotNow(
        "tournament_over", tr("The tournament was cancelled.") if cancelled else tr("The tournament is over.")
    )


def reopening_refusal(tournament: Tournament) -> NotNow | None:
    """Return why the tournament's results can no longer change, if they cannot."""
    if tournament.status == "cancelled":
        return over_refusal(tournament)
    if tournament.status == "finished" and tournament.terms.fee:
        return NotNow("prizes_paid", tr("The tournament is over and its tokens are paid, so its results stand."))
    if tournament.closed:
        return NotNow("too_late", tr("The tournament was rated more than a day ago, so its results stand."))
    return None


def size_refusal(tournament: Tournament, more: int) -> NotNow | None:
    """Return a refusal if the format cannot take its entrants and so many more."""
    if len(tournament.entrants) + more <= (most := rules_of(tournament).MOST_ENTRANTS):
        return None
    detail = trn(
        "This tournament has room for {count} entrant.", "This tournament has room for {count} entrants.", most
    )
    return NotNow("tournament_full", detail)


def no_opponent_refusal() -> NotNow:
    return NotNow("no_opponent", tr("This pairing has only one player, so there is nothing to decide."))
