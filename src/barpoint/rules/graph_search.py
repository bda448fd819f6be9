"""The step graph of a game with rules of its own, found by trying every order of steps.

In such a game one step can forbid another, so backgammon's shortcuts do not hold.
"""

from msgspec.structs import replace

from barpoint.rules.dice import Dice
from barpoint.rules.node import LAST_EDGES, Edge, Forbidden, Node, reasons
from barpoint.rules.position import OFF, Position, Side, pinned_points
from barpoint.rules.steps import points_in, sources
from barpoint.rules.turn import STRUCK_OUT, TurnRules, rank_of
from barpoint.rules.variant import Reason, Variant

_Outcome = tuple[int, int | None, Reason | None]
"""The best that can follow a stage: its rank, the node that leads there if steps remain, and a play rule in the way."""
_Tried = tuple[int, int, int, _Outcome]
"""A step's from, to and die, and what can follow it."""


def searched_graph(position: Position, dice: Dice, variant: Variant) -> list[Node]:
    turn = TurnRules(position, dice, variant)
    search = _Search(turn, pins=variant.lone_checker == "pinned")
    _, first, _ = search.best(position.mover, turn.own, turn.lone, turn.dice)
    if first is None:
        return []
    nodes = search.nodes
    nodes[0] = replace(nodes[first], blocked=points_in(turn.closed), pinned=pinned_points(position.mover))
    # The start is found last, so it can be dropped from the end without renumbering.
    return _reachable(nodes) if search.left_out_steps else nodes[:-1]


class _Search:
    def __init__(self, turn: TurnRules, *, pins: bool) -> None:
        self.nodes = [Node((), ())]
        """The distinct nodes found, after a place kept for the start."""
        self.left_out_steps = False
        self._turn = turn
        self._pins = pins
        self._top_rank = 2 * sum(turn.dice) + 1
        self._places: dict[Node, int] = {}
        self._outcomes: dict[tuple[Side, int, tuple[int, ...]], _Outcome] = {}

    def best(self, side: Side, own: int, lone: int, left: tuple[int, ...]) -> _Outcome:
        """Search every way to play the dice `left` from `side`, add their nodes, and return the best outcome."""
        forbidden: list[Forbidden] = []
        if len(left) == 1 and not self._turn.play_rules:
            die = left[0]
            if not (movable := self._movable(side, own, die, forbidden)):
                return self._stop(own, left)
            place = self._place(LAST_EDGES[die](movable), side, own, lone, movable, movable >> die, forbidden)
            return self._top_rank, place, None
        tried: list[_Tried] = []
        for die, rest in {left[0]: left[1:], left[-1]: left[:-1]}.items():
            for source in points_in(self._movable(side, own, die, forbidden)):
                target = source - die if source > die else OFF
                tried.append((source, target, die, self._after(side, own, lone, source, target, rest)))
        rank = max((each[3][0] for each in tried), default=STRUCK_OUT)
        ban = next((each[3][2] for each in tried if each[3][2] and each[3][0] == STRUCK_OUT), None)
        if rank == STRUCK_OUT:
            rank, _, broken = self._stop(own, left)
            return rank, None, ban or broken
        edges: list[Edge] = []
        leaving = landing = 0
        for source, target, die, outcome in tried:
            if outcome[0] == rank:
                edges.append((source, target, die, outcome[1]))
                leaving, landing = leaving | 1 << source, landing | 1 << target
            else:
                self.left_out_steps = True
                forbidden.append((source, target, self._why_worse(outcome, rank)))
        broken = None if rank == self._top_rank else next(each[3][2] for each in tried if each[3][0] == rank)
        return rank, self._place(tuple(edges), side, own, lone, leaving, landing, forbidden), ban or broken

    def _after(self, side: Side, own: int, lone: int, source: int, target: int, left: tuple[int, ...]) -> _Outcome:
        own = (own if side[source] > 1 else own ^ 1 << source) | 1 << target & ~1
        if not own:
            return self._top_rank, None, None  # bearing off the last checker completes a play, whatever is left
        if not left:
            return self._stop(own, left)
        moved = list(side)
        moved[source] -= 1
        moved[target] += 1
        stage = (tuple(moved), lone if self._pins else lone & ~(1 << target), left)
        if (outcome := self._outcomes.get(stage)) is None:
            outcome = self._outcomes[stage] = self.best(stage[0], own, stage[1], left)
        return outcome

    def _stop(self, own: int, left: tuple[int, ...]) -> _Outcome:
        """Rank a play that ends on the points in `own`, with the dice `left` unplayed."""
        rank = rank_of(self._top_rank // 2 - sum(left), own, self._turn.walls)
        broken = [rule for rule, points in self._turn.play_rules if own & points == points]
        return rank, None, min(broken, key=lambda each: each.if_possible).reason if broken else None

    def _movable(self, side: Side, own: int, die: int, forbidden: list[Forbidden]) -> int:
        """Return the mask of the points from which `die` can be played, adding the steps that a rule forbids."""
        movable = sources(own, self._turn.closed, die)
        for rule, prepared in self._turn.step_rules:
            if held := movable & rule.forbids(prepared, side, own, die):
                movable ^= held
                forbidden += [(source, max(source - die, OFF), rule.reason) for source in points_in(held)]
        return movable

    def _why_worse(self, outcome: _Outcome, best: int) -> Reason:
        """Return the rule against a step that cannot lead to a play of the `best` rank."""
        rank, _, broken = outcome
        only_if_possible = any(rule.if_possible and rule.reason == broken for rule, _ in self._turn.play_rules)
        if broken and (rank // 2 == best // 2 or not only_if_possible):
            return broken
        if len(self._turn.dice) > 2:
            return "all_dice"
        return "both_dice" if best // 2 == self._top_rank // 2 else "higher_die"

    def _place(
        self,
        edges: tuple[Edge, ...],
        side: Side,
        own: int,
        lone: int,
        leaving: int,
        landing: int,
        forbidden: list[Forbidden],
    ) -> int:
        """Return the index of the node with these steps. Stages that offer the same steps share one node."""
        why = reasons(own)
        if forbidden:
            why += tuple(dict.fromkeys(reason for _, _, reason in forbidden))
        if not (leaving | landing) & lone:
            node = Node(edges, why, forbidden=tuple(forbidden))
        elif self._pins:
            releases = tuple(point for point in points_in(leaving & lone) if side[point] == 1)
            node = Node(
                edges, why, pins=points_in(landing & lone & ~own), releases=releases, forbidden=tuple(forbidden)
            )
        else:
            node = Node(edges, why, points_in(landing & lone), forbidden=tuple(forbidden))
        place = self._places.setdefault(node, len(self.nodes))
        if place == len(self.nodes):
            self.nodes.append(node)
        return place


def _reachable(nodes: list[Node]) -> list[Node]:
    """Return the nodes that can be reached from the first, renumbered."""
    order, places = [0], {0: 0}
    for place in order:
        for *_, onward in nodes[place].steps:
            if onward is not None and onward not in places:
                places[onward] = len(order)
                order.append(onward)

    def renumbered(edge: Edge) -> Edge:
        return edge if edge[3] is None else (edge[0], edge[1], edge[2], places[edge[3]])

    return [replace(nodes[place], steps=tuple(map(renumbered, nodes[place].steps))) for place in order]
