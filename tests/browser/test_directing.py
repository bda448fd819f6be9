"""Evenings at real boards, run from a phone: the terms, the list, results, reports and putting things right."""

import re

from playwright.sync_api import expect

from tests.browser.test_tournaments import create, created, direct, fill, read, start
from tests.support import tournaments
from tests.support.browser import NARROW_PHONE
from tests.support.clients import ok
from tests.support.moderation import Moderator
from tests.support.tournaments import rule, undecided


def choose(page, label, option):
    page.page.get_by_role("combobox", name=label).select_option(label=option)


def begun(director, names, **options):
    """Return a running tournament at the board, and its page's path."""
    cup = tournaments.at_the_board(director, names, **options)
    return cup, f"/tournaments/{cup['id']}"


def names_in(cup, pairing):
    names = {entrant["id"]: entrant["name"] for entrant in cup["entrants"]}
    return names[pairing["white"]], names[pairing["orange"]]


def test_the_terms_and_a_pasted_list_are_checked_and_changed(club, visit):
    director, member = club.account(), club.account()
    page = visit(director, NARROW_PHONE)
    create(page, "Pub night", "At real boards")
    choose(page, "Consolation", "Progressive")
    page["#more-terms summary"].tap()
    for _ in range(2):
        page.press("Set a later round's length")
    choose(page, "From round 3", "Match to 9")
    choose(page, "Losers' matches", "Match to 3")
    choose(page, "Draw", "By rating")
    choose(page, "Bracket", "8 places")
    page.page.get_by_label("Invited only").check()
    path = created(page)
    chosen = {"lengths": [5, 5, 9], "consolation_length": 3, "draw": "rating", "bracket_size": 8, "invited_only": True}
    assert read(director, path)["terms"].items() >= {**chosen, "consolation": "progressive"}.items()
    direct(page, "Edit the tournament")
    page.page.get_by_role("radio", name="Double elimination").check()
    page.press("Save")
    page.reads("#terms", "Double elimination · matches to 5, 9 by round")
    assert read(director, path)["terms"].items() >= {**chosen, "consolation": False}.items()

    fill(page, "Type a name", "Ann")
    page.press("Add players")
    page.reads("#entrants", "Ann")
    fill(page, "Type a name", f"Thursday 7pm:\n1. ANN\n2. Bo ✅\n3. Cme\n4. {'Dee' * 20}\n5. Maybe\n6. bo")
    page.press("Add players")
    page.reads("dialog", "Already in: ANN")
    page.reads(".dropped-lines", "Thursday 7pm")
    page.press("Enter these players")
    page.reads("dialog .problem", "DeeDee")
    page["dialog input[value^=Dee]"].fill("Dee")
    page.press("Remove Maybe")
    page.press("Enter these players")
    page.press("Rename Cme")
    fill(page, "New name", "Cem")
    page.press("Rename")
    expect(page["#entrants bdi"]).to_have_text(["Ann", "Dee", "Bo", "Cem"])
    start(page)
    page.reads("#progress", "Just started")

    direct(page, "Late entry")
    page["dialog textarea"].fill("Eve")
    page.press("Add players")
    page.reads("#note", re.compile(r"against.*Eve.*Board \d"))
    page.reads("#progress", "5 players")
    direct(page, "Enter a member")
    fill(page, "Their account's name", "Nobody")
    page.press("Enter this member")
    page.reads("dialog .problem", "No player has that name")
    fill(page, "Their account's name", member.name.upper())
    page.press("Enter this member")
    page.reads("#progress", "6 players")
    direct(page, "Edit the tournament")
    expect(page.page.get_by_role("radio", name="Swiss")).to_have_count(0)
    page.page.get_by_label("Name", exact=True).fill("Pub cup")
    page.page.get_by_role("combobox", name=re.compile("^Final")).select_option("11")
    page.press("Save")
    expect(page["h1"]).to_have_text("Pub cup")
    assert read(director, path)["terms"]["lengths"] == [5, 5, 9, 11]


