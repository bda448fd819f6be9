"""What the refereed table shows, and my preferences for it."""

import itertools

from playwright.sync_api import expect

from barpoint.rules.dice import roll
from barpoint.store import tables
from tests.support.browser import prefer
from tests.support.clients import ok, start, step
from tests.support.waiting import until


def quadrant(page, point, colour):
    (x, y), (middle_x, middle_y) = page.spot(point, colour), page.centre(".pieces")
    return "top" if y < middle_y else "bottom", "left" if x < middle_x else "right"


def test_rotate_is_mine_alone_and_remembered(seated, visit, pair):
    page, table = seated(dice=(6, 5))
    assert (quadrant(page, 1, "white"), quadrant(page, 1, "orange")) == (("bottom", "right"), ("top", "right"))
    page.press("Rotate")
    until(lambda: pair[0].me()["preferences"].get("rotated"))
    for rotated in (page, visit(pair[0]).sit(table)):
        assert (quadrant(rotated, 1, "white"), quadrant(rotated, 1, "orange")) == (("top", "left"), ("bottom", "left"))
        expect(rotated["#plate-top"]).to_have_attribute("data-seat", "white")
    page.drag(24, 18)
    page.shows(".checker.moved", [18])
    assert quadrant(visit(pair[1]).sit(table, "orange"), 1, "orange") == ("top", "right")


def test_my_home_can_be_kept_at_the_bottom_whichever_colour_i_am(visit, pair):
    page = visit(pair[1]).sit(start(*pair), "orange")
    page.press("More")
    page.press("Preferences")
    page.page.get_by_label("Keep my home at the bottom").check()
    page.press("Close")
    assert quadrant(page, 1, "orange") == ("bottom", "right")
    page.press("Rotate")
    assert quadrant(page, 1, "orange") == ("top", "left")
    until(lambda: pair[1].me()["preferences"].get("homeAtBottom"))
    for colour, players in (("white", pair[::-1]), ("orange", pair)):
        assert quadrant(page.sit(start(*players), colour), 1, colour) == ("bottom", "right")
        expect(page["#plate-bottom"]).to_have_attribute("data-seat", colour)


def test_the_log_has_a_column_for_each_player_with_dice_beside_each_play(visit, pair):
    table = step(start(*pair), *pair)
    page = visit(pair[0]).sit(table)
    for _ in range(2):
        table = step(table, *pair)
    for _ in ("as it happened", "after a reload"):
        turns = page.sees(table)["#log-lines .entry:has(.steps)"]
        expect(turns).to_have_count(3)
        expect(turns.locator(".die-icon")).to_have_count(6)
        columns = {(turn.get_attribute("data-seat"), turn.bounding_box()["x"]) for turn in turns.all()}
        assert [seat for seat, _ in sorted(columns, key=lambda column: column[1])] == ["white", "orange"]
        page.page.reload()


def test_the_table_shows_its_state_and_who_is_connected(seated, pair):
    page, table = seated({"wager": 10}, dice=(6, 5), cube=2, owner="orange")
    expect(page[".numbers text"]).to_have_text([str(point) for point in range(1, 25)])
    page.reads("#plate-bottom.on-turn", "167 pips · misses 0/3")
    expect(page["#plate-bottom .timer.running"]).to_have_count(1)
    page.reads("#terms", "wager 10")
    expect(page[".cube"]).to_have_text("2")
    assert page.centre(".cube")[1] < page.centre(".pieces")[1] - 200
    expect(page.page).to_have_title(f"● Your turn · {pair[0].name} – {pair[1].name} · Barpoint")
    page.reads("#plate-top", "away")
    with pair[1].live(table):
        page.reads("#plate-top", "connected")
    page.reads("#plate-top", "away")


def test_the_opening_throw_is_shown_one_die_each_with_its_tie(club, visit, pair):
    table = pair[0].do(ok(pair[1].join(pair[0].open())), "ready", seed="w")
    with club.database.snapshot() as connection:
        secret = tables.load(connection, table["id"]).state.secret
    throws = ((f"s{n}", roll(secret, "w", f"s{n}", 0), roll(secret, "w", f"s{n}", 1)) for n in itertools.count())
    seed, tie, second = next(each for each in throws if len(set(each[1])) == 1 and len(set(each[2])) == 2)
    page = visit(pair[0]).freeze_time().sit(table)
    pair[1].do(table, "ready", seed=seed)
    for faces, text in ((tie, "a tie"), (second, "won the opening throw")):
        page.reads("#status", text)
        for colour, face in zip(("white", "orange"), faces, strict=True):
            expect(page[f".die.{colour}"]).to_have_attribute("data-face", str(face))
        expect(page["#card"]).to_be_hidden()
        page.page.clock.run_for(1200)


def test_a_drag_does_not_outlive_its_turn(club, seated):
    page, table = seated(dice=(6, 5))
    page.sweep(page.spot(13), page.spot(7), release=False)
    expect(page[".held"]).to_have_count(1)
    page.sees(club.run_out(table))
    expect(page[".held"]).to_have_count(0)


