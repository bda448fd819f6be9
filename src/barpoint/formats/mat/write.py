"""Writing .mat files in the layout that Jellyfish began and GNU Backgammon reads.

The text file of any other game has the same layout. Each heading names its game, and a drawn game ends with “Drawn”.
"""

from collections.abc import Iterator

from barpoint.formats.ids import position_text, xg_letters
from barpoint.formats.ids.fields import cube_power
from barpoint.formats.importing.crawford import follows_crawford_rule, is_crawford_score
from barpoint.formats.importing.written_play import forced_play
from barpoint.formats.mat.game_names import name_in_file
from barpoint.formats.names import plain_name, score_line_name
from barpoint.formats.record import (
    Double,
    Drop,
    GameRecord,
    MatchRecord,
    Take,
    Turn,
    begins_with_a_double,
    game_numbers,
    start_of,
    walk,
)
from barpoint.rules.position import BAR, OFF, Position
from barpoint.rules.seats import SEATS, Seat
from barpoint.rules.situation import MAX_CUBE
from barpoint.rules.variants import NACKGAMMON, Variant

_CELL_WIDTH = 31
# On a row of 15 characters or fewer, GNU Backgammon repeats the right cell of the row before.
_SHORTEST_ROW = 16
_SWITCH = {True: "On", False: "Off"}


def write_mat(match: MatchRecord) -> str:
    as_mat = "match_file" in match.rules.features
    nackgammon = all(game.start == NACKGAMMON.start for game in match.games)
    tags = {
        "Player 1": plain_name(match.players.white),
        "Player 2": plain_name(match.players.orange),
        "Variation": ("NackGammon" if nackgammon else "Backgammon") if as_mat else name_in_file(match.rules),
    }
    if match.date:
        tags["EventDate"] = f"{match.date:%Y.%m.%d}"
    if match.rules.cube != "none":
        tags |= _cube_tags(match)
    if match.forfeit:
        tags["Forfeit"] = match.forfeit
    lines = [*(f'; [{name} "{value}"]' for name, value in tags.items()), "", f" {match.length} point match"]
    for number, game in zip(game_numbers(match), match.games, strict=True):
        left, right = (f"{score_line_name(match.players[seat])} : {game.score[seat]}" for seat in SEATS)
        heading = f" Game {number}" if as_mat else f" Game {number} ({name_in_file(game.rules)})"
        lines += ["", heading, f" {left:<{_CELL_WIDTH + 4}}  {right}"]
        # GNU Backgammon ignores the result of a game that has begun with neither a roll nor a position.
        unplayed = as_mat and game.winner and not game.actions
        usual_start = (as_mat and nackgammon) or game.start == game.rules.start
        if unplayed or not usual_start or game.owner or game.cube > 1 or begins_with_a_double(game):
            lines += _set_up(match, game) if as_mat else [f"; Position: {position_text(start_of(match, game))}"]
        lines += _rows(match, game) + ["      Drawn"] * game.drawn
    return "\n".join(lines) + "\n"


def _cube_tags(match: MatchRecord) -> dict[str, str]:
    if match.length:
        tags = {"Crawford": _SWITCH[follows_crawford_rule(match)]}
    else:
        tags = {"Jacoby": _SWITCH[match.jacoby], "Beaver": _SWITCH[match.beavers]}
    if match.max_cube < MAX_CUBE or match.rules.cube == "off":
        tags["CubeLimit"] = str(match.max_cube)
    return tags


def _set_up(match: MatchRecord, game: GameRecord) -> Iterator[str]:
    """Yield the remarks that give a game's starting position and cube."""
    first = game.actions[0] if game.actions else None
    if first and first.seat == "white" and is_crawford_score(match.length, game.score, None):
        # In what it takes for the Crawford game, GNU Backgammon swaps the sides unless it has seen white on roll.
        high, low = first.dice if isinstance(first, Turn) else (2, 1)
        yield f"; (for GNU Backgammon) {high}{low}: ???"
    # The line cannot put a turned cube in the middle. Other programs give it to whoever will double first.
    owner = game.owner or next((action.seat for action in game.actions if isinstance(action, Double)), "white")
    turned = cube_power(game.cube) * (-1 if owner == "white" else 1)
    yield f"; Set Pos={xg_letters(game.start)}/{turned}{' centred' * (game.cube > 1 and not game.owner)}"


def _rows(match: MatchRecord, game: GameRecord) -> list[str]:
    rows: list[dict[Seat, str]] = []
    for seat, cell in _cells(match, game):
        if not rows or seat == "white" or "orange" in rows[-1]:
            rows.append({})
        rows[-1][seat] = cell
    labels = [f"{number:3})" for number in range(1, len(rows) + 1)]
    if game.winner and game.points:
        wins = f" Wins {game.points} point{'s' * (game.points != 1)}"
        if match.winner and game is match.games[-1]:
            wins += " and the match"
        if not rows or game.winner == "white" or "orange" in rows[-1]:
            rows.append({})
            labels.append("")
        rows[-1][game.winner] = wins
    return [
        f"{label:4} {row.get('white', ''):<{_CELL_WIDTH}}  {row.get('orange', '')}".rstrip().ljust(_SHORTEST_ROW)
        for label, row in zip(labels, rows, strict=True)
    ]


def _cells(match: MatchRecord, game: GameRecord) -> Iterator[tuple[Seat, str]]:
    beavered = False
    for place, (situation, action) in enumerate(walk(match, game), 1):
        match action:
            case Turn(seat, (first, second)):
                yield seat, f"{first}{second}: {_play(action, situation.position, situation.rules)}".rstrip()
            case Double(seat):
                beavered = situation.doubled
                yield seat, f" Beavers => {situation.cube * 4}" if beavered else f" Doubles => {situation.cube * 2}"
            # The roll after a beaver stands for its take.
            case Take(seat) if not beavered or place == len(game.actions):
                yield seat, " Takes"
            case Drop(seat):
                yield seat, " Drops"


def _play(turn: Turn, position: Position, rules: Variant) -> str:
    if turn.steps is None:
        forced = forced_play(position, turn.dice, rules)
        # GNU Backgammon makes a forced play for ???, and this one would win the game. It ignores a lone ?.
        return "?" if forced and rules.ending(forced.after) else "???"
    if turn.illegal and not turn.steps:
        return "Cannot Move"
    words = []
    for source, target in turn.steps:
        hits_or_pins = OFF < target < BAR and position.opponent[rules.across(target)] == 1
        words.append(f"{source}/{target}{'*' * hits_or_pins}")
        position = rules.after(position, [(source, target)])
    return " ".join(words)
