"""Which terms fit together, and what they make the length of each match."""

from barpoint.errors import Invalid
from barpoint.messages import Phrase, tr
from barpoint.tournament import elimination
from barpoint.tournament.state import Bracket, Tournament, TournamentTerms


def check_terms(terms: TournamentTerms) -> None:
    """Raise Invalid for a term that the format has no use for, or a size that no bracket can have."""
    if terms.rounds and terms.format != "swiss":
        raise _bad("rounds", tr("Only a Swiss tournament has a number of rounds to choose."))
    if terms.consolation and terms.format != "knockout":
        raise _bad("consolation", tr("Only a knockout can have a consolation."))
    if terms.consolation_length and not terms.eliminates:
        raise _bad("consolation_length", tr("This format has no consolation or losers' bracket to give a length."))
    if terms.play_by_days and terms.format != "round_robin":
        raise _bad("play_by_days", tr("Only a round robin can have matches that its players arrange."))
    if terms.play_by_days and terms.turn_days:
        raise _bad("play_by_days", tr("An arranged match is played live, so it cannot have days for each turn."))
    if (size := terms.bracket_size) is None:
        return
    if not terms.eliminates:
        raise _bad("bracket_size", tr("Only a knockout or a double elimination has a bracket."))
    if size.bit_count() != 1 or not 2 <= size <= elimination.MOST_ENTRANTS:
        detail = tr("A bracket has 2, 4, 8, 16 places and so on, up to {most}.", most=elimination.MOST_ENTRANTS)
        raise _bad("bracket_size", detail)


def check_official(tournament: Tournament) -> None:
    """Raise Invalid for what only an official tournament at the board may have: a rating there, and a past date."""
    if tournament.terms.rated_at_the_board and not tournament.official:
        raise _bad("rated", tr("At the board, only a tournament that a moderator directs can be rated."))
    if tournament.backdated and (tournament.terms.online or not tournament.official):
        raise _bad("starts_at", tr("The start must be in the future, and within a year."))


def is_past(starts_at: int | None, now: int) -> bool:
    return starts_at is not None and starts_at <= now


def length_of(tournament: Tournament, bracket: Bracket, number: int) -> int:
    """Return the match length in round `number` of a bracket.

    A double elimination's finals count as the round after the main bracket's last. Its losers' bracket, unless it has a
    length of its own, takes that of the latest main round whose losers have entered it.
    """
    terms = tournament.terms
    if bracket in ("consolation", "losers") and terms.consolation_length:
        return terms.consolation_length
    if bracket == "consolation" or not terms.lengths:
        return terms.length
    if bracket == "losers":
        number = number // 2 + 1
    elif bracket == "final":
        number = elimination.rounds(tournament) + 1
    return terms.lengths[min(number, len(terms.lengths)) - 1]


def _bad(field: str, detail: Phrase) -> Invalid:
    return Invalid("bad_option", detail, field=field)
