"""Games at real speed over a slow connection. They are played all at once, and each test reads one's outcome."""

from dataclasses import replace

import pytest

from tests.support.browser import SMALL_PHONES
from tests.whole_games.games import play
from tests.whole_games.plans import Habits, Plan, between_people

pytestmark = pytest.mark.timeout(900)

PHONE = Habits("touch", size=SMALL_PHONES[0])
BRIEF = Plan(1, {"computer": 1, "cube": False}, (Habits("mouse", mishaps=0, tires_after=1),))

FALSE_NOTE = """addEventListener("pointerup", () => setTimeout(() => {
  document.getElementById("note").textContent = "You took the cube at 2.";
}))"""
SCRIPT_ERROR = """addEventListener("pointerup", () => { throw new Error("planted") }, { once: true })"""
DEAD_BUTTON = """for (const type of ["pointerdown", "pointerup", "click"])
  addEventListener(type, (event) => event.target.closest("#give-up") && event.stopImmediatePropagation(), true)"""

PLANS = {
    "whole": Plan(1, {"computer": 3, "cube": False}, (replace(PHONE, one_click=True),)),
    "cube": Plan(
        2,
        between_people(wager=1, beavers=True),
        (
            replace(PHONE, dice_wait="always", early=1, doubles=1, answers=("take",), tires_after=4),
            Habits("mouse", style="click", early=1, doubles=1, answers=("beaver",), mishaps=0.3, tires_after=4),
        ),
    ),
    "match": Plan(3, {"computer": 2, "kind": "match", "length": 2}, (Habits("keys", mishaps=0.2, tires_after=8),)),
    "tavli": Plan(
        4,
        between_people(variant="tavli", kind="match", length=3),
        (
            replace(PHONE, replies=("accept",), tires_after=1),
            Habits("mouse", style="click", replies=("accept",), tires_after=1),
        ),
    ),
    "planted": replace(BRIEF, script=f"{FALSE_NOTE};{SCRIPT_ERROR};{DEAD_BUTTON}"),
}


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    return dict(zip(PLANS, play(PLANS.values(), tmp_path_factory.mktemp("games"), len(PLANS)), strict=True))


def faultless(outcome):
    """Check that a game came to its end with no fault, and return the counts of what was done in it."""
    assert not outcome.faults, "\n".join([str(outcome.plan), *outcome.faults, *outcome.evidence])
    assert outcome.finished
    return outcome.tally


def test_a_whole_game_by_touch_against_a_computer_that_cannot_double(outcomes):
    assert faultless(outcomes["whole"])["turns"] > 10


def test_two_people_who_press_early_double_take_beaver_and_give_up(outcomes):
    done = faultless(outcomes["cube"])
    assert min(done["doubled"], done["took"] + done["beavered"], done["give_up"], done["accepted"]) > 0


def test_a_match_by_keys_alone(outcomes):
    assert faultless(outcomes["match"])["turns"] > 0


def test_a_tavli_match_through_its_three_games(outcomes):
    done = faultless(outcomes["tavli"])
    assert all(done[f"decisions in {game}"] for game in ("tavla", "plakoto", "fevga"))


@pytest.mark.parametrize(
    "fault", ["false note “You took the cube", "script error: Error: planted", "ignored press: give-up"]
)
def test_the_player_finds_a_planted_fault(outcomes, fault):
    assert fault in "\n".join(outcomes["planted"].faults)
