"""A second thumb that lands before the first has lifted."""

import pytest

from tests.support.browser import PHONE, prefer

# Each step is a thumb and the point that it goes to, or None where it lifts.
OVERLAPS = {
    "taps": [(0, 13), (1, 8), (0, None), (0, 24), (1, None), (1, 18), (0, None), (1, None)],
    "taps, the second lifting first": [(0, 13), (1, 8), (1, None), (0, None), (0, 24), (1, 18), (1, None), (0, None)],
    "drags": [(0, 13), (1, 24), (0, 8), (1, 18), (0, None), (1, None)],
    "drags, the second ending first": [(0, 13), (0, 8), (1, 24), (1, 18), (1, None), (0, None)],
    "a drag while the first rests": [(0, 13), (1, 24), (1, 18), (1, None), (0, 8), (0, None)],
}


def touch(page, steps):
    session, down = page.context.new_cdp_session(page.page), {}
    for thumb, point in steps:
        if point is None:
            kind, points = "touchEnd", [down.pop(thumb)]
        else:
            kind = "touchMove" if thumb in down else "touchStart"
            down[thumb] = dict(zip(("id", "x", "y"), (thumb, *page.spot(point)), strict=True))
            points = list(down.values())
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.detach()


@pytest.mark.parametrize("overlap", OVERLAPS)
def test_both_count_at_a_refereed_table(seated, pair, overlap):
    prefer(pair[0], moveStyle="click" if "taps" in overlap else "drag")
    page, _ = seated((), PHONE, dice=(6, 5))
    touch(page, OVERLAPS[overlap])
    page.shows(".checker.moved", [8, 18])


def test_both_count_on_a_free_board(visit, pair):
    page = visit(pair[0], PHONE)
    for steps in OVERLAPS.values():
        page.sit(pair[0].open(kind="free"))
        touch(page, steps)
        page.shows(".checker.white:is([data-point='8'], [data-point='18'])", [8, 8, 8, 8, 18])


def test_a_thumb_that_rests_holds_up_nothing(seated):
    page, _ = seated((), PHONE, dice=(6, 5))
    touch(page, [(0, 3), (1, 24), (1, 18), (1, None), (1, 13), (1, 8), (1, None)])
    page.shows(".checker.moved", [8, 18])
