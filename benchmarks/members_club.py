"""Fills a database with a club's years: members, rated evenings in seasons, and casual matches.

It writes through the store, a whole evening at a time, so that `barpoint check` finds everything in order.
"""

import itertools
import random

from sqlalchemy import insert, update

from barpoint.club.people.passwords import hash_token
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.name_keys import name_key
from barpoint.rules.seats import SEATS, Pair
from barpoint.season.state import Points, SeasonTerms
from barpoint.store import members, official_results, players, results, seasons, tournaments
from barpoint.store.db import schema
from barpoint.store.ledger import DAY_MS
from barpoint.tournament import events as e
from barpoint.tournament import swiss
from barpoint.tournament.commands import CatchUp, Facts
from barpoint.tournament.decide import decide
from barpoint.tournament.state import Outcome, TournamentTerms

MEMBERS, EVENTS, MATCHES = 2000, 500, 100_000
ENTRANTS, ROUNDS = 40, 5
REGULAR, RIVAL = 1, 2
"""Two members who came to every evening. The first is the moderator."""
TOKEN = "the-regulars-login"
SEASONS = {"long": 200, **{f"year{n}": 50 for n in range(6)}}
"""Each season's number of events. The first has as many as a season may."""

_FIRST_NAMES = "Ann", "Bo", "Çağla", "Dimitra", "Émile", "Farid", "Günther", "Hana", "Iñigo", "Jo"
_SYLLABLES = "ka", "lo", "mi", "ne", "pa", "ri", "so", "tu", "ve", "za"


def names(count: int, skip: int = 0) -> list[str]:
    parts = itertools.product(_SYLLABLES, _SYLLABLES, _SYLLABLES, _FIRST_NAMES)
    return [f"{first} {(a + b + c).title()}s" for a, b, c, first in itertools.islice(parts, skip, skip + count)]


def build(database) -> None:
    rng, began = random.Random(1), wall_ms() - (EVENTS + 2) * 7 * DAY_MS
    with database.transaction() as connection:
        _add_members(connection, rng, began)
        terms = SeasonTerms(points=Points(entry=1, win=2, places=(10, 7, 5, 3, 1)), best=20)
        for code in SEASONS:
            seasons.create(connection, seasons.Season(code, code.title(), terms))
        casual = (MATCHES - EVENTS * ENTRANTS // 2 * ROUNDS) // EVENTS
        for week, season in enumerate(code for code, count in SEASONS.items() for _ in range(count)):
            at = began + (week + 1) * 7 * DAY_MS
            _play_evening(connection, rng, f"evening{week}", season, at)
            _play_casually(connection, rng, range(week * casual + 1, (week + 1) * casual + 1), at + DAY_MS)


def _add_members(connection, rng, at):
    own, *others = names(MEMBERS)
    assert players.create(connection, own, name_key(own), "no password", at) == REGULAR
    connection.execute(update(schema.players).values(moderator=True, member=True))
    now = wall_ms()
    connection.execute(insert(schema.logins).values(player=REGULAR, token_hash=hash_token(TOKEN), at=now, used_at=now))
    members.add(connection, [members.Newcomer(name, round(rng.gauss(1550, 120), 2), 50) for name in others], at)


def _play_evening(connection, rng, code, season, at):
    terms = TournamentTerms(format="swiss", venue="board", rounds=ROUNDS, rated=True, season=season)
    created = [e.Created("Tuesday", REGULAR, terms, at, None, official=True)]
    tournaments.create(connection, opened := e.first_state(code, created), created)
    came = [REGULAR, RIVAL, *rng.sample(range(RIVAL + 1, MEMBERS + 1), ENTRANTS - 2)]
    rng.shuffle(came)
    events = [*(e.Entered(n, player, by="director") for n, player in enumerate(came, 1)), e.Started()]
    half = ENTRANTS // 2
    for number in range(ROUNDS):
        pairs = [(1 + n, 1 + half + (n + number) % half) for n in range(half)]
        events.append(swiss.next_round(e.next_state(opened, events), pairs))
        waiting = e.next_state(opened, events).undecided
        events += [e.Decided(each.id, Outcome(rng.choice(each.entrants), "played", None, None)) for each in waiting]
    events += decide(e.next_state(opened, events), CatchUp(), Facts(at, b"", {}))
    finished = e.next_state(opened, events)
    tournaments.commit(connection, opened, finished, events, at, ())
    official_results.bring_up_to_date(connection, finished, at)


def _play_casually(connection, rng, ids, at):
    pairs = [(REGULAR, RIVAL), *(rng.sample(range(1, MEMBERS + 1), 2) for _ in ids[1:])]
    matches = [
        results.Match(
            players=Pair(*pair),
            winner=rng.choice(SEATS),
            at=at,
            length=5,
            how="board",
            rated=True,
            pool="backgammon",
            casual=n,
        )
        for n, pair in zip(ids, pairs, strict=True)
    ]
    results.record(connection, matches)
