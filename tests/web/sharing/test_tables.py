"""The same tables as a workbook, as lines for a chat, and in an embed."""

import io
import re
from datetime import datetime

import pytest
from openpyxl import load_workbook

from tests.support import seasons, tournaments
from tests.support.clients import ok

pytestmark = pytest.mark.sqlite_only


def book(caller, path, **params):
    return load_workbook(io.BytesIO(caller.get(f"{path}/standings.xlsx", params=params).content))


def values(sheet):
    return [list(row) for row in sheet.values]


def lines(caller, path, **headers):
    return ok(caller.get(f"{path}/sharing", headers=headers))["text"].splitlines()


def embedded_rows(moderator, path):
    moderator.request("PUT", f"{path}/embed")
    html = moderator.get(path.replace("/api/", "/embed/")).text
    return [re.findall(r">([^<]+)<", row) for row in re.findall(r"<tr>.*?</tr>", html)]


def test_a_seasons_points_with_each_events_share(club, moderator):
    ann, bo = club.account("Ann"), club.account("Bo")
    season = seasons.create(moderator, name="=Winter", best=1, points={"entry": 0.5, "win": 2, "places": []})
    for players in ([ann, bo], [ann, bo]):
        seasons.evening(moderator, players, name="=1+1", season=season["id"])
    path = seasons.path(season)
    sheet = book(club.stranger, path).active
    days = [row[1].date() for row in values(sheet.parent["Events"])[1:]]
    assert values(sheet) == [
        ["Rank", "Player", "Points", "Events", f"1. =1+1 · {days[0]}", f"2. =1+1 · {days[1]}"],
        [1, "Ann", 2.5, 2, 2.5, 2.5],
        [2, "Bo", 0.5, 2, 0.5, 0.5],
    ]
    assert sorted(bool(cell.font.strike) for cell in sheet[2][4:]) == [False, True]
    link = club.url + path.removeprefix("/api")
    facts = "After 2 events · The best event counts"
    assert lines(club.stranger, path) == ["=Winter", facts, "", "1. Ann · 2.5", "2. Bo · 0.5", "", link]
    assert "1. Ann · 2,5" in lines(club.stranger, path, **{"Accept-Language": "de"})
    assert embedded_rows(moderator, path)[1:] == [["1", "Ann", "2.5", "2"], ["2", "Bo", "0.5", "2"]]


def test_workbooks_date_an_evening_in_the_readers_time_zone(club, moderator):
    season, at = seasons.create(moderator), 1_700_010_000_000  # 01:00 UTC on 15 November 2023
    cup = tournaments.at_the_board(moderator, ["Gus", "Hal"], name="Tuesday", starts_at=at, season=season["id"])
    path = tournaments.path(tournaments.ruled_to_the_end(moderator, cup))
    points, events = map(values, book(moderator, seasons.path(season), time_zone="America/New_York"))
    assert points[0][-1] == "1. Tuesday · 2023-11-14"
    assert events == [["Name", "Date", "Entrants"], ["1. Tuesday", datetime.fromisoformat("2023-11-14"), 2]]
    for unknown in ("", "Nowhere/Else", "America"):
        events = values(book(moderator, path, time_zone=unknown)["Events"])
        assert events == [["Name", "Date · UTC", "Entrants"], ["Tuesday", datetime.fromisoformat("2023-11-15"), 2]]
    undated = tournaments.create(moderator, venue="board")
    assert values(book(moderator, tournaments.path(undated))["Events"])[1][1] is None


def test_a_season_with_no_events_still_downloads(club, moderator):
    path = seasons.path(seasons.create(moderator))
    assert values(book(club.stranger, path).active) == [["Rank", "Player", "Points", "Events"]]
    assert lines(club.stranger, path)[:2] == ["Winter", "No results yet"]


def test_a_tournament_shows_its_entrants_then_its_matches_then_its_standings(club):
    director = club.account()
    cup = tournaments.create(director, venue="board")
    ok(tournaments.enter(director, cup, names=list("ABCD")))
    path = tournaments.path(cup)
    assert lines(director, path)[3:7] == list("ABCD")
    cup = ok(director.post(f"{path}/start", {}))
    first, second = (["ABCD"[each[seat] - 1] for seat in ("white", "orange")] for each in cup["pairings"])
    cup = ok(tournaments.rule(director, cup, cup["pairings"][0], "orange", score={"white": 2, "orange": 5}))
    assert lines(director, path)[3:5] == [
        f"Semi-final · {second[0]} against {second[1]}",
        f"Semi-final · {first[1]} won against {first[0]} · 5–2",
    ]
    cup = tournaments.ruled_to_the_end(director, cup)
    winner = "ABCD"[cup["standings"][0]["entrant"] - 1]
    assert lines(director, path)[3] == f"1. {winner} · 2–0"
    standings, matches, _ = map(values, book(director, path))
    assert standings[:2] == [["Rank", "Player", "Won", "Lost"], [1, winner, 2, 0]]
    assert [row[0] for row in matches] == ["Round", "Final", "Semi-final", "Semi-final"]
    assert matches[1][3] == winner


def test_the_rating_list_is_whole_in_a_workbook_and_short_in_a_chat(club, moderator):
    rows = "".join(f"Member {chr(65 + n)},{1900.5 - n}\n" for n in range(14))
    assert moderator.post("/api/moderation/members/import", content=f"Name,Rating\n{rows}".encode()).status_code == 201
    members = ok(club.stranger.get("/api/leaderboard"))["members"]
    sheet = values(book(club.stranger, "/api/leaderboard").active)
    assert sheet[1:] == [[each[key] for key in ("rank", "name", "rating", "experience")] for each in members]
    text = lines(club.stranger, "/api/leaderboard")
    assert (text[3], text[13]) == ("1. Member A · 1901", f"and {len(members) - 10} more")


def test_a_leagues_divisions_each_have_a_table(club, moderator):
    players = [club.account(name) for name in ("Cy", "Di", "Ed", "Flo")]
    divisions = [
        {"name": name, "players": [each.id for each in own]}
        for name, own in (("History", players[:2]), ("B: [2027/28]", players[2:]))
    ]
    league = ok(seasons.league(moderator, move=1, divisions=divisions))
    path = seasons.path(seasons.played_league(moderator, league, players))
    assert lines(club.stranger, path)[2:9] == [
        *("History", "1. Cy · 1–0", "2. Di · 0–1", ""),
        *("B: [2027/28]", "1. Ed · 1–0", "2. Flo · 0–1"),
    ]
    top, bottom, _ = map(values, book(club.stranger, path))
    assert (top[2], bottom[1]) == ([2, "Di", 0, 1, 0, "relegated"], [1, "Ed", 1, 0, 0, "promoted"])
    assert ["2", "Di", "relegated", "0", "1"] in embedded_rows(moderator, path)
