"""The answers in Learn's courses, held against the engine and the rules."""

import re
from itertools import product

import pytest

from barpoint.engine.analysis import analyse
from barpoint.rules.plays import check_play, legal_plays
from barpoint.rules.position import BAR, pips
from barpoint.web.courses import strategy
from barpoint.web.courses.catalogue import COURSES
from barpoint.web.courses.course import CountProblem, CubeProblem, PlayProblem
from tests.engine.situations import needs_engine

CLEAR_MARGIN = 0.03
"""Half as much again as a review calls an error, and far above the difference between processors."""


def each(kind, courses):
    problems = {
        f"{course.variant}-{lesson.name}-{number}": problem
        for course in courses
        for lesson in course.lessons
        for number, problem in enumerate(lesson.problems, start=1)
        if isinstance(problem, kind)
    }
    return pytest.mark.parametrize("problem", problems.values(), ids=problems)


def shots_at(position):
    rolls = product(range(1, 7), repeat=2)
    return sum(any(play.after.opponent[BAR] for play in legal_plays(position.flipped(), roll)) for roll in rolls)


@each(PlayProblem, COURSES.values())
def test_a_play_is_legal_and_its_task_names_the_roll(problem):
    position, dice = problem.situation.position, problem.situation.dice
    rules = problem.situation.rules
    assert rules.flaw(position) is None
    check_play(position, dice, problem.answer, rules)
    assert not problem.accepts or problem.accepts(rules.after(position, problem.answer))
    assert "You rolled {} and {}".format(*dice) in problem.task


@needs_engine
@each(PlayProblem, [course for course in COURSES.values() if course.advises])
def test_a_play_is_clearly_the_best(problem):
    best, second, *_ = analyse(problem.situation, problem.answer).plays
    assert best.played
    assert second.loss >= CLEAR_MARGIN


@needs_engine
@each(CubeProblem, COURSES.values())
def test_a_cube_action_is_clearly_the_best(problem):
    losses = dict(analyse(problem.situation).cube_losses)
    assert losses.pop(problem.answer) == 0
    assert min(losses.values()) >= CLEAR_MARGIN


@each(CountProblem, COURSES.values())
def test_a_count_is_what_the_rules_give(problem):
    position = problem.situation.position
    assert problem.answer == (shots_at(position) if problem.counted == "shots" else pips(position.mover))
    assert problem.choices.count(problem.answer) == 1


def test_the_play_that_is_to_leave_the_fewest_shots_does():
    (problem,) = (each for lesson in strategy.COURSE.lessons for each in lesson.problems if "fewest" in each.task)
    position = problem.situation.position
    left = {play.after: shots_at(play.after) for play in legal_plays(position, problem.situation.dice)}
    assert left.pop(position.after(problem.answer)) == 11 < min(left.values())


def test_the_pip_counts_in_a_task_are_those_of_its_board():
    stated = [
        (tuple(map(int, found.groups())), tuple(pips(problem.situation.board[seat]) for seat in ("white", "orange")))
        for lesson in strategy.COURSE.lessons
        for problem in lesson.problems
        if (found := re.search(r"You have (\d+) pips, and your opponent (\d+)", problem.task))
    ]
    assert len(stated) == 6
    assert [said for said, _ in stated] == [counted for _, counted in stated]
