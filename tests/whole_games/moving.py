"""Making a play on the board, in each of the ways that the page offers."""

import asyncio
from itertools import permutations

from barpoint.rules.graph import step_graph
from barpoint.rules.notation import notation
from barpoint.rules.position import OFF, counts, pinned_points


def shows(view, position, seat):
    """Whether the checkers on show are those of a position, which is from that seat's view."""
    board = position.board(seat)
    return all(
        (view["board"][colour], view["pinned"][colour])
        == (list(counts(board[colour])), list(pinned_points(board[colour])))
        for colour in ("white", "orange")
    )


class Move:
    """One turn's gestures. Each must show on the board before the next is made, and each is counted in `clicks`."""

    def __init__(self, screen, seat, position, dice, chance, variant):
        self.variant = variant
        self.screen, self.seat, self.position, self.dice, self.chance = screen, seat, position, dice, chance
        self.clicks = 0
        self.asked_which_way = False

    async def make(self, way, steps):
        if way == "typed":
            await self._type(steps)
        elif way == "one-click":
            await self._one_click(steps)
        elif self._is_one_journey(steps):
            await self._journey(way, steps)
        else:
            for step in steps:
                await self._carry(way, *step)
                await self._expect([step], way)

    async def _type(self, steps):
        play = notation(self.position, self.dice, steps, self.variant)
        await self.screen.type(*play, "Enter")
        await self._expect(steps, f"typing “{play}”")

    async def _carry(self, way, source, target):
        if way == "drag":
            self.clicks += 1
            await self.screen.drag(
                *[await self.screen.spot(self.seat, point, self.variant) for point in (source, target)]
            )
        else:
            await self._tap(source)
            await self._pause()
            await self._tap(target)

    def _is_one_journey(self, steps):
        return len(set(self.dice)) == len(steps) == 2 and steps[0][1] == steps[1][0] and steps[1][1] != OFF

    async def _journey(self, way, steps):
        """Play both dice with one gesture. The page asks which way if the two routes hit differently."""
        (source, stop), (_, target) = steps
        await self._carry(way, source, target)
        after = self.variant.after(self.position, steps)
        await self.screen.until(
            lambda view: "choice-0" in view["controls"] or shows(view, after, self.seat),
            f"ignored {way}: {source}/{target}",
        )
        if routes := [name for name, words in self.screen.view["controls"].items() if f"→ {stop} →" in words]:
            self.clicks += 1
            self.asked_which_way = True
            while routes[0] in self.screen.view["controls"]:
                await asyncio.sleep(0.7)
                if (await self.screen.tap(await self.screen.centre(routes[0])))["deliberate"]:
                    break
        await self._expect(steps, way)

    async def _one_click(self, steps):
        target = steps[0][1]
        if len(set(self.dice)) == len(steps) == 2 and self._makes_point(steps):
            await self._tap(target)
            return await self._expect(steps, "a click on the point to be made")
        order, after = self.screen.view["dice"], self.variant.after(self.position, steps)
        graph = step_graph(self.position, self.dice, self.variant)
        for dice in (order, order[::-1]):
            for sources in permutations(source for source, _ in steps):
                made = _clicked(graph, dice, sources)
                if made and self.variant.after(self.position, made) == after:
                    return await self._click_checkers(dice, made)
        raise AssertionError(f"no clicks make {steps} with {order}")

    def _makes_point(self, steps):
        (_, target), (_, other) = steps
        return target == other != OFF and not self.position.mover[target]

    async def _click_checkers(self, dice, steps):
        if dice != self.screen.view["dice"]:
            self.clicks += 1
            await self._swap(dice)
        for step in steps:
            await self._tap(step[0])
            await self._expect([step], "one click")

    async def _swap(self, dice):
        while self.screen.view["dice"] != dice:
            await asyncio.sleep(0.7)
            if (await self.screen.tap(await self.screen.centre("dice")))["deliberate"]:
                await self.screen.until(lambda view: view["dice"] == dice, "ignored press: the dice, to swap them")
            await self._pause()

    async def _tap(self, point):
        self.clicks += 1
        await self.screen.tap(await self.screen.spot(self.seat, point, self.variant))

    async def _expect(self, steps, gesture):
        after = self.position = self.variant.after(self.position, steps)
        fault = f"ignored or mistaken move: {list(steps)} by {gesture}"
        await self.screen.until(lambda view: shows(view, after, self.seat), fault)
        await self._pause()

    async def _pause(self):
        await asyncio.sleep(self.chance.uniform(0.05, 0.3))


def _clicked(graph, dice, sources):
    """Return the steps made by a click on each source, which plays the first die that it can; None if one cannot."""
    node, left, steps = 0, list(dice), []
    for source in sources:
        edges = [edge for edge in graph[node].steps if edge[0] == source] if node is not None else []
        if not edges:
            return None
        _, target, die, node = min(edges, key=lambda edge: left.index(edge[2]))
        left.remove(die)
        steps.append((source, target))
    return steps if node is None else None
