"""The computer, hints, the tutor, replays, reviews and puzzles."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, prefer
from tests.support.clients import give_up, ok, start
from tests.support.reviews import finished
from tests.support.waiting import until

# Both players throw away a point that they should make.
MATCH = """ 3 point match

 Game 1
 Ann : 0                         Bob : 0
  1) 31: 6/3 3/2                 42: 8/4 6/4
  2) 65: 24/13                   61: 8/2 2/1
  3)  Doubles => 2                Drops
      Wins 1 point
"""


def test_the_computer_is_one_click_away_and_answers(club, visit):
    page = visit().go("/")
    page.press("Play the computer")
    table = page.table_id()
    page.reads("#plate-top", "Computer (level 3)")
    expect(page["#table"]).to_have_attribute("data-action", "move")
    table = club.stranger.table(table)
    assert table["awaiting"]["ms_left"] is None
    page.play(table, page.drag)
    page.press("OK")
    until(lambda: club.stranger.table(table)["board"]["orange"] != table["board"]["orange"])
    page.reads("#announcements", "Computer (level 3) played")


def test_a_hint_and_the_tutor(club, visit, pair):
    player = prefer(pair[0], tutor=True)
    table = player.do(player.open(computer=1), "ready", seed="w")
    table = until(lambda: (now := player.table(table))["awaiting"]["seat"] == "white" and now)
    opening = {24: 2, 13: 5, 8: 3, 6: 5}
    table = club.arrange(table, white=opening, orange=opening, dice=(3, 1))
    page = visit(player).sit(table)
    page.drag(6, 2)
    page.press("OK")
    page.reads("dialog", "That looks like a blunder")
    page.reads("dialog", "6/2 misses the chance to make your 5-point: the best play holds it")
    expect(page["dialog .numbers p"]).to_be_hidden()
    page["dialog summary"].click()
    expect(page["dialog .numbers p"]).to_be_visible()
    page.press("Show me")
    page.reads("#advice", "8/5 6/5 holds it")
    expect(page["#advice table"]).to_be_visible()
    assert player.table(table)["seq"] == table["seq"]
    expect(page[".play-arrow.best"]).to_have_count(2)
    page.drag(24, 21)
    expect(page[".play-arrow"]).to_have_count(0)
    page.press("Hint")
    page.reads("#status", "Best: 8/5 6/5")
    page.reads("#advice", "counts for no average")
    page.drag(8, 5)
    expect(page[".play-arrow.best"]).to_have_count(1)
    page.drag(6, 5)
    page.press("OK")
    assert club.changed(table)["board"]["white"][4] == 2


def test_the_tutor_explains_a_lesser_error_without_stopping_the_game(club, visit, pair):
    player = prefer(pair[0], tutor=True)
    table = player.do(player.open(computer=1), "ready", seed="w")
    table = until(lambda: (now := player.table(table))["awaiting"]["seat"] == "white" and now)
    opening = {24: 2, 13: 5, 8: 3, 6: 5}
    table = club.arrange(table, white=opening, orange=opening, dice=(2, 1))
    page = visit(player).sit(table)
    page.drag(13, 10)
    page.press("OK")
    page.reads("#note", "Tutor: 13/10")
    assert club.changed(table)["board"]["white"][12] == 4


def test_a_learner_has_the_tutor_on_until_they_turn_it_off(visit):
    page = visit()

    def first_game():
        page.go("/learn")["#first-game"].click()
        page.table_id()
        page.reads("#plate-top", "Computer")
        page["#more"].click()

    first_game()
    page.press("Turn the tutor off")
    first_game()
    expect(page.button("Turn the tutor on")).to_be_visible()


def test_the_tutors_question_closes_when_the_table_moves_on(club, visit, pair):
    player = prefer(pair[0], tutor=True)
    table = player.do(player.open(computer=1), "ready", seed="w")
    table = until(lambda: (now := player.table(table))["awaiting"]["seat"] == "white" and now)
    opening = {24: 2, 13: 5, 8: 3, 6: 5}
    table = club.arrange(table, white=opening, orange=opening, turn="white")
    page = visit(player, PHONE).freeze_time().sit(table)
    with page.page.expect_request("**/tutor") as asked:
        page.press("Double")
    assert asked.value.post_data_json["seq"] == table["seq"]
    page.reads("dialog", "Doubling gives away")
    page.page.clock.resume()
    player.do(table, "roll")
    expect(page["dialog"]).to_have_count(0)
    expect(page["#advice"]).to_be_empty()


def test_there_is_no_hint_between_people(seated):
    page, _ = seated(dice=(3, 1))
    expect(page.button("OK")).to_be_enabled()
    expect(page.button("Hint")).to_be_hidden()


def upload(page, content):
    page.go("/reviews")["#file"].set_input_files(
        {"name": "a.txt", "mimeType": "text/plain", "buffer": content.encode()}
    )
    page.press("Review the file")


def test_an_upload_is_reviewed_and_its_blunders_become_puzzles(visit):
    page = visit()
    upload(page, MATCH.replace("24/13", "24/banana"))
    page.reads(".problem", "Line 6")
    upload(page, MATCH)
    page.reads("#totals", "Checker PR")
    page.reads("#verdict tbody tr >> nth=0", "8/5 6/5")
    page.reads("#verdict .played", "6/2")
    page.reads("#verdict .reason", "Advice to Ann: 6/2 misses the chance to make your 5-point: 8/5 6/5 holds it")
    expect(page[".play-arrow.best"]).to_have_count(2)
    expect(page[".play-arrow.made"]).to_have_count(2)
    page.reads("#verdict thead", "Win G BG Lose G BG")
    page.page.set_viewport_size({"width": 1280, "height": 800})
    expect(page["#verdict .played"]).to_be_in_viewport(ratio=0.99)
    expect(page["#move-list .mark"].first).to_have_text("??")
    page.page.get_by_label("Whose mistakes").select_option("orange")
    page.press("Next mistake")
    page.reads("#status", "61: 8/1")
    graph = page["#graph svg"].bounding_box()
    page.tap_at(graph["x"] + graph["width"] * 0.8, graph["y"] + 50)
    page.reads("#status", "Doubles")
    page.reads("#verdict", "Double, pass")

    page.page.get_by_role("link", name="Learn from Ann's mistakes").click()
    page.reads("#status", "There was a better play")
    page.drag(6, 2)
    page.press("OK")
    page.reads("#status", "That is what you played")
    page.reads("#reason", "the best play holds it")
    page.drag(8, 5)
    page.drag(6, 5)
    page.press("OK")
    page.reads("#status", "that is the best play")
    page.reads("#reason", "8/5 6/5 holds it")
    page.press("Next puzzle")
    page.reads("#terms", "Puzzle 2 of 3")
    page.press("Show me")
    expect(page[".play-arrow.best"]).to_have_count(2)
    page.press("Next puzzle")
    page.press("Roll")
    page.reads("#status", "Right!")


def test_my_own_blunder_is_a_puzzle_in_its_review_and_among_my_drills(visit, pair):
    table = next(each for each in iter(lambda: start(*pair), None) if sorted(each["dice"]) == [1, 3])
    mover, other = pair if table["awaiting"]["seat"] == "white" else pair[::-1]
    give_up(mover.do(table, "move", steps=[[6, 3], [3, 2]]), mover, other)
    review = finished(mover, ok(mover.post(f"/api/tables/{table['id']}/review")))
    page = visit(mover).go(f"/mistakes?review={review['id']}&seat={table['awaiting']['seat']}")
    page.reads("#terms", "Puzzle 1 of 1")
    page.press("Show me")
    expect(page[".play-arrow.best"]).to_have_count(2)
    page.go("/mistakes").reads("#left", "1 new")


def test_a_finished_table_is_replayed_linked_analysed_and_reviewed(club, visit, pair):
    table = start(*pair)
    first = table["awaiting"]["seat"]
    high, low = sorted(table["dice"], reverse=True)
    table = pair[first == "orange"].do(table, "move", steps=[[13, 13 - high], [8, 8 - low]])
    table = give_up(table, *pair)
    page = visit(pair[first == "orange"]).sit(table)
    page.page.get_by_role("link", name="Replay").click()
    page.reads("#move-list [aria-current]", f"{high}{low}: 13/")
    page.type("ArrowRight")
    page.reads("#status", "not played")
    page.press("Next move")
    page.reads("#status", f"{pair[1].name} wins 1 point")
    page.type("ArrowLeft")
    expect(page.page).to_have_url(re.compile(r"#1\.2$"))
    page.page.reload()
    page.shows(f".checker.{first}[data-point='13']", [13] * 4)

    page.page.get_by_role("tab", name="Review").click()
    page.type("ArrowLeft")
    expect(page.page).to_have_url(re.compile(r"#1\.1$"))
    page.type("ArrowRight")
    page.press("Review this table")
    page.reads("#players", "Luck")
    page.page.reload()
    page.reads("#totals", "Cube PR––")
    page.press("Analyse")
    page.reads("#pips", f"{first.title()} (you)")
    assert ok(pair[first == "orange"].get("/api/lobby"))["mine"] == []
    page.shows(f".checker.{first}[data-point='13']", [13] * 4)
    page["#whoami"].click()
    expect(page.page.get_by_role("img", name=re.compile("^PR"))).to_be_visible()
