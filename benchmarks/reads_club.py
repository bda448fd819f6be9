"""A club in which everything that one player can ask for is as large as it may get.

Only one game is judged by the engine. Every review is made of that game's verdicts, so their sizes are true.
"""

import asyncio
import itertools
import random
from typing import NamedTuple

from club_history import BUSY, fill, next_command, token_of
from msgspec import json
from msgspec.structs import replace
from sqlalchemy import insert, literal, select, update

from barpoint.club.library.findings import findings_of
from barpoint.club.library.storage import MOST_ACTIONS, MOST_UPLOADS, LockedLibrary, encode_match
from barpoint.club.names import LONGEST_MESSAGE
from barpoint.club.people.passwords import hash_token
from barpoint.club.runtime import limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.tables.history import match_of
from barpoint.engine.pool import Engine
from barpoint.engine.report import sum_up
from barpoint.engine.review import review_match
from barpoint.formats.write import write_match
from barpoint.freeboard.events import BoardOpened, Threw
from barpoint.freeboard.layout import Layout
from barpoint.rules.seats import Pair
from barpoint.season.state import Points, SeasonTerms
from barpoint.store import embeds, members, notices, reviews, seasons, tables, tournaments
from barpoint.store.db import codec, schema
from barpoint.store.library import entries, mistakes
from barpoint.table.commands import Join, Ready
from barpoint.table.decide import decide
from barpoint.table.from_position import LONGEST_MATCH
from barpoint.table.seating import open_table
from barpoint.table.state import Terms
from barpoint.tournament import events as e
from barpoint.tournament import swiss
from barpoint.tournament.commands import CatchUp, Facts
from barpoint.tournament.decide import decide as decide_tournament
from barpoint.tournament.state import Outcome, TournamentTerms

PLAYERS, GAMES = 300, 5000
BOARD_CHANGES = 100_000
UPLOADED_GAMES = 93
ROUNDS = 32
_A_DAYS_CHAT = 86_400 // limits.CHAT.seconds * limits.CHAT.most
_A_PAGE = 21


class Largest(NamedTuple):
    board: str
    match: str
    upload: str
    tournament: str
    season: str
    league: str
    unclaimed: int
    file: str
    """The text of a long match."""


def logins(count: int) -> list[str]:
    """Tokens of the player who owns it all. Each is a different visitor to the server."""
    return [f"{token_of(BUSY)}-{n}" for n in range(count)]


def build(database, readers: int) -> Largest:
    fill(database, PLAYERS, GAMES)
    with database.transaction() as connection:
        now = wall_ms()
        rows = [{"token_hash": hash_token(token)} for token in logins(readers)]
        connection.execute(insert(schema.logins).values(player=BUSY, at=now, used_at=now), rows)
        connection.execute(update(schema.players).where(schema.players.c.id == BUSY).values(moderator=True))
        match = _longest_match(connection, now)
        verdicts = asyncio.run(_judge(replace(match, games=match.games[:1])))
        _review_match(connection, match, verdicts, now)
        _fill_library(connection, match, verdicts, now)
        _long_board(connection, now)
        unclaimed = _roster_and_seasons(connection, now)
        for n in range(_A_PAGE):
            _copy_tournament(connection, n) if n else _largest_tournament(connection, now)
        _notices_and_drills(connection, now)
        connection.execute(schema.outbox.delete())
    return Largest("board", "match", "upload", "swiss0", "season", "league", unclaimed, write_match(match, "mat"))


def _longest_match(connection, now):
    rng, moment = random.Random(1), tables.Moment(0, now)
    events = open_table(BUSY, 0, 1000, Terms(length=LONGEST_MATCH, cube=False), 0)
    state = codec.first_state("match", bytes(32), events)
    tables.create(connection, state, events, moment)
    seating = [(2, Join(None, Pair(1000, 1000))), (BUSY, Ready(seed="white")), (2, Ready(seed="orange"))]
    while state.status != "finished":
        before = state
        events, state = decide(before, *(seating.pop(0) if seating else next_command(before, rng)), 0)
        tables.commit(connection, before, state, events, moment)
    return match_of(connection, "match")


async def _judge(match):
    engine = Engine(1, 60)
    try:
        return (await review_match(match, engine, lambda *_: None)).games[0]
    finally:
        await engine.close()


def _review_of(match, verdicts):
    each = itertools.cycle(verdicts)
    games = [[replace(next(each), seat=action.seat) for action in game.actions] for game in match.games]
    return sum_up(match.players, games)


def _finish(connection, review_id, match, verdicts):
    review = _review_of(match, verdicts)
    done = {"status": "done", "result": json.encode(review)}
    connection.execute(update(schema.reviews).where(schema.reviews.c.id == review_id).values(done))
    mistakes.replace(connection, review_id, findings_of(review_id, match, review))


def _review_match(connection, match, verdicts, now):
    """Review the long match, and copy it until the player has a page of reviewed tables."""
    reviews.enqueue_automatic(connection, "reviewed", "match", now)
    _finish(connection, "reviewed", match, verdicts)
    for n in range(_A_PAGE):
        _copy(connection, schema.tables, "id", "match", f"match{n}")
        _copy(connection, schema.changes, "table_id", "match", f"match{n}")
        _copy(connection, schema.results, "table_id", "match", f"match{n}", without="id")
        _copy(connection, schema.reviews, "id", "reviewed", f"reviewed{n}", table_id=f"match{n}")


