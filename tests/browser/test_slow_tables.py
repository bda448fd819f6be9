"""Slow tables on the pages."""

from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONES
from tests.support.clients import give_up, ok, start, step
from tests.support.waiting import until

PHONE = SMALL_PHONES[1]


def test_a_slow_table_starts_after_its_host_has_closed_the_page(club, visit, pair):
    page = visit(pair[0], PHONE).go("/")
    page["#play-slow"].tap()
    page["#people-form"].get_by_label("Timer").select_option(label="2 days a move")
    page.press("Open a table")
    table = page.table_id()
    page.reads("#card", "You can close this page")
    page.page.goto("about:blank")
    club.skip(3600)
    guest = visit(pair[1]).go(f"/t/{table['id']}")
    guest.press("Take the seat")
    guest.reads("#card", "kept for ten minutes")
    guest.press("Confirm and play")
    guest.reads(".plate.on-turn", "2 days left")
    page.go("/").reads("#mine", "2 days left")


def test_coming_back_plays_out_what_happened_once_on_any_device(club, visit, pair):
    me, rival = pair
    table = club.arrange(start(*pair, turn_days=3, wager=5), turn="orange", dice=(6, 5))
    ok(me.request("PATCH", f"/api/tables/{table['id']}/visit", {"seq": table["seq"]}))
    table = rival.do(table, "move", steps=[[24, 18], [18, 13]])
    rival.do(table, "chat", text="Your go")
    page = visit(me, PHONE).freeze_time().go(f"/t/{table['id']}")
    page.reads("#status", "Since your last visit")
    page.reads("#unread", "1")
    page.page.clock.run_for(800)
    page.reads("#status", "played 24/18 18/13")
    page.page.clock.run_for(1000)
    page.sees(table).page.clock.run_for(4000)
    expect(page.button("Double")).to_be_visible()
    expect(page["#countdown"]).to_be_empty()
    assert me.table(table)["seq"] == table["seq"]
    expect(page["#log-lines .steps"]).to_have_count(1)
    cut_short = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(each => each.textContent)"
    assert page[".brand bdi, #whoami > span"].evaluate_all(cut_short) == []
    expect(page["#whoami .purse span:visible"]).to_have_text(["1,000 tokens", "80 in play"])

    visit(me).sit(table).reads("#chat-lines", "Your go")
    until(lambda: (seen := me.read(table, "visit"))["chat"] and not seen["changes"])
    other = visit(me, PHONE).freeze_time().sit(table)
    expect(other["#chat-lines p"]).to_have_count(1)
    expect(other["#unread"]).to_be_empty()
    expect(other[".last-play"]).to_have_count(2)
    other.reads("#status", "played 24/18 18/13")


def test_one_press_after_ok_leads_to_the_next_table(club, visit, pair):
    later, sooner, here = (club.arrange(start(*pair, turn_days=days), dice=(6, 5)) for days in (9, 2, 5))
    step(later, *pair)
    page = visit(pair[0], PHONE).sit(here)
    expect(page.button("Next game")).to_be_hidden()
    page.drag(24, 13)
    page.press("OK")
    page.press("Next game")
    page.page.wait_for_url(f"**/t/{sooner['id']}")
    page.sees(sooner).drag(24, 13)
    page.press("OK")
    page.sees(club.changed(sooner))
    expect(page.button("Next game")).to_be_hidden()
    step(pair[0].table(here), *pair)
    expect(page.button("Next game")).to_be_visible()
    page.sees(give_up(pair[0].table(sooner), *pair))
    expect(page["#card"].get_by_role("link", name="Next game")).to_have_attribute("href", f"/t/{here['id']}")
