"""The first course: the rules of backgammon."""

from barpoint.messages import tr
from barpoint.rules.position import BAR
from barpoint.web.courses import strategy
from barpoint.web.courses.course import START, Course, CubeProblem, Lesson, PlayProblem, Start, to_answer, to_play

_MOVE = Lesson(
    name="move",
    title=tr("1. Your first move"),
    arrows=True,
    teaching=(
        tr("You travel from point 24 down to point 1, the way of your arrow. Your opponent goes the other way."),
        tr(
            "Each die moves one checker that many points: two checkers, or one checker twice. If you roll "
            "doubles, you play the number four times."
        ),
    ),
    problems=(
        PlayProblem(
            situation=to_play(START, START, (3, 1)),
            task=tr("<b>You rolled 3 and 1.</b> Move a checker from 8 to 5, and another from 6 to 5."),
            answer=((8, 5), (6, 5)),
            right=tr("That is the play experts make: two checkers on the 5-point hold it."),
            wrong=tr("That is a legal play. Now try again, and bring two checkers together on the 5-point."),
        ),
    ),
)

_HIT = Lesson(
    name="hit",
    title=tr("2. Blocking and hitting"),
    teaching=(
        tr(
            "Two or more checkers hold a point, and the other side cannot stop there. A checker on its own "
            "is a <i>blot</i>: land on it, and it goes to the bar in the middle."
        ),
    ),
    problems=(
        PlayProblem(
            situation=to_play(START, {24: 2, 15: 1, 13: 4, 8: 3, 6: 5}, (6, 3)),
            task=tr("<b>You rolled 6 and 3.</b> Hit the blot on point 10, then play the 6 as you like."),
            answer=((13, 10), (24, 18)),
            accepts=lambda after: after.opponent[BAR] > 0,
            right=tr("A hit! That checker must start all over again."),
            wrong=tr("Legal, but the blot got away. Try again: it is three points from your 13."),
        ),
    ),
)

_ENTERED = tr("You are back in the game. The 6 was blocked, so the 3 had to enter.")
_ENTER = Lesson(
    name="enter",
    title=tr("3. Entering from the bar"),
    teaching=(
        tr(
            "This time you were hit. A checker on the bar must enter before anything else moves: a 1 enters"
            " on point 24, a 2 on 23, and so on. If those points are held, you lose your turn."
        ),
    ),
    problems=(
        PlayProblem(
            situation=to_play({BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 3, 5: 2}, (6, 3)),
            task=tr("<b>You rolled 6 and 3.</b> Enter your checker, then play the other die."),
            answer=((BAR, 22), (22, 16)),
            accepts=lambda after: not after.mover[BAR],
            right=_ENTERED,
            wrong=_ENTERED,
        ),
    ),
)

_OFF = Lesson(
    name="off",
    title=tr("4. Bearing off"),
    teaching=(
        tr(
            "Once all your checkers are home, on points 1 to 6, a die takes one off the point with its "
            "number. A die higher than all your checkers takes off the highest."
        ),
        tr(
            "Finish before your opponent has any off and you win a <i>gammon</i>, worth double; if they "
            "still have one on the bar or in your home, a <i>backgammon</i>, worth triple."
        ),
    ),
    problems=(
        PlayProblem(
            situation=to_play({6: 1, 4: 2, 3: 1, 2: 2, 1: 2}, {6: 2, 5: 2, 4: 2, 3: 2}, (6, 5)),
            task=tr("<b>You rolled 6 and 5.</b> Move two checkers into the tray at the right."),
            answer=((6, 0), (4, 0)),
            right=tr("Two more off. With nothing higher left, the 5 took one from the 4-point."),
            wrong=tr("Legal, but you could take two off. Try again, starting with the 6."),
        ),
    ),
)

_CUBE = Lesson(
    name="cube",
    title=tr("5. The cube"),
    teaching=(
        tr(
            "Before rolling, a player who feels ahead may offer to double the stakes. <i>Pass</i>, and you "
            "lose the game at the old stakes. <i>Take</i>, and you play on for twice as much, with the cube"
            " on your side."
        ),
    ),
    problems=(
        CubeProblem(
            situation=to_answer({1: 1}, {5: 1, 2: 1}),
            task=tr("<b>Your opponent has one roll to take off both checkers</b>, or else you win."),
            answer="take",
            right=tr(
                "Right. Your opponent misses with 17 of the 36 rolls, and then you win 2. On average you lose "
                "0.11 instead of 1. The cube is yours now: only you may double next."
            ),
            wrong=tr(
                "That loses 1 for certain. Your opponent misses with 17 of the 36 rolls, so this is an easy "
                "take: take whenever you win about one game in four."
            ),
        ),
    ),
)

COURSE = Course(
    path="/learn",
    title=tr("Learn to play"),
    lead=tr(
        "Backgammon is a race. Each side brings fifteen checkers round the board to its home and then takes them off; "
        "the first with all of them off wins. On these boards you are {swatch}{name}.",
        swatch="",
        name="",
    ),
    lessons=(_MOVE, _HIT, _ENTER, _OFF, _CUBE),
    farewell=tr("In a game, your moves are only tried out until you press OK, and Hint shows the best play."),
    starts=(Start(tr("Play your first game"), "dices", {"computer": 1}),),
    sequel=strategy.COURSE,
)
