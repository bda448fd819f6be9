"""Who is shown Learn's courses."""

import pytest

from barpoint.errors import Unavailable
from barpoint.messages import tr
from tests.support.clients import give_up, start, step

pytestmark = pytest.mark.sqlite_only

ANSWER = "The 4-point is yours"


def test_a_stake_closes_the_course_that_advises_and_leaves_the_rules_open(pair):
    table = step(step(start(*pair, wager=1, cube=False), *pair), *pair)
    closed = pair[0].get("/learn/strategy")
    assert (closed.status_code, ANSWER in closed.text) == (409, False)
    assert "closed to you while you play for tokens" in closed.text
    assert "Your first move" in pair[0].get("/learn").text
    give_up(table, *pair)
    start(*pair)
    assert ANSWER in pair[0].get("/learn/strategy").text


def test_a_course_needs_no_engine(club, monkeypatch):
    async def away(*_, **__):
        raise Unavailable("engine_away", tr("The engine is away."))

    monkeypatch.setattr(club.node.engine, "ask", away)
    monkeypatch.setattr(club.node.engine, "unavailable_reason", away)
    assert ANSWER in club.guest().get("/learn/strategy").text
