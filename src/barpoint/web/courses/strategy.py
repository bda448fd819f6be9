"""The second course: how to play backgammon well. A test holds each answer against the engine or the rules."""

from barpoint.messages import tr
from barpoint.web.courses.course import (
    START,
    CountProblem,
    Course,
    CubeProblem,
    Lesson,
    PlayProblem,
    Start,
    to_answer,
    to_double,
    to_play,
)

_OPENINGS = Lesson(
    name="openings",
    title=tr("1. Openings"),
    teaching=(
        tr(
            "Early on, look for three things. Can you <i>hit</i> a blot? Can you <i>make a point</i> in or "
            "next to your home? Can a back checker <i>run</i> to safety?"
        ),
        tr("Your best new points are 5, 4 and 7: they stand in the way of your opponent's back checkers."),
    ),
    problems=(
        PlayProblem(
            situation=to_play(START, START, (4, 2)),
            task=tr("<b>You rolled 4 and 2.</b> Make a point."),
            answer=((8, 4), (6, 4)),
            right=tr("Right. The 4-point is yours, and a checker that you hit has one place fewer to enter."),
            wrong=tr("Two of your stacks are two points apart. Bring a checker from each to the same point."),
        ),
        PlayProblem(
            situation=to_play(START, START, (6, 1)),
            task=tr("<b>You rolled 6 and 1.</b> Find the best play."),
            answer=((13, 7), (8, 7)),
            right=tr("Right. With 8, 7 and 6 you hold three points in a row."),
            wrong=tr("This roll can fill the gap between your 8 and your 6."),
        ),
        PlayProblem(
            situation=to_play(START, START, (6, 5)),
            task=tr("<b>You rolled 6 and 5.</b> Find the best play."),
            answer=((24, 18), (18, 13)),
            right=tr("Right. One back checker is safe, and only one is left to rescue."),
            wrong=tr("This roll makes no point, but it can carry a back checker all the way to safety."),
        ),
        PlayProblem(
            situation=to_play(START, {24: 2, 13: 4, 8: 3, 6: 5, 5: 1}, (4, 1)),
            task=tr("<b>You rolled 4 and 1.</b> Your opponent has left a blot."),
            answer=((24, 20), (24, 23)),
            right=tr("Right. The hit costs your opponent 20 pips, and the point that they wanted."),
            wrong=tr("Hit on 20 with the 4. Then play the 1 with your other back checker, which risks the least."),
        ),
    ),
)

_HOME = {6: 3, 5: 3, 4: 3, 3: 3, 2: 2}
_ONE_BACK = {18: 1, 9: 2, 8: 2, 6: 2, 5: 2, 4: 2, 3: 2, 2: 2}
_SHOTS = Lesson(
    name="shots",
    title=tr("2. Counting shots"),
    teaching=(
        tr(
            "Two dice fall in 36 ways: 5-1 and 1-5 are two of them, and 3-3 is one. Each way that hits your"
            " blot is a <i>shot</i>."
        ),
        tr("Any one number shows in 11 of them. Then add the rolls that make the distance in several steps."),
    ),
    problems=(
        CountProblem(
            situation=to_play({13: 1, **_HOME}, _ONE_BACK),
            task=tr("<b>Your blot on 13 is six away</b> from the checker on 7. How many rolls hit it?"),
            counted="shots",
            choices=(6, 11, 17, 24),
            answer=17,
            right=tr("Right: 11 rolls with a 6, two each of 5-1 and 4-2, then 3-3 and 2-2. No distance is worse."),
            wrong=tr("Start with the 11 rolls that show a 6. Then add 5-1, 4-2, 3-3 and 2-2."),
        ),
        CountProblem(
            situation=to_play({15: 1, **_HOME}, _ONE_BACK),
            task=tr("<b>Now your blot is eight away.</b> How many rolls hit it?"),
            counted="shots",
            choices=(2, 6, 11, 17),
            answer=6,
            right=tr("Right: two each of 6-2 and 5-3, then 4-4 and 2-2. Beyond six, a blot is far safer."),
            wrong=tr(
                "No die shows an 8. Count the rolls that add up to it, and remember that doubles move four times."
            ),
        ),
        PlayProblem(
            situation=to_play({13: 1, **_HOME}, _ONE_BACK, (3, 2)),
            task=tr("<b>You rolled 3 and 2</b>, and cannot get past. Leave the fewest shots."),
            answer=((13, 10), (10, 8)),
            right=tr("Right. One away, only the 11 rolls with a 1 hit. Within six, closer is safer."),
            wrong=tr("The closer you stand, the fewer rolls add up to the distance. How close can you get?"),
        ),
    ),
)

