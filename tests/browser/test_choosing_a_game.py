"""The home page's choice of game, each game's lessons, and its ratings."""

import pytest
from playwright.sync_api import expect

from barpoint.rules.variants import VARIANTS
from barpoint.web.courses import games
from tests.support import seasons
from tests.support.browser import NARROW_PHONE, language, prefer
from tests.support.clients import ok, start
from tests.support.moderation import Moderator
from tests.support.waiting import until


def test_the_choice_is_remembered_and_every_way_to_play_follows_it(club, visit):
    me = club.guest()
    page = visit(me).go("/")
    expect(page["#game-rules"]).to_be_hidden()
    expect(page["#suggested"]).to_be_hidden()
    page["#game"].select_option(label="Plakoto")
    expect(page["#play-computer"]).to_be_visible()
    expect(page["#game-rules"]).to_have_attribute("href", "/learn/plakoto")
    until(lambda: me.me()["preferences"].get("game"))
    for way in ("#play-computer", "#play-friend", "#pairings [data-length='3']", "#free-board"):
        page.go("/")[way].click()
        table = me.table(page.table_id())
        assert (table["variant"], table["terms"]["cube"]) == ("plakoto", False)

    page.go("/")["#game"].select_option(label="Backgammon")
    page["#play-friend"].click()
    assert me.table(page.table_id())["terms"]["cube"]


def test_a_form_offers_only_what_its_game_can_have(club, visit):
    me = club.guest()
    page = visit(me).go("/")
    page["#game"].select_option(label="Tavli")
    expect(page["#pairings [data-length='0']"]).to_be_hidden()
    page["#play-device"].click()
    cube, variant = page["#device-form [name=cube]"], page["#device-form [name=variant]"]
    expect(page["#device-form [name=length]"]).to_have_value("5")
    expect(cube).to_be_disabled()
    variant.select_option(label="Hypergammon")
    expect(cube).to_be_checked()
    variant.select_option(label="Long nardy")
    expect(cube).not_to_be_checked()
    cube.check()
    page.press("Start the game")
    terms = me.table(page.table_id())["terms"]
    assert (terms["variant"], terms["cube"], terms["length"]) == ("long_nardy", True, 5)


def test_someone_who_waits_is_shown_only_at_the_same_game(club, visit):
    waiting = visit(club.guest()).go("/")
    waiting["#game"].select_option(label="Fevga")
    waiting["#pairings [data-length='5']"].click()
    table = waiting.table_id()
    page = visit(club.guest()).go("/")
    page.reads("#open", "Fevga")
    expect(page["#pairings [data-length='5'] .waiting"]).to_be_empty()
    page["#game"].select_option(label="Fevga")
    page.reads("#pairings [data-length='5']", "1 waiting")
    page["#pairings [data-length='5']"].click()
    assert page.table_id() == table


def test_each_game_has_its_name_in_the_readers_language(visit):
    names = visit(locale="ru").go("/")["#game option"]
    expect(names.first).to_have_text("Короткие нарды")
    expect(names.nth(1)).to_have_text("Длинные нарды")


def test_a_language_suggests_its_game_while_the_club_offers_it(club, visit):
    page = visit(size=NARROW_PHONE, locale="el").go("/")
    expect(page["#game"]).to_have_value("standard")
    page.reads("#suggested", language("el").wording("Tavli"))
    page["#suggested"].click()
    expect(page.go("/")["#game"]).to_have_value("tavli")
    expect(page["#suggested"]).to_be_hidden()

    moderator = Moderator(club)
    settings = visit(moderator).go("/moderation/look")
    settings.page.get_by_label("Tavli").uncheck()
    settings["#games .primary"].click()
    settings.reads("[role=alert]:visible", "saved")
    expect(page.go("/")["#game option"]).to_have_count(len(VARIANTS) - 1)
    expect(page["#game"]).to_have_value("standard")
    ok(moderator.act("games", "PUT", games=["standard"]))
    expect(page.go("/")["#game"]).to_be_hidden()
    ok(moderator.act("games", "PUT", games=list(VARIANTS)))


@pytest.mark.parametrize("course", games.COURSES, ids=lambda course: course.variant)
def test_a_game_is_learnt_and_then_played(club, visit, course):
    me = club.guest()
    page = visit(me).go("/learn")
    page["#other-games"].get_by_role("link", name=course.title, exact=True).click()
    for lesson in course.lessons:
        (problem,) = lesson.problems
        page.reads(f"#{lesson.name}-says", "Left to play")
        page[f"#{lesson.name}-board"].scroll_into_view_if_needed()
        for step in problem.answer:
            page.drag(*step, within=f"#{lesson.name}-board")
        page.reads(f"#{lesson.name}-says", problem.right)
    page.press("Play on one device")
    assert me.table(page.table_id())["terms"]["variant"] == course.variant
    assert "tutor" not in me.me()["preferences"]


def test_a_rating_is_shown_under_its_own_game(club, visit):
    ann, bob = club.account(), club.account()
    bob.do(start(ann, bob, kind="match", length=1, variant="plakoto", rated=True), "resign_match")
    page = visit(bob).go(f"/players/{ann.id}")
    page.reads("#facts", "1500")
    page.reads(".pool", "1510")
    page.reads("#against", "Tavli")
    page[".pool a"].click()
    page.reads("#provisional", "1510")
    page["#pools"].get_by_text("Backgammon").click()
    expect(page["#players-empty"]).to_be_visible()


def test_an_organisers_forms_start_with_their_game_and_divide_by_its_ratings(club, visit):
    moderator = prefer(Moderator(club), game="long_nardy")
    strong, weak = (moderator.add_member(name, rating=rating) for name, rating in (("Xavier", 1700), ("Yanni", 1400)))
    seasons.evening(moderator, [weak, strong], rated=True, variant="long_nardy", length=1)
    page = visit(moderator).go("/tournaments")
    page.press("New tournament")
    expect(page["dialog [name=variant]"]).to_be_visible()
    expect(page["dialog [name=variant]"]).to_have_value("long_nardy")
    page.go("/seasons").press("New league")
    page.reads(f"[data-player='{weak.id}']", "1510")
    page.press("Add all of these")
    page.press("Add a division")
    for game, first in (("Long nardy", "Yanni1510"), ("Backgammon", "Xavier1700")):
        page["dialog [name=variant]"].select_option(label=game)
        page.reads(".division-picker", first)
        page.press("Divide by rating")
        page.reads(".division-picker section >> nth=0", first)
