"""A question ends with its subject, and the page says what became of things."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import prefer
from tests.support.clients import start

SMALL = (390, 664)
MATCH = {"kind": "match", "length": 5, "wager": 10}
LAST_CHECKER = {"orange": {1: 1}, "white": {6: 14}, "turn": "orange", "dice": (2, 1)}


def test_giving_up_is_withdrawn_when_the_game_ends(seated, pair):
    page, table = seated(MATCH, SMALL, **LAST_CHECKER)
    page.press("Give up")
    expect(page["dialog"]).to_be_visible()
    table = pair[1].do(table, "move", steps=[[1, 0]])
    page.reads("#note", "nothing was given up")
    expect(page["dialog"]).to_have_count(0)
    assert pair[0].table(table)["offer"] is None


def test_a_give_up_that_crosses_the_games_end_is_refused(club, cable, visit, pair):
    table = club.arrange(start(*pair, **MATCH), **LAST_CHECKER)
    page = visit(pair[0], SMALL, cable.url).sit(table)
    page.press("Give up")
    expect(page["dialog"]).to_be_visible()
    cable.pull()
    page.reads("#connection", "Reconnecting")
    table = pair[1].do(table, "move", steps=[[1, 0]])
    page["dialog .choices button"].first.tap()
    page.reads("#status", "will be sent")
    cable.plug()
    page.reads("#note", "nothing was given up")
    assert pair[0].table(table)["seq"] == table["seq"]


def test_a_play_that_waited_through_a_reload_is_sent_or_told_of(club, cable, visit, pair):
    page = visit(pair[0], SMALL, cable.url)
    for late in (False, True):
        table = club.arrange(start(*pair), dice=(6, 5))
        page.sit(table)
        cable.pull()
        page.reads("#connection", "Reconnecting")
        page.drag(8, 2)
        page.drag(8, 3)
        page.press("OK")
        page.page.goto("about:blank")
        if late:
            club.run_out(table)
        cable.plug()
        page.go(f"/t/{table['id']}").sees(after := club.changed(table))
        if late:
            page.reads("#note", "Your play, 8/2 8/3, did not reach the server in time. It played ")
        else:
            assert after["board"]["white"][1:3] == [1, 1]
            expect(page["#note"]).to_be_empty()


def test_a_hit_during_a_cut_is_played_back_and_told(club, cable, visit, pair):
    table = club.arrange(start(*pair), white={18: 1, 6: 5}, orange={13: 2}, turn="orange", dice=(6, 1))
    page = visit(pair[0], SMALL, cable.url).sit(table)
    cable.pull()
    page.reads("#connection", "Reconnecting")
    table = pair[1].do(table, "move", steps=[[13, 7], [7, 6]])
    page["#board"].evaluate(
        """board => new MutationObserver(() => (window.onTheWay ||= !!board.querySelector(".orange[data-point='7']")))
          .observe(board, {subtree: true, attributes: true})"""
    )
    cable.plug()
    page.reads("#note", f"While you were away: {pair[1].name} played 13/7 (hit) 7/6.")
    page.sees(table).shows(".checker.white[data-point='25']", [25])
    assert page.page.evaluate("window.onTheWay")


def test_a_give_up_accepted_in_mid_move_clears_the_board_for_the_opening_throw(club, visit, pair):
    table = club.arrange(start(*pair, **MATCH), white={13: 2}, orange={6: 2}, dice=(6, 5))
    page = visit(pair[0], SMALL).freeze_time().sit(table)
    page.drag(13, 7)
    pair[1].do(pair[0].do(table, "give_up", kind="normal"), "accept")
    page.reads("#banner", "won a normal game")
    page.page.clock.run_for(3600)
    expect(page[".die"]).to_have_count(2)
    page.shows(".checker.white", [6] * 5 + [8] * 3 + [13] * 5 + [24] * 2)


def test_which_way_is_withdrawn_when_time_runs_out(club, seated):
    page, table = seated((), SMALL, white={13: 2}, orange={15: 1, 1: 2}, dice=(5, 3))
    page.drag(13, 5)
    page.reads("dialog", "Which way?")
    club.run_out(table)
    expect(page["dialog"]).to_have_count(0)


def test_the_score_never_goes_back_between_games(seated, pair):
    page, table = seated(MATCH, SMALL, **LAST_CHECKER)
    page["#plate-top .score"].evaluate(
        """score => {
          window.scores = [];
          new MutationObserver(() => scores.push(score.textContent)).observe(score, {childList: true});
        }"""
    )
    page.sees(pair[1].do(table, "move", steps=[[1, 0]]))
    assert page.page.evaluate("scores") == ["1/5"]


def test_a_play_that_waited_too_long_and_a_missed_double_are_told(club, cable, visit, pair):
    table = club.arrange(start(*pair, wager=10), dice=(6, 5))
    page = visit(pair[0], SMALL, cable.url).sit(table)
    cable.pull()
    page.reads("#status", "your time may still be running")
    shown = page["#plate-bottom .timer.running"].text_content()
    expect(page["#plate-bottom .timer.running"]).not_to_have_text(shown)
    page.drag(8, 2)
    page.drag(8, 3)
    page.press("OK")
    page.reads("#status", "unless your time runs out first")
    table = club.run_out(pair[1].do(club.run_out(table), "double"))
    cable.plug()
    page.reads("#note", "Your play, 8/2 8/3, did not reach the server in time. It played ")
    page.reads("#note", f"{pair[1].name} doubled to 2.")
    page.reads("#log-lines", "doubled")
    page.reads("#card", "You did not answer in time, and so passed.")


@pytest.mark.parametrize(
    ("position", "taps", "why"),
    [
        ({"white": {5: 2, 3: 2, 1: 1}, "orange": {1: 2}, "dice": (6, 2)}, (3, 0), "only from your highest point"),
        ({"dice": (6, 4)}, (13, 8), "is 5"),
        ({"dice": (6, 4)}, (8, 10), "only forwards"),
    ],
)
def test_a_click_is_refused_with_the_reason_that_a_drag_gets(seated, pair, position, taps, why):
    prefer(pair[0], moveStyle="click")
    page, _ = seated((), SMALL, **position)
    page.tap(*taps)
    page.reads("#note", why)
    page.shows(".checker.moved", [])


def test_my_timer_shows_while_my_offer_waits(seated, pair):
    page, table = seated({"wager": 10}, SMALL, dice=(6, 5))
    table = pair[0].do(table, "give_up", kind="normal")
    assert 0 < table["offer"]["ms_left"] <= 68_000
    expect(page.sees(table)[".timer.running"]).to_have_count(2)


def test_a_stopped_countdown_stays_stopped_after_i_deny(club, visit, pair):
    table = club.arrange(start(*pair, wager=10))
    page = visit(pair[0], SMALL).freeze_time().sit(table)
    page.tap_at(*page.centre(".cube"))
    table = pair[1].do(table, "give_up", kind="normal")
    page.press("Deny")
    page.sees(club.changed(table))
    expect(page["[data-answer=roll]"]).to_be_visible()
    expect(page[".countdown"]).to_have_text("")
