"""What a table says of its two sides: their names, pips and score, and the rules between them."""

import re

from playwright.sync_api import expect

from tests.support.browser import NARROW_PHONE, prefer
from tests.support.clients import give_up, ok, start

BLUE_AND_BLACK = {"white": "#3060e0", "orange": "#17171a"}
SAID = """() => [document.title, document.body.innerText,
  ...[...document.querySelectorAll("[aria-label], option, label")].map((each) => each.ariaLabel ?? each.textContent),
].join("\\n")"""
POSITION = "-b----E-C---eE---c-e----B-:0:0:1:31:2:4:0:7:10"
NAMES_OF = """async (colours) => {
  const { PRESETS, sideNames } = await import(document.querySelector("[href$='board/colours.js']").href);
  return [...Object.values(PRESETS), ...colours].map((each) => Object.values(sideNames(each)).join());
}"""


def usual_names_on(page):
    return re.findall(r".*\b(?:white|orange)\b.*", page.page.evaluate(SAID), re.IGNORECASE)


def test_a_side_is_called_by_the_everyday_word_for_its_colour(visit):
    pairs = [("#d02020", "#20a040"), ("#8a5a2b", "#999999"), ("#8030c0", "#ffb0c8"), ("#102a70", "#80c0ff")]
    colours = [{"white": white, "orange": orange} for white, orange in pairs]
    assert visit().go("/").page.evaluate(NAMES_OF, colours) == [
        *("White,Orange", "White,Black", "White,Orange", "White,Black", "White,Blue", "Yellow,Black"),
        *("Red,Green", "Brown,Grey", "Purple,Pink", "Dark,Light"),
    ]


def test_with_other_colours_no_page_says_white_or_orange(club, visit):
    me = prefer(club.guest(), colours=BLUE_AND_BLACK)
    playing, over = (me.do(me.open(one_device=True), "ready", seed="w") for _ in range(2))
    over, page = give_up(over, me, me), visit(me)
    for path, ready, *buttons in [
        (f"/t/{playing['id']}", ".movable", "Change colours"),
        (f"/t/{over['id']}", ".payout", "Check the dice"),
        (f"/t/{over['id']}/replay", ".performer"),
        (f"/t/{me.open(kind='free')['id']}#analysis", "#log-lines p", "Cube"),
        (f"/position?id={POSITION}", ".checker"),
        ("/learn", "#off-board .movable"),
        ("/", "#mine li", "One device"),
    ]:
        expect(page.go(path)[ready].first).to_be_attached()
        for name in buttons:
            page.press(name)
            expect(page["dialog"]).to_be_visible()
        assert usual_names_on(page) == [], path
        assert "Blue" in page.page.evaluate(SAID), path


def test_the_names_change_with_the_colours(club, visit):
    me = club.guest()
    table = club.arrange(me.do(me.open(one_device=True), "ready", seed="w"), turn="orange", dice=(3, 1))
    page = visit(me).sit(table)
    page.reads("#status", "Orange to move")
    page.press("Change colours")
    page.press("Maple")
    page.reads("#status", "Black to move")
    page.reads("#plate-top", "Black")
    expect(page.page.get_by_label("Black's checkers")).to_have_value("#2a2523")
    expect(page["[data-spot=point-1]"]).to_have_accessible_name(re.compile("2 black checkers"))
    page.reads("#log-lines", "Black won the opening throw")


def test_the_plates_show_the_pip_difference_unless_pips_are_hidden(seated, pair):
    page, table = seated(dice=(6, 5))
    expect(page["#plate-bottom .counts"]).to_have_text("167 pips · misses 0/3")
    page.drag(24, 18)
    page.reads("#plate-bottom", "161 pips (−6)")
    page.reads("#plate-top", "167 pips (+6)")
    prefer(pair[0], hidePips=True)
    expect(page.sit(table)[".counts"]).to_have_text(["misses 0/3"] * 2)


def test_face_to_face_the_score_and_the_result_face_both_players(club, visit):
    me = club.guest()
    table = me.do(me.open(one_device=True, kind="match", length=5), "ready", seed="w")
    table = club.arrange(table, dice=(3, 1), score=(3, 1))
    page = visit(me, NARROW_PHONE).sit(table)
    expect(page[".score"]).to_have_text(["1/5", "3/5"], use_inner_text=True)
    page.press("More")
    page.press("Sit face to face")
    expect(page[".score"]).to_have_text(["1–3/5", "3–1/5"], use_inner_text=True)
    table = give_up(table, me, me)
    expect(page["#banner"]).to_be_visible()
    far = page["#banner"].evaluate("(banner) => ({ ...getComputedStyle(banner, '::before') })")
    assert (far["rotate"], far["content"]) == ("180deg", f'"{page["#banner"].text_content()}"')
    me.do(table, "resign_match")
    page.reads(".across", "won the match")
    expect(page[".across b"]).to_have_text(page["#card h2"].inner_text())
    expect(page[".across"]).to_have_css("rotate", "180deg")
    page.press("Look at the board")
    page.press("More")
    page.press("Sit side by side")
    page.press("Result")
    expect(page[".across"]).to_be_hidden()


def test_jacoby_and_beavers_are_listed_only_where_there_is_a_cube(visit, pair):
    page = visit(pair[0])
    for wager in (1, 0):
        page.sit(start(*pair, wager=wager, jacoby=True, beavers=True))
        for said in (page["#terms"].inner_text(), page["[property='og:description']"].get_attribute("content")):
            assert ("Jacoby" in said, "beavers" in said) == (bool(wager), bool(wager))
    free = ok(pair[0].post("/api/tables", {"kind": "free", "jacoby": True}))
    page.go(f"/t/{free['id']}#analysis").sees(free)
    expect(page["[name=jacoby]"]).to_be_checked()
    page["[name=max_cube]"].select_option("1")
    expect(page["[name=jacoby]"]).to_be_disabled()
    expect(page["[name=jacoby]"]).not_to_be_checked()
