"""A two-minute course for each game other than backgammon."""

from msgspec.structs import replace

from barpoint.messages import Phrase, tr
from barpoint.rules.position import BAR, OFF, PINNED, Position
from barpoint.rules.variants import VARIANTS, VariantName
from barpoint.web.courses.course import START, Course, Lesson, PlayProblem, Start, to_play

_NOT_THE_TASK = tr("That is a legal play, but not the one asked for. Try again.")
_SAME_WAY = tr("Both sides go the same way round, from opposite corners. Nothing is hit: one checker closes a point.")
_ONE_OR_TWO = tr("A win is worth 1 point, or 2 if the loser has nothing off.")
_WALLS = tr("Walls")
_FIRST_THROW = tr("The first throw")


def _holds(after: Position, lowest: int, highest: int) -> bool:
    return all(after.mover[lowest : highest + 1])


_THREE_CHECKERS = Lesson(
    name="three",
    title=tr("Three checkers"),
    arrows=True,
    teaching=(tr("Each side has only three checkers. All else is as in backgammon, with the cube."),),
    problems=(
        PlayProblem(
            situation=to_play({24: 1, 23: 1, 22: 1}, {24: 1, 23: 1, 22: 1}, (3, 1), "hypergammon"),
            task=tr("<b>You rolled 3 and 1.</b> Bring two checkers together on point 21."),
            answer=((24, 21), (22, 21)),
            right=tr("Two checkers hold a point, and cannot be hit."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_ONE_HIT = Lesson(
    name="hit",
    title=tr("Hitting"),
    teaching=(tr("Most checkers stand alone, so one hit can turn the game."),),
    problems=(
        PlayProblem(
            situation=to_play({15: 1, 10: 1, 6: 1}, {21: 1, 8: 1, 6: 1}, (4, 2), "hypergammon"),
            task=tr("<b>You rolled 4 and 2.</b> Hit the checker on point 4."),
            answer=((6, 4), (10, 6)),
            accepts=lambda after: after.opponent[BAR] > 0,
            right=tr("A hit! That checker must start all over again."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_QUICK_GAMMON = Lesson(
    name="off",
    title=tr("Bearing off"),
    teaching=(tr("Three checkers come off quickly, so gammons are common."),),
    problems=(
        PlayProblem(
            situation=to_play({5: 1, 2: 1}, {13: 1, 8: 1, 6: 1}, (5, 2), "hypergammon"),
            task=tr("<b>You rolled 5 and 2.</b> Bear off both checkers."),
            answer=((5, OFF), (2, OFF)),
            right=tr("A gammon: your opponent has nothing off."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_THROWN_AFRESH = Lesson(
    name="throw",
    title=_FIRST_THROW,
    arrows=True,
    teaching=(tr("Each side throws one die. The higher then throws both afresh, so a double can open the game."),),
    problems=(
        PlayProblem(
            situation=to_play(START, START, (6, 6), "tavla"),
            task=tr("<b>You rolled 6 and 6.</b> Bring two checkers to point 18, and two to point 7."),
            answer=((24, 18), (24, 18), (13, 7), (13, 7)),
            right=tr("Two checkers hold a point, and cannot be hit."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_HIT_AND_RUN = Lesson(
    name="hit",
    title=tr("Hitting"),
    teaching=(tr("A lone checker is hit, as in backgammon. You may hit and run on, even at home."),),
    problems=(
        PlayProblem(
            situation=to_play({8: 1, 6: 4, 5: 4, 3: 3, 2: 3}, {21: 1, 6: 5, 5: 5, 4: 4}, (4, 1), "tavla"),
            task=tr("<b>You rolled 4 and 1.</b> Hit the checker on point 4, and run on to point 3."),
            answer=((8, 4), (4, 3)),
            right=tr("A hit! That checker must start all over again."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_MARS = Lesson(
    name="mars",
    title=tr("Losing double"),
    teaching=(tr("Lose with nothing off, and you lose double: a <i>mars</i>. There is no cube, and no triple win."),),
    problems=(
        PlayProblem(
            situation=to_play({8: 1, 6: 5, 5: 5, 4: 4}, {1: 2}, (4, 2), "tavla"),
            task=tr("<b>You rolled 4 and 2.</b> Come home, and bear one checker off."),
            answer=((8, 6), (4, OFF)),
            right=tr("One is off, so you lose only 1 point."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_PIN = Lesson(
    name="pin",
    title=tr("Pinning"),
    arrows=True,
    teaching=(tr("All fifteen start on point 24, and there is no bar. Land on a lone checker, and you pin it."),),
    problems=(
        PlayProblem(
            situation=to_play({24: 12, 18: 2, 13: 1}, {24: 12, 20: 2, 18: 1}, (6, 2), "plakoto"),
            task=tr("<b>You rolled 6 and 2.</b> Pin the checker on point 7."),
            answer=((13, 7), (24, 22)),
            accepts=lambda after: PINNED in after.opponent,
            right=tr("It cannot move until you leave, and the point is yours."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_MOTHER = Lesson(
    name="mother",
    title=tr("The mother"),
    teaching=(
        tr(
            "A side's last checker on its start is its <i>mother</i>. Pin your opponent's, with your own start "
            "empty, and you win at once."
        ),
    ),
    problems=(
        PlayProblem(
            situation=to_play({18: 5, 15: 5, 12: 4, 7: 1}, {24: 1, 20: 4, 16: 5, 5: 5}, (4, 2), "plakoto"),
            task=tr("<b>You rolled 4 and 2.</b> Pin the mother on point 1."),
            answer=((7, 3), (3, 1)),
            right=tr("You win 2 points. If both mothers are pinned, the game is drawn."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_KEEP_THE_PIN = Lesson(
    name="off",
    title=tr("Bearing off"),
    teaching=(tr("Nobody can bear off while one of their checkers is pinned."),),
    problems=(
        PlayProblem(
            situation=to_play({6: 2, 5: 1, 3: 4, 2: 4}, {20: PINNED, 6: 7, 5: 7}, (5, 3), "plakoto"),
            task=tr("<b>You rolled 5 and 3.</b> Bear one checker off, but keep the pin on point 5."),
            answer=((6, 1), (3, OFF)),
            right=tr("Your opponent must go on waiting."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_RUNNER = Lesson(
    name="runner",
    title=tr("The runner"),
    arrows=True,
    teaching=(
        _SAME_WAY,
        tr("Your first checker, the runner, must pass your opponent's start before another may leave."),
    ),
    problems=(
        PlayProblem(
            situation=to_play({24: 14, 15: 1}, {24: 14, 16: 1}, (5, 2), "fevga"),
            task=tr("<b>You rolled 5 and 2.</b> Run past point 12, then start a second checker."),
            answer=((15, 10), (24, 22)),
            right=tr("The runner has passed, so all your checkers may move."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_FEVGA_WALL = Lesson(
    name="wall",
    title=_WALLS,
    teaching=(
        tr(
            "Points in a row make a wall. You may not hold all of 19 to 24, nor all of 6 to 11 while your opponent "
            "has a checker on point 12."
        ),
    ),
    problems=(
        PlayProblem(
            situation=to_play({24: 9, 13: 1, 11: 2, 10: 1, 9: 1, 8: 1}, {24: 12, 16: 1, 15: 1, 10: 1}, (6, 1), "fevga"),
            task=tr("<b>You rolled 6 and 1.</b> Hold every point from 7 to 11."),
            answer=((13, 7), (24, 23)),
            accepts=lambda after: _holds(after, 7, 11),
            right=tr("Now only a 6 gets past your wall."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_LEAVE_A_MOVE = Lesson(
    name="open",
    title=tr("Leave a move"),
    teaching=(tr("If your wall would leave your opponent no move at all, you must open a point."),),
    problems=(
        PlayProblem(
            situation=to_play({18: 2, 17: 2, 16: 2, 15: 2, 14: 2, 13: 2, 5: 3}, {7: 15}, (2, 1), "fevga"),
            task=tr("<b>You rolled 2 and 1.</b> Move both checkers from point 18."),
            answer=((18, 16), (18, 17)),
            right=tr("Now your opponent can move."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_HEAD = Lesson(
    name="head",
    title=tr("The head"),
    arrows=True,
    teaching=(_SAME_WAY, tr("Point 24 is your <i>head</i>. Only one checker may leave it in a turn.")),
    problems=(
        PlayProblem(
            situation=to_play({24: 14, 18: 1}, {24: 14, 20: 1}, (4, 3), "long_nardy"),
            task=tr("<b>You rolled 4 and 3.</b> Take points 20 and 15."),
            answer=((24, 20), (18, 15)),
            right=tr("Your opponent cannot stop on either."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_TWO_FROM_THE_HEAD = Lesson(
    name="throw",
    title=_FIRST_THROW,
    teaching=(tr("While all fifteen are on the head, 3-3, 4-4 or 6-6 lets two leave."),),
    problems=(
        PlayProblem(
            situation=to_play({24: 15}, {24: 15}, (3, 3), "long_nardy"),
            task=tr("<b>You rolled 3 and 3.</b> Take points 21 and 15."),
            answer=((24, 21), (24, 21), (21, 18), (18, 15)),
            right=tr("Your opponent cannot stop on either."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_NARDY_WALL = Lesson(
    name="wall",
    title=_WALLS,
    teaching=(tr("You may hold six points in a row only if an opposing checker is already past them."),),
    problems=(
        PlayProblem(
            situation=to_play(
                {24: 8, 13: 1, 11: 2, 10: 1, 9: 1, 8: 1, 7: 1}, {24: 13, 16: 1, 15: 1}, (4, 3), "long_nardy"
            ),
            task=tr("<b>You rolled 4 and 3.</b> Hold every point from 6 to 11."),
            answer=((13, 9), (9, 6)),
            right=tr("Nothing gets past a wall of six."),
            wrong=_NOT_THE_TASK,
        ),
    ),
)

_IN_TURN = tr("A Tavli match plays tavla, Plakoto and Fevga in turn, with one score and no cube.")
_TAVLI = (
    replace(_HIT_AND_RUN, title=VARIANTS["tavla"].title, teaching=(_IN_TURN, *_HIT_AND_RUN.teaching), arrows=True),
    replace(_PIN, title=VARIANTS["plakoto"].title),
    replace(_RUNNER, title=VARIANTS["fevga"].title),
)


def _course(variant: VariantName, *lessons: Lesson, farewell: Phrase = _ONE_OR_TWO) -> Course:
    return Course(
        path=f"/learn/{variant}",
        title=VARIANTS[variant].title,
        lead=tr(
            "Two minutes on how this game differs from backgammon. On these boards you are {swatch}{name}.",
            swatch="",
            name="",
        ),
        lessons=lessons,
        farewell=farewell,
        starts=(
            Start(tr("Play the computer"), "dices", {"variant": variant, "computer": 1}),
            Start(tr("Play a friend"), "link", {"variant": variant}),
            Start(tr("Play on one device"), "tablet", {"variant": variant, "one_device": True}),
        ),
        variant=variant,
    )


COURSES = (
    _course(
        "hypergammon",
        _THREE_CHECKERS,
        _ONE_HIT,
        _QUICK_GAMMON,
        farewell=tr("A win is worth 1, 2 or 3 points, as in backgammon."),
    ),
    _course("tavla", _THROWN_AFRESH, _HIT_AND_RUN, _MARS),
    _course("plakoto", _PIN, _MOTHER, _KEEP_THE_PIN),
    _course("fevga", _RUNNER, _FEVGA_WALL, _LEAVE_A_MOVE),
    _course("tavli", *_TAVLI),
    _course("long_nardy", _HEAD, _TWO_FROM_THE_HEAD, _NARDY_WALL),
)
