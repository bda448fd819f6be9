"""A free board under hurried fingers, stray typing and a broken connection."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SMALL_PHONES, prefer
from tests.support.clients import ok
from tests.support.waiting import until

LAST_CHECKER = "XGID=-Aa" + "-" * 16 + "n------:0:0:1:00:0:0:0:0:10"
PHONE = SMALL_PHONES[0]
COVERED_OR_CUT_OFF = """(parts) => parts.filter((part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const own = part.closest("svg.board, .board svg, button") ?? part.closest("svg");
  const corners = [[left + 4, top + 4], [right - 4, bottom - 4], [left + 4, bottom - 4], [right - 4, top + 4]];
  return !corners.every(([x, y]) => own.contains(document.elementFromPoint(x, y)));
}).map((part) => part.outerHTML.slice(0, 60))"""


def deeds(player, table):
    """What has been done since the board was opened."""
    return [event["type"] for change in player.read(table, "events")["changes"][1:] for event in change["events"]]


def deeds_so_far(page, player, table):
    """The socket keeps its order, so whatever the page sent has been done once a later command has."""
    linked = page.button("Link dice").get_attribute("aria-pressed")
    page.page.clock.run_for(700)
    page.press("Link dice")
    expect(page.button("Link dice")).not_to_have_attribute("aria-pressed", linked)
    return deeds(player, table)[:-1]


@pytest.mark.parametrize("size", [*SMALL_PHONES, DESKTOP], ids=str)
def test_roll_covers_nothing_and_neither_it_nor_a_die_acts_by_accident(visit, pair, size):
    table = pair[0].do(pair[0].open(kind="free"), "adjust", faces=[6, 6])
    page = visit(pair[0], size).freeze_time().sit(table)
    page.settle()
    assert page[".die, .roll"].evaluate_all(COVERED_OR_CUT_OFF) == []
    for die in (0, 1):
        page.tap_at(*page.centre(f".die >> nth={die}"))
    page.reads("#note", "ROLL button")
    for _ in range(5):
        page.tap_at(*page.centre("#roll-first"))
        page.page.clock.run_for(200)
    stack = [page.centre(f".checker.white[data-point='6'] >> nth={n}") for n in range(5)]
    page.tap_at(*min(stack, key=lambda centre: centre[1]))
    page.tap(5)
    page.shows(".checker.white[data-point='5']", [5])
    assert deeds_so_far(page, pair[0], table) == ["laid_out", "threw", "placed"]
    page.page.clock.run_for(1000)
    page.press("Roll the first die")
    page.page.clock.run_for(700)
    for _ in range(2):
        page.tap_at(*page.centre("#link"))
    expect(page["#link"]).to_have_attribute("aria-pressed", "false")
    assert deeds_so_far(page, pair[0], table)[-2:] == ["threw", "linked"]


def test_a_held_key_throws_once_and_a_sentence_goes_to_the_chat(visit, pair):
    table = pair[0].open(kind="free")
    page = visit(pair[0]).freeze_time().sit(table)
    for _ in range(4):
        page.page.keyboard.down("j")
        page.page.clock.run_for(700)
    page.page.keyboard.up("j")
    for sentence in ("just a moment", "undo that", "kind of", "look", "dude", "u ok"):
        page.page.clock.run_for(1500)
        page.page.keyboard.type(sentence)
        page.page.clock.run_for(1500)
        expect(page["#chat-text"]).to_have_value(sentence)
        page["#chat-text"].clear()
        page.type("Escape")
    assert deeds_so_far(page, pair[0], table) == ["threw"]
    page.type("k")
    page.page.clock.run_for(1000)
    assert deeds_so_far(page, pair[0], table)[-1] == "threw"


def test_dialogs_close_when_their_subject_has_passed(visit, pair):
    table = ok(pair[1].join(pair[0].open(kind="free")))
    page = visit(pair[1], PHONE).sit(table)
    page.press("Cube")
    page.sees(pair[0].do(table, "throw", die=0))
    expect(page["dialog"]).to_be_visible()
    pair[0].do(table, "adjust", cube=4, owner="white")
    expect(page["dialog"]).to_have_count(0)
    page.press("Invite")
    expect(page["dialog"]).to_be_visible()
    pair[0].do(table, "leave")
    expect(page["dialog"]).to_have_count(0)


def test_the_list_of_spectators_follows_them_while_it_is_open(visit, pair):
    table = pair[0].open(kind="free")
    page = visit(pair[0], PHONE).sit(table)
    page.press("Invite")
    with pair[1].live(table):
        expect(page.page.get_by_label(pair[1].name)).not_to_be_checked()
        pair[0].do(table, "permit", player=pair[1].id, allowed=True)
        expect(page.page.get_by_label(pair[1].name)).to_be_checked()


@pytest.mark.parametrize(
    ("arrives", "words"), [(False, "Your move 13/9 did not reach the server"), (True, "Your move 13/9 did reach")]
)
def test_a_move_made_as_the_connection_broke_is_accounted_for(visit, pair, arrives, words):
    table, page, broken = pair[0].open(kind="free"), visit(pair[0], PHONE), []

    def relay(socket):
        server = socket.connect_to_server()

        def upward(message):
            if '"place"' in message:
                broken.append(socket)
            if arrives or socket not in broken:
                server.send(message)

        socket.on_message(upward)
        server.on_message(lambda message: socket in broken or socket.send(message))

    # Playwright tells sockets apart by random ids, and the notices have a socket too.
    page.context.add_init_script("delete crypto.getRandomValues")
    page.page.route_web_socket("**/live", relay)
    page.sit(table).tap(13, 9)
    until(lambda: page["#note"].count() and broken and len(deeds(pair[0], table)) == arrives)
    broken[0].close()
    page.reads("#note", words)
    page.shows(".checker.white[data-point='9']", [9] * arrives)


def test_a_move_made_with_no_connection_is_refused_aloud(club, visit, pair):
    page = visit(pair[0], PHONE).sit(pair[0].open(kind="free"))
    club.stop()
    try:
        page.reads("#connection", "Connection lost")
        page.tap(13, 9)
        page.reads("#note", "Your move 13/9 did not reach the server")
        page.shows(".checker.white[data-point='9']", [])
    finally:
        club.start()


def test_it_is_opened_under_the_name_that_was_typed(visit):
    page = visit(size=PHONE).go("/")
    page.press("Custom game")
    page.page.get_by_label("Your name").fill("Freda")
    page.press("Close")
    page.press("Open a free board")
    page.reads("#plate-bottom", "Freda")


@pytest.mark.parametrize("size", SMALL_PHONES, ids=str)
def test_a_win_keeps_its_kind_names_the_chosen_colour_and_can_be_put_away(visit, pair, size):
    table = pair[0].open(kind="free", position=LAST_CHECKER)
    page = visit(prefer(pair[0], colours={"white": "#0000ff"}), size).sit(table)
    page.drag(1, 0)
    page.reads("#banner", "Blue has borne off")
    page.sees(pair[0].do(table, "place", colour="orange", source=23, target=0, count=1))
    page.reads("#banner", "has borne off: a backgammon!")
    expect(page["#table"]).not_to_contain_text("White has")
    page.press("Dismiss")
    page.sees(pair[0].do(table, "throw", die=0))
    expect(page["#banner"]).to_be_hidden()
