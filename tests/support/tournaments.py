"""Tournaments, by way of the public API."""

from tests.support.clients import ok
from tests.support.waiting import until


def path(tournament, part=""):
    return f"/api/tournaments/{tournament['id']}{part}"


def create(director, **options):
    return ok(director.post("/api/tournaments", {"name": "Thursday Open", "format": "knockout", **options}))


def started(director, players, **options):
    """Entrant n is `players[n - 1]`."""
    tournament = create(director, **options)
    for player in players:
        ok(player.post(path(tournament, "/entries"), {}))
    return ok(director.post(path(tournament, "/start"), {}))


def read(caller, tournament, condition=lambda tournament: True):
    """As soon as the condition holds."""
    return until(lambda: condition(now := ok(caller.get(path(tournament)))) and now)


def undecided(tournament):
    return [pairing for pairing in tournament["pairings"] if pairing["how"] is None]


def rule(caller, tournament, pairing, seat="white", **more):
    return caller.post(path(tournament, f"/pairings/{pairing['id']}/result"), {"winner": pairing[seat], **more})


def withdraw(caller, tournament, entrant):
    return caller.request("DELETE", path(tournament, f"/entries/{entrant}"))


def command(players, pairing, seat, name, **fields):
    return players[pairing[seat] - 1].post(f"/api/tables/{pairing['table']}/commands", {"type": name, **fields})


def begin(players, pairing):
    return [ok(command(players, pairing, seat, "ready", seed=seat)) for seat in ("white", "orange")][-1]


def at_the_board(director, names, **options):
    """Entrant n is `names[n - 1]`."""
    tournament = create(director, venue="board", **options)
    ok(enter(director, tournament, names=list(names)))
    return ok(director.post(path(tournament, "/start"), {}))


def enter(caller, tournament, **body):
    return caller.post(path(tournament, "/entries"), body)


def edit(caller, tournament, **options):
    return caller.request("PATCH", path(tournament), options)


def clear(caller, tournament, pairing, **body):
    return caller.request("DELETE", path(tournament, f"/pairings/{pairing['id']}/result"), body)


def hold(caller, tournament, entrant):
    return caller.request("PUT", path(tournament, f"/entries/{entrant}/holder"))


def now_of(tournament, pairing):
    """The pairing as this view of its tournament has it."""
    return next(each for each in tournament["pairings"] if each["id"] == pairing["id"])


def match_of(tournament, entrant):
    return next(each for each in undecided(tournament) if entrant in (each["white"], each["orange"]))


def ruled_to_the_end(director, tournament):
    """White wins every match that is left."""
    while tournament["status"] == "running":
        tournament = ok(rule(director, tournament, undecided(tournament)[0]))
    return tournament


def league(director, players, **options):
    """A running round robin of arranged matches."""
    return started(director, players, **{"format": "round_robin", "play_by_days": 30, "length": 1} | options)


def between(tournament, *entrants):
    return next(each for each in tournament["pairings"] if {each["white"], each["orange"]} == set(entrants))
