"""A season and a league, as a moderator sets them up and a member reads them."""

import re

from playwright.sync_api import expect

from tests.support import seasons, tournaments
from tests.support.browser import DESKTOP, NARROW_PHONE
from tests.support.moderation import Moderator

MARKUP = "<b>Winter</b>"


def opened_season(page):
    expect(page.page).to_have_url(re.compile(r"/seasons/\w+$"))
    return {"id": page.page.url.rpartition("/")[2]}


def test_a_season_from_its_form_to_its_table_and_the_home_page(club, visit):
    moderator, rival = Moderator(club), club.account()
    earlier = seasons.evening(moderator, [rival, moderator], name="Last week")
    page = visit(moderator, NARROW_PHONE).go("/seasons")
    page.press("New season")
    for name, typed in {"name": MARKUP, "points.entry": "0,5", "points.places": "5, 2,5", "best": "1"}.items():
        page[f"[name='{name}']"].fill(typed)
    page.press("Create the season")
    season = opened_season(page)
    page.reads("#rules", "5, 2.5")
    page.press("New event")
    expect(page["[name=season]"]).to_have_value(season["id"])
    seasons.evening(moderator, [moderator, rival], season=season["id"], name="This week")
    page.go(f"/seasons/{season['id']}")
    page.press("Manage")
    page.press("Choose the events")
    page[f"[name='{earlier['id']}']"].check()
    page.press("Save")
    expect(page["#points .me td"]).to_have_text(["1", "7.5", "7.5", "3 not counted"])
    page.press("Manage")
    page.press("New event")
    expect(page["[name=name]"]).to_have_value("This week")
    expect(page["[name=season]"]).to_have_value(season["id"])
    page.go(f"/tournaments/{earlier['id']}")
    page.reads("#progress a", MARKUP)
    page.reads("#standings tbody tr:first-child", "7.5")
    tournaments.create(moderator, name="Tonight", season=season["id"])
    page.go("/")
    expect(page[".club-lead a"]).to_have_text(["TonightOpen for entries", f"{MARKUP}Points race · 3 events"])
    for width, height in (NARROW_PHONE, DESKTOP):
        page.page.set_viewport_size({"width": width, "height": height})
        expect(page["#custom"]).to_be_in_viewport(ratio=1)


def test_a_league_is_set_up_from_the_roster_and_its_next_season_is_adjusted(club, visit):
    moderator = Moderator(club)
    rows = "Name,Rating\nZed Ann,1400\nZed Bo,1700\nZed Cy,1600\nZed Di,1500\nZed Ed,1300"
    assert moderator.post("/api/moderation/members/import", content=rows.encode()).status_code == 201
    page = visit(moderator).go("/seasons")
    page.press("New league")
    page["[name=name]"].fill("Autumn")
    page["[name=venue]"].select_option("board")
    page["[name=move]"].select_option("1")
    page["dialog [type=search]"].fill("Zed")
    expect(page[".division-picker > ul bdi"]).to_have_text([re.compile("Zed")] * 5)
    for label in ("Add all of these", "Add a division", "Divide by rating", "Create the league"):
        page.press(label)
    league = opened_season(page)
    expect(page["#divisions tbody th"]).to_have_text(["Zed Bo", "Zed Cy", "Zed Di", "Zed Ann", "Zed Ed"])
    page.press("Start the league")
    page.press("Start")
    expect(page["#step"]).to_be_hidden()
    for event in seasons.read(moderator, league)["events"]:
        division = tournaments.read(moderator, event)
        for pairing in division["pairings"]:
            tournaments.rule(moderator, division, pairing, min("white", "orange", key=pairing.get))
    page.page.reload()
    expect(page["[data-moves] th"]).to_have_text(["Zed Di▼ relegated", "Zed Ann▲ promoted"])
    page.press("Next season")
    page["[name=name]"].fill("Spring")
    page.page.get_by_label("Division of Zed Cy").select_option("1")
    page.press("Create the league")
    page.reads("#facts", "Before it: Autumn")
    expect(page["#divisions tbody th"]).to_have_text(["Zed Bo", "Zed Ann", "Zed Di", "Zed Ed", "Zed Cy"])
