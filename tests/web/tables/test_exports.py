"""Real tables, however they ended, read back by Barpoint and by GNU Backgammon."""

import pytest

from barpoint.formats.record import Turn
from barpoint.rules.seats import Pair
from tests.support.clients import give_up, play_out, start, step
from tests.support.gnubg import games_as_gnubg_lists_them, gnubg_reads_all
from tests.support.match_files import read_match

# Files do not depend on the kind of database.
pytestmark = pytest.mark.parametrize("club", ["sqlite"], indirect=True)


@pytest.fixture(scope="module")
def tables(club):
    players = club.guest("Zoë : 5 李"), club.guest("Game 2 ]\\")

    def due(table):
        return players[table["awaiting"]["seat"] == "orange"]

    def doubled(table):
        table = step(table, *players)
        return due(table).do(table, "double")

    def answered(table, answer):
        return due(table := doubled(table)).do(table, answer)

    def idle(table):
        club.skip(8 * 86_400)
        return club.changed(table)

    def match():
        return start(*players, kind="match", length=5)

    forfeited = idle(step(start(*players, turn_seconds=None), *players))
    two_games = give_up(answered(answered(match(), "pass"), "take"), *players, "normal")
    return [
        forfeited,
        play_out(answered(start(*players, wager=5), "take"), *players),
        answered(start(*players, wager=5), "pass"),
        give_up(start(*players), *players, "backgammon"),
        give_up(step(give_up(step(two_games, *players), *players, "normal"), *players), *players, "backgammon"),
        players[0].do(doubled(match()), "resign_match"),
        players[1].do(doubled(match()), "resign_match"),
        step(start(*players), *players),
        doubled(match()),
    ]


def exported(club, table, suffix):
    return club.stranger.get(f"/api/tables/{table['id']}/export?format={suffix}").text


@pytest.mark.parametrize("suffix", ["mat", "sgf"])
def test_an_export_holds_what_happened_with_white_on_the_left(club, tables, suffix):
    for table in tables:
        match = read_match(exported(club, table, suffix).encode())
        events = [event for change in club.stranger.read(table, "events")["changes"] for event in change["events"]]
        turns = [turn for game in match.games for turn in game.actions if isinstance(turn, Turn)]
        assert (match.players.white[:3], match.length) == ("Zoë", table["terms"]["length"])
        assert [(turn.seat, sorted(map(list, turn.steps))) for turn in turns if turn.steps is not None] == [
            (event["seat"], sorted(event["steps"])) for event in events if event["type"] == "moved"
        ]
        assert [(game.winner, game.points) for game in match.games if game.winner] == [
            (event["winner"], event["points"]) for event in events if event["type"] == "game_ended"
        ]


@pytest.mark.parametrize("suffix", ["mat", "sgf"])
def test_gnubg_finds_the_same_games_moves_and_scores(club, tables, suffix):
    texts = [exported(club, table, suffix) for table in tables]
    for text, reading in zip(texts, gnubg_reads_all([(text, suffix) for text in texts]), strict=True):
        assert (reading.games, reading.complaints) == (games_as_gnubg_lists_them(read_match(text.encode()), suffix), [])


def test_a_replay_ends_on_the_tables_own_board_and_score(club, tables):
    for table in tables:
        last = club.stranger.read(table, "replay")["games"][-1]
        assert (last["end"]["board"], last["end"]["cube"]) == (table["board"], table["cube"])
        if table["match"] and table["result"]:
            score = Pair(**last["score"])
            assert table["match"]["score"][last["winner"]] == score[last["winner"]] + table["result"]["points"]


def test_the_replay_and_both_exports_say_who_won_a_forfeited_match_and_why(club, pair):
    def match(**timer):
        return start(*pair, kind="match", length=7, **timer)

    def left_alone(table):
        while table["status"] == "playing":
            table = club.run_out(table)
        return table

    ended = {
        "resigned": pair[0].do(match(), "resign_match"),
        "clock": left_alone(match(clock={})),
        "misses": left_alone(match(turn_seconds=30)),
    }
    for cause, table in ended.items():
        replay, outcome = club.stranger.read(table, "replay"), (table["result"]["winner"], cause)
        assert (replay["winner"], replay["forfeit"]) == outcome
        assert "Wins 1 point and the match" in exported(club, table, "mat")
        for suffix in ("mat", "sgf"):
            record = read_match(exported(club, table, suffix).encode())
            assert (record.winner, record.forfeit) == outcome


def test_a_match_has_a_winner_exactly_when_its_table_has(club, tables):
    for table in tables:
        winner = table["result"]["winner"] if table["match"] and table["result"] else None
        assert club.stranger.read(table, "replay")["winner"] == winner
        assert read_match(exported(club, table, "mat").encode()).winner == winner
