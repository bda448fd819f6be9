"""How far a tournament has come, and where each entrant stands in it."""

from typing import Literal, NamedTuple, get_args

from barpoint.tournament.formats import rules_of
from barpoint.tournament.knockout import consolation_winner
from barpoint.tournament.standings import never_came, standings
from barpoint.tournament.state import Bracket, Entrant, Pairing, Tournament

Step = Literal["start", "play", "wait", "done"]
Why = Literal[
    "consolation",
    "cancelled",
    "withdrew",
    "no_show",
    "lost",
    "lost_twice",
    "lost_consolation",
    "won",
    "won_consolation",
    "played_all",
]


class Situation(NamedTuple):
    step: Step
    pairings: list[Pairing]
    """The pairings that they must play, or that must end before they play again."""
    why: Why | None = None
    """Why they are done, or "consolation" while they play in it or wait for it."""


def round_in_play(tournament: Tournament) -> tuple[Bracket, int]:
    """Return the earliest round with an undecided match, in the main bracket if it has one, or else its last round."""
    playing = {(pairing.bracket, pairing.round) for pairing in tournament.undecided}
    order = get_args(Bracket)
    return min(playing, key=lambda each: (order.index(each[0]), each[1]), default=("main", tournament.round))


def situation(tournament: Tournament, id_: int) -> Situation:
    """Return what an entrant must do next, or why they have nothing more to do."""
    entrant = tournament.entrants[id_]
    if tournament.status == "cancelled":
        return Situation("done", [], "cancelled")
    if tournament.status == "open":
        return Situation("start", [])
    if tournament.status == "running" and not entrant.withdrawn:
        rules = rules_of(tournament)
        if own := [pairing for pairing in tournament.undecided if id_ in pairing.entrants]:
            return Situation("play", own, "consolation" if own[0].bracket == "consolation" else None)
        if (awaited := rules.awaited(tournament, id_)) is not None:
            return Situation("wait", awaited, None if id_ in rules.still_to_pair(tournament) else "consolation")
    return Situation("done", [], _why_done(tournament, entrant))


def _why_done(tournament: Tournament, entrant: Entrant) -> Why:
    own = [each for each in tournament.pairings.values() if entrant.id in each.entrants]
    last = own[-1] if own else None
    row = next(row for row in standings(tournament) if row.entrant == entrant.id)
    won_last = last is not None and last.winner == entrant.id and last.bracket != "consolation"
    if row.placed and row.rank == 1 and (tournament.over or (tournament.terms.eliminates and won_last)):
        return "won"
    if entrant.id == consolation_winner(tournament):
        return "won_consolation"
    if entrant.withdrawn:
        return "no_show" if entrant.missed else "withdrew"
    if entrant.id in never_came(tournament):
        return "no_show"
    if not (tournament.terms.eliminates and last):
        return "played_all"
    if last.outcome and last.outcome.how == "walkover" and last.winner != entrant.id:
        return "no_show"
    if last.bracket == "consolation" and last.winner != entrant.id:
        return "lost_consolation"
    return "lost_twice" if last.bracket in ("losers", "final") else "lost"
