"""Before and after a game: seeks, challenges, what I own, and the way back from logging in."""

import pytest
from playwright.sync_api import expect

from barpoint.club.runtime import limits
from barpoint.languages import choice
from tests.support.browser import NARROW_PHONE, PHONE
from tests.support.clients import PASSWORD, give_up, ok, start


def block(player, other, how="block"):
    ok(player.request("PUT", f"/api/me/ignored/{other.id}", {"how": how}))


def mine(player):
    return ok(player.get("/api/lobby"))["mine"]


@pytest.mark.parametrize("warming_up", [False, True])
def test_my_page_follows_when_the_server_seats_me_at_another_table(visit, pair, warming_up):
    me, rival = pair
    block(rival, me)
    theirs, own = (ok(each.post("/api/pairings", {"turn_seconds": 61 + warming_up})) for each in (rival, me))
    page, asked = visit(me, PHONE), []
    page.page.on("request", lambda request: asked.append(request.url))
    page.sit(own)
    if warming_up:
        page.press("Play the computer while you wait")
        page.reads("#note", "still in line")
    with rival.live():
        block(rival, me, None)
        page.reads("#card", f"You play {rival.name}")
    assert page.table_id()["id"] == theirs["id"]
    assert not [url for url in asked if "/pairings" in url]
    page.go(f"/t/{own['id']}").reads("#card", "An opponent was found at another table")


def test_a_second_slow_seek_asks_before_it_cancels_the_first(visit, pair):
    first = ok(pair[0].post("/api/pairings", {"turn_days": 7}))
    page = visit(pair[0], PHONE).go("/")
    page["#play-slow"].tap()
    page.press("Play now")
    page.press("Keep the earlier search")
    assert [table["id"] for table in mine(pair[0])] == [first["id"]]
    page.press("Play now")
    page.press("Replace it")
    page.reads("#card", "You can close this page")
    assert [table["terms"]["turn_days"] for table in mine(pair[0])] == [3]


def test_back_does_not_reopen_a_sent_challenge(visit, pair):
    page = visit(pair[0], PHONE).go(f"/players/{pair[1].id}")
    page.page.get_by_role("link", name="Challenge").tap()
    page["#open-table"].tap()
    page.reads("#card", f"Waiting for {pair[1].name}")
    page.page.go_back()
    page.reads("#mine", f"Waiting for {pair[1].name}")
    expect(page["dialog[open]"]).to_have_count(0)


def test_nothing_offers_a_game_with_someone_who_has_blocked_me(visit, pair):
    me, other = pair
    played, open_table = give_up(start(*pair), *pair), other.open()
    block(other, me)
    page = visit(me, PHONE)
    for table, offer in ((played, "Rematch"), (open_table, "Take the seat")):
        page.go(f"/t/{table['id']}").reads("#card", "One of you has blocked the other.")
        expect(page.button(offer)).to_have_count(0)
    expect(page.go(f"/players/{other.id}").button("Mute")).to_be_visible()
    expect(page.page.get_by_role("link", name="Challenge")).to_have_count(0)


def test_my_home_page_drops_a_challenge_once_the_daily_limit_would_refuse_it(own_club, visit, monkeypatch):
    monkeypatch.setattr(limits, "RATED_BY_PAIR", limits.RATED_BY_PAIR._replace(most=1))
    club = own_club(no_rate_limits=False)
    me, rival = club.account(), club.account()
    rival.open(challenge=me.name, rated=True)
    page = visit(me, PHONE, url=club.url).go("/")
    page.reads("#mine", "challenges you")
    start(me, rival, rated=True)
    page.reads("#mine", f"Against {rival.name}")
    expect(page["#mine li"]).to_have_count(1)


def test_what_i_own_includes_what_is_in_play(club, visit, pair):
    me, loser = pair
    start(me, club.guest(), wager=20, turn_days=3)
    table = start(*pair, wager=10)
    page = visit(me, NARROW_PHONE).sit(table)
    give_up(table, loser, me)
    page.reads("#card", "You now have 1,010 tokens, with 320 in play.")
    page.go(f"/players/{me.id}").reads("#facts", "Tokens1,010Of those, in play320")
    expect(page["#whoami .purse span"]).to_have_text(["1,010 tokens", "320 in play"], use_inner_text=True)


def test_the_header_shows_both_figures_whole_on_a_narrow_phone_in_every_language(club, visit, pair):
    club.sql(f"UPDATE players SET tokens = 111111, held = 12345 WHERE id = {pair[0].id}")
    page = visit(pair[0], NARROW_PHONE)
    cut = "all => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent)"
    for tag in ("en", *choice.files()):
        page.context.add_cookies([{"name": "barpoint-language", "value": tag, "url": club.url}])
        expect(page.go("/leaderboard")["#whoami .in-play"]).to_be_visible()
        assert (tag, page["header.site, #whoami .purse span"].evaluate_all(cut)) == (tag, [])


@pytest.mark.parametrize(
    ("start_at", "link", "end_at"),
    [
        ("/tournaments", "Log in to run one", "/tournaments"),
        ("/leaderboard?a=1&b=2#c", "Log in", "/leaderboard?a=1&b=2#c"),
        ("/link#secret", "Log in", "/"),
        ("/account?next=//elsewhere.test", None, "/"),
        ("/account?next=@elsewhere.test", None, "/"),
    ],
)
def test_logging_in_leads_back_to_where_i_was_in_this_club(club, visit, start_at, link, end_at):
    member, page = club.account(), visit().go(start_at)
    if link:
        page.page.get_by_role("link", name=link, exact=True).first.click()
    page["#login-form [name=name]"].fill(member.name)
    page["#login-form [name=password]"].fill(PASSWORD)
    page["#login-form .primary"].click()
    expect(page.page).to_have_url(club.url + end_at)
