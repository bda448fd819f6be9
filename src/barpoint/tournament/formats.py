"""Which module holds the rules of each format."""

from barpoint.tournament import double_elimination, knockout, round_robin, swiss
from barpoint.tournament.brackets import slots
from barpoint.tournament.pairing import FormatRules
from barpoint.tournament.state import Bracket, Format, Tournament

_RULES: dict[Format, FormatRules] = {
    "knockout": knockout,
    "double_elimination": double_elimination,
    "swiss": swiss,
    "round_robin": round_robin,
}


def rules_of(tournament: Tournament) -> FormatRules:
    return _RULES[tournament.terms.format]


def rounds_in(tournament: Tournament, bracket: Bracket) -> int:
    if bracket == "main":
        return rules_of(tournament).rounds(tournament)
    return max((slot.round for slot in slots(tournament) if slot.bracket == bracket), default=0)
