"""What a player and a room see of a tournament: its brackets, and the match that awaits them."""

import re

from playwright.sync_api import expect

from tests.support.browser import NARROW_PHONE, SMALL_PHONES
from tests.support.clients import ok, play_out, start
from tests.support.moderation import Moderator
from tests.support.tournaments import at_the_board, begin, hold, match_of, read, rule, started, undecided, withdraw
from tests.support.waiting import until

NO_HEADER = SMALL_PHONES[2]
OVERLAPS = """(link, others) => [...document.querySelectorAll(others)].some((other) => {
  const [a, b] = [link, other].map((each) => each.getBoundingClientRect());
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
})"""
IN_VIEW = "(part) => part.getBoundingClientRect().top > -1 && part.getBoundingClientRect().bottom < innerHeight + 1"
# The names that are cut short, or that reach out of their card.
CUT = """() => [...document.querySelectorAll(".entrant bdi, .ranking tbody bdi")].filter((name) =>
  name.scrollWidth > name.clientWidth + 1 ||
  name.getBoundingClientRect().right > name.closest(".pairing, th").getBoundingClientRect().right + 1
).map((name) => name.textContent)"""


def long_names(count):
    return [f"Konstantinos Schwarzenberger {n}" for n in range(count)]


def url(tournament):
    return f"/tournaments/{tournament['id']}"


def test_a_double_elimination_is_followed_on_a_phone_to_its_second_final(club, visit):
    director, player = club.account(), club.guest()
    cup = at_the_board(director, long_names(3), format="double_elimination", lengths=[3, 7])
    opening = undecided(cup)[0]
    ok(hold(player, cup, opening["orange"]))
    page = visit(player, NARROW_PHONE).go(url(cup))
    page.reads("#progress", "Round 1")
    page.reads("#next", "Board 1 · Match to 3")
    expect(page["#main-bracket h3"]).to_have_text(
        ["Round 1 · 3 points", "Winners' final · 7 points", "Final · 7 points", "Second final · 7 points"]
    )
    expect(page["#main-bracket .on-board"]).to_have_text(["Board 1"])
    # The losers' first round has only a bye, so it is left out.
    expect(page["#losers-bracket .entrant"]).to_have_text(["Loser of match 1", "Loser of match 2"])

    for seat in ("white", "white", "orange", "orange"):
        cup = ok(rule(director, cup, undecided(cup)[0], seat))
    page.reads("#progress", "Second final")
    page.reads("#next", "You lost two matches, which puts you out.")
    expect(page["#main-bracket ol >> nth=-1"].locator("bdi")).to_have_count(2)
    assert page.page.evaluate(CUT) == []


def test_a_large_bracket_is_split_for_a_projector_and_for_paper(club, visit):
    director, player = club.account(), club.guest()
    cup = at_the_board(director, long_names(64), consolation=True)
    opening = undecided(cup)[0]
    ok(hold(player, cup, opening["orange"]))
    ok(rule(director, cup, opening))
    page = visit(player).go(url(cup))
    page.reads("#next", "You are waiting for a match in the consolation")
    expect(page["#consolation-bracket .mine .entrant"]).to_have_text([re.compile("Konstantinos"), "Next loser"])
    parts = page["#main-bracket .bracket"]
    expect(parts).to_have_count(1)

    page.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(parts).to_have_count(3)
    page.page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.press("Projector")
    expect(parts).to_have_count(5)
    expect(page["#main-bracket .bracket > :first-child bdi"]).to_have_count(64)
    assert page.page.evaluate(CUT) == []
    page.type("Escape")
    expect(parts).to_have_count(1)


def test_a_swiss_says_why_it_ended_early_and_gives_no_medal_to_those_who_left(club, visit):
    director = club.account()
    cup = at_the_board(director, ["Ann", "Bo"], format="swiss", rounds=1)
    page = visit().go(url(ok(rule(director, cup, undecided(cup)[0]))))
    expect(page["#standings [data-rank]"]).to_have_count(2)
    expect(page["#ended-early"]).to_be_hidden()

    cup = at_the_board(director, ["Ann", "Bo", "Cem"], format="swiss", rounds=3)
    match = undecided(cup)[0]
    ok(rule(director, cup, match))
    for seat in ("white", "orange"):
        ok(withdraw(director, cup, match[seat]))
    page.go(url(cup)).reads("#ended-early", "of 3. Fewer than two players were left.")
    (stayed,) = [each["name"] for each in cup["entrants"] if each["id"] not in (match["white"], match["orange"])]
    expect(page["#podium b"]).to_have_text([stayed])
    expect(page["#standings [data-rank]"]).to_have_count(1)


