"""Official events and the members who play in them."""

import itertools

from barpoint.store import members
from tests.support import tournaments
from tests.support.clients import ok

_numbers = itertools.count(1)


def new_names(*first_names):
    """Names that nobody in a shared club has yet."""
    number = next(_numbers)
    return [f"{name} N{number}x" for name in first_names]


def imported(club, name, rating=1500, experience=0):
    """The id of a new member with no login."""
    with club.database.transaction() as connection:
        return members.add(connection, [members.Newcomer(name, rating, experience)], 0)[0]


def member_account(club, name=None):
    account = club.account(name)
    with club.database.transaction() as connection:
        members.admit(connection, [account.id])
    return account


def ids_in(tournament):
    return [entrant["player"] for entrant in tournament["entrants"]]


def profile(club, player):
    return ok(club.stranger.get(f"/api/players/{player}"))


def games(club, player):
    return ok(club.stranger.get(f"/api/players/{player}/games"))["games"]


def beats(director, tournament, winner, loser, **more):
    """Enter or correct the result between two entrants, and return the reply."""
    pairing = next(each for each in tournament["pairings"] if {each["white"], each["orange"]} == {winner, loser})
    return tournaments.rule(director, tournament, pairing, "white" if pairing["white"] == winner else "orange", **more)
