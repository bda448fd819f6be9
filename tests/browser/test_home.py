"""The home page's first screen, its puzzle and small boards, waiting for a pairing, and the leaderboard."""

import re

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SMALL_PHONES
from tests.support.clients import give_up, ok, start
from tests.support.engine import break_every_engine
from tests.support.waiting import until


def test_a_new_club_shows_no_empty_list_and_has_a_puzzle_to_play(own_club, visit):
    club = own_club()
    page = visit(size=SMALL_PHONES[0], url=club.url).go("/")
    page.reads("#puzzle-says", "Find the best play")
    expect(page[".lobby-list:visible"]).to_have_count(0)
    best, second, *_ = ok(club.stranger.get("/api/puzzle"))["plays"]
    for play, verdict in ((second, f"{second['reason']} Try again."), (best, f"Right: {best['notation']} is best")):
        for step in play["steps"]:
            page.drag(*step)
        page.reads("#puzzle-says", verdict)
        page.press("Try again")
    page.press("Show me")
    page.reads("#puzzle-says", f"The best play is {best['notation']}")
    expect(page[".play-arrow"].first).to_be_visible()
    assert club.sql("SELECT id FROM players") == []


def test_ctrl_z_takes_back_one_step_of_the_puzzle_but_not_from_behind_a_dialog(club, visit):
    page = visit().go("/")
    page.reads("#puzzle-says", "Find the best play")
    *earlier, last = ok(club.stranger.get("/api/puzzle"))["plays"][0]["steps"]
    for step in (*earlier, last):
        page.drag(*step)
    page.reads("#puzzle-says", "is best")
    page.press("Custom game")
    page.type("Control+z", "Escape")
    expect(page["dialog[open]"]).to_have_count(0)
    page.reads("#puzzle-says", "is best")
    page.type("Control+z")
    page.reads("#puzzle-says", "Find the best play")
    expect(page["#puzzle-board .die.spent"]).to_have_count(len(earlier))
    page.drag(*last)
    page.reads("#puzzle-says", "is best")


def test_without_an_engine_the_page_is_whole_and_a_friend_is_one_tap_away(own_club, visit, monkeypatch, tmp_path):
    break_every_engine(monkeypatch, tmp_path)
    club = own_club()
    assert ok(club.stranger.get("/api/club"))["computer_away"]
    page = visit(url=club.url).go("/")
    page.reads("#puzzle", "New to the game?")
    expect(page["#puzzle-board .checker"]).to_have_count(30)
    expect(page.button("Play a friend")).to_have_class(re.compile("primary"))
    shown = page["main"].inner_text() + page["meta[name=description]"].get_attribute("content")
    assert not re.search("computer|review|puzzle|your PR|notif", shown, re.IGNORECASE)
    page.press("Play a friend")
    expect(page.page.get_by_label("Invite link")).to_be_visible()


def test_in_a_busy_club_the_ways_to_play_stay_on_the_first_screen_and_my_turns_come_first(club, visit):
    me = club.account("W" * 32)
    rivals = [club.account() for _ in range(12)]
    tables = [club.arrange(start(me, rival), turn="orange" if n else "white") for n, rival in enumerate(rivals)]
    for rival in rivals:
        rival.open(public=True)
    give_up(start(me, rivals[0], public=True, rated=True), me, rivals[0], "gammon")
    page = visit(me, SMALL_PHONES[0]).go("/")
    expect(page["#mine a"]).to_have_text(["Your turn", *["Open"] * 9])
    expect(page["#mine .board"]).to_have_count(10)
    page.reads("#recent", f"{rivals[0].name} beat {me.name}Single game · Gammon")
    for width, height in (DESKTOP, (768, 1024), (1024, 600), *SMALL_PHONES):
        page.page.set_viewport_size({"width": width, "height": height})
        for part in page[".hero :is(button, select, #awaited, .board):not(#suggested)"].all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.page.evaluate("document.documentElement.scrollWidth") == width

    page["#mine-all"].tap()
    expect(page["#mine .board"]).to_have_count(12)
    expect(page["#awaited"]).to_have_attribute("href", f"/t/{tables[0]['id']}")
    rivals[3].do(tables[3], "give_up", kind="normal")
    page.reads("#awaited", "2 games await you")
    expect(page["#mine a"].first).to_have_attribute("href", f"/t/{tables[3]['id']}")

    page.go("/leaderboard")
    expect(page["#provisional tr"].first).to_contain_text(f"{rivals[0].name}Provisional: 1 of 5 opponents1520")


def test_each_preset_opens_a_table_with_its_own_clock(own_club, visit):
    club = own_club()
    page = visit(club.account(), url=club.url)
    for preset, terms in (
        ("3 points Blitz", "Match to 3 · no wager · clock 1:00 + 8 s"),
        ("5 points Quick", "Match to 5 · no wager · clock 5:00 + 10 s"),
        ("7 points Rated", "Match to 7 · no wager · rated · clock 14:00 + 12 s"),
    ):
        page.go("/").press(f"Play now {preset}")
        page.reads("#terms", terms)


def test_i_play_the_computer_while_in_line_and_am_taken_to_my_opponent_once_my_finger_is_up(club, visit, pair):
    me, rival = pair
    page = visit(me).go("/")
    page.press("Play now 3 points Blitz")
    waiting = page.table_id()
    page.page.clock.install()
    page.press("Play the computer while you wait")
    page.reads("#plate-top", "Computer")
    page.reads("#note", "still in line")
    expect(page["#terms"]).to_have_attribute("data-in-line", "In line")
    practice = page.table_id()
    # The waiting table's page has been closed, so only the second socket keeps my place.
    until(lambda: club.sql(f"SELECT 1 FROM presence WHERE place IN ('{waiting['id']}', '{practice['id']}')")[1:])

    page.page.mouse.move(*page.centre(".pieces"))
    page.page.mouse.down()
    blitz = {"kind": "match", "length": 3, "clock": {"delay_seconds": 8, "reserve_seconds": 60}}
    assert ok(rival.post("/api/pairings", blitz))["id"] == waiting["id"]
    page.reads("#note", f"{rival.name} will play you")
    page.page.clock.run_for(2200)
    assert page.page.evaluate("location.pathname") == f"/t/{practice['id']}"
    page.page.mouse.up()
    page.page.clock.run_for(2200)
    page.reads("#card", f"You play {rival.name}")
