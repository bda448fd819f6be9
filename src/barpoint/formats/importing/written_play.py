"""Turning a play, as a file writes it, into steps of one die each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.importing.transcript import Roll
from barpoint.formats.record import Turn
from barpoint.messages import tr
from barpoint.rules.dice import Dice, dice_to_play
from barpoint.rules.graph import step_graph
from barpoint.rules.notation import step_name
from barpoint.rules.plays import IllegalPlay, Play, can_move, check_play, legal_plays, only_play
from barpoint.rules.position import BAR, OFF, PINNED, Position, Step, pips, rearmost
from barpoint.rules.seats import Seat
from barpoint.rules.steps import blocked, occupied, sources
from barpoint.rules.variants import STANDARD, Variant

Steps = tuple[Step, ...]
_BEAR_OFF_REACH = 12
"""The farthest point on which a checker may stand for a blank play to be read as a bear-off."""


def turn_of(roll: Roll, seat: Seat, position: Position, rules: Variant = STANDARD, *, last: bool) -> Turn:
    """The turn that a roll stands for. `last` says that nothing follows it in its game."""
    if roll.form == "withheld":
        if not last:
            raise UnreadableFile(tr("the play is left out here, but the game goes on."), roll.line)
        return Turn(seat, roll.dice, None)
    if roll.form == "blank" and can_move(position, roll.dice, rules):
        forced = forced_play(position, roll.dice, rules)
        if forced and (not last or rules.ending(forced.after)):
            return Turn(seat, roll.dice, forced.steps)
        if last:
            return Turn(seat, roll.dice, None)
    moves = _moves_to(roll.outcome, position, roll.line) if roll.outcome else roll.moves
    if _is_legal(position, roll.dice, moves, rules):
        return Turn(seat, roll.dice, moves)
    ways = _single_steps(moves, roll.dice, rules)
    if readings := [steps for steps in ways if _is_legal(position, roll.dice, steps, rules)]:
        return Turn(seat, roll.dice, _intended_route(readings, position, roll, rules))
    return Turn(seat, roll.dice, _illegal_steps(moves, position, rules, roll.line), illegal=True)


def blank_bear_off(position: Position, dice: Dice) -> Play | None:
    """Return the play that bears off the most checkers, which some sites make automatically and leave unwritten.

    It is None if there is contact, no choice, or nothing to bear off.
    """
    if position.has_contact() or rearmost(position.mover) > _BEAR_OFF_REACH:
        return None
    plays = legal_plays(position, dice)
    if len(plays) < 2:
        return None
    best = min(plays, key=lambda play: (-play.after.mover[OFF], pips(play.after.mover), play.after.mover[::-1]))
    return best if best.after.mover[OFF] > position.mover[OFF] else None


def is_unfinished(turn: Turn, position: Position, rules: Variant) -> bool:
    """Whether an illegal play is only the beginning of a legal one."""
    graph, written = step_graph(position, turn.dice, rules), turn.steps or ()

    def leads_on(steps: Steps) -> bool:
        node: int | None = 0
        for step in steps:
            node = next((edge[3] for edge in graph[node or 0].steps if edge[:2] == step), None)
            if node is None:
                return False
        return True

    return bool(graph) and any(map(leads_on, (written, *_single_steps(written, turn.dice, rules))))


def forced_play(position: Position, dice: Dice, rules: Variant = STANDARD) -> Play | None:
    """The only legal play, where there is just one."""
    if not rules.steps_as_backgammon:
        return only_play(position, dice, rules)
    own, blocks = occupied(position.mover), blocked(position)
    # More movable checkers than steps means a choice, and spares listing what may be thousands of plays.
    if all(sources(own, blocks, die).bit_count() > len(dice_to_play(dice)) for die in dice):
        return None
    plays = legal_plays(position, dice)
    return plays[0] if len(plays) == 1 else None


def _is_legal(position: Position, dice: Dice, steps: Steps, rules: Variant) -> bool:
    try:
        check_play(position, dice, steps, rules)
    except IllegalPlay:
        return False
    return True


def _single_steps(moves: Steps, dice: Dice, rules: Variant) -> Iterator[Steps]:
    """The ways to make the moves one die at a time, legal or not."""
    if dice[0] == dice[1]:
        die = dice[0]
        steps = [(point, max(point - die, target)) for source, target in moves for point in range(source, target, -die)]
        if all(source > target for source, target in moves) and len(steps) <= len(dice_to_play(dice)):
            steps.sort(reverse=True)
            # In backgammon, farthest first is legal if any order is. A runner or a wall can call for another.
            yield from dict.fromkeys(permutations(steps)) if rules.step_rules else [tuple(steps)]
    elif len(moves) == 2:
        yield moves[::-1]
    elif len(moves) == 1:
        source, target = moves[0]
        for die in sorted(dice, reverse=True):
            yield (source, source - die), (source - die, target)


def _intended_route(readings: Sequence[Steps], position: Position, roll: Roll, rules: Variant) -> Steps:
    """Choose between a checker's two routes: the one that hits nothing on the way, unless a star says that it hit."""
    if len({rules.after(position, steps) for steps in readings}) == 1:
        return readings[0]
    hit_on_the_way = not all(position.hits(point) for point in roll.stars)
    fitting = [steps for steps in readings if position.hits(steps[0][1]) == hit_on_the_way]
    if len(fitting) != 1:
        move = step_name(readings[0][0][0], readings[0][1][1])
        raise UnreadableFile(
            tr("{move} hits one of two blots on the way, and the file does not say which.", move=move), roll.line
        )
    return fitting[0]


def _illegal_steps(moves: Steps, position: Position, rules: Variant, line: int) -> Steps:
    """Order an illegal play's moves so that they can be made, or raise UnreadableFile if no real board allows them."""
    left, made = list(moves), []
    while left:
        source, target = move = next((move for move in left if position.mover[move[0]] > 0), left[0])
        if source == OFF or not position.mover[source]:
            raise UnreadableFile(
                tr("{move} is impossible: the player has no checker there.", move=step_name(*move)), line
            )
        if position.mover[source] == PINNED:
            raise UnreadableFile(tr("{move} is impossible: that checker is pinned.", move=step_name(*move)), line)
        if target == BAR and not rules.has_bar:
            raise UnreadableFile(tr("{move} is impossible: this game has no bar.", move=step_name(*move)), line)
        position = rules.after(position, [move])
        if rules.flaw(position):
            raise UnreadableFile(
                tr("{move} is impossible: the opponent holds that point.", move=step_name(*move)), line
            )
        left.remove(move)
        made.append(move)
    return tuple(made)


def _moves_to(outcome: Position, position: Position, line: int) -> Steps:
    """Work out the moves that lead to `outcome`, which eXtreme Gammon and Snowie give for an illegal play."""
    for after in (outcome, outcome.flipped()):
        had, has = Counter(dict(enumerate(position.mover))), Counter(dict(enumerate(after.mover)))
        starts, targets = sorted((had - has).elements()), sorted((has - had).elements())
        passed = [p for p in range(BAR - 1, OFF, -1) if position.hits(p) and not after.hits(p) and p not in targets]
        moves = list(zip(starts, targets, strict=True))[::-1]
        for point in passed:
            if move := next((move for move in moves if move[0] > point > move[1]), None):
                place = moves.index(move)
                moves[place : place + 1] = (move[0], point), (point, move[1])
        if position.after(moves) == after:
            return tuple(moves)
    raise UnreadableFile(tr("no single play leads to the position given for this illegal play."), line)
