"""Who a player is seated with and hears: "Play now", blocks and the spectators' chat."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import give_up, ok, start
from tests.support.waiting import until


def seek(player, **options):
    return ok(player.post("/api/pairings", options))


def test_play_now_with_a_name_challenges_that_player(club, visit, pair):
    stranger = club.guest()
    waiting = seek(stranger, wager=10)
    page = visit(pair[0], PHONE).go("/")
    page.press("Custom game")
    page.page.get_by_label("Opponent's name").fill(pair[1].name)
    page.press("Play now")
    page.reads("#card", f"Waiting for {pair[1].name}")
    assert stranger.do(waiting, "leave")["seats"]["orange"] is None


def test_i_am_back_in_line_on_my_own_terms_when_my_opponent_cancels(club, visit, pair):
    terms = {"kind": "match", "length": 3, "clock": {"delay_seconds": 8, "reserve_seconds": 60}}
    seek(pair[0], wager=5, **terms)
    table = seek(pair[1], wager=20, **terms)
    page = visit(pair[1], PHONE).sit(table, "orange")
    pair[0].do(table, "leave")
    page.reads("#card", "Looking for an opponent")
    page.reads("#note", "back in line")
    third = club.guest()
    seek(third, wager=30, **terms)
    page.reads("#card", f"You play {third.name}")
    assert third.table(page.table_id())["wager"] == 20


def test_i_am_back_in_line_when_my_opponent_cancels_as_my_page_loads(visit, pair):
    seek(pair[0], turn_seconds=37)
    table = seek(pair[1], turn_seconds=37)
    with visit(pair[1], PHONE).before_its_sockets_open() as page:
        page.go(f"/t/{table['id']}").reads("#card", f"You play {pair[0].name}")
        pair[0].do(table, "leave")
    page.reads("#card", "Looking for an opponent")


def test_a_seeker_whose_opponent_leaves_meets_whoever_began_to_wait_meanwhile(club, visit, pair):
    seek(pair[0], turn_seconds=31)
    table, third = seek(pair[1], turn_seconds=31), club.guest()
    page = visit(pair[0], PHONE).sit(table)
    seek(third, turn_seconds=31)
    pair[1].do(table, "leave")
    page.reads("#card", f"You play {third.name}")


def test_a_seeker_who_has_gone_is_passed_over_and_paired_on_returning(club, visit, pair):
    def online():
        return pair[0].id in [player["id"] for player in ok(club.stranger.get("/api/lobby"))["online"]]

    table = seek(pair[0], turn_seconds=32)
    page = visit(pair[0], PHONE).sit(table)
    until(online)
    page.page.goto("about:blank")
    until(lambda: not online())
    assert seek(pair[1], turn_seconds=32)["seats"]["orange"] is None
    page.go(f"/t/{table['id']}").reads("#card", f"You play {pair[1].name}")


@pytest.mark.parametrize("blocker", ["white", "orange"])
def test_a_block_at_the_confirm_card_unseats_us(visit, pair, blocker):
    table = ok(pair[1].join(pair[0].open(wager=10)))
    me, pest = pair if blocker == "white" else pair[::-1]
    page = visit(me, PHONE).sit(pest.do(table, "ready", seed="s"), blocker)
    page.press(pest.name)
    page.press(re.compile("^Block"))
    if blocker == "white":
        page.reads("#card", "Your table is open")
    else:
        page.reads("#note", "You no longer have a seat")
    expect(page.button("Confirm and play")).to_have_count(0)
    assert me.table(table)["seats"]["orange"] is None


def block_in_another_tab(page, pest):
    first, page.page = page.page, page.new_page()
    page.go(f"/players/{pest.id}").press("Block")
    expect(page.button("Unblock")).to_be_visible()
    expect(page.button("Mute")).to_have_count(0)
    page.page = first


def test_a_block_from_another_tab_clears_my_home_page(visit, pair):
    me, pest = pair
    pest.open(public=True)
    pest.open(challenge=me.name)
    page = visit(me, PHONE).go("/")
    with pest.live():
        for part in ("#open", "#mine", "#online"):
            page.reads(part, pest.name)
        block_in_another_tab(page, pest)
        for part in ("#open", "#mine", "#online"):
            expect(page[part]).not_to_contain_text(pest.name)


def test_a_block_from_another_tab_hides_their_talk(visit, pair):
    table = pair[1].do(start(*pair), "chat", text="rude")
    page = visit(pair[0], PHONE).sit(table)
    page.reads("#chat-lines", "rude")
    block_in_another_tab(page, pair[1])
    expect(page["#chat-lines p"]).to_have_count(0)


@pytest.mark.parametrize("where", ["profile", "table"])
def test_mute_on_an_old_page_does_not_lift_a_block(visit, pair, where):
    me, pest = pair
    page = visit(me, PHONE)
    if where == "table":
        page.sit(start(*pair)).press(pest.name)
    else:
        page.go(f"/players/{pest.id}")
    mute = page.button(re.compile("^Mute"))
    expect(mute).to_be_visible()
    ok(me.request("PUT", f"/api/me/ignored/{pest.id}", {"how": "block"}))
    mute.tap()
    if where == "table":
        page.reads("#note", "already blocked")
    else:
        expect(page.button("Unblock")).to_be_visible()
    assert [player["id"] for player in me.me()["blocked"]] == [pest.id]


def test_one_guest_cannot_fill_the_lobby(club, visit, pair):
    flooder = club.guest()
    table = pair[1].open(public=True)
    for _ in range(50):
        flooder.open(public=True)
    page = visit(pair[0], PHONE).go("/")
    expect(page["#open li"].filter(has_text=flooder.name)).to_have_count(3)
    page["#open li"].filter(has_text=pair[1].name).get_by_role("link", name="Join").tap()
    assert page.table_id()["id"] == table["id"]


def test_a_spectator_is_told_that_the_players_cannot_read_along(club, visit, pair):
    table = start(*pair)
    watcher, player = (visit(each, PHONE).sit(table) for each in (club.guest(), pair[0]))
    for page in (watcher, player):
        page.press("Chat")
    expect(watcher.page.get_by_text("The players cannot read your messages")).to_be_visible()
    expect(player["#chat-hush"]).to_be_hidden()
    watcher.page.get_by_label("Message", exact=True).fill("bold play")
    watcher.press("Send")
    watcher.reads("#chat-lines", "bold play")
    expect(player["#chat-lines p"]).to_have_count(0)
    give_up(table, *pair)
    expect(watcher["#chat-hush"]).to_be_hidden()
    player.reads("#chat-lines", "bold play")