def test_a_knockouts_slips_are_put_right(club, visit):
    director = club.account()
    cup, path = begun(director, ["Ann", "Bo", "Cem", "Dee"])
    page = visit(director, NARROW_PHONE)
    first, second = cup["pairings"]
    (a, b), (c, d) = names_in(cup, first), names_in(cup, second)

    with page.before_its_sockets_open():
        page.go(path)
        ok(rule(director, cup, first, "orange", score=[5, 3], reason="Time was called"))
        page.press(f"{a} won against {b}")
        page.reads("#note", re.compile(f"Nothing was saved.*{b} won against {a}"))
        expect(page["#current .won"]).to_contain_text(b)
    page.press(f"{d} won against {c}")
    page.reads("#undo-bar", f"{d} won against {c}")
    page.press("Undo")
    page.press(f"{c} won against {d}")

    page.press(f"Correct {a} against {b}")
    page.page.get_by_label(f"{a} wins").check()
    page.press("Save result")
    page.reads(".question", re.compile(f"changes the matches of ({b} and {c}|{c} and {b})"))
    page.press("Cancel")
    assert read(director, path)["pairings"][0]["winner"] == first["orange"]
    page.press("Save result")
    page.press("Correct it")
    expect(page.button(f"{a} won against {c}")).to_be_visible()
    corrected = read(director, path)["pairings"][0]
    assert (corrected["score"], corrected["reason"]) == ({"white": 5, "orange": 3}, "Time was called")
    page.press(f"Correct {c} against {d}")
    page.press("Clear the result")
    page.press("Clear it")

    direct(page, "Withdraw a player")
    choose(page, "Player", d)
    page.press("Withdraw")
    expect(page.button(f"{a} won against {c}")).to_be_visible()
    direct(page, "Take back a withdrawal")
    page.press("Take it back")
    page.press(re.compile("^Board"))
    fill(page, "Board number", "12")
    page.page.get_by_label("This match has started").check()
    page.press("Save")
    expect(page.button("Board 12 started")).to_be_visible()

    page.press(f"Rule on {c} against {d}")
    page.page.get_by_label(f"{c} wins").check()
    ok(rule(director, cup, second, "orange"))
    page.press("Save result")
    page.reads("dialog .problem", f"{d} won against {c}")
    page.press("Save result")
    page.press("Correct it")
    page.press(f"{c} won against {a}")
    page.reads(".champion", c)
    page["#past summary"].last.tap()
    page.press(f"Correct {c} against {d}")
    page.reads("dialog", "too late to change the winner")
    fill(page, f"Points of {c}", "5")
    page.press("Save result")
    expect(page["dialog"]).to_have_count(0)
    assert read(director, path)["pairings"][1]["score"] == {"white": 5, "orange": 0}
    page.press(f"Correct {c} against {d}")
    for name in (c, d):
        fill(page, f"Points of {name}", "")
    page.press("Save result")
    expect(page["dialog"]).to_have_count(0)
    assert read(director, path)["pairings"][1]["score"] is None


def test_a_bracket_is_rearranged_by_a_swap_and_a_re_entry(club, visit):
    director = club.account()
    cup, path = begun(director, ["Ann", "Bo", "Cem", "Dee", "Eve"])
    played = next(pairing for pairing in undecided(cup) if pairing["round"] == 1)
    waiting = next(pairing for pairing in undecided(cup) if pairing["round"] == 2)
    (a, b), (c, _) = names_in(cup, played), names_in(cup, waiting)
    page = visit(director).go(path)
    expect(page["#current .pairing"]).to_have_count(2)
    page.reads("#current .byes >> nth=0", re.compile(f"With a bye: .*{c}"))
    direct(page, "Swap two players")
    choose(page, re.compile("^Player"), b)
    choose(page, "Swaps places with", c)
    page.press("Swap")
    page.press(f"{a} won against {c}")
    direct(page, "Re-enter a player")
    page.press("Re-enter")
    page.reads("#note", f"{c} is back in")
    expect(page.button(re.compile(f"^{c} won against"))).to_be_visible()


def test_a_swiss_warns_of_its_rounds_and_pairs_again_only_if_asked(club, visit):
    director = club.account()
    cup = tournaments.create(director, format="swiss", venue="board", rounds=4)
    ok(director.post(tournaments.path(cup, "/entries"), {"names": ["Ann", "Bo", "Cem", "Dee"]}))
    path = f"/tournaments/{cup['id']}"
    page = visit(director, NARROW_PHONE).go(path)
    page.press("Start now")
    page.reads("dialog", "only 3 of the 4 rounds")
    page.press("Cancel")
    direct(page, "Edit the tournament")
    page.page.get_by_role("textbox", name="Rounds").fill("3")
    page.press("Save")
    page.press("Start now")
    expect(page["dialog p"]).to_have_text(re.compile("^The draw is made for 4 players"))
    page.press("Start")
    page.reads("#progress", "Round 1")
    cup = read(director, path)
    for pairing in cup["pairings"]:
        round_two = undecided(ok(rule(director, cup, pairing)))
    white, orange = names_in(cup, cup["pairings"][0])
    page.reads("#progress", "Round 2")

    for winner, answer, stands in ((orange, "keep the pairings", True), (white, "pair round 2 again", False)):
        page.press(f"Correct {white} against {orange}")
        page.page.get_by_label(f"{winner} wins").check()
        page.press("Save result")
        page.press(re.compile(answer))
        expect(page["dialog"]).to_have_count(0)
        assert (undecided(read(director, path)) == round_two) == stands


