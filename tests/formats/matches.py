"""Matches for the tests: played at random, or written out as small files."""

from msgspec.structs import replace

from barpoint.formats.ids import xg_letters
from barpoint.formats.record import Double, Drop, GameRecord, MatchRecord, Take, Turn, following, start_of
from barpoint.rules.graph import step_graph
from barpoint.rules.position import OPENING_BOARD
from barpoint.rules.scoring import POINTS, has_won, kind_of_loss
from barpoint.rules.seats import SEATS, Pair, other
from tests.support.match_files import read_match
from tests.support.positions import position

OPENING_ROW = "  1) 31: 8/5 6/5                 42: 8/4 6/4"


def game_text(*rows, number=1, score=(0, 0)):
    return "\n".join(["", f" Game {number}", f" Ann : {score[0]}                       Bob : {score[1]}", *rows, ""])


def mat(*rows, length=7, tags="", score=(0, 0)):
    """A file with one game, whose first row is on line 5."""
    return f"{tags}{length} point match\n{game_text(*rows, score=score)}"


def set_up(ann, bob):
    """The line that starts a game from a position, with both sides in Ann's numbers."""
    return f"; Set Pos={xg_letters(position(ann, bob).board('white'))}/0"


def sgf(moves, root="", info="[length:7][game:0][ws:0][bs:0]"):
    return f"(;FF[4]GM[6]MI{info}PW[Ann]PB[Bob]{root}\n{moves})\n"


def read(text):
    return read_match(text.encode())


def only_game(text):
    (game,) = read(text).games
    return game


def random_match(rng, players=("Ann", "Bob")):
    length = rng.choice([0, 0, 1, 3, 5])
    match = MatchRecord(
        players=Pair(*players),
        length=length,
        games=(),
        max_cube=rng.choice([1, 16, 4096, 4096]),
        beavers=not length and rng.random() < 0.5,
    )
    score, crawford_played = Pair(0, 0), length == 1
    for _ in range(rng.randint(1, 4)):
        crawford = not crawford_played and length - 1 in (score.white, score.orange)
        crawford_played |= crawford
        game = _random_game(rng, match, GameRecord(score=score, actions=(), crawford=crawford, start=OPENING_BOARD))
        match = replace(match, games=(*match.games, game))
        if not game.winner:
            break
        score = score.put(game.winner, score[game.winner] + game.points)
        if 0 < length <= score[game.winner]:
            break
    return match


def _random_game(rng, match, game):
    now, actions = start_of(match, game), []
    for action in _random_actions(
        rng, replace(now, turn=rng.choice(SEATS)), most=rng.choice([0, 1, 2, 9, 30, 999, 999])
    ):
        actions.append(action)
        now = following(now, action)
    game = replace(game, actions=tuple(actions))
    if actions and isinstance(actions[-1], Drop):
        return replace(game, winner=other(actions[-1].seat), points=now.cube)
    for seat in SEATS:
        if has_won(now.board[seat]):
            return replace(game, winner=seat, points=now.cube * POINTS[kind_of_loss(now.board[other(seat)])])
    if rng.random() < 0.2:
        return game
    return replace(game, winner=rng.choice(SEATS), points=now.cube * rng.randint(1, 3), resigned=True)


def _random_actions(rng, now, most):
    action = None
    for count in range(most):
        if now.doubled:
            action = _random_answer(rng, now, action, may_beaver=count + 2 < most)
        elif count and now.may_double() and rng.random() < (0.3 if count == most - 1 else 0.05):
            action = Double(now.turn)
        else:
            dice = (rng.randint(1, 6), rng.randint(1, 6))
            steps = _random_steps(rng, now.position, dice)
            action = Turn(now.turn, dice, None if steps and count == most - 1 and rng.random() < 0.5 else steps)
        yield action
        now = following(now, action)
        if isinstance(action, Drop) or has_won(now.board[action.seat]):
            return


def _random_answer(rng, now, double, may_beaver):
    seat = other(double.seat)
    if may_beaver and now.beavers and now.cube * 4 <= min(now.max_cube, 64) and rng.random() < 0.4:
        return Double(seat)
    return Drop(seat) if not now.beavers and rng.random() < 0.3 else Take(seat)


def _random_steps(rng, before, dice):
    graph, steps = step_graph(before, dice), []
    node = 0 if graph else None
    while node is not None:
        source, target, _, node = rng.choice(graph[node].steps)
        steps.append((source, target))
    return tuple(steps)
