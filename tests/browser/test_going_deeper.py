"""Rollouts and Play from here, from each page that analyses a position."""

from playwright.sync_api import expect

from tests.browser.faults import LAYOUT_FAULTS, serious_violations
from tests.browser.tour import each_stop
from tests.support.browser import PHONE, PHONE_SIDEWAYS
from tests.support.clients import give_up, ok, start, step
from tests.support.waiting import until

RACE = "-ABBBBCC-----------bbbbcd-"
BEAR_OFF = "-ABBA-----------------abc-"


def test_a_rollout_is_started_stopped_found_again_and_deleted(club, visit):
    visitor = visit().go(f"/position?id={RACE}:0:0:1:00:2:4:0:7:10")
    visitor.press("Roll out")
    visitor.page.get_by_role("combobox", name="Trials").select_option("5184")
    visitor.press("Start")
    expect(visitor["dialog table:not(.chances)"]).to_contain_text("±", timeout=60_000)
    visitor.press("Stop")
    visitor.reads("dialog", "Stopped after")
    visitor.page.reload()
    visitor.press("Roll out")
    visitor.reads("dialog", "Double, take")
    visitor.page.get_by_role("link", name="All my rollouts").click()
    visitor.reads("#rollouts", "Stopped after")
    visitor.reads("#rollouts", "match to 7, on roll 2, opponent 4")
    visitor.press("Delete")
    visitor["dialog"].get_by_role("button", name="Delete").click()
    expect(visitor["#rollouts-empty"]).to_be_visible()
    assert club.sql("SELECT id FROM rollouts WHERE total = 5184") == []


def test_play_goes_on_from_a_page_a_free_board_and_a_review(club, visit, pair):
    player = pair[0]
    visitor = visit(player)

    def plays_from_here():
        before = visitor.page.url
        visitor.press("Play from here")
        visitor.page.wait_for_url(lambda url: url != before)
        visitor.reads("#log-lines", "Play goes on from a position")
        return player.table(visitor.table_id())

    visitor.go(f"/position?id={BEAR_OFF}:0:0:1:D:0:0:0:0:10")
    assert plays_from_here()["awaiting"] == {"seat": "white", "action": "take_or_pass", "ms_left": None}

    position = f"XGID={BEAR_OFF}:1:1:1:21:2:3:0:7:10"
    visitor.go(f"/t/{player.open(kind='free', position=position)['id']}#analysis")
    expect(visitor["#xgid"]).to_have_value(position)
    table = plays_from_here()
    assert table["xgid"] == position
    visitor.sees(table).shows(".movable", [1, 2, 3, 4])

    played = give_up(step(start(*pair), *pair), *pair)
    visitor.go(f"/t/{played['id']}/replay")
    expect(visitor[".move-list button"].first).to_be_visible()
    visitor.press("More")
    assert sorted(plays_from_here()["dice"]) == sorted(player.read(played, "dice")["rolls"][-2])


def test_a_rollout_fits_a_phone_and_passes_axe(club, visit):
    """The tour's player has tokens at stake, and so sees no rollout."""
    player, position = club.guest(), f"{BEAR_OFF}:0:0:1:21:0:0:0:0:10"
    rollout = ok(player.post("/api/rollouts", {"id": position, "trials": 2, "steps": [[3, 1], [3, 2]]}))
    until(lambda: ok(player.get(f"/api/rollouts/{rollout['id']}"))["status"] == "done", 60)
    stops = [(f"/position?id={position}", ".checker", "Roll out"), ("/rollouts", ".rolled table")]
    for size in (PHONE, PHONE_SIDEWAYS):
        visitor = visit(player, size, color_scheme="dark")
        for stop in each_stop(visitor, stops):
            assert (serious_violations(visitor), visitor.page.evaluate(LAYOUT_FAULTS, size)) == ([], []), stop


def test_a_missed_double_is_rolled_out_and_played_from_before_its_roll(club, visit):
    player, cube = club.guest(), f"XGID={BEAR_OFF}:0:0:1:00:0:0:0:0:10"
    table = player.do(player.do(player.open(computer=1, position=cube), "ready", seed="w"), "roll")
    ok(player.post(f"/api/tables/{table['id']}/hint"))
    player.do(table, "give_up", kind="normal")
    until(lambda: player.table(table)["status"] == "finished")
    visitor = visit(player).go(f"/t/{table['id']}/replay?review")
    visitor.reads("#worst", "Missed double")
    for place in ("#status", "#move-list"):
        expect(visitor[f"{place} .mark"]).to_have_text(["Missed double ?"])
    visitor.reads("#totals", "counts for no average")
    visitor.reads("#players", "With hints")
    visitor.press("More")
    visitor.page.get_by_text("Roll out", exact=True).click()
    visitor.press("Start")
    visitor.reads("dialog table:not(.chances)", "Double, take")
    visitor.page.keyboard.press("Escape")
    visitor.press("More")
    visitor.press("Play from here")
    visitor.reads("#log-lines", "Play goes on from a position")
    assert player.table(visitor.table_id())["position"] == cube
