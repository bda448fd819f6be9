"""A press never lands on something that the player has not seen."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, SMALL_PHONES, prefer, unchanged
from tests.support.clients import ok, start
from tests.support.waiting import until

FOR_TOKENS = {"wager": 10}
SMALL, SIDEWAYS = (390, 664), (740, 284)
FINGERTIP = 22
NEAREST = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility()).map((each) => each.getBoundingClientRect());
  const gap = (a, b) => Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
  const pieces = boxes(".pieces :is(.checker, .die, .cube text)");
  return boxes("[data-costly]").map((button) => Math.min(...pieces.map((piece) => gap(button, piece))));
}"""


@pytest.mark.parametrize("answer", ["double", "roll"])
def test_a_tap_where_a_button_will_appear_only_skips_the_playback(club, seated, visit, pair, answer):
    earlier, _ = seated(FOR_TOKENS, (390, 720))
    place = earlier.centre(f"[data-answer={answer}]")
    table = club.arrange(start(*pair, **FOR_TOKENS), turn="orange", dice=(2, 1))
    page = visit(pair[0], (390, 720)).freeze_time().sit(table).hurry()
    table = pair[1].do(table, "move", steps=[[6, 4], [4, 3]])
    page.reads("#status", "played 6/4 4/3")
    page.tap_at(*place)
    page.sees(table).tap_at(*place)
    assert unchanged(page, pair[0], table)
    page.pause()
    page.tap_at(*place)
    assert club.changed(table)["awaiting"]["action"] == {"double": "take_or_pass", "roll": "move"}[answer]


def test_a_drumming_finger_never_takes_a_double(club, seated, pair):
    page, table = seated(FOR_TOKENS, SMALL, turn="orange")
    page.hurry()
    table = pair[1].do(table, "double")
    place = page.sees(table).centre("[data-answer=take]")
    # The finger begins as the button appears.
    for _ in range(8):
        page.tap_at(*place)
        page.pause(290)
    assert unchanged(page, pair[0], table)
    page.pause()
    page.tap_at(*place)
    assert club.changed(table)["cube"] == {"value": 2, "owner": "white"}


def test_touching_at_or_near_the_cube_only_stops_the_countdown(club, visit, pair):
    table = club.arrange(start(*pair, **FOR_TOKENS))
    page = visit(pair[0], SMALL).freeze_time().sit(table)
    x, y = page.centre(".cube")
    page.tap_at(x + 3, y + 3)
    expect(page[".countdown"]).to_have_text("")
    for checker in page[".checker.white[data-point='6']"].all():
        box = checker.bounding_box()
        page.tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.tap_at(x - 12, y)
    assert unchanged(page, pair[0], table)


@pytest.mark.parametrize("size", [*SMALL_PHONES, DESKTOP], ids=str)
def test_nothing_costly_lies_within_a_fingertip_of_a_piece(club, visit, pair, size):
    table = club.arrange(start(*pair, **FOR_TOKENS))
    page = visit(pair[0], size).freeze_time().sit(table)
    gaps = page.page.evaluate(NEAREST)
    page.press("Double")
    table = pair[1].do(pair[1].do(club.changed(table), "take"), "give_up", kind="normal")
    page.page.reload()
    gaps += page.sees(table).page.evaluate(NEAREST)
    expect(page[".die"].first).to_be_visible()
    assert len(gaps) == 3
    assert min(gaps) >= FINGERTIP


@pytest.mark.parametrize("size", [SMALL, SIDEWAYS], ids=str)
def test_a_second_tap_on_give_up_offers_nothing(club, seated, pair, size):
    page, table = seated(FOR_TOKENS, size, dice=(6, 5))
    page.hurry().press("Give up")
    places = [page.centre(f"dialog .choices button >> nth={index}") for index in range(3)]
    page.pause(200)
    for place in (page.centre("#give-up"), *places):
        page.tap_at(*place)
    expect(page["dialog"]).to_be_visible()
    assert unchanged(page, pair[0], table)
    page.pause()
    page.tap_at(*places[0])
    assert club.changed(table)["offer"]["kind"] == "normal"