def test_the_match_that_awaits_is_a_tap_away_everywhere_but_at_its_own_table(club, visit):
    director, players = club.account(), [club.guest() for _ in range(4)]
    cup = started(director, players, length=1)
    mine, theirs = undecided(cup)
    seats = {seat: players[mine[seat] - 1] for seat in ("white", "orange")}
    me = seats[play_out(begin(players, mine), *seats.values())["result"]["winner"]]
    casual = start(me, club.guest())
    page, small = visit(me, NARROW_PHONE).go(f"/t/{mine['table']}"), visit(me, NO_HEADER).sit(casual)
    page.reads("#card", "You won the match")
    expect(page[".awaiting:visible"]).to_have_count(0)
    boards = [each["#board"].bounding_box() for each in (page, small)]

    ok(rule(director, cup, theirs))
    final = match_of(read(me, cup), players.index(me) + 1)
    page.reads("#card .awaiting", re.compile(r"Your match is ready[45]:\d\d left\s·\sFinal against"))
    for each, board in zip((page, small), boards, strict=True):
        expect(each["#awaiting"]).to_be_in_viewport()
        link = each["#awaiting"].bounding_box()
        assert each["#board"].bounding_box() == board
        assert link["y"] + link["height"] <= board["y"]
        assert link["height"] >= 44

    page.page.get_by_role("link", name="Review", exact=True).tap()
    page.page.wait_for_url(re.compile("replay"))
    page.page.set_viewport_size({"width": 740, "height": 284})
    expect(page["#awaiting.strip"]).to_be_visible()
    assert not page["#awaiting"].evaluate(OVERLAPS, ".study, #board")
    page["#awaiting"].tap()
    page.press("Confirm and play")
    assert page.table_id() == {"id": final["table"]}
    small.reads("#awaiting", "Back to your match")
    expect(page[".awaiting:visible"]).to_have_count(0)
    ok(rule(director, cup, final))
    expect(small["#awaiting"]).to_be_hidden()


def test_with_no_header_the_match_that_awaits_is_clear_of_sheets_cards_and_boards(club, visit):
    me = club.guest()
    started(club.account(), [me, club.guest()])
    page = visit(me, NO_HEADER)
    for table, sheet in ((me.open(kind="free"), True), (me.open(), False)):
        page.go(f"/t/{table['id']}")
        page["#open-sheet"].tap() if sheet else page.reads("#card", "Your table is open")
        for width, height in (SMALL_PHONES[3], NO_HEADER):
            page.page.set_viewport_size({"width": width, "height": height})
            page["#awaiting"].tap(trial=True)
            assert page["#awaiting"].bounding_box()["height"] >= 44
            assert not page["#awaiting"].evaluate(OVERLAPS, "#side, #board" if sheet else "#card")


def test_a_projector_turns_its_pages_and_names_the_champion_early(club, visit):
    director = club.account()
    cup = at_the_board(director, long_names(16), consolation="progressive")
    while main := [each for each in undecided(cup) if each["bracket"] == "main"]:
        cup = ok(rule(director, cup, main[0]))
    wall = visit().freeze_time()
    wall.page.add_init_script("window.scrollTo = (to) => scroll(0, to.top ?? scrollY)")  # at once, not smoothly
    wall.go(f"{url(cup)}#projector")
    wall.reads("#progress", "won the final")
    last = wall["#consolation-bracket .bracket"].last
    expect(last).not_to_be_in_viewport(ratio=0.9)

    def turned_to(part):
        wall.page.clock.fast_forward(8000)
        return part.evaluate(IN_VIEW)

    until(lambda: turned_to(last))
    until(lambda: turned_to(wall["#progress"]))


def test_a_reversed_ruling_changes_its_tables_card(club, visit):
    director, players = club.account(), [club.guest() for _ in range(4)]
    cup = started(director, players)
    pairing = undecided(cup)[0]
    begin(players, pairing)
    ok(rule(director, cup, pairing, reason="Left the room"))
    page = visit(players[pairing["white"] - 1]).sit(director.table({"id": pairing["table"]}))
    page.reads("#card h2", "You won the match")
    expect(page["#card .caution"]).to_have_text("Ruling: Left the room")

    ok(rule(Moderator(club), cup, pairing, "orange", reason="Wrong player"))
    winner = players[pairing["orange"] - 1].name
    page.reads("#card h2", f"{winner} won the match")
    page.reads("#card .winner", winner)
    page.reads("#status", f"{winner} won the match")
    expect(page["#card .caution"]).to_have_text("The result was changed. A moderator's ruling: Wrong player")
