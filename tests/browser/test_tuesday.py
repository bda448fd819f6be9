"""A club's weekly evening and a casual match, from phones."""

import re

from playwright.sync_api import expect

from tests.support import tournaments
from tests.support.browser import NARROW_PHONE
from tests.support.clients import ok
from tests.support.moderation import Moderator
from tests.support.official import ids_in, imported, member_account

REGULARS = ["Ada", "Ben", "Cem", "Dora"]


def test_last_week_s_evening_is_run_again_by_ticking_who_came(club, visit):
    moderator, namesake = Moderator(club), club.account("Gil")
    imported(club, "Eve", 1720)
    last = tournaments.at_the_board(moderator, REGULARS, name="Tuesday", rated=True)
    page = visit(moderator, NARROW_PHONE).go(f"/tournaments/{tournaments.ruled_to_the_end(moderator, last)['id']}")
    page.reads("#rated-note", "Its matches have been rated.")
    page.page.get_by_role("link", name="Run again").tap()
    page.press("Create tournament")
    expect(page["#tick-regulars bdi"]).to_have_text(REGULARS)
    page.press("Tick them all")
    page.page.get_by_role("checkbox", name="Ben").tap()
    page["#tick-search"].fill("ev")
    page.page.get_by_role("checkbox", name="Eve").tap()
    page["#tick-search"].fill("Finn")
    page.press("Add Finn")
    page.reads("#entrants", "New member")
    page["#tick-search"].fill("Gil")
    page["#tick-search"].press("Enter")
    page.press("Yes, put that account on the roster")
    expect(page["#entrants bdi"]).to_have_text(["Ada", "Cem", "Dora", "Eve", "Finn", "Gil"])
    guest = club.guest().name
    page["#tick-search"].fill(guest)
    page["#tick-search"].press("Enter")
    page.reads("dialog", f"the new member will be {guest} 2")
    page.page.keyboard.press("Escape")
    page["#tick-search"].fill("")
    page.press("Start now")
    page.press("Start")
    expect(page["#tournament"]).to_have_attribute("data-status", "running")

    cup = ok(moderator.get(f"/api{re.search(r'/tournaments/[^?]+', page.page.url)[0]}"))
    assert (cup["terms"]["rated"], ids_in(cup)[-1]) == (True, namesake.id)
    cup = tournaments.ruled_to_the_end(moderator, cup)
    winner = next(each for each in cup["entrants"] if each["id"] == cup["standings"][0]["entrant"])
    page.go("/leaderboard").reads("#members tr:first-child", "Eve")
    page["#members"].get_by_role("link", name=winner["name"]).tap()
    page.reads("#trophies", "won")
    page.reads("#games", "Tuesday")
    for part in ("#rating-graph", "#head-to-head"):
        expect(page[part]).to_be_visible()


def test_a_name_that_an_outsider_holds_is_explained_before_it_is_entered(club, visit):
    moderator, ida, _ = Moderator(club), club.account("Ida"), club.account("Jon")
    cup = tournaments.at_the_board(moderator, ["Kim", "Lou"], format="round_robin")
    page = visit(moderator, NARROW_PHONE).go(f"/tournaments/{cup['id']}")
    page.press("Manage")
    page.press("Late entry")
    page["dialog textarea"].fill("Ida\nJonn")
    page.press("Add players")
    page.reads(".listed-names", "the new member will be Ida 2")
    page.press("Put that account on the roster")
    page.reads(".listed-names", "Ida is on the roster now.")
    page[".listed-names input"].last.fill("Jon")
    page.press("Enter these players")
    page.reads(".listed-names", "the new member will be Jon 2")
    page.press("Enter these players")
    page.reads("#note", "2 players entered.")
    entered = tournaments.read(moderator, cup)["entrants"][2:]
    assert ([each["name"] for each in entered], entered[0]["player"]) == (["Ida", "Jon 2"], ida.id)


def test_a_finished_evening_is_given_its_date(club, visit):
    moderator = Moderator(club)
    cup = tournaments.ruled_to_the_end(moderator, tournaments.at_the_board(moderator, ["Max", "Ned"]))
    page = visit(moderator, NARROW_PHONE).go(f"/tournaments/{cup['id']}")
    page.press("Manage")
    page.press("Edit the tournament")
    page.page.get_by_label("Played on").fill("2999-11-14T19:30")
    page.press("Save")
    page.reads("dialog form", "Give a day and a time in the past.")
    page.page.get_by_label("Played on").fill("2023-11-14T19:30")
    page.press("Save")
    page.reads("#progress", "Played on Nov 14, 2023")


def test_a_casual_match_is_recorded_from_a_profile_and_confirmed(club, visit):
    ann, bob = member_account(club), member_account(club)
    hers, his = visit(ann, NARROW_PHONE).go(f"/players/{bob.id}"), visit(bob, NARROW_PHONE).go("/casual")
    hers.page.get_by_role("link", name="Record a match").tap()
    hers.press("I won")
    hers.reads("#recorded", f"You won a match to 5 against {bob.name}")
    his.reads("#to-confirm", f"You lost a match to 5 against {ann.name}")
    his.press("Confirm")
    his.reads("#note", "Your rating is now 1478")
    expect(hers["#recorded-section"]).to_be_hidden()
    hers.go(f"/players/{bob.id}").reads("#games", "at a real board")
    expect(hers["#games"].get_by_role("button", name="Undo")).to_have_count(0)
    page = visit(Moderator(club), NARROW_PHONE).go(f"/players/{bob.id}")
    page.press("Undo")
    page.press("Undo the match")
    page.reads("#notice", "Casual match undone")
    page.reads("#facts", "1500")