_PRIMES = Lesson(
    name="primes",
    title=tr("3. Anchors and primes"),
    teaching=(
        tr(
            "An <i>anchor</i> is a point that you hold in your opponent's home. You can always enter there,"
            " and 20 is the best one."
        ),
        tr(
            "A <i>prime</i> is a row of points. A checker behind it needs just the right number to get "
            "over, and nothing jumps six in a row."
        ),
    ),
    problems=(
        PlayProblem(
            situation=to_play({24: 1, 23: 1, 13: 4, 8: 3, 6: 4, 4: 2}, {24: 2, 13: 3, 8: 4, 6: 4, 4: 2}, (4, 3)),
            task=tr("<b>You rolled 4 and 3.</b> Look after your back checkers."),
            answer=((24, 20), (23, 20)),
            right=tr("Right. On the anchor they cannot be hit, and are hard to shut in."),
            wrong=tr("Your two back checkers can meet on one point."),
        ),
        PlayProblem(
            situation=to_play({24: 2, 13: 3, 8: 3, 6: 3, 5: 2, 4: 2}, {23: 2, 13: 4, 8: 3, 6: 4, 4: 2}, (6, 1)),
            task=tr("<b>You rolled 6 and 1.</b> Build a prime."),
            answer=((13, 7), (8, 7)),
            right=tr("Right. Five points in a row: the checkers behind them need a 1 and then a 6."),
            wrong=tr("There is one gap in your row of points. Fill it with two checkers."),
        ),
        PlayProblem(
            situation=to_play(
                {24: 1, 13: 2, 10: 1, 8: 2, 7: 2, 6: 3, 5: 2, 4: 2}, {22: 1, 13: 4, 8: 3, 6: 5, 4: 2}, (4, 1)
            ),
            task=tr("<b>You rolled 4 and 1.</b> A 6 would free the checker on 3. Stop it."),
            answer=((13, 9), (10, 9)),
            right=tr("Right. Six points in a row: that checker cannot leave while you hold them."),
            wrong=tr("Where would the 6 land? Make that point."),
        ),
    ),
)

_RACE = Lesson(
    name="race",
    title=tr("4. The race"),
    teaching=(
        tr(
            "Your <i>pip count</i> is how far you still have to go: add up the point that each checker "
            "stands on. The lower count leads, and an average roll is about 8."
        ),
        tr("When you lead, run for home. When you are far behind, stay back and wait for a shot."),
    ),
    problems=(
        CountProblem(
            situation=to_play({6: 2, 5: 2, 4: 1, 2: 2}, {6: 2, 5: 2, 4: 2, 3: 1}),
            task=tr("<b>What is your pip count?</b>"),
            counted="pips",
            choices=(17, 26, 30, 33),
            answer=30,
            right=tr("Right: 12 + 10 + 4 + 4 is 30. Your opponent has 33, so you lead by 3."),
            wrong=tr("Count every checker: two on the 6-point make 12."),
        ),
        PlayProblem(
            situation=to_play({18: 1, 8: 2, 6: 4, 5: 3, 4: 3, 3: 2}, {13: 2, 8: 3, 6: 4, 5: 3, 4: 3}, (6, 5)),
            task=tr("<b>You rolled 6 and 5.</b> You have 91 pips, and your opponent 101."),
            answer=((18, 13), (13, 7)),
            right=tr("Right. You lead by 21 now, and nothing can hit you any more."),
            wrong=tr("You lead the race, so take your last checker past all of theirs."),
        ),
        PlayProblem(
            situation=to_play({20: 2, 13: 3, 8: 3, 6: 4, 5: 1, 4: 2}, {13: 2, 8: 3, 6: 4, 4: 2, 3: 2, 2: 2}, (6, 3)),
            task=tr("<b>You rolled 6 and 3.</b> You have 140 pips, and your opponent 92."),
            answer=((13, 7), (8, 5)),
            right=tr("Right. You keep your anchor, and build a home that will hold a checker if you hit one."),
            wrong=tr("Far behind, you need a hit. Stay on 20, cover your 5-point, and bring a checker down from 13."),
        ),
    ),
)

