"""The reason why a cube choice is wrong: the chances, and the fact on the board or the score that was overlooked."""

from collections.abc import Iterator
from typing import NamedTuple

from barpoint.engine.analysis import Chances, CubeChoice
from barpoint.engine.reasons.reason import Reason, gammon_gains
from barpoint.messages import Phrase, tr, trn
from barpoint.rules import facts
from barpoint.rules.position import BAR, OFF, Position, pips, rearmost
from barpoint.rules.seats import other
from barpoint.rules.situation import Situation
from barpoint.rules.variant import Variant

# Equities without the cube at which, for money, a double and then a pass usually become right.
_DOUBLE_FROM, _PASS_FROM = 0.4, 0.57
_MANY_GAMMONS = 0.2


class _Asset(NamedTuple):
    """Something that speaks for one side, in words for that side and for the other."""

    kind: str
    worth: float
    mine: Phrase
    theirs: Phrase


def explain_cube(
    situation: Situation, chances: Chances, chosen: CubeChoice, best: CubeChoice, too_good: bool
) -> Reason:
    """Say why `chosen` is worse than `best`. `chances` are the doubler's, who may be `too_good` to double."""
    answering = chosen not in ("double", "no_double")
    underrated = best == "pass" or chosen in ("no_double", "beaver") or (chosen == "double" and too_good)
    verdict = _verdict(situation, chances, chosen, best, too_good)
    assets = [
        *_assets(
            situation.position if underrated else situation.position.flipped(), situation.rules, on_roll=underrated
        ),
        *_score(situation, chances, answering, underrated),
    ]
    if chosen == "double" and too_good:
        assets = [asset for asset in assets if asset.kind in ("bar", "prime", "attack", "threat", "back")]
    if not assets:
        return Reason(fact=None, text=verdict, clue=verdict)
    asset = max(assets, key=lambda each: each.worth)
    text = tr("{fact} {verdict}", fact=asset.theirs if underrated == answering else asset.mine, verdict=verdict)
    return Reason(fact=asset.kind, text=text, clue=text)


def _verdict(situation: Situation, chances: Chances, chosen: CubeChoice, best: CubeChoice, too_good: bool) -> Phrase:
    wins, gammons = round(100 * chances.win), round(100 * chances.win_gammon)
    gammonish = chances.win_gammon >= _MANY_GAMMONS and gammon_gains(situation, situation.turn, 2 * situation.cube)
    if chosen == "no_double":
        if gammonish:
            return tr(
                "You win {wins} games in 100, {gammons} of them with a gammon, so it is time to double.",
                wins=wins,
                gammons=gammons,
            )
        return tr("You win {wins} games in 100, which is enough to double here.", wins=wins)
    if chosen == "double":
        if too_good:
            return tr(
                "You win a gammon in {gammons} games of 100, so play on: a double lets the opponent pass cheaply.",
                gammons=gammons,
            )
        return tr("You win {wins} games in 100, and here it is better to wait than to double.", wins=wins)
    if best == "pass":
        if gammonish:
            return tr(
                "You win {wins} games in 100 and lose a gammon in {gammons}, so passing costs less.",
                wins=100 - wins,
                gammons=gammons,
            )
        return tr("You win {wins} games in 100, too few to play on for twice the stake here.", wins=100 - wins)
    if best == "beaver":
        return tr("You win {wins} games in 100, which with the cube on your side is enough to beaver.", wins=100 - wins)
    if chosen == "beaver":
        return tr("You win {wins} games in 100: enough to take here, but not to beaver.", wins=100 - wins)
    return tr("You still win {wins} games in 100, so taking costs less than giving the game up.", wins=100 - wins)


def _score(situation: Situation, chances: Chances, answering: bool, underrated: bool) -> Iterator[_Asset]:
    """Yield the score, if it favours the right choice and the chances would call for the wrong one in money play."""
    away, opposing = (situation.length - situation.score[seat] for seat in (situation.turn, other(situation.turn)))
    equity = 2 * chances.win - 1 + chances.win_gammon - chances.lose_gammon
    threshold = _PASS_FROM if answering else _DOUBLE_FROM
    bold = away > opposing or opposing <= 2 * situation.cube
    if situation.length and (
        bold and equity < threshold - 0.05 if underrated else away < opposing and equity > threshold + 0.05
    ):
        mine, theirs = (opposing, away) if answering else (away, opposing)
        text = trn(
            "The score matters: you need {count} point, and the opponent {other}.",
            "The score matters: you need {count} points, and the opponent {other}.",
            mine,
            other=theirs,
        )
        yield _Asset("score", 1, text, text)


