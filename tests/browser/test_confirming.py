"""The cards before a game, and what the dice check makes of a confirmation."""

import pytest
from playwright.sync_api import expect

from barpoint.table.timers import AWAY_MS
from tests.support.browser import SMALL_PHONES
from tests.support.clients import give_up, ok, start
from tests.support.waiting import until

CONFIRM = "Confirm and play"
on_each_phone = pytest.mark.parametrize("size", SMALL_PHONES, ids=str)


def lapse(club, page, table):
    page.page.goto("about:blank")
    until(lambda: club.stranger.read(table, "events")["changes"][-1]["events"][-1]["type"] == "away")
    club.skip(AWAY_MS / 1000)
    return until(lambda: (now := club.stranger.table(table))["seats"]["white"]["lapsed"] and now)


def confirmed(club, page, player, table):
    page.sit(table)
    club.finds_present(player, table)
    page.press(CONFIRM)
    page.reads("#card", "while you stay on this page")
    return page


def test_a_host_who_confirmed_and_went_is_not_played_against(club, visit, pair):
    table = ok(pair[1].join(pair[0].open(wager=50)))
    host = confirmed(club, visit(pair[0], SMALL_PHONES[0]), pair[0], table)
    table = lapse(club, host, table)
    friend = visit(pair[1], SMALL_PHONES[3]).sit(table)
    friend.reads("#card", "went away, and must confirm again")
    club.finds_present(pair[1], table)
    friend.press(CONFIRM)
    table = club.changed(table)
    assert table["status"] == "waiting"
    host.sit(table).reads("#card", "Your confirmation lapsed")
    host.press(CONFIRM)
    assert club.changed(table)["status"] == "playing"


@on_each_phone
def test_other_terms_are_named_and_make_confirm_wait(club, visit, pair, size):
    table = ok(pair[1].join(pair[0].open(wager=100), wager=1))
    host = visit(pair[0], size).sit(table)
    host.hurry()
    pair[1].do(table, "leave")
    table = ok(pair[1].join(table, wager=100))
    host.sees(table).reads("#card [role=alert]", "the wager was 1 and is now 100")
    expect(host["#card [role=alert]"]).to_be_in_viewport()
    expect(host.button(CONFIRM)).to_be_disabled()
    expect(host.button(CONFIRM)).to_be_in_viewport(ratio=1)
    host.tap_at(*host.centre("#card .primary"))
    host.pause()
    assert not pair[0].table(table)["seats"]["white"]["ready"]
    host.tap_at(*host.centre("#card .primary"))
    assert club.changed(table)["seats"]["white"]["ready"]


@pytest.mark.parametrize("same_terms", [True, False])
def test_a_confirmation_on_its_way_holds_only_for_the_terms_it_was_given_to(club, visit, pair, same_terms):
    table = ok(pair[1].join(pair[0].open(wager=100), wager=1))
    host, held = visit(pair[0], SMALL_PHONES[1]).sit(table), []
    host.page.route("**/commands", lambda route: route.continue_() if held else held.append(route))
    host.press(CONFIRM)
    until(lambda: host["#card"].count() and held)
    if not same_terms:
        pair[1].do(table, "leave")
        table = ok(pair[1].join(table, wager=100))
    table = pair[1].do(table, "ready", seed="o")
    with host.page.expect_response(f"**/api/tables/{table['id']}"):
        held[0].continue_()
    if same_terms:
        expect(host["#card"]).to_be_hidden()
    else:
        host.reads("#card [role=alert]", "is now 100")
    assert pair[0].table(table)["status"] == ("playing" if same_terms else "waiting")


@pytest.mark.parametrize(("joined", "words"), [(True, "the limit of 800"), (False, "a wager of 50")])
def test_a_host_whose_tokens_went_to_another_table_is_told(club, visit, pair, joined, words):
    table = pair[0].open(wager=50)
    table = ok(pair[1].join(table)) if joined else table
    host = visit(pair[0], SMALL_PHONES[2])
    host.page.clock.install()
    host.sit(table)
    rival = club.guest()
    elsewhere = start(pair[0], rival, wager=55)
    host.page.clock.fast_forward(5000)
    host.reads("#card [role=alert]", f"You can no longer cover {words}: you have 120 free tokens")
    expect(host["#card [role=alert]"]).to_be_in_viewport()
    if joined:
        expect(host.button(CONFIRM)).to_be_disabled()
    give_up(elsewhere, rival, pair[0])
    host.page.clock.fast_forward(5000)
    expect(host["#card"]).not_to_contain_text("no longer cover")


@pytest.mark.parametrize("fate", ["lost", "lapsed", "opponent left", "replaced"])
def test_the_dice_check_blames_the_server_only_for_a_seed_that_it_took(club, visit, pair, fate):
    table = ok(pair[1].join(pair[0].open()))
    host = visit(pair[0], SMALL_PHONES[0])
    if fate == "lost":
        host.page.route("**/commands", lambda route: route.abort())
        host.sit(table).press(CONFIRM)
        host.reads("#card .problem", "cannot be reached")
    else:
        confirmed(club, host, pair[0], table)
    if fate == "lapsed":
        lapse(club, host, table)
    if fate == "opponent left":
        pair[1].do(table, "leave", seq=None)
        ok(pair[1].join(table))
    if fate != "replaced":
        pair[0].do(table, "ready", seed="elsewhere", seq=None)
    table = give_up(pair[1].do(table, "ready", seed="o", seq=None), *pair)
    if fate == "replaced":
        dice = pair[0].read(table, "dice") | {"seeds": {"white": "forged", "orange": "o"}}
        host.page.route("**/dice", lambda route: route.fulfill(json=dice))
    host.sit(table).press("Check the dice")
    if fate == "replaced":
        host.reads(".findings .false >> nth=0", "not the one that the server took")
    else:
        host.reads("dialog h2", "The dice check out")
        host.reads(".findings .null", "unknown")
        host.reads("dialog", "If the seed used for you was your own")
