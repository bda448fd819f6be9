"""Seasons and leagues, by way of the public API."""

from tests.support import tournaments
from tests.support.clients import ok

POINTS = {"entry": 1, "win": 2, "places": [5, 3, 1]}


def path(season, part=""):
    return f"/api/seasons/{season['id']}{part}"


def create(moderator, **options):
    return ok(moderator.post("/api/seasons", {"name": "Winter", "points": POINTS, **options}))


def read(caller, season):
    return ok(caller.get(path(season)))


def edit(caller, season, **changes):
    return caller.request("PATCH", path(season), changes)


def won_in_order(director, tournament, players):
    """Play it out. Whoever is earlier in `players` wins."""
    ids = [player.id for player in players]
    order = {entrant["id"]: ids.index(entrant["player"]) for entrant in tournament["entrants"]}
    while tournament["status"] == "running":
        pairing = tournaments.undecided(tournament)[0]
        seat = min(("white", "orange"), key=lambda seat: order[pairing[seat]])
        tournament = ok(tournaments.rule(director, tournament, pairing, seat))
    return tournament


def evening(director, players, **options):
    """A finished round robin at the board, with the players ranked as they are given."""
    tournament = tournaments.create(director, **{"format": "round_robin", "venue": "board"} | options)
    ok(tournaments.enter(director, tournament, players=[player.id for player in players]))
    return won_in_order(director, ok(director.post(tournaments.path(tournament, "/start"), {})), players)


def table(season):
    return [(row["rank"], row["player"], row["points"]) for row in season["standings"]]


def league(caller, *fields, names="ABC", **options):
    named = [
        {"name": name, "players": [each.id for each in players]} for name, players in zip(names, fields, strict=False)
    ]
    return caller.post("/api/leagues", {"name": "League", "divisions": named, "terms": {"venue": "board"}, **options})


def played_league(moderator, season, players):
    """Start it and play it out. Whoever is earlier in `players` wins."""
    for event in ok(moderator.post(path(season, "/start"), {}))["events"]:
        won_in_order(moderator, tournaments.read(moderator, event), players)
    return read(moderator, season)