def test_the_tap_that_asks_which_way_does_not_answer_it(seated, pair):
    prefer(pair[0], moveStyle="click")
    page, _ = seated((), SMALL, white={13: 2}, orange={15: 1, 1: 2}, dice=(5, 3))
    page.hurry().tap(13, 5)
    page.tap_at(*page.centre("dialog .choices button"))
    page.reads("dialog[open]", "Which way?")
    page.shows(".checker.moved", [])
    page.pause()
    page.page.get_by_role("button", name="Hit on 10").tap()
    page.shows(".checker.orange[data-point='25']", [25])


@pytest.mark.parametrize("behind", ["#ok", ".die"])
def test_a_tap_outside_a_dialog_only_closes_it(seated, pair, behind):
    page, table = seated((), (1000, 700), dice=(6, 5))
    page.drag(24, 13)
    place = page.centre(behind)
    page.type("?")
    page["dialog"].evaluate(
        """dialog => {
          Object.assign(dialog.style, {margin: 0, width: "200px"});
          dispatchEvent(new Event("resize"));
        }"""
    )
    page.hurry().tap_at(*place)
    expect(page["dialog"]).to_have_count(0)
    page.tap_at(*place)
    assert unchanged(page, pair[0], table)


def test_a_finger_drumming_on_ok_never_rolls_the_cube_away(club, visit, pair):
    table = club.arrange(start(*pair, **FOR_TOKENS), turn="orange", dice=(2, 1))
    page = visit(pair[0], SMALL).freeze_time().sit(table).hurry()
    place = page.centre("#ok")
    table = pair[1].do(table, "move", steps=[[6, 4], [4, 3]])
    page.reads("#status", "played 6/4 4/3")
    for _ in range(8):
        page.tap_at(*place)
        page.pause(290)
    expect(page.button("Roll")).to_be_visible()
    assert unchanged(page, pair[0], table)


@pytest.mark.parametrize("answer", ["take", "double", "roll", "confirm"])
def test_an_early_tap_shows_that_it_was_ignored_and_the_next_one_counts(club, visit, pair, answer):
    page = visit(pair[0], SMALL, reduced_motion="reduce").freeze_time()
    if answer == "confirm":
        table, selector = pair[0].open(**FOR_TOKENS), "#card .primary"
        page.sit(table).hurry()
        table = ok(pair[1].join(table))
    else:
        dice = {} if answer == "take" else {"dice": (2, 1)}
        table, selector = club.arrange(start(*pair, **FOR_TOKENS), turn="orange", **dice), f"[data-answer={answer}]"
        page.sit(table).hurry()
        table = pair[1].do(table, "move", steps=[[6, 4], [4, 3]]) if dice else pair[1].do(table, "double")
    until(lambda: page.page.clock.run_for(100) or page["#table"].get_attribute("data-seq") == str(table["seq"]))
    page.page.evaluate("window.ignored = 0; document.addEventListener('ignoredpress', () => ignored++)")
    page.pause(100)
    page.tap_at(*page.centre(selector))
    expect(page[selector]).to_have_css("outline-style", "dashed")
    assert unchanged(page, pair[0], table)
    page.pause(800)
    page.page.clock.run_for(800)
    expect(page["[data-ignored]"]).to_have_count(0)
    page.tap_at(*page.centre(selector))
    assert club.changed(table)
    assert page.page.evaluate("ignored") == 1


@pytest.mark.parametrize("ending", ["#ok", ".die"])
def test_a_turn_can_be_ended_straight_after_which_way(club, seated, pair, ending):
    prefer(pair[0], moveStyle="click")
    page, table = seated((), SMALL, white={13: 2}, orange={15: 1, 1: 2}, dice=(5, 3))
    page.hurry().tap(13, 5)
    page.pause()
    page.tap_at(*page.centre("dialog .choices button >> nth=0"))
    page.shows(".checker.moved", [5])
    page.tap_at(*page.centre(ending))
    assert club.changed(table)["awaiting"]["seat"] == "orange"


