"""Replays, puzzles and the analysis board give a true picture on a small phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.engine.situations import BEAVERS
from tests.support.browser import SMALL_PHONES
from tests.support.clients import give_up, ok, play_out, start, step
from tests.support.reviews import finished, uploaded

SMALL = SMALL_PHONES[0]
OPENING = "XGID=-b----E-C---eE---c-e----B-"


def reviewed(player, text):
    return finished(player, uploaded(player, text.encode()))


def choose_tab(page, name):
    page.settle()
    page.page.get_by_role("tab", name=name).tap()


def analysis_board(visit, player, fields):
    board = player.open(kind="free", position=f"{OPENING}:{fields}")
    return visit(player, SMALL).go(f"/t/{board['id']}#analysis").sees(board)


def test_a_position_from_a_one_point_match_gets_a_cube_with_a_longer_one(visit, pair):
    table = pair[0].do(start(*pair, kind="match", length=1), "resign_match")
    page = visit(pair[0], SMALL).go(f"/t/{table['id']}/replay")
    page.reads("#status", "not played")
    page.press("Analyse")
    page.page.get_by_role("combobox", name="Dice").select_option("None")
    page.reads("#answer", "no cube to turn")
    page.page.get_by_label("Length").select_option("7")
    page.reads("#summary", "No double")


def test_a_question_is_answered_before_the_boards_socket_is_open(visit, pair):
    with visit(pair[0]).before_its_sockets_open() as page:
        page.go(f"/t/{pair[0].open(kind='free')['id']}#analysis").press("Cube action")
        page.reads("#opinion", "No double")


def test_a_double_pending_in_the_id_does_not_decide_the_question(visit, pair):
    page = analysis_board(visit, pair[0], "0:0:1:D:0:0:0:0:10")
    for die in (0, 1):
        board = ok(pair[0].post(f"/api/tables/{page.table_id()['id']}/commands", {"type": "throw", "die": die}))
    page.sees(board).press("Best play")
    page.reads("#opinion thead", "Play")


def test_the_answer_comes_into_view_and_the_board_is_numbered_as_it_counts(visit, pair):
    page = analysis_board(visit, pair[0], "0:0:-1:65:0:0:0:0:10")
    numbers = page[".numbers text"]
    expect(numbers).to_have_text([str(point) for point in range(24, 0, -1)])
    for question, answer in (("Cube action", "No double"), ("Best play", "24/13")):
        page.page.evaluate("scrollTo(0, 0)")
        page.button(question).evaluate("(button) => button.scrollIntoView({block: 'end'})")
        page.press(question)
        page.reads("#opinion", answer)
        expect(page["#opinion"]).to_be_in_viewport(ratio=0.99)
    page.page.get_by_label("On roll").select_option("white")
    expect(numbers).to_have_text([str(point) for point in range(1, 25)])
    choose_tab(page, "Log")
    expect(numbers).to_have_count(12)


def test_the_replay_and_the_free_board_link_to_their_position_and_lead_to_its_analysis(club, visit, pair):
    table = give_up(step(step(start(*pair), *pair), *pair), *pair)
    page = visit(pair[1], SMALL, permissions=["clipboard-read", "clipboard-write"]).go(f"/t/{table['id']}/replay")

    def copied(name):
        page.page.evaluate("navigator.clipboard.writeText('')")
        page.press(name)
        page.reads("#note", "Link copied.")
        return page.page.evaluate("navigator.clipboard.readText()")

    page.press("Next move")
    page.press("Next move")
    page.press("More")
    link = copied("Copy link to this position")
    page.press("Analyse")
    page.page.wait_for_url(f"{link}&side=orange")
    page.reads("#pips", "Orange (you)")
    assert OPENING.removeprefix("XGID=") not in link
    assert copied("Copy link") == link
    board = pair[1].open(kind="free", position=link)
    page.go(f"/t/{board['id']}#analysis").sees(board)
    assert copied("Copy link") == link
    page.press("Analyse")
    page.page.wait_for_url(f"{link}&side=white")


def test_a_resigned_match_is_replayed_as_won(visit, pair):
    table = pair[0].do(start(*pair, kind="match", length=7), "resign_match")
    page = visit(pair[0], SMALL).go(f"/t/{table['id']}/replay")
    page.reads("#move-list .end", f"{pair[1].name} wins the match by resignation")


def test_a_review_says_what_was_left_out_of_its_file(visit, pair):
    review = reviewed(pair[0], "1 point match\nGame 1\nAnn : 0  Bob : 0\n1) 31: 8/5 6/5  42: 9/5 6/4\n")
    page = visit(pair[0], SMALL).go(f"/reviews/{review['id']}")
    expect(page["#file-notes li"]).to_be_visible()
    expect(page["#file-notes li"]).to_contain_text("Line 4: 9/5 is impossible")


def test_a_review_opens_on_both_players_and_the_worst_mistakes(visit, pair):
    review = reviewed(pair[0], BEAVERS)
    page = visit(pair[0], SMALL).go(f"/reviews/{review['id']}")
    for index, player in enumerate(review["result"]["players"].values()):
        shown = page[".performer"].nth(index)
        assert float(shown.locator(".pr b").filter(has_not_text="–").inner_text()) == pytest.approx(
            player["pr"], abs=0.06
        )
        expect(shown).to_contain_text(re.compile(r"Beginner\s*Luck [+−]?\d"))
        expect(shown).to_be_in_viewport(ratio=1)
    losses = {
        f"#{game}.{move}": sum(entry[part]["loss"] for part in ("checker", "cube") if entry[part])
        for game, entries in enumerate(review["result"]["games"], 1)
        for move, entry in enumerate(entries, 1)
    }
    worst = page["#worst button"].first
    expect(worst).to_be_in_viewport(ratio=1)
    worst.tap()
    expect(page.page).to_have_url(re.compile(f"{max(losses, key=losses.get)}$"))
    expect(page["#verdict table"].first).to_be_in_viewport()
    expect(page[".board"]).to_be_in_viewport(ratio=0.99)


def test_a_profile_has_dated_charts_an_average_pr_and_my_record(club, visit):
    me, rival = club.account(), club.account()
    for loser, winner in ((rival, me), (me, rival), (rival, me)):
        table = give_up(step(start(me, rival, rated=True), me, rival), loser, winner)
    page = visit(me, SMALL, timezone_id="UTC")
    expect(page.go(f"/players/{rival.id}")["#against span"]).to_have_text(["2 wins", "1 loss"])
    expect(page["#record tr"]).to_have_text(["Normal12", "Gammon00", "Backgammon00", "Matches00"])
    expect(page["#pr-graph"]).to_be_hidden()
    new_year = 1_704_110_400_000
    club.sql(f"UPDATE results SET at = {new_year}, pr = 2, decisions = 9 WHERE player = {rival.id}")
    club.sql(f"UPDATE results SET at = at + 86400000, pr = 42, decisions = 2 WHERE table_id = '{table['id']}'")
    page.page.reload()
    page.reads("#facts", "Average PR6.0 Expert")
    expect(page["#pr-graph .dates span"]).to_have_text(["Jan 1, 2024", "Jan 2, 2024"])
    page.reads("#pr-graph figcaption", "Jan 2, 2024 · 42.0")
    page["#pr-graph svg"].tap(position={"x": 2, "y": 20})
    page.reads("#pr-graph figcaption", "Jan 1, 2024 · 2.0")


def test_a_beaver_and_a_raccoon_are_shown_with_their_cubes(visit, pair):
    page = visit(pair[0], SMALL).go(f"/reviews/{reviewed(pair[0], BEAVERS)['id']}#2.1")
    page.reads("#rules", "money play, beavers")
    for words, value in (("Doubles to 2", "2"), ("Beavers to 4", "4"), ("Raccoons to 8", "8"), ("Takes", "8")):
        page.press("Next move")
        page.reads("#status", words)
        expect(page[".cube text"]).to_have_text(value)


def test_a_cube_puzzle_offers_the_beaver_and_agrees_with_the_review(visit, pair):
    review = reviewed(pair[0], BEAVERS)
    page = visit(pair[0], SMALL).go(f"/mistakes?review={review['id']}&seat=orange")
    page.reads("#status", "Take, pass or beaver?")
    page.reads("#terms", "money play, beavers")
    for choice in ("Take", "Pass", "Beaver"):
        expect(page.button(choice)).to_be_in_viewport(ratio=1)
    page.press("Take")
    page.reads("#status", f"that loses {review['result']['games'][0][2]['cube']['loss']:.3f}")
    expect(page["#solution table"].first).to_be_in_viewport(ratio=0.99)
    page.press("Beaver")
    page.reads("#status", "Right!")


def test_puzzles_keep_my_place_and_go_both_ways(visit, pair):
    page = visit(pair[0], SMALL).go(f"/mistakes?review={reviewed(pair[0], BEAVERS)['id']}&seat=white")
    page.reads("#terms", "Puzzle 1 of 2")
    page.press("Next puzzle")
    page.reads("#terms", "Puzzle 2 of 2")
    page.page.get_by_role("link", name="The game").tap()
    expect(page.page).to_have_url(re.compile(r"#2\.2$"))
    page.page.go_back()
    page.reads("#terms", "Puzzle 2 of 2")
    page.press("Previous puzzle")
    page.reads("#terms", "Puzzle 1 of 2")


def test_the_moves_tab_opens_at_the_move_on_the_board(visit, pair):
    table = play_out(start(*pair), *pair)
    page = visit(pair[0], SMALL).go(f"/t/{table['id']}/replay")
    page.reads("#move-list .end", "wins")
    choose_tab(page, "Review")
    page.press("Next move")
    choose_tab(page, "Moves")
    page["#move-list"].scroll_into_view_if_needed()
    expect(page["#move-list [aria-current]"]).to_be_in_viewport()
    expect(page["#move-list .end"]).not_to_be_in_viewport()
