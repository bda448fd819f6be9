"""Tentative moves, in both styles."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import prefer
from tests.support.clients import start

MOVED, GHOST, TARGET = ".checker.moved", ".ghost", ".target:not(.back)"
FAR_AWAY = {1: 2}


def test_dragging_lights_targets_and_moves_tentatively_until_ok(club, seated, pair):
    page, table = seated(dice=(6, 5))
    expect(page["#style-in-use"]).to_have_text("Drag 'n Drop")
    page.shows(".checker.movable", [8, 13, 24])
    page.sweep(page.spot(24), page.spot(18), release=False)
    page.shows(TARGET, [13, 18])
    page.page.mouse.up()
    page.shows(MOVED, [18])
    page.shows(GHOST, [24])
    expect(page[".die.spent"]).to_have_attribute("data-face", "6")
    page.reads("#plate-bottom", "161 pips")

    page.press("OK")
    page.reads("#note", "Left to play: 5.")
    page.drag(18, 24)
    page.shows(MOVED, [])
    page.tap_at(*page.centre(".die"))
    page.reads("#note", "Left to play: 6 and 5.")
    page.drag(24, 13)
    page.shows(MOVED, [13])
    assert pair[0].table(table)["seq"] == table["seq"]
    page.press("OK")
    assert club.changed(table)["board"]["white"][12] == 6


def test_a_plain_tap_shows_targets_and_a_tap_on_one_moves(seated):
    page, _ = seated(dice=(6, 5))
    page.tap(13)
    page.shows(TARGET, [2, 7, 8])
    page.reads("#note", "Drag this checker to a lit point")
    page.tap(6)
    page.reads("#note", "That checker cannot move")
    page.tap(13, 13, 24, 19)
    page.reads("#note", "Point 19 is blocked")
    page.shows(MOVED, [])
    page.tap(13, 8, 24, 18)
    page.shows(MOVED, [8, 18])
    page.tap(18, 24)
    page.shows(MOVED, [8])


def test_click_and_move(seated):
    page, _ = seated(dice=(6, 5))
    page.press("Move Style")
    style, button = page["#style-in-use"], page.button("Move Style")
    expect(style).to_have_text("Click 'n Move")
    expect(style).to_have_css("background-color", "rgb(185, 240, 194)")
    assert style.bounding_box()["x"] > button.bounding_box()["x"] + button.bounding_box()["width"]
    page.tap(13)
    page.shows(TARGET, [2, 7, 8])
    page.tap(20)
    page.shows(TARGET, [])
    page.tap(13, 13)
    page.shows(MOVED, [7])
    page.tap(8, 3)
    page.shows(MOVED, [3, 7])
    page.tap_at(*page.centre(".ghost[data-point='13']"))
    page.shows(MOVED, [3])
    page.shows(GHOST, [8])


def test_a_second_click_plays_the_lower_die_when_the_higher_is_blocked(seated, pair):
    prefer(pair[0], moveStyle="click")
    page, _ = seated(dice=(5, 2))
    page.tap(24, 24)
    page.shows(MOVED, [22])


def test_any_checker_goes_back_and_takes_dependent_steps_with_it(seated):
    page, _ = seated(white={8: 1, 5: 2, 2: 3}, orange=FAR_AWAY, dice=(2, 2))
    page.drag(5, 3)
    page.drag(8, 6)
    page.drag(2, 0)
    page.shows(MOVED, [0, 3, 6])
    page.drag(6, 8)
    page.shows(MOVED, [3])
    page.shows(GHOST, [5])


def test_a_moved_checker_can_be_sent_to_its_other_target(seated):
    page, _ = seated(dice=(3, 1))
    page.drag(8, 5)
    page.drag(5, 7)
    page.shows(MOVED, [7])
    page.shows(GHOST, [8])


def test_a_checker_comes_back_from_the_tray(seated):
    page, _ = seated(white={6: 2, 3: 1}, orange=FAR_AWAY, dice=(6, 3))
    page.drag(6, 0)
    page.drag(3, 0)
    page.drag(0, 6)
    page.shows(GHOST, [3])


def test_taking_back_an_entry_cancels_every_other_step(seated):
    page, _ = seated(white={25: 1, 13: 5, 8: 3}, dice=(4, 4))
    page.drag(13, 9)
    page.reads("#note", "You must enter from the bar first")
    page.drag(25, 21)
    page.drag(13, 9)
    page.drag(8, 4)
    page.reads("#status", "Left to play: 4.")
    page.drag(21, 25)
    page.shows(MOVED, [])
    page.reads("#status", "You rolled 4 and 4.")


def test_routes_that_hit_differently_are_asked_about_and_reset_returns_the_blot(seated):
    page, _ = seated(white={13: 2}, orange={14: 1, 1: 2}, dice=(5, 2))
    page.drag(13, 6)
    page.page.get_by_role("button", name="Hit on 11").click()
    page.shows(".checker.orange[data-point='25']", [25])
    page.press("Reset")
    page.shows(".checker.orange[data-point='14']", [14])
    page.shows(MOVED, [])
    page.drag(13, 6)
    page.page.get_by_role("button", name="No hit on the way").click()
    page.shows(MOVED, [6])
    page.shows(".checker.orange[data-point='25']", [])


@pytest.mark.parametrize(
    ("white", "orange", "dice", "drops"),
    [
        (None, None, (6, 5), {(24, 19): "Point 19 is blocked", (13, 15): "only forwards", (13, 10): "is 3"}),
        ({24: 1, 2: 2}, {12: 2}, (6, 5), {(24, 19): "must be the higher", (2, 0): "all your checkers home"}),
        ({24: 1, 13: 1}, {7: 2, 11: 2, 22: 2, 23: 2}, (6, 4), {(13, 9): "Both dice can be played"}),
        ({6: 1, 4: 1}, FAR_AWAY, (5, 1), {(4, 0): "only from your highest point"}),
        ({13: 1, 20: 1}, {14: 2, 17: 2}, (5, 2), {(13, 6): "no open point to stop on"}),
    ],
)
def test_an_illegal_drop_slides_back_and_says_why(seated, pair, white, orange, dice, drops):
    prefer(pair[0], speed="instant")
    page, _ = seated(white=white, orange=orange, dice=dice)
    places = "all => all.map(checker => checker.style.transform).sort()"
    before = page[".checker"].evaluate_all(places)
    for drop, why in drops.items():
        page.drag(*drop)
        page.reads("#note", why)
        assert page[".checker"].evaluate_all(places) == before


def test_typed_plays(seated):
    page, _ = seated(white={25: 1, 13: 2, 8: 3}, orange={15: 1, 1: 2}, dice=(3, 3))
    typed = page.page.get_by_label("Type a play")
    for text, problem in {"13/10 what": "“what” is not a move", "13/10": "must enter from the bar"}.items():
        typed.fill(text)
        typed.press("Enter")
        page.reads("#play-form", problem)
        expect(typed).to_have_value(text)
    for text, moved in {" 8 / 5 (2),BAR/22": [5, 5, 22], "13/10*/7 bar/19": [7, 19]}.items():
        typed.fill(text)
        typed.press("Enter")
        page.shows(MOVED, moved)


def test_moving_by_focus(club, seated):
    page, table = seated(dice=(6, 5))
    page["[data-spot=point-13]"].focus()
    page.type("Enter", "ArrowDown", *["ArrowRight"] * 4)
    expect(page[":focus"]).to_have_accessible_name("Point 8: 3 white checkers, target")
    page.type("Enter", "Enter", "Enter")
    page.shows(MOVED, [2])
    page.type("u")
    page.shows(MOVED, [8])
    page.type("Enter", "Enter", "o")
    assert club.changed(table)["board"]["white"][1] == 1
    page.type("?")
    page.reads("dialog", "Reset the turn")


def test_a_wholly_forced_move_is_played_for_me_if_i_ask(club, pair, visit):
    table = club.arrange(start(*pair), white={24: 1, 2: 2}, orange={12: 2}, dice=(6, 5))
    visit(prefer(pair[0], playForced=True)).go(f"/t/{table['id']}")
    assert club.changed(table)["board"]["white"][17] == 1
