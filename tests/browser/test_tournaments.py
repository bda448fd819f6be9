"""Tournaments on the pages, from the form that creates one to the trophy."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONES
from tests.support.clients import ok, play_out
from tests.support.moderation import Moderator
from tests.support.tournaments import rule, started
from tests.support.waiting import until

PHONE = SMALL_PHONES[1]
MARKUP = "<img src=x> & Co"


def link(page, name):
    return page.page.get_by_role("link", name=name, exact=True)


def fill(page, label, text):
    page.page.get_by_label(label).fill(text)


def create(page, name, *choices):
    page.go("/tournaments").press("New tournament")
    page.page.get_by_label("Name", exact=True).fill(name)
    for choice in choices:
        page.page.get_by_role("radio", name=choice).check()


def created(page):
    """The path of the tournament that the form makes."""
    page.press("Create tournament")
    page.page.wait_for_url(re.compile(r"/tournaments/\w"))
    return page.page.url.removeprefix(page.url)


def start(page):
    page.press("Start now")
    page.press("Start")


def direct(page, action):
    """The menu lists what could be done when it was opened, so it is opened until the last change has arrived."""

    def offered():
        page.type("Escape")
        page.press("Manage")
        return page.button(action).count()

    until(offered)
    page.press(action)


def read(client, path):
    return ok(client.get(f"/api{path}"))


def confirm(player, table):
    return player.do(player.table(table), "ready", seed="s")


def test_a_knockout_is_played_from_the_form_to_the_trophy(club, visit):
    director, others = visit(club.account()), [club.account() for _ in range(3)]
    create(director, MARKUP)
    director.page.get_by_label("Length").select_option("1")
    director["#more-terms summary"].click()
    fill(director, "Entry fee", "10")
    fill(director, "Prizes", "70, 20")
    director.press("Create tournament")
    director.reads("#more-terms .problem", "100")
    fill(director, "Prizes", "75 25")
    path = created(director)
    expect(director["h1"]).to_have_text(MARKUP)
    expect(director.page.get_by_label("Invite link").last).to_have_value(club.url + path)

    page = visit(size=PHONE).go("/")
    link(page, MARKUP).tap()
    fill(page, "Your name", "Ann")
    page.press("Enter for 10 tokens")
    page.reads("#next", "You are in")
    page.reads("#whoami", "10 in play")
    for player in others:
        ok(player.post(f"/api{path}/entries", {}))
    director.reads("#progress", "4 players")
    start(director)

    # One semi-final is won by walkover, after the director has given more time.
    page.reads("#next", "Semi-final")
    link(page, "Go to your table").tap()
    page.reads("#card", f"{MARKUP}: Semi-final")
    expect(page.button("Leave")).to_have_count(0)
    mine = page.table_id()
    page.press("Confirm and play")
    page.reads("#card [role=timer]", re.compile(r"^[45]:\d\d left"))
    direct(director, "Extend the time to show up")
    director.press("Extend")
    page.reads("#card [role=timer]", re.compile(r"^(9|10):\d\d left"))
    (theirs,) = [{"id": each["table"]} for each in read(others[0], path)["pairings"] if each["table"] != mine["id"]]
    by_id = {player.id: player for player in others}
    white, orange = (by_id[seat["id"]] for seat in others[0].table(theirs)["seats"].values())
    confirm(white, theirs)
    club.skip(white.table(theirs)["show_ms_left"] / 1000 - 30)
    playing = confirm(orange, theirs)
    club.skip(31)
    page.reads("#card", "You win by walkover")
    link(page, "Back to the tournament").tap()
    page.reads("#next", f"You are waiting for {white.name} against {orange.name}.")
    expect(link(page, "Watch")).to_have_attribute("href", f"/t/{theirs['id']}")

    # The other is played out, and the final is ruled.
    rival = {"white": white, "orange": orange}[play_out(playing, white, orange)["result"]["winner"]]
    page.reads("#next", f"You play {rival.name} · Final")
    expect(link(page, "Review")).to_have_attribute("href", re.compile(theirs["id"]))
    link(page, "Go to your table").tap()
    confirm(rival, page.table_id())
    page.press("Confirm and play")
    expect(page["#card"]).to_be_hidden()
    page.reads("#event", "Final")
    director.reads("#current", "Playing now")
    director.press(re.compile("Rule on"))
    director.page.get_by_label("Ann wins").check()
    fill(director, "Reason", "Used <b>a bot</b>")
    director.press("Save result")
    page.reads("#card", "Ruling: Used <b>a bot</b>")
    expect(page.button("Rematch")).to_have_count(0)
    link(page, "Back to the tournament").tap()
    page.reads("#next", "Your prize is 30 tokens.")
    director.reads(".champion", "Ann")
    link(page, "Ann").first.tap()
    page.reads("#trophies", "1 tournament won")
    page.reads("#placings", MARKUP)
    assert 'content="Ann won the tournament · Knockout · Match to 1 · 4 players"' in club.stranger.get(path).text


def test_a_director_runs_a_round_robin_in_a_pub_from_a_phone(club, visit):
    director = club.account()
    page = visit(director, PHONE, timezone_id="Europe/Berlin")
    create(page, "Pub night", "At real boards", "Round robin")
    expect(page.page.get_by_label("Timer")).to_be_hidden()
    # A start must be within a year, and in these months neither city changes its clocks.
    today = datetime.now(UTC)
    month, shown = ("07", r"Jul 1, 1:30\sPM EDT") if today.month < 6 else ("02", r"Feb 1, 1:30\sPM EST")
    year = today.year + (month == "02")
    fill(page, "Starts at", f"{year}-{month}-01T19:30")
    path = created(page)
    wall = visit(timezone_id="America/New_York").go(f"{path}#projector")
    wall.reads("#progress", re.compile(shown))

    fill(page, "Type a name", f"Ann\n\n{MARKUP}\nCem\nTypo\n")
    page.press("Add players")
    page.press("Enter these players")
    page.reads("#entrants", "Typo")
    expect(page["dialog"]).to_have_count(0)
    page.press("Remove Typo")
    wall.reads("#progress", "3 players")
    fill(page, "Type a name", "Dee")
    page.press("Start now")
    page.reads(".problem", "Add these players first")
    page.press("Add players")
    wall.reads("#entrants", "Dee")
    start(page)
    direct(page, "Announce something")
    page.page.get_by_role("textbox", name="Announcement").fill("Last orders at 11")
    page.press("Announce")
    wall.reads("#news", "Last orders at 11")

    page.press("Cem won against Ann")
    wall.reads("#standings tbody tr >> nth=0", "Cem")
    page.press(re.compile("Correct"))
    page.page.get_by_label("Ann wins").check()
    fill(page, "Points of Ann", "5")
    fill(page, "Points of Cem", "3")
    page.press("Save result")
    wall.reads("#standings tbody tr >> nth=0", re.compile("Ann.*W5–3"))
    direct(page, "Withdraw a player")
    page.page.get_by_role("combobox", name="Player").select_option(label="Dee")
    page.press("Withdraw")
    wall.reads("#standings", "withdrawn")
    page.press(f"Ann won against {MARKUP}")
    page.press(f"{MARKUP} won against Cem")
    expect(wall["#podium b"]).to_have_text(["Ann", MARKUP, "Cem"])
    assert wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")

    link(page, "Run again").tap()
    expect(page.page.get_by_label("Starts at")).to_have_value(f"{year}-{month}-08T19:30")
    again = created(page)
    assert read(director, again)["terms"] == read(director, path)["terms"]
    direct(page, "Cancel the tournament")
    page["dialog"].get_by_role("button", name="Cancel the tournament").tap()
    page.reads("#next", "This tournament was cancelled")


def test_a_moderator_is_asked_why_and_a_ruling_needs_no_reason(club, visit):
    director, moderator = club.account(), Moderator(club)
    cup = started(director, [club.guest() for _ in range(4)])
    ok(rule(director, cup, cup["pairings"][0]))
    page = visit(moderator, PHONE).go(f"/t/{cup['pairings'][0]['table']}")
    page.reads("#card", "By the director's ruling")
    direct(page.go(f"/tournaments/{cup['id']}"), "Cancel the tournament")
    cancel = page["dialog"].get_by_role("button", name="Cancel the tournament")
    cancel.tap()
    page.reads("dialog .problem", "Say why")
    fill(page, "Why, for the log", "Power cut")
    cancel.tap()
    page.reads("#next", "This tournament was cancelled")
    assert moderator.see("log")["acts"][0]["reason"] == "Power cut"


def test_one_match_among_256_entrants_is_found_and_entered_on_a_phone(club, visit):
    director = club.account()
    made = ok(director.post("/api/tournaments", {"name": "Open", "format": "knockout", "venue": "board"}))
    path = f"/tournaments/{made['id']}"
    ok(director.post(f"/api{path}/entries", {"names": ["Zoë", *(f"Player {n}" for n in range(255))]}))
    ok(director.post(f"/api{path}/start", {}))
    page = visit(director, PHONE).go(path)
    expect(page["#main-bracket li"]).to_have_count(255)
    assert page.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    fill(page, "Find a player", "zoe")
    expect(page["#current li"]).to_have_count(1)
    page.press(re.compile("^Zoë won"))
    until(lambda: any(pairing["winner"] == 1 for pairing in read(director, path)["pairings"]))
    fill(page, "Find a player", "")
    page.reads("#current summary", "1 of 128 played")
    page["#main-from"].select_option("2")
    page.reads("#main-bracket ol >> nth=0", "Zoë")