def _assets(position: Position, rules: Variant, *, on_roll: bool) -> Iterator[_Asset]:
    """Yield what speaks for the position's mover. The doubler, who is `on_roll`, needs more than the taker does."""
    yield from _race(position, on_roll)
    if not rules.has_contact(position):
        return
    mover, opponent = position
    if opponent[BAR] and (count := facts.home_points(mover)) >= 3:
        yield _Asset(
            "bar",
            0.08 * count + 0.1 * opponent[BAR],
            tr("The opponent is on the bar, and you hold {points} of your 6 home points.", points=count),
            tr("You are on the bar, and the opponent holds {points} of their 6 home points.", points=count),
        )
    if (count := facts.prime(position, rules)) >= 4:
        yield _Asset(
            "prime",
            0.15 * (count - 2),
            tr("The opponent must get past your {points} points in a row.", points=count),
            tr("You must get past the opponent's {points} points in a row.", points=count),
        )
    if not rules.has_bar:
        return
    if on_roll:
        yield from _threats(position)
    elif (point := facts.anchor(mover)) and BAR - point < rearmost(opponent):
        yield _Asset(
            "anchor",
            0.35 if point <= 22 else 0.15,
            tr("You have an anchor, a safe point in the opponent's home."),
            tr("The opponent has an anchor, a safe point in your home."),
        )
    count = facts.back_checkers(opponent)
    if count and (not on_roll or count >= facts.back_checkers(mover) + 2):
        yield _Asset(
            "back",
            0.12 + 0.04 * count,
            trn(
                "The opponent still has {count} back checker to bring out of your home.",
                "The opponent still has {count} back checkers to bring out of your home.",
                count,
            ),
            trn(
                "You still have {count} back checker to bring out of the opponent's home.",
                "You still have {count} back checkers to bring out of the opponent's home.",
                count,
            ),
        )


def _threats(position: Position) -> Iterator[_Asset]:
    """Yield the mover's chances to hit. Nearly any roll hits a blot at home, so a count would say little."""
    worth = 0.15 + 0.08 * facts.home_points(position.mover)
    rolls = facts.hitting_rolls(position)
    if not facts.anchor(position.opponent) and any(min(points) in facts.HOME for points in rolls.values()):
        yield _Asset(
            "attack",
            0.7 * worth,
            tr("The opponent has no anchor, so you can attack a lone checker in your home."),
            tr("You have no anchor, so the opponent can attack a lone checker in their home."),
        )
    outside = sum(facts.ways_to_roll(dice) for dice, points in rolls.items() if max(points) not in facts.HOME)
    if outside >= 11:
        count = sum(map(facts.ways_to_roll, rolls))
        yield _Asset(
            "threat",
            (0.4 + outside / 36) * worth,
            tr("You can hit with {shots} rolls out of 36.", shots=count),
            tr("The opponent can hit you with {shots} rolls out of 36.", shots=count),
        )


def _race(position: Position, on_roll: bool) -> Iterator[_Asset]:
    mover, opponent = position
    lead, length = facts.race_lead(position), max(pips(mover), 1)
    left, opposing = (sum(side) - side[OFF] for side in position)
    if not facts.outside_home(mover) and left <= opposing - 2:
        yield _Asset(
            "checkers_left",
            0.1 * (opposing - left),
            tr("You have fewer checkers left to bear off: {few} against {many}.", few=left, many=opposing),
            tr("The opponent has fewer checkers left to bear off: {few} against {many}.", few=left, many=opposing),
        )
    if lead > (0.06 * length if on_roll else 0):
        yield _Asset(
            "race",
            min(0.45, 2 * lead / length + (0 if on_roll else 0.25)),
            trn("You lead the race by {count} pip.", "You lead the race by {count} pips.", lead),
            trn("You trail the race by {count} pip.", "You trail the race by {count} pips.", lead),
        )
    elif not on_roll and -lead <= 0.1 * length:
        figures = {"near": pips(opponent), "far": pips(mover)}
        yield _Asset(
            "close_race",
            0.24,
            tr("The race is still close: your pip count is {far}, and the opponent's {near}.", **figures),
            tr("The race is still close: your pip count is {near}, and the opponent's {far}.", **figures),
        )
