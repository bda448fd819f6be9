"""Keys act quickly, and a sentence acts not at all."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import unchanged
from tests.support.clients import start

FOR_TOKENS = {"wager": 10}
MOVED = ".checker.moved"


def strike(page, key, code, modifiers=0):
    """Press a key of any keyboard. The modifiers are 1 for Alt, 2 for Ctrl, 4 for Cmd and 8 for Shift."""
    session = page.context.new_cdp_session(page.page)
    event = {"key": key, "code": code, "modifiers": modifiers}
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": "" if modifiers else key, **event})
    session.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})
    session.detach()


def settings(page):
    return page.page.evaluate(
        """async () => {
          const { prefs } = await import(document.querySelector("[href$='lib/prefs.js']").href);
          return [prefs.rotated, prefs.muted];
        }"""
    )


SENTENCES = {
    "double_or_roll": ["hi dan", "dd good", "bad dice", "really", "good game", "gg", "2 bad"],
    "take_or_pass": ["thanks", "pp t", "best of luck"],
    "accept_or_deny": ["you sure", "no!"],
    "move": ["ok one sec", "funny roll", "my bad", "ugh", "UGH", "mmm", "u?", "ty", "cool", "m8", ":)"],
}


@pytest.mark.parametrize("action", SENTENCES)
def test_a_sentence_typed_outside_the_chat_box_goes_into_it_however_slowly(club, visit, pair, action):
    turn = {"move": {"dice": (6, 5)}, "double_or_roll": {}}.get(action, {"turn": "orange"})
    table = club.arrange(start(*pair, **FOR_TOKENS), **turn)
    if action == "take_or_pass":
        table = pair[1].do(table, "double")
    if action == "accept_or_deny":
        table = pair[1].do(table, "give_up", kind="normal")
    page = visit(pair[0]).freeze_time().sit(table)
    page.type("w", "Escape")
    if action == "move":
        page.drag(24, 13)
    for sentence in SENTENCES[action]:
        for letter in sentence:
            page.page.keyboard.type(letter)
            page.page.clock.run_for(520)
        page.page.clock.run_for(1000)
        expect(page["#chat-text"]).to_have_value(sentence)
        page["#chat-text"].clear()
        page.type("Escape")
        assert settings(page) == [False, False]
    expect(page["dialog"]).to_have_count(0)
    assert page.points(MOVED) == ([13] if action == "move" else [])
    assert unchanged(page, pair[0], table)


def test_a_sentence_on_a_greek_keyboard_or_with_shift_has_no_effect(visit, club, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    page = visit(pair[0]).freeze_time().sit(table)
    page.drag(24, 18)
    for key, code in zip("θυμ", ("KeyU", "KeyY", "KeyM"), strict=True):
        strike(page, key, code)
    page.type("Escape", "Shift+KeyU", "Shift+KeyG", "Shift+KeyH")
    page.page.clock.run_for(2000)
    expect(page["#chat-text"]).to_have_value("θυμUGH")
    assert (page.points(MOVED), settings(page)) == ([18], [False, False])


def test_single_keys_act_and_whatever_follows_them_comes_after(visit, club, pair):
    table = club.arrange(start(*pair), dice=(2, 2))
    page = visit(pair[0]).freeze_time().sit(table)
    page.page.keyboard.type("13/11(4)")
    page.type("Enter", "u", "u", "u")
    page.page.clock.run_for(600)
    page.shows(MOVED, [11])
    page.page.keyboard.type("u6/4")
    page.type("Enter")
    page.shows(MOVED, [4])
    page.type("f")
    page.page.clock.run_for(150)
    assert settings(page) == [True, False]
    page.page.clock.run_for(1000)
    page.type("c")
    page.page.clock.run_for(600)
    expect(page["#chat-text"]).to_be_focused()
    expect(page["#chat-text"]).to_have_value("")


@pytest.mark.parametrize("digits", ["۱۳", "١٣", "１３"], ids=["persian", "arabic", "full-width"])
def test_other_digits_begin_a_typed_play(seated, digits):
    page, _ = seated(dice=(6, 5))
    for key, code in zip(f"{digits}/8", ("Digit1", "Digit3", "Slash", "Digit8"), strict=True):
        strike(page, key, code)
    page.type("Enter")
    page.shows(MOVED, [8])


def test_ctrl_z_undoes_on_a_free_board_but_not_in_the_chat_box(visit, pair):
    table = pair[0].open(kind="free")
    page = visit(pair[0]).sit(table)
    for point in (11, 10, 9):
        table = pair[0].do(table, "place", colour="white", source=13, target=point, count=point - 6)
    moved = ".checker.white:is([data-point='11'], [data-point='10'], [data-point='9'])"
    page.sees(table)["#chat-text"].focus()
    page.type("Control+z")
    page["#chat-text"].blur()
    page.type("Control+Shift+z")
    assert unchanged(page, pair[0], table)
    page.type("Control+z")
    page.shows(moved, [10, 11])
    page.type("Meta+z")
    page.shows(moved, [11])
    strike(page, "ظ", "KeyZ", modifiers=2)
    page.shows(moved, [])
    page.type("?")
    page.reads("dialog", "U Ctrl+Z")


def test_quick_undos_on_a_free_board_all_count(visit, pair):
    table = pair[0].open(kind="free")
    page = visit(pair[0]).freeze_time().sit(table)
    for count in (5, 4, 3, 2):
        table = pair[0].do(table, "place", colour="white", source=13, target=11, count=count)
    page.sees(table).type("u", "u", "u")
    page.page.clock.run_for(1000)
    page.shows(".checker.white[data-point='11']", [11])


def test_keys_work_while_the_play_field_has_the_focus(club, seated, pair):
    page, table = seated(FOR_TOKENS, dice=(6, 5))
    page.page.keyboard.type("24/18")
    page.type("Enter")
    page.shows(".checker.moved", [18])
    page.type("u")
    page.shows(".checker.moved", [])
    page.page.keyboard.type("24/13")
    page.type("Enter", "Enter")
    table = pair[1].do(club.changed(table), "double")
    page.sees(table)["#play-text"].focus()
    page.settle()
    page.type("t")
    assert club.changed(table)["cube"]["owner"] == "white"