def _fill_library(connection, match, verdicts, now):
    """One upload is a long session, and the others are single games."""
    games = [replace(game, score=Pair(0, 0), crawford=False) for game in match.games]
    session = replace(match, length=0, games=tuple(itertools.islice(itertools.cycle(games), UPLOADED_GAMES)))
    assert sum(len(game.actions) for game in session.games) <= MOST_ACTIONS
    entries.save_settings(connection, BUSY, entries.StudySettings([match.players.white], shared=True))
    library = LockedLibrary(connection, BUSY)
    for name, record in (("upload", session), ("game", replace(session, games=session.games[:1]))):
        encoded = encode_match(record)
        reviews.enqueue_backlog(connection, name, BUSY, encoded.record, record.players, now)
        library.add(encoded, name, now)
        _finish(connection, name, record, verdicts)
    copies = f"WITH RECURSIVE n(i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n WHERE i < {MOST_UPLOADS})"
    for table, key in ((schema.reviews, "id"), *((schema.metadata.tables[name], "review_id") for name in _FOUND)):
        names = [name for name in table.columns.keys() if name not in ("id", key, "result")]  # noqa: SIM118
        columns = ", ".join(names)
        connection.exec_driver_sql(
            f"{copies} INSERT INTO {table.name} ({key}, {columns})"
            f" SELECT 'game' || i, {columns} FROM n, {table.name} WHERE {key} = 'game'"
        )
    connection.exec_driver_sql("UPDATE library SET played_at = played_at - id * 3600000")


_FOUND = ("library", "review_sums", "mistakes")


def _long_board(connection, now):
    """With a day's chat from one player, at the fastest rate and the greatest length."""
    events, throw = [BoardOpened(BUSY, True, Layout())], [Threw(BUSY, (3, None))]
    state = codec.first_state("board", bytes(32), events)
    for _ in range(200):  # the undo stack is then as it will stay
        state = codec.next_state(state, throw)
    tables.create(connection, replace(state, seq=BOARD_CHANGES, throws=BOARD_CHANGES), throw, tables.Moment(0, now))
    change = insert(schema.changes).values(table_id="board", at=now, format=codec.FORMAT)
    connection.execute(change, {"seq": 0, "events": codec.encode(events)})
    connection.execute(change.values(events=codec.encode(throw)), [{"seq": n} for n in range(1, BOARD_CHANGES)])
    rng = random.Random(1)
    said = [{"text": rng.randbytes(LONGEST_MESSAGE // 2).hex()} for _ in range(_A_DAYS_CHAT)]
    connection.execute(insert(schema.chat).values(table_id="board", player=BUSY, seat="white", at=now), said)


def _roster_and_seasons(connection, now):
    """Fill the roster, add a season and a league, and allow the embeds. Return a member with no login."""
    seasons.create(connection, seasons.Season("season", "Season", SeasonTerms(points=Points(entry=1, win=1))))
    seasons.create(connection, seasons.Season("league", "League", SeasonTerms(move=2)))
    for page in ("/tournaments/swiss0", "/seasons/season", "/leaderboard"):
        embeds.allow(connection, page)
    return members.add(connection, [members.Newcomer(f"Member {n}") for n in range(members.MOST_MEMBERS)], now)[0]


def _largest_tournament(connection, now):
    terms = TournamentTerms(format="swiss", venue="board", rounds=ROUNDS, season="season")
    created = [e.Created("Open", BUSY, terms, now, None, official=True)]
    tournaments.create(connection, opened := e.first_state("swiss0", created), created)
    events = [*(e.Entered(n, n) for n in range(1, swiss.MOST_ENTRANTS + 1)), e.Started()]
    state, half = e.next_state(opened, events), swiss.MOST_ENTRANTS // 2
    tournaments.commit(connection, opened, begun := state, events, now, ())
    for number in range(ROUNDS):
        pairs = [(1 + n, 1 + half + (n + number) % half) for n in range(half)]
        state = e.next_state(state, [swiss.next_round(state, pairs)])
        won = [e.Decided(each.id, Outcome(each.white, "played", Pair(7, 3), None)) for each in state.undecided]
        state = e.next_state(state, won)
    events = decide_tournament(state, CatchUp(), Facts(now, b"", {}))
    tournaments.commit(connection, begun, e.next_state(state, events), events, now, ())
    for _ in range(limits.TOURNAMENT_ANNOUNCEMENTS.most):
        tournaments.announce(connection, "swiss0", BUSY, "x" * LONGEST_MESSAGE, now)


def _copy_tournament(connection, n):
    _copy(connection, schema.tournaments, "code", "swiss0", f"swiss{n}", without="id")
    _copy(connection, schema.entrants, "tournament", "swiss0", f"swiss{n}")


def _notices_and_drills(connection, now):
    notice = insert(schema.notices).values(player=BUSY, kind="announcement", at=now, tournament="swiss0")
    connection.execute(notice, [{"key": str(n)} for n in range(notices.MOST_KEPT)])
    # Only those that are due are shown, so only they need be positions.
    drill = insert(schema.drills).values(player=BUSY, kind="checker", position_type="race", due_at=2 * now)
    connection.execute(drill, [{"xgid": str(n)} for n in range(limits.DRILLS.most - 1)])


def _copy(connection, table, key, original, copy, without=None, **changed):
    changed[key] = copy
    names = [name for name in table.columns.keys() if name != without]  # noqa: SIM118
    rows = select(*(literal(changed[name]) if name in changed else table.c[name] for name in names))
    connection.execute(insert(table).from_select(names, rows.where(table.c[key] == original)))
