"""A course as the page's script gets it, in the reader's language."""

from msgspec import Struct
from msgspec.structs import replace

from barpoint.club.schemas.history import Scene
from barpoint.club.schemas.tables import CubeView, GameView
from barpoint.club.tables.views import game_view, scene
from barpoint.languages.language import Language
from barpoint.messages import tr
from barpoint.rules.dice import Dice
from barpoint.rules.graph import Node, step_graph
from barpoint.rules.plays import legal_plays
from barpoint.rules.position import Step
from barpoint.web.courses.course import CountProblem, Course, CubeProblem, PlayProblem, Problem


class Choice(Struct, frozen=True):
    label: str
    right: bool
    cube: CubeView | None
    """The cube once this is chosen."""


class Roll(Struct, frozen=True):
    dice: Dice
    graph: list[Node]
    answer: tuple[Step, ...]
    solved: list[Scene]
    """The positions that a right play leaves."""


class ProblemView(Struct, frozen=True, kw_only=True):
    scene: Scene
    game: GameView
    doubled: bool
    roll: Roll | None
    choices: list[Choice]
    right: str
    wrong: str


class LessonView(Struct, frozen=True):
    name: str
    arrows: bool
    problems: list[ProblemView]


def lessons_of(course: Course, language: Language) -> list[LessonView]:
    return [
        LessonView(lesson.name, lesson.arrows, [_view(problem, language) for problem in lesson.problems])
        for lesson in course.lessons
    ]


def _view(problem: Problem, language: Language) -> ProblemView:
    return ProblemView(
        scene=scene(problem.situation),
        game=game_view(problem.situation.rules),
        doubled=problem.situation.doubled,
        roll=_roll(problem) if isinstance(problem, PlayProblem) else None,
        choices=_choices(problem, language),
        right=language.say(problem.right),
        wrong=language.say(problem.wrong),
    )


def _roll(problem: PlayProblem) -> Roll:
    situation = problem.situation
    start, dice, rules = situation.position, situation.dice, situation.rules
    assert dice
    solved = [rules.after(start, problem.answer)]
    if problem.accepts:
        solved += [play.after for play in legal_plays(start, dice, rules) if problem.accepts(play.after)]
    scenes = [scene(replace(situation, board=after.board("white"))) for after in solved]
    return Roll(dice, step_graph(start, dice, rules), problem.answer, scenes)


def _choices(problem: Problem, language: Language) -> list[Choice]:
    if isinstance(problem, CountProblem):
        return [Choice(language.figure(count), count == problem.answer, None) for count in problem.choices]
    if not isinstance(problem, CubeProblem):
        return []
    unturned = CubeView(1, None)
    if problem.situation.doubled:
        actions = {"take": (tr("Take"), CubeView(2, "white")), "pass": (tr("Pass"), unturned)}
    else:
        actions = {"double": (tr("Double"), CubeView(2, "orange")), "no_double": (tr("Roll"), unturned)}
    return [Choice(language.say(label), name == problem.answer, cube) for name, (label, cube) in actions.items()]
