"""Jacoby, beavers and Nackgammon on the pages."""

from playwright.sync_api import expect

from tests.browser.faults import layout_faults
from tests.support.browser import SMALL_PHONES
from tests.support.clients import give_up, ok, start

NACKGAMMON = [6] * 4 + [8] * 3 + [13] * 4 + [23, 23, 24, 24]


def test_from_the_form_to_a_gammon_that_counts_one(visit, pair):
    page = visit(pair[0], SMALL_PHONES[2]).go("/")
    page.press("Custom game")
    form = page["#people-form"]
    form.locator("[name=variant]").select_option(label="Nackgammon")
    for rule in ("Jacoby", "Beavers"):
        form.get_by_label(rule).check()
    form.get_by_label("Length").select_option("3")
    expect(form.get_by_label("Jacoby")).to_be_disabled()
    form.get_by_label("Length").select_option("0")
    page.press("Open a table")
    table = ok(pair[1].join(page.table_id()))
    page.reads("#card", "Nackgammon · Single game · wager 10 · Jacoby · beavers")
    page.reads("#card", "every win counts 1 point")
    table = pair[1].do(table, "ready", seed="o")
    page.sees(table).press("Confirm and play")
    page.reads("#log-lines", "won the opening throw")
    page.shows(".checker.white", NACKGAMMON)
    page.press("Give up")
    page.reads("dialog", "every win counts 1 point")
    expect(page["dialog"].get_by_text("Costs 1 point, 10 tokens")).to_have_count(3)
    page.type("Escape")
    give_up(pair[0].table(table), *pair, kind="gammon")
    page.reads("#card", "A gammon: 1 point.")
    page.reads("#card", "Jacoby rule")


def test_a_beaver_fits_every_phone_and_never_lies_where_ok_does(club, visit, pair):
    table = club.arrange(start(*pair, wager=10, beavers=True))
    page = visit(pair[1], SMALL_PHONES[0]).sit(table, "orange")
    habit = page["#ok"].bounding_box()
    page.sees(pair[0].do(table, "double"))
    page.reads("#status", "Take, beaver to 4, or pass and lose 10 tokens?")
    assert page["#ok"].bounding_box() == habit
    for size in SMALL_PHONES:
        assert layout_faults(page, size) == []
        for name in ("Pass", "Take", "Beaver"):
            box = page.button(name).bounding_box()
            assert box["width"] >= 44
            assert box["x"] + box["width"] <= page["#ok"].bounding_box()["x"]
            assert page.button(name).evaluate("button => button.scrollWidth <= button.clientWidth")
    page.press("Beaver")
    page.reads("#log-lines", "You beavered to 4, and keep the cube.")
    expect(page[".cube"]).to_have_attribute("data-owner", "orange")
    assert pair[0].table(table)["cube"] == {"value": 4, "owner": "orange"}
