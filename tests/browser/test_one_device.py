"""Two people at one tablet, by touch."""

from playwright.sync_api import expect

from tests.support.browser import PHONE, sensible_steps

TABLET = (820, 1100)


def move(page, table):
    page.colour = table["awaiting"]["seat"]
    page.play(table, page.drag)


def is_far(page, name):
    return page.button(name).bounding_box()["y"] < page["#board"].bounding_box()["y"]


def test_from_the_home_page_to_the_review_and_the_next_game(club, visit):
    page = visit(size=TABLET).go("/")
    page.press("One device")
    page.page.get_by_label("White's name").fill("Ann")
    page.page.get_by_label("Orange's name").fill("<i>Bo")
    page.press("Start the game")
    table = page.table_id()
    expect(page[".movable"].first).to_be_visible()
    table, board = club.stranger.table(table), page["#board"].bounding_box()
    first = table["awaiting"]["seat"]
    starter, second = ("Ann", "<i>Bo") if first == "white" else ("<i>Bo", "Ann")
    page.reads(".on-turn", starter)
    assert is_far(page, "OK") == (first == "orange")
    move(page, table)
    page.press("OK")
    page.sees(table := club.changed(table)).reads(".on-turn", second)
    assert is_far(page, "Roll") == (first == "white")
    assert page["#board"].bounding_box() == board
    expect(page["#countdown"]).to_be_empty()

    page.go("/").page.get_by_role("link", name="Resume").tap()
    page.sees(table).press("Roll")
    move(page, table := club.changed(table))
    page.press("OK")
    page.sees(table := club.changed(table)).press("Give up")
    page.press(second)
    page.reads("dialog h2", f"{second} gives up")
    page["dialog .choices button"].first.tap()
    page.press("Accept")
    page.reads("#card h2", starter)
    assert "You" not in page["#table"].inner_text() + page["#log-lines"].text_content()

    page.page.get_by_role("link", name="Review").tap()
    expect(page[".performer h2"]).to_have_text(["Ann", "<i>Bo"])
    expect(page[".performer .grade"]).to_have_count(2)
    page.go("/").press("One device")
    page.reads("dialog li", f"{starter} beat {second}")
    expect(page["dialog li a"]).to_have_attribute("href", f"/t/{table['id']}/replay")
    page.go(f"/t/{table['id']}").press("Rematch")
    expect(page[".movable"].first).to_be_visible()
    assert page.table_id()["id"] != table["id"]
    page.reads("#plate-top", "<i>Bo")


def test_side_by_side_a_second_tap_never_answers_for_the_other(club, visit):
    host = club.guest()
    table = host.do(host.open(one_device=True, beavers=True), "ready", seed="w")
    table = club.arrange(table, turn="orange", dice=(3, 1))
    page = visit(host, TABLET).sit(table, "orange")
    page.press("More")
    page.press("Sit side by side")
    assert not is_far(page, "OK")
    for step in sensible_steps(table):
        page.drag(*step)
    page.hurry()
    for button, action in (("#ok", "double_or_roll"), ("[data-answer=double]", "take_or_pass")):
        spot = page.centre(button)
        page.tap_at(*spot)
        page.sees(table := club.changed(table))
        for _ in range(3):
            page.pause(250)
            page.tap_at(*spot)
        assert page["#table"].get_attribute("data-action") == action
        assert host.table(table)["seq"] == table["seq"]
        page.pause()
    page.press("Take")
    assert club.changed(table)["cube"] == {"value": 2, "owner": "orange"}


def test_the_longest_names_stay_inside_the_question_of_who_gives_up(club, visit):
    me, names = club.guest(), {"white": "W" * 32, "orange": "M" * 32}
    page = visit(me, PHONE).sit(me.do(me.open(one_device=True, names=names), "ready", seed="w"))
    page.press("Give up")
    choices = page["dialog .choices button"]
    expect(choices).to_have_count(2)
    assert choices.evaluate_all("all => all.map((each) => each.scrollWidth - each.clientWidth)") == [0, 0]
    page.press(names["white"])
    page.reads("dialog h2", f"{names['white']} gives up")
    assert page["dialog"].evaluate("dialog => dialog.scrollWidth - dialog.clientWidth") == 0


def test_their_own_dice_are_tapped_or_typed_and_cannot_be_checked(club, visit):
    page = visit(size=PHONE).go("/")
    page.press("One device")
    page.page.get_by_label("Our own dice").check()
    page.press("Start the game")
    table = page.table_id()
    for name in ("5", "5", "3", "1", "Enter the dice"):
        page.press(name)
    expect(page[".movable"].first).to_be_visible()
    table = club.stranger.table(table)
    assert table["dice"] == [3, 1]
    move(page, table)
    page.press("OK")
    page.sees(table := club.changed(table))
    page.page.keyboard.type("64\n")
    page.sees(table := club.changed(table)).press("Give up")
    assert table["dice"] == [6, 4]
    for _ in ("who", "what"):
        page["dialog .choices button"].first.tap()
    page.press("Accept")
    page.press("Check the dice")
    page.reads("dialog", "threw their own dice")
