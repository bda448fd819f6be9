"""One-click moves, Ctrl-Z, the waiting dice, and a race that plays itself."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SMALL_PHONES, prefer
from tests.support.clients import give_up, start, step
from tests.support.waiting import until

MOVED = ".checker.moved"


@pytest.mark.parametrize(("style", "size"), [("drag", SMALL_PHONES[0]), ("click", DESKTOP)])
def test_an_ordinary_turn_takes_three_clicks(club, seated, pair, style, size):
    prefer(pair[0], oneClick=True, moveStyle=style)
    page, table = seated((), size, dice=(3, 1))
    page.tap(5)
    page.shows(MOVED, [5, 5])
    page.type("Control+z")
    page.shows(MOVED, [5])
    page.press("Reset")
    page.tap_at(*page.centre(".die"))
    expect(page[".die"].first).to_have_attribute("data-face", "1")
    page.tap(24, 13)
    page.shows(MOVED, [10, 23])
    page.tap_at(*page.centre(".die"))
    assert club.changed(table)["board"]["white"][22] == 1


def test_a_double_takes_five_and_dragging_keeps_its_meaning(club, seated, pair):
    prefer(pair[0], oneClick=True)
    page, table = seated(dice=(4, 4))
    page.drag(24, 16)
    page.shows(MOVED, [16])
    page.drag(16, 24)
    page.tap(13, 13, 13, 13)
    page.press("OK")
    assert club.changed(table)["board"]["white"][8] == 4


def test_a_click_that_slips_still_plays_but_a_checker_that_is_put_back_does_not(seated, pair):
    prefer(pair[0], oneClick=True)
    page, _ = seated(dice=(6, 5))
    x, y = page.spot(13)
    page.sweep((x, y), page.spot(7), release=False)
    page.page.mouse.move(x, y)
    page.page.mouse.up()
    x, y = page.spot(24)
    page.sweep((x, y), (x + 5, y + 4))
    page.shows(MOVED, [18])


def test_a_tap_that_skips_to_my_dice_does_not_play_them(club, visit, pair):
    table = club.arrange(start(*pair), turn="orange", dice=(2, 1), then=[(6, 4)])
    page = visit(prefer(pair[0], oneClick=True)).freeze_time().sit(table)
    table = pair[1].do(table, "move", steps=[[6, 4], [4, 3]])
    page.reads("#status", "played 6/4 4/3")
    page.tap(13)
    page.sees(table).tap(24)
    page.shows(MOVED, [18])


def test_a_note_gives_way_to_a_double(club, visit, pair):
    table = club.arrange(start(*pair, wager=10), dice=(6, 5))
    page = visit(prefer(pair[0], speed="instant")).freeze_time().sit(table)
    page.sees(table := club.run_out(table)).page.clock.run_for(1500)
    expect(page["#note.lasting"]).to_contain_text("You ran out of time")
    page.sees(pair[1].do(table, "double")).page.clock.run_for(2500)
    expect(page["#note.shown"]).to_have_count(0)


def test_the_key_starts_and_stops_a_race_while_the_table_moves_on(club, visit, pair):
    table = club.arrange(start(*pair, wager=10), white={8: 9}, orange={8: 9}, turn="orange")
    page = visit(prefer(pair[0], speed="instant")).freeze_time().sit(table)
    for pressed in ("true", "false"):
        page.type("a")
        page.sees(table := step(table, *pair)).page.clock.run_for(1000)
        expect(page.button("Auto")).to_have_attribute("aria-pressed", pressed)


def test_one_click_is_suggested_after_the_third_game_and_not_once_answered(visit, pair):
    page = visit(pair[0], SMALL_PHONES[0])
    for offered in (0, 0, 1, 0):
        table = start(*pair)
        page.sit(table).sees(give_up(table, *pair))
        expect(page["#one-click-offer"]).to_have_count(offered)
        if offered:
            page.press("Turn it on")
            until(lambda: pair[0].me()["preferences"].get("oneClick"))


def test_in_a_match_the_dice_wait_until_i_choose_otherwise(club, visit, pair):
    table = club.arrange(start(*pair, kind="match", length=5))
    page = visit(pair[0]).freeze_time().sit(table)
    page.reads("#status", "double, or roll")
    expect(page["#countdown"]).to_be_empty()
    page.press("More")
    page.press("Preferences")
    page.page.get_by_label("Roll for me when I may double").select_option("never")
    until(lambda: pair[0].me()["preferences"].get("diceWait") == "never")
    expect(page.sit(table)["#countdown"]).to_have_text("3")


def test_a_bear_off_plays_itself_and_stops_for_the_cube(club, seated, pair):
    prefer(pair[0], speed="instant")
    page, table = seated({"wager": 10}, white={1: 4}, orange={6: 14}, dice=(2, 1))
    page.press("Auto")
    table = club.changed(table)
    while table["awaiting"]["seat"] == "orange":
        table = step(table, *pair)
    page.sees(table).reads("#status", "double, or roll")
    expect(page.button("Auto")).to_have_attribute("aria-pressed", "true")
    expect(page["#countdown"]).to_be_empty()
    page.press("Roll")
    page.reads("#card", "You won")


def test_with_contact_no_race_is_offered(seated):
    page, _ = seated(dice=(6, 5))
    expect(page["#race"]).to_be_hidden()