def test_the_opponents_hit_and_my_unplayable_roll_are_shown_and_announced(seated, pair):
    closed = dict.fromkeys(range(1, 7), 2)
    page, table = seated(white={18: 1, 6: 5}, orange=closed | {13: 1}, turn="orange", dice=(6, 1))
    pair[1].do(table, "move", steps=[[13, 7], [7, 6]])
    page.reads("#status", "You could not move")
    expect(page[".die.white.spent"].first).to_be_visible()
    page.reads("#announcements", "played 13/7 (hit) 7/6")
    page.reads("#announcements", "You rolled")
    page.type("s")
    page.reads("#announcements", f"{pair[0].name}: 1 on the bar, 5 on 6, 9 off. 55 pips.")


def test_grabbing_a_checker_ends_the_opponents_animation(club, visit, pair):
    table = club.arrange(start(*pair), turn="orange", dice=(2, 1), then=[(6, 4)])
    page = visit(pair[0]).freeze_time().sit(table)
    pair[1].do(table, "move", steps=[[6, 4], [4, 3]])
    page.reads("#status", "played 6/4 4/3")
    page.drag(24, 18)
    page.shows(".checker.moved", [18])


def test_low_time_is_announced_and_sounded_unless_muted(club, visit, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    page = visit(pair[0])
    page.page.add_init_script(
        "window.sounds = 0; const start = AudioScheduledSourceNode.prototype.start;"
        "for (const node of [OscillatorNode, AudioBufferSourceNode])"
        "  node.prototype.start = function (when) { window.sounds++; start.call(this, when) }"
    )
    page.freeze_time().sit(table).tap(13)
    page.drag(24, 18)
    assert page.page.evaluate("window.sounds") == 1
    page.page.clock.fast_forward(pair[0].table(table)["awaiting"]["ms_left"] - 5000)
    page.reads("#announcements", "Low on time")
    expect(page[".timer.low"]).to_be_visible()
    assert page.page.evaluate("window.sounds") == 4
    page.type("m")
    page.drag(18, 13)
    assert page.page.evaluate("window.sounds") == 4


def test_reload_second_tab_and_restart_all_return_to_the_same_game(club, seated, visit, pair):
    page, table = seated(dice=(6, 5))
    page.drag(24, 18)
    page.page.reload()
    page.shows(".checker.moved", [18])
    tab = visit(pair[0]).sit(table)
    club.stop()
    page.reads("#connection", "Reconnecting")
    page.drag(18, 13)
    page.press("OK")
    club.start()
    page.reads("#connection", "Connected again")
    table = club.changed(table)
    assert table["board"]["white"][12] == 6
    tab.sees(table).shows(".checker.white[data-point='24']", [24])


def test_my_own_invite_shows_my_waiting_table_which_i_can_cancel(visit, pair):
    table = pair[0].open()
    host, friend = visit(pair[0]).sit(table), visit().sit(table)
    host.reads("#card", "works only on this machine")
    host.reads("#card", "--host 0.0.0.0")
    expect(host.button("Take the seat")).to_have_count(0)
    host.press("Cancel table")
    friend.reads("#card", "Its host withdrew it")


def test_colours_change_in_mid_move_only_for_me_and_are_remembered(seated, visit, pair):
    prefer(pair[0], arrows=True)
    page, table = seated(dice=(6, 5))
    page.drag(24, 18)
    page.press("Change colours")
    expect(page[".presets button"]).to_have_count(6)
    for preset in page[".presets button"].all():
        preset.click()
        expect(page[".warnings p"]).to_have_count(0)
    page.page.locator("input[name=orange]").fill("#ffe000")
    page.reads(".warnings", "hard to tell apart")
    page.page.locator("input[name=white]").fill("#0000ff")
    page.press("Close")
    followers = {"#checker-white .body": "fill", ".ghost circle": "fill", ".die .body": "fill"}
    followers |= {".direction.white .line": "stroke", "#plate-bottom .swatch": "background-color"}
    for selector, style in followers.items():
        expect(page[selector].first).to_have_css(style, "rgb(0, 0, 255)")
    page.drag(18, 13)
    page.shows(".checker.moved", [13])
    until(lambda: pair[0].me()["preferences"].get("colours", {}).get("white") == "#0000ff")
    expect(visit(pair[0]).sit(table)["#checker-white .body"]).to_have_css("fill", "rgb(0, 0, 255)")
    expect(visit(pair[1]).sit(table)["#checker-white .body"]).to_have_css("fill", "rgb(247, 243, 232)")


def test_preferences_and_reduced_motion(club, visit, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    page = visit(pair[0], reduced_motion="reduce").sit(table)
    page.press("More")
    page.press("Preferences")
    for label in ("Hide pip counts", "Mirror the board", "Show arrows"):
        page.page.get_by_label(label).check()
    page.press("Close")
    expect(page["#plate-bottom"]).not_to_contain_text("pips")
    expect(page[".direction"]).to_have_count(2)
    assert quadrant(page, 1, "white") == ("bottom", "left")
    page.page.evaluate("() => { Element.prototype.animate = () => { window.animated = true } }")
    page.drag(24, 18)
    page.shows(".checker.moved", [18])
    assert page.page.evaluate("window.animated") is None
