"""Whole plays: listing the legal ones, and judging one that is offered."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from barpoint.errors import Explained
from barpoint.messages import Phrase, tr, trn
from barpoint.rules.dice import Dice, dice_to_play
from barpoint.rules.graph import Node, step_graph
from barpoint.rules.notation import step_name
from barpoint.rules.play_search import packed_plays, unpacked
from barpoint.rules.position import BAR, OFF, PINNED, Position, Step
from barpoint.rules.steps import ON_BAR, OUTSIDE_HOME, blocked, occupied, sources
from barpoint.rules.turn import TurnRules
from barpoint.rules.variant import Reason, Variant
from barpoint.rules.variants import STANDARD


class IllegalPlay(Explained, ValueError):
    """A play breaks the rules. The message tells the mover which rule."""


class Play(NamedTuple):
    steps: tuple[Step, ...]
    after: Position
    """The position after the steps, still from the mover's view."""


def can_move(position: Position, dice: Dice, variant: Variant = STANDARD) -> bool:
    if not variant.steps_as_backgammon:
        turn = TurnRules(position, dice, variant)
        if turn.play_rules:
            return bool(step_graph(position, dice, variant))
        return any(turn.sources(position.mover, turn.own, die) for die in dice)
    own, blocks = occupied(position.mover), blocked(position)
    return bool(sources(own, blocks, dice[0]) or sources(own, blocks, dice[1]))


def legal_plays(position: Position, dice: Dice, variant: Variant = STANDARD) -> list[Play]:
    """List the legal plays, one for each distinct result. The list is empty when the roll cannot be played.

    >>> from barpoint.rules.position import OPENING
    >>> len(legal_plays(OPENING, (6, 5)))
    7
    """
    plays = map(unpacked, packed_plays(position, dice, variant))
    return [Play(steps, variant.after(position, steps)) for steps in plays]


def only_play(position: Position, dice: Dice, variant: Variant = STANDARD) -> Play | None:
    """Return the forced play if the roll has exactly one legal result, and otherwise None."""
    plays = _plays(position, dice, variant)
    first = next(plays, None)
    return first if first and all(play.after == first.after for play in plays) else None


def _plays(position: Position, dice: Dice, variant: Variant) -> Iterator[Play]:
    """Yield a play for every legal result, some more than once."""
    graph = step_graph(position, dice, variant)
    step = Position.after if variant.steps_as_backgammon else variant.after
    seen: set[tuple[Position, int]] = set()

    def follow(before: Position, node: int, steps: tuple[Step, ...]) -> Iterator[Play]:
        for source, target, _, onward in graph[node].steps:
            after, made = step(before, [(source, target)]), (*steps, (source, target))
            if onward is None:
                yield Play(made, after)
            elif (after, onward) not in seen:
                seen.add((after, onward))
                yield from follow(after, onward, made)

    if graph:
        yield from follow(position, 0, ())


def check_play(position: Position, dice: Dice, steps: Sequence[Step], variant: Variant = STANDARD) -> None:
    """Raise IllegalPlay unless these steps, one a die and in this order, are a whole legal play."""
    left = list(dice_to_play(dice))
    if len(steps) > len(left):
        raise IllegalPlay(
            trn(
                "This roll gives {count} step, not {made}.",
                "This roll gives {count} steps, not {made}.",
                len(left),
                made=len(steps),
            )
        )
    if variant.steps_as_backgammon:
        _check_by_masks(position, dice, steps, left)
    else:
        _check_by_rules(position, dice, steps, variant)


def _check_by_masks(position: Position, dice: Dice, steps: Sequence[Step], left: list[int]) -> None:
    side, own, blocks = list(position.mover), occupied(position.mover), blocked(position)
    for source, target in steps:
        left.remove(_die_for(source, target, own, blocks, left))
        side[source] -= 1
        side[target] += 1
        own = (own if side[source] else own ^ 1 << source) | 1 << target & ~1
    if not left or not own:
        return
    if playable := [die for die in left if sources(own, blocks, die)]:
        raise IllegalPlay(tr("You must play the {die}.", die=playable[0]))
    if steps and dice[0] != dice[1]:
        start = step_graph(position, dice)[0]
        if not any(edge[:2] == tuple(steps[0]) for edge in start.steps):
            raise IllegalPlay(_explanation("both_dice" if "both_dice" in start.why else "higher_die", dice, STANDARD))


