"""A beaver in a hint, the tutor, the replay and the review."""

from playwright.sync_api import expect

from tests.support.browser import prefer
from tests.support.clients import ok
from tests.support.reviews import finished
from tests.web.analysis.test_play_from_here import finish, sit
from tests.web.analysis.test_table_variants import FAVOURITE, UNDERDOG


def test_a_beaver_is_advised_questioned_and_replayed(visit, pair):
    player = prefer(pair[0], tutor=True)
    page = visit(player).sit(sit(player, f"{UNDERDOG}:0:0:1:D:0:0:3:0:10", on_roll=False))
    page.press("Hint")
    page.reads("#status", "Best: beaver.")

    table = sit(player, f"{FAVOURITE}:0:0:1:D:0:0:3:0:10", on_roll=False)
    page.sit(table).type("v", "v")
    page.reads("dialog", "Beavering gives away")
    page.press("Play it anyway")
    page.reads("#announcements", "You beavered to 4")
    finish(player, table)
    finished(player, ok(player.post(f"/api/tables/{table['id']}/review")))

    page.go(f"/t/{table['id']}/replay?review#1.2")
    for status in ("Beavers to 4 ??", "Takes"):
        page.reads("#status", status)
        page.reads(".cube", "4")
        expect(page[".cube"]).to_have_attribute("data-owner", "white")
        expect(page[".cube[data-offered]"]).to_have_count(0)
        page.type("ArrowRight")
    page.reads("#rules", "Jacoby, beavers")
