"""Pages sharing a free board."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import ok
from tests.support.waiting import until

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"


@pytest.fixture
def two(visit, pair):
    """The host's page, the other seated page, and their table."""
    table = ok(pair[1].join(pair[0].open(kind="free")))
    return visit(pair[0]).sit(table), visit(pair[1]).sit(table), table


def on(colour, point):
    return f".checker.{colour}[data-point='{point}']"


def test_anyone_seated_moves_any_checker_anywhere_and_others_see_it_travel(two, pair):
    host, guest, _ = two
    guest.sweep(guest.spot(6), guest.spot(22), release=False)
    until(lambda: host[".carried"].count() and abs(host.centre(".carried")[0] - host.spot(22)[0]) < 5)
    guest.page.mouse.up()
    host.shows(on("white", 22), [22])
    host.drag(13, 3, colour="orange")
    guest.shows(on("white", 25), [25])
    host.drag(8, 12)
    host.reads("#note", "Two colours never share a point")
    guest.drag(25, 0)
    host.shows(on("white", 0), [0])
    host.tap(8, 25)
    guest.shows(on("white", 25), [25])
    guest.reads("#log-lines", f"{pair[0].name} moved 13/3, a hit")
    guest.reads("#plate-bottom", "178 pips")

    guest.press("Checkers")
    expect(guest[".menu:visible button"]).to_have_text(["Change colours", "Setup for play"])
    guest.press("Setup for play")
    host.shows(on("white", 25), [])
    host.press("Undo")
    guest.shows(on("white", 25), [25])
    expect(host[".numbers text"]).to_have_text([*"123456", *"654321"])
    expect(host[".direction"]).to_have_count(2)


def test_when_two_grab_one_checker_one_gets_it(two, pair):
    host, guest, table = two
    host.sweep(host.spot(24), host.spot(20), release=False)
    guest.drag(24, 18)
    host.shows(on("white", 18), [18])
    host.page.mouse.up()
    host.reads("#note", "Someone else moved that checker first")
    for page in (host, guest):
        page.shows(".checker.white:is([data-point='24'], [data-point='20'], [data-point='18'])", [18, 24])
    assert sum(pair[0].table(table)["board"]["white"]) == 15


def test_each_die_has_its_button_and_a_rectangle_links_them(two, pair):
    host, guest, _ = two
    host.press("Roll the first die")
    guest.reads("#log-lines", "with the first die")
    expect(guest[".die[data-face]"]).to_have_count(1)
    guest.press("Roll the second die")
    expect(host[".die[data-face]"]).to_have_count(2)

    def surround(dice):
        until(lambda: host[".dice"].evaluate("(dice) => !dice.getAnimations({subtree: true}).length"))
        (left, y), (right, _) = host.centre(".dice > g >> nth=0"), host.centre(f".dice > g >> nth={dice - 1}")
        host.sweep((left - 40, y - 48), (right + 32, y + 45))

    surround(2)
    expect(guest.button("Link dice")).to_have_attribute("aria-pressed", "true")
    guest.press("Roll the first die")
    host.reads("#log-lines p >> nth=-1", " and ")
    surround(1)
    expect(guest.button("Link dice")).to_have_attribute("aria-pressed", "false")
    guest.press("Link dice")
    host.reads("#log-lines p >> nth=-1", f"{pair[1].name} linked the dice")

    host.tap_at(*host.centre(".cube"))
    host.press(f"Turn to 2, on {pair[1].name}'s side")
    expect(guest[".cube[data-owner=orange]"]).to_have_text("2")


def test_the_host_lets_a_spectator_move_by_touch(club, visit, pair):
    table = pair[0].open(kind="free", position="XGID=-Aa" + "-" * 16 + "n------:0:0:1:00:0:0:0:0:10")
    host, pupil = visit(pair[0]).sit(table), visit(pair[1], PHONE).sit(table)
    pupil.tap(1)
    pupil.reads("#note", "You are watching")
    host.reads("#watchers", "1 watching")
    host.press("Invite")
    host.page.get_by_label(pair[1].name).check()
    expect(pupil.button("Roll the first die")).to_be_enabled()
    pupil.drag(1, 0)
    host.reads("#banner", "White has borne off: a backgammon!")


def test_analysis_of_a_pasted_position(visit):
    page = visit().go("/")
    page.press("Open a free board")
    page["[data-listening] #table"].wait_for()
    page.page.get_by_role("tab", name="Analysis").click()
    expect(page["#gnubg-id"]).to_have_value("4HPwATDgc/ABMA:cAkAAAAAAAAE")
    paste = page.page.get_by_placeholder("Paste an XGID")
    paste.fill("XGID=nonsense")
    page.press("Lay out")
    page.reads("#load-form .problem", "XGID")
    paste.fill(OPENING.replace(":00:", ":31:"))
    page.press("Lay out")
    expect(page[".die[data-face]"]).to_have_count(2)
    page.press("Best play")
    page.reads("#opinion tbody tr >> nth=0", "8/5 6/5")
    expect(page[".play-arrow"]).to_have_count(2)
    page.page.get_by_label("Length").select_option("7")
    until(lambda: ":31:0:0:0:7:" in page["#xgid"].input_value())
    page.press("Cube action")
    page.reads("#opinion", "No double. Take if doubled.")


def test_quick_changes_to_the_analysis_form_all_count_before_the_question(visit, pair):
    page = visit(pair[0]).sit(pair[0].open(kind="free", position=OPENING.replace(":0:0:0:0:10", ":4:0:1:5:10")))
    page.page.get_by_role("tab", name="Analysis").click()
    held = []
    page.page.route("**/commands", lambda route: held.append(route))
    for name, value in (("first", "6"), ("second", "5"), ("length", "0")):
        page[f"[name={name}]"].select_option(value)
    page.page.get_by_label("Orange's score").fill("2")
    page.press("Best play")
    for _ in range(4):
        until(lambda: page["#xgid"].count() and held).pop().continue_()
    page.reads("#opinion", "White to play 6-5")
    expect(page["#xgid"]).to_have_value(OPENING.replace(":00:0:0:", ":65:4:2:"))