def _check_by_rules(position: Position, dice: Dice, steps: Sequence[Step], variant: Variant) -> None:
    """Raise IllegalPlay if a step, or the play as a whole, breaks one of the game's rules."""
    turn = TurnRules(position, dice, variant)
    side, own, left = list(position.mover), turn.own, list(turn.dice)
    for source, target in steps:
        if OFF < source < BAR and side[source] == PINNED:
            raise IllegalPlay(tr("You cannot play {step}: that checker is pinned.", step=step_name(source, target)))
        left.remove(die := _die_for(source, target, own, turn.closed, left))
        for rule, prepared in turn.step_rules:
            if rule.forbids(prepared, tuple(side), own, die) >> source & 1:
                raise IllegalPlay(rule.explanation)
        side[source] -= 1
        side[target] += 1
        own = (own if side[source] else own ^ 1 << source) | 1 << target & ~1
    broken = [rule for rule, points in turn.play_rules if own & points == points]
    if steps and (ban := next((rule for rule in broken if not rule.if_possible), None)):
        raise IllegalPlay(ban.explanation)
    if own and (left or broken):
        _check_route(step_graph(position, dice, variant), dice, steps, variant)


def _check_route(graph: list[Node], dice: Dice, steps: Sequence[Step], variant: Variant) -> None:
    """Raise IllegalPlay unless steps that are each legal lead through the graph to its end."""
    # A checker that either die bears off leads to two nodes.
    places: list[int | None] = [0 if graph else None]
    for step in steps:
        nodes = [graph[place] for place in places if place is not None]
        places = [edge[3] for node in nodes for edge in node.steps if edge[:2] == tuple(step)]
        if not places:
            reason = next(each[2] for node in nodes for each in node.forbidden if each[:2] == tuple(step))
            raise IllegalPlay(_explanation(reason, dice, variant))
    if None not in places:
        raise IllegalPlay(tr("You must play the {die}.", die=graph[places[0] or 0].steps[0][2]))


def _explanation(reason: Reason, dice: Dice, variant: Variant) -> Phrase:
    """Return the sentence for a rule against a whole play."""
    if reason == "both_dice":
        return tr("Both dice can be played, so you must play both.")
    if reason == "higher_die":
        return tr("Only one die can be played, so it must be the higher: the {die}.", die=max(dice))
    if reason == "all_dice":
        return tr("You must play as many of the four dice as you can.")
    return next(rule.explanation for rule in variant.play_rules if rule.reason == reason)


def _die_for(source: int, target: int, own: int, blocks: int, left: list[int]) -> int:
    """Return the die that a step uses, or raise IllegalPlay with the reason.

    If both dice would bear the checker off, it does not matter which is used.
    """
    if not OFF <= target < source <= BAR:
        raise IllegalPlay(
            tr(
                "[{source}, {target}] is no step: a checker moves down from 25 (the bar) towards 0 (off).",
                source=source,
                target=target,
            )
        )
    fitting = [die for die in left if max(source - die, OFF) == target]
    for die in reversed(fitting):
        if sources(own, blocks, die) >> source & 1:
            return die
    step = step_name(source, target)
    if not own >> source & 1:
        detail = tr("You cannot play {step}: you have no checker there.", step=step)
    elif own >= ON_BAR and source != BAR:
        detail = tr("You cannot play {step}: you must enter from the bar first.", step=step)
    elif not fitting:
        detail = tr("You cannot play {step}: no die that is left moves that far.", step=step)
    elif target != OFF:
        detail = tr("You cannot play {step}: that point is blocked.", step=step)
    elif own >= OUTSIDE_HOME:
        detail = tr("You cannot play {step}: all your checkers must be home before you bear off.", step=step)
    else:
        detail = tr("You cannot play {step}: a larger die bears off only from your highest point.", step=step)
    raise IllegalPlay(detail)
