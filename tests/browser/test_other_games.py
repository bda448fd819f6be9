"""Tavla, Plakoto, Fevga, Tavli, long nardy and hypergammon at the refereed table."""

import pytest
from playwright.sync_api import expect

from barpoint.rules.position import PINNED
from barpoint.rules.seats import SEATS
from tests.browser.faults import layout_faults, serious_violations
from tests.support.browser import NARROW_PHONE, prefer
from tests.support.clients import give_up, start


def test_a_pinned_checker_says_so_and_a_pinned_mother_ends_the_game(seated):
    position = {"white": {20: PINNED, 7: 2, 10: 12}, "orange": {24: 1, 20: 13, 5: 1}, "dice": (6, 1)}
    page, _ = seated({"variant": "plakoto", "wager": 2}, NARROW_PHONE, **position)
    page.shows(".checker.pinned", [20])
    page.drag(20, 14)
    page.reads("#note", "That checker is pinned")
    page.drag(7, 1)
    page.drag(10, 9)
    page.shows(".checker.pinned", [20, 24])
    assert serious_violations(page) == []
    page.press("OK")
    page.reads("#card", "You pinned the mother")
    page.reads("#card", "+4 tokens")
    expect(page["#card .toolbar > *"]).to_have_text(["Review", "Replay", "Check the dice", "Lobby"])
    page.press("Check the dice")
    page.reads("dialog", "The dice check out")


def test_a_step_onto_my_own_pinned_checker_names_the_pin(seated):
    page, _ = seated({"variant": "plakoto"}, white={24: 14, 18: PINNED}, orange={24: 14, 7: 1}, dice=(6, 1))
    page.drag(24, 18)
    page.reads("#note", "your own checker is pinned")


def test_a_second_checker_from_the_head_is_refused_and_the_server_plays_for_the_absent(club, seated):
    page, table = seated({"variant": "long_nardy"}, NARROW_PHONE, dice=(6, 5))
    expect(page[".count"]).to_have_text(["15", "15"])
    page.drag(24, 18)
    page.drag(24, 19)
    page.reads("#note", "leave the head")
    page.sees(club.run_out(table))
    page.shows(".checker.white", [13] + [24] * 14)


def test_a_tavli_match_names_each_game_and_offers_only_what_it_has(club, visit, pair):
    table = start(prefer(pair[0], speed="instant"), pair[1], variant="tavli", kind="match", length=5)
    table = club.arrange(table, dice=(2, 1))
    page = visit(pair[0], NARROW_PHONE).sit(table)
    page.press("Give up")
    expect(page["dialog [data-costly]"]).to_contain_text(["Normal", "Gammon (mars)"])
    expect(page["dialog [data-costly]"]).to_have_count(2)
    page.type("Escape", "?")
    page.reads("dialog", "Give up")
    assert not any(word in page["dialog"].inner_text() for word in ("Double", "Beaver"))
    page.type("Escape")
    for game, signs in (("Game 1: Tavla", 0), ("Game 2: Plakoto", 2), ("Game 3: Fevga", 2)):
        page.sees(table).reads("#terms b", game)
        expect(page[".signs"]).to_have_count(signs)
        assert layout_faults(page, NARROW_PHONE) == []
        table = give_up(table, *(pair if table["awaiting"]["seat"] == "white" else pair[::-1]))


def test_with_own_dice_the_winner_of_the_opening_throws_afresh(visit, pair):
    table = pair[0].open(variant="fevga", one_device=True, own_dice=True)
    page = visit(prefer(pair[0], speed="instant")).go(f"/t/{table['id']}")
    expect(page["#enter-dice"]).to_be_visible()
    page.type("2", "5", "Enter")
    page.reads("#status", "Enter Orange's roll.")
    page.type("5", "5", "Enter")
    page.reads("#status", "You rolled 5 and 5")
    page.page.keyboard.type("24/19(2)\n")
    page.reads("body", "the runner")


@pytest.mark.parametrize("preference", ["rotated", "homeAtBottom"])
def test_turned_for_orange_a_board_of_fevga_looks_as_it_does_for_white(club, visit, pair, preference):
    table = club.arrange(start(pair[0], prefer(pair[1], **{preference: True}), variant="fevga"), dice=(6, 5))
    white, orange = (visit(player).sit(table, colour) for player, colour in zip(pair, SEATS, strict=True))
    starts = white.centre("[data-spot=point-24]"), orange.centre("[data-spot=point-12]")
    assert starts[0] == pytest.approx(starts[1], abs=2)
