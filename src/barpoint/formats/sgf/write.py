"""Writing SGF as GNU Backgammon does: one tree a game."""

import re
from collections.abc import Iterator

from barpoint.formats.importing.crawford import follows_crawford_rule
from barpoint.formats.names import plain_name
from barpoint.formats.record import (
    Action,
    Double,
    GameRecord,
    MatchRecord,
    Take,
    Turn,
    begins_with_a_double,
    game_numbers,
)
from barpoint.formats.sgf.points import COLOURS, LETTERS
from barpoint.rules.position import BAR
from barpoint.rules.seats import SEATS
from barpoint.rules.situation import MAX_CUBE
from barpoint.rules.variants import NACKGAMMON, variant_starting


def write_sgf(match: MatchRecord) -> str:
    crawford_rule = "Crawford" if follows_crawford_rule(match) else "NoCrawford"
    trees = []
    for number, game in zip(game_numbers(match), match.games, strict=True):
        nodes = [_root(match, game, number - 1, crawford_rule), *_set_up(game), *map(_node, game.actions)]
        trees.append("(;" + "\n;".join(nodes) + ")\n")
    return "".join(trees)


def _root(match: MatchRecord, game: GameRecord, number: int, crawford_rule: str) -> str:
    root = "FF[4]GM[6]CA[UTF-8]"
    root += f"MI[length:{match.length}][game:{number}][ws:{game.score.white}][bs:{game.score.orange}]"
    # MI is an open list, and readers skip the keys that they do not know.
    root += f"[cubelimit:{match.max_cube}]" * (1 < match.max_cube < MAX_CUBE) + "[beavers:1]" * match.beavers
    if match.forfeit and game is match.games[-1]:
        root += f"[forfeit:{match.forfeit}]"
    for seat in SEATS:
        name = re.sub(r"[\]\\]", r"\\\g<0>", plain_name(match.players[seat]))
        root += f"P{COLOURS[seat]}[{name}]"
    if match.date:
        root += f"DT[{match.date}]"
    rules = {
        "NoCube": match.max_cube == 1,
        crawford_rule: match.length > 0,
        "CrawfordGame": game.crawford,
        "Jacoby": match.jacoby,
        "Nackgammon": game.start == NACKGAMMON.start,
    }
    if in_use := ":".join(rule for rule, used in rules.items() if used):
        root += f"RU[{in_use}]"
    if game.winner:
        root += f"RE[{COLOURS[game.winner]}+{game.points}{'R' * game.resigned}]"
    return root


def _set_up(game: GameRecord) -> Iterator[str]:
    if not variant_starting(game.start) or begins_with_a_double(game):
        yield _checkers(game)
    if game.cube > 1:
        yield f"CV[{game.cube}]"
    if game.owner:
        yield f"CP[{COLOURS[game.owner].lower()}]"


def _checkers(game: GameRecord) -> str:
    node = f"PL[{COLOURS[game.actions[0].seat if game.actions else 'white']}]AE[a:y]"
    for seat in SEATS:
        if points := "".join(f"[{LETTERS[seat][point]}]" * game.start[seat][point] for point in range(1, BAR + 1)):
            node += f"A{COLOURS[seat]}{points}"
    return node


def _node(action: Action) -> str:
    colour = COLOURS[action.seat]
    if not isinstance(action, Turn):
        return f"{colour}[{'double' if isinstance(action, Double) else 'take' if isinstance(action, Take) else 'drop'}]"
    dice = f"{action.dice[0]}{action.dice[1]}"
    if action.steps is None:
        return f"PL[{colour}]DI[{dice}]"
    return f"{colour}[{dice}{''.join(LETTERS[action.seat][point] for step in action.steps for point in step)}]"
