"""SGF's syntax: the nodes on the main line of each game tree."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from barpoint.formats.errors import UnreadableFile, quoted
from barpoint.messages import tr

_DEEPEST = 200
_MOST_TOKENS = 400_000
_INSIDE = r"(?:[^\]\\]++|\\.)*+"
_TOKEN = re.compile(rf"\s*+(?P<token>[();]|(?P<name>[A-Za-z]++)(?P<values>(?:\s*+\[{_INSIDE}\])++))", re.DOTALL)
_VALUE = re.compile(rf"\[({_INSIDE})\]", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.DOTALL)
_LONGEST_PROPERTY = 2000


class Node(NamedTuple):
    line: int
    properties: dict[str, str]
    """Each property's raw text, brackets included. Most are analysis, and are never parsed further."""

    def values(self, name: str) -> list[str]:
        written = self.properties.get(name, "")
        if len(written) > _LONGEST_PROPERTY:
            raise UnreadableFile(tr("the property {name} is absurdly long.", name=name), self.line)
        return [_ESCAPE.sub(r"\1", value).strip() for value in _VALUE.findall(written)]

    def value(self, name: str) -> str:
        return next(iter(self.values(name)), "")


def main_lines(text: str, start: int) -> Iterator[list[Node]]:
    """Yield the nodes of each game tree from `start` on, following the first branch wherever there are variations."""
    nodes: list[Node] = []
    node: Node | None = None
    depth, on_main_line, line = 0, True, 1
    for line, found in _tokens(text, start):
        token = found["name"] or found["token"]
        if token == "(":
            depth, node = depth + 1, None
            if depth > _DEEPEST:
                raise UnreadableFile(tr("variations are nested more than {most} deep.", most=_DEEPEST), line)
        elif not depth:
            raise UnreadableFile(tr("{text} stands outside any game.", text=quoted(token)), line)
        elif token == ")":
            depth, node, on_main_line = depth - 1, None, False
            if not depth:
                if not nodes:
                    raise UnreadableFile(tr("there is nothing between these brackets."), line)
                yield nodes
                nodes, on_main_line = [], True
        elif token == ";":
            node = Node(line, {})
            if on_main_line:
                nodes.append(node)
        else:
            _add_property(node, token, found["values"], line)
    if depth:
        raise UnreadableFile(tr("the file stops before the game's closing bracket."), line)


def _add_property(node: Node | None, name: str, values: str, line: int) -> None:
    if node is None:
        raise UnreadableFile(tr("a semicolon is missing before {text}.", text=quoted(name)), line)
    # Early SGF spells names out, and only the capitals count: PlayerWhite is PW.
    name = name.upper() if len(name) <= 2 else re.sub("[a-z]+", "", name)
    if name in ("B", "W") and not node.properties.keys().isdisjoint("BW"):
        raise UnreadableFile(tr("a semicolon is missing between two moves."), line)
    node.properties[name] = node.properties.get(name, "")[: _LONGEST_PROPERTY + 1] + values


def _tokens(text: str, start: int) -> Iterator[tuple[int, re.Match[str]]]:
    line, counted, place = 1, 0, start
    for _ in range(_MOST_TOKENS):
        found = _TOKEN.match(text, place)
        begins = found.start("token") if found else len(text) - len(text[place:].lstrip())
        line, counted = line + text.count("\n", counted, begins), begins
        if not found:
            if begins < len(text):
                raise UnreadableFile(
                    tr("{text} is not SGF, or a closing ] is missing.", text=quoted(text[begins:])), line
                )
            return
        yield line, found
        place = found.end()
    raise UnreadableFile(tr("the file has far more in it than any match. Split it up."), line)