def test_a_checker_can_be_moved_straight_after_which_way(seated, pair):
    prefer(pair[0], moveStyle="click")
    page, _ = seated((), SMALL, white={13: 2}, orange={15: 1, 1: 2}, dice=(5, 3))
    page.hurry().tap(13, 5)
    page.pause()
    page.tap_at(*page.centre("dialog .choices button >> nth=0"))
    page.shows(".checker.moved", [5])
    page.tap_at(*page.centre(".ghost"))
    page.shows(".checker.moved", [])


def test_on_the_real_clock_a_press_is_judged_by_when_it_was_made(browser, club, pair):
    table = club.arrange(start(*pair, **FOR_TOKENS), turn="orange")
    with browser.new_context(viewport={"width": PHONE[0], "height": PHONE[1]}, has_touch=True) as context:
        context.add_cookies([{"name": "barpoint", "value": pair[0].token, "url": club.url}])
        page = context.new_page()
        page.goto(f"{club.url}/t/{table['id']}")
        page.evaluate("window.ignored = 0; document.addEventListener('ignoredpress', () => ignored++)")
        before = time.time()
        table = pair[1].do(table, "double")
        take = page.get_by_role("button", name="Take")
        expect(take).to_be_enabled()
        # A busy page hears of a press long after it was made.
        box, session = take.bounding_box(), context.new_cdp_session(page)
        late = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1, "timestamp": before}
        for kind in ("mousePressed", "mouseReleased"):
            session.send("Input.dispatchMouseEvent", {"type": kind, **late})
        assert page.evaluate("ignored") == 1
        assert pair[0].table(table)["seq"] == table["seq"]
        take.tap()
        assert club.changed(table)["cube"]["owner"] == "white"
        page.goto("about:blank")


_READY_LATE = """Object.defineProperty(Animation.prototype, "ready", {
  get() { return new Promise((resolve) => this.addEventListener("finish", () => setTimeout(resolve))) },
})"""


def test_a_control_comes_alive_on_a_device_so_slow_that_its_wait_ends_before_it_is_reported_drawn(visit, pair):
    page = visit(pair[0])
    page.page.add_init_script(_READY_LATE)
    page.sit(start(*pair)).press("More")
    expect(page.button("Preferences")).to_be_visible()


def test_a_control_that_moved_with_no_change_to_the_page_takes_the_next_deliberate_press(visit, pair):
    page = visit(pair[0]).freeze_time().sit(start(*pair))
    page.page.evaluate("document.styleSheets[0].insertRule('#more { margin-bottom: 80px !important }')")
    page.page.clock.run_for(500)
    page.press("More")
    expect(page.button("Preferences")).to_be_visible()


def test_a_button_that_a_touch_on_the_board_brings_is_timed_from_then_and_not_from_the_release(club, visit, pair):
    table = club.arrange(start(*pair, kind="match", length=5), turn="orange", dice=(2, 1))
    page = visit(pair[0]).freeze_time().sit(table)
    pair[1].do(table, "move", steps=[[6, 4], [4, 3]])
    page.reads("#status", "played 6/4 4/3")
    page.hurry().page.mouse.move(*page.spot(20))
    page.page.mouse.down()
    expect(page["[data-answer=roll][data-settling]"]).to_be_visible()


def test_a_control_with_no_height_yet_settles_once(visit):
    """A link round a picture that has not loaded is such a control. Taken for one that moves, it froze the page."""
    visitor = visit().go("/rollouts")
    changes = visitor.page.evaluate("""async () => {
      const link = Object.assign(document.createElement("a"), { href: "/" });
      link.style.display = "block";
      let changes = 0;
      new MutationObserver(() => ++changes > 50 && link.remove()).observe(link, { attributes: true });
      document.querySelector("main").append(link);
      await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      return changes;
    }""")
    assert changes <= 2