_BEARING_OFF = Lesson(
    name="bearing-off",
    title=tr("5. Bearing off well"),
    teaching=(
        tr("When nothing can hit you, take a checker off whenever you can. Tidying up only costs time."),
        tr(
            "While your opponent still waits in your home, safety comes first. Clear your points from the "
            "highest down, and leave no blot."
        ),
    ),
    problems=(
        PlayProblem(
            situation=to_play({6: 2, 5: 2, 4: 2, 2: 1, 1: 1}, {6: 2, 5: 2, 4: 2, 3: 1, 2: 1}, (2, 1)),
            task=tr("<b>You rolled 2 and 1.</b> Find the best play."),
            answer=((2, 0), (1, 0)),
            right=tr("Right. Six checkers are left, which is a whole roll fewer than seven or eight."),
            wrong=tr("Nothing can hit you, and this roll can take two checkers off."),
        ),
        PlayProblem(
            situation=to_play({6: 3, 5: 3, 3: 2, 2: 2, 1: 2}, {6: 3, 5: 3, 4: 2, 3: 2, 2: 2}, (4, 2)),
            task=tr("<b>You rolled 4 and 2</b>, and your 4-point is empty."),
            answer=((6, 4), (4, 0)),
            right=tr("Right. Only one checker could come off, and you took it from your highest point."),
            wrong=tr("Play the 2 first, so that the 4 takes a checker off."),
        ),
        PlayProblem(
            situation=to_play({6: 2, 5: 3, 4: 4, 3: 3, 2: 3}, {24: 2, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2}, (6, 1)),
            task=tr("<b>You rolled 6 and 1.</b> Your opponent waits on your 1-point."),
            answer=((6, 0), (6, 5)),
            right=tr("Right. The 6-point is cleared, and there is nothing to hit."),
            wrong=tr("That leaves a blot, and one hit could lose a game that is nearly won."),
        ),
    ),
)

_LEADER = {8: 1, 7: 1, 6: 4, 5: 4, 4: 3, 3: 2}
_TRAILER = {6: 4, 5: 4, 4: 3, 3: 2}
_CUBE = Lesson(
    name="doubling",
    title=tr("6. When to double"),
    teaching=(
        tr("In a long race, double when you lead by about a tenth of your own pip count."),
        tr(
            "Take a double if you win one game in four: three losses of 2 and one win of 2 cost the same as"
            " four passes. In a race, that is up to about an eighth behind."
        ),
    ),
    problems=(
        CubeProblem(
            situation=to_double(_LEADER, {9: 1, 8: 1, **_TRAILER}),
            task=tr("<b>You have 77 pips, and your opponent 79.</b>"),
            answer="no_double",
            right=tr("Right. A lead of 2 is too small, and you can still double later."),
            wrong=tr("A lead of 2 is too small. Your opponent would take, and then only they could double."),
        ),
        CubeProblem(
            situation=to_double(_LEADER, {12: 1, 11: 1, **_TRAILER}),
            task=tr("<b>You have 77 pips, and your opponent 85.</b>"),
            answer="double",
            right=tr("Right. You lead by a tenth, and win about three games in four."),
            wrong=tr("You lead by a tenth. If you wait and roll well, your opponent will pass, and you win only 1."),
        ),
        CubeProblem(
            situation=to_answer({11: 1, 10: 1, **_TRAILER}, _LEADER),
            task=tr("<b>You have 83 pips, and your opponent 77.</b>"),
            answer="take",
            right=tr("Right. You are behind, but still win more than one game in four."),
            wrong=tr("You are only 6 behind, which is less than an eighth of 77. One big roll turns it round."),
        ),
        CubeProblem(
            situation=to_answer({13: 2, 10: 1, 6: 4, 5: 4, 4: 2, 3: 2}, _LEADER),
            task=tr("<b>You have 94 pips, and your opponent 77.</b>"),
            answer="pass",
            right=tr("Right. You would win only one game in eight, so losing 1 is the cheaper way out."),
            wrong=tr("You are 17 behind, far more than an eighth of 77. Nearly always you would lose 2 instead of 1."),
        ),
    ),
)

COURSE = Course(
    path="/learn/strategy",
    title=tr("Learn to play well"),
    lead=tr(
        "You know the rules. These six lessons show what to do with a roll, and each ends in positions to solve. "
        "You are {swatch}{name}.",
        swatch="",
        name="",
    ),
    lessons=(_OPENINGS, _SHOTS, _PRIMES, _RACE, _BEARING_OFF, _CUBE),
    farewell=tr("Try it in a game. Afterwards, its review shows what you could have played better."),
    starts=(Start(tr("Play the computer"), "dices", {"computer": 2}),),
    advises=True,
)