def test_players_pick_their_names_and_report_and_the_director_settles_a_dispute(club, visit):
    director = club.account()
    _, path = begun(director, ["Ann", "Bo"], format="double_elimination")
    desk, ann, bo = (visit(player, NARROW_PHONE).go(path) for player in (director, None, None))
    for phone, name in ((ann, "Ann"), (bo, "Bo")):
        phone.press("Pick your name")
        phone.press(name)
        phone.press("That is me")
        phone.reads("#picked", name)
        expect(phone["#pick"]).to_be_hidden()
    ann.press("I won")
    ann.press("Change, or add the score")
    fill(ann, "Points of Ann", "5")
    fill(ann, "Points of Bo", "2")
    ann.press("Send")
    bo.reads("#reports", re.compile("Ann won against Bo.*5–.2"))
    bo.press("Confirm")
    desk.reads("#progress", "Final")
    desk.reads("#past", "Agreed on the players' phones")
    ann.reads("#progress", "Final")
    expect(ann["#past"]).not_to_contain_text("Agreed")

    ann.reads("#reports", "Report your match")
    ann.press("I won")
    bo.press("Dispute")
    bo.press("Send")
    ann.reads("#reports", "you disagree")
    desk.reads("#reports", "Disputed")
    desk.press("Confirm: Bo won against Ann")
    desk.reads("#progress", "Second final")
    expect(desk["#reports"]).to_be_hidden()
    direct(desk, "Release a name")
    choose(desk, "Player", "Bo")
    desk.press("Release")
    expect(bo.button("Pick your name")).to_be_visible()

    desk.page.evaluate("() => { window.print = () => {} }")
    desk.press("Share")
    desk.press("Print the code")
    desk.page.emulate_media(media="print")
    expect(desk["#poster img"]).to_be_visible()
    expect(desk["#tournament"]).to_be_hidden()


def test_a_moderator_removes_a_name_and_an_announcement_and_says_why(club, visit):
    director, moderator = club.account(), Moderator(club)
    cup, path = begun(director, ["Ann", "Rude name"])
    ok(director.post(tournaments.path(cup, "/announcements"), {"text": "Rude words"}))
    page = visit(moderator, NARROW_PHONE).go(path)
    page.press("Remove the announcement")
    page.press("Remove")
    page.reads("dialog .problem", "Say why")
    fill(page, "Why, for the log", "Abuse")
    page.press("Remove")
    direct(page, "Rename a player")
    choose(page, "Player", "Rude name")
    fill(page, "New name", "Player 2")
    fill(page, "Why, for the log", "A slur")
    page.press("Rename")
    expect(page["#tournament"]).not_to_contain_text("Rude")
    assert [act["reason"] for act in moderator.see("log")["acts"][:2]] == ["A slur", "Abuse"]


def test_an_invited_online_tournament_keeps_the_terms_that_an_edit_leaves_alone(club, visit):
    director, guest = club.account(), club.guest()
    clock = {"delay_seconds": 11, "reserve_seconds": 333}
    cup = tournaments.create(director, invited_only=True, fee=10, length=7, lengths=[3, 5], clock=clock)
    path = f"/tournaments/{cup['id']}"
    page, theirs = visit(director).go(path), visit(guest).go(path)
    theirs.reads("#next", "Entry is by invitation")
    direct(page, "Edit the tournament")
    fill(page, "Entry fee", "5")
    page.press("Save")
    page.press("Enter a member")
    fill(page, "Their account's name", f"{club.url}/players/{guest.id}")
    page.press("Enter this member")
    theirs.reads("#next", "You are in")
    assert read(director, path)["terms"] == {**cup["terms"], "fee": 5}


def test_a_latecomer_who_must_agree_to_the_fee_is_invited_and_enters(club, visit):
    director, late = club.account(), club.account()
    cup = tournaments.started(director, [club.guest() for _ in range(3)], fee=150)
    page, theirs = (visit(player, NARROW_PHONE).go(f"/tournaments/{cup['id']}") for player in (director, late))
    theirs.reads("#progress", "3 players")
    expect(theirs["#next"]).to_be_hidden()
    direct(page, "Enter a member")
    fill(page, "Their account's name", late.name)
    page.press("Enter this member")
    page.press("Invite")
    theirs.reads("#next", "You are invited to play")
    theirs.press("Enter for 150 tokens")
    theirs.reads("#next", "You play")
