"""A page that stays open while its club is restored from a backup."""

import pytest

from tests.browser.test_confirming import CONFIRM
from tests.support.browser import PHONE
from tests.support.clients import give_up, ok, start, step
from tests.support.restoring import restored, saved
from tests.support.waiting import until


def watched(page, table, pair, steps=2):
    for _ in range(steps):
        page.sees(table := step(table, *pair))
    return table


def begun(page, table, pair):
    page.press(CONFIRM)
    until(lambda: pair[0].table(table)["seats"]["white"]["ready"])
    page.sees(table := pair[1].do(table, "ready", seed="o", seq=None))
    return table


def restored_under(page, club, file):
    with page.page.expect_event("load"):
        restored(club, file)


@pytest.fixture
def waiting(visit, pair):
    table = ok(pair[1].join(pair[0].open()))
    return visit(pair[0], PHONE, reduced_motion="reduce").sit(table), table


def test_the_dice_check_out_after_two_restores_and_a_forged_earlier_secret_does_not(club, pair, waiting, tmp_path):
    page, table = waiting
    kept = watched(page, begun(page, table, pair), pair)
    file = saved(club, tmp_path / "backup.db")
    for _ in range(2):  # the second undoes the first, secret and all
        watched(page, kept, pair)
        pair[1].do(kept, "chat", text="undone")
        page.reads("#chat-lines", "undone")
        restored_under(page, club, file)
        page.sees(kept)
        assert "undone" not in page["#chat-lines"].text_content()
    table = give_up(watched(page, kept, pair, 4), *pair)
    page.sees(table).press("Check the dice")
    page.reads("dialog h2", "The dice check out")
    for words in ("was restored from a backup", "A restore undid", "Every other roll", "rests on the host's word"):
        page.reads("dialog", words)

    dice = pair[0].read(table, "dice")
    dice["earlier"][0] |= {"secret": dice["secret"], "commitment": dice["commitment"]}
    page.page.route("**/dice", lambda route: route.fulfill(json=dice))
    page.sit(table).press("Check the dice")
    page.reads(".findings .false >> nth=0", "the server changed it")


def test_a_seed_that_follows_the_restore_vouches_for_every_roll(club, pair, waiting, tmp_path):
    page, table = waiting
    file = saved(club, tmp_path / "backup.db")
    watched(page, begun(page, table, pair), pair)
    restored_under(page, club, file)
    table = give_up(watched(page, begun(page.sees(table), table, pair), pair), *pair)
    page.sees(table).press("Check the dice")
    page.reads("dialog h2", "The dice check out")
    page.reads("dialog", "So the rolls were fixed before the first move")


def test_an_account_is_told_to_log_in_again(club, visit, tmp_path):
    ann = club.account()
    page = visit(ann, PHONE).sit(start(ann, club.guest()))
    restored_under(page, club, saved(club, tmp_path / "backup.db"))
    page.reads("#notice", "this table goes on from there. Log in again to play on.")
