"""The `Evaluator` that runs on bgsage, for backgammon. No other module speaks to bgsage.

It calls the compiled module directly, since bgsage's Python layer searches every legal play at full depth and
starts threads.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from barpoint.engine.last_double import equity_with_last_double, paid_equity
from barpoint.engine.limits import MAX_AWAY
from barpoint.engine.stakes import after_take, equity_of_take, without_cube
from barpoint.engine.value import MoveFilter, PositionType, Trials, Value, average_roll
from barpoint.rules.dice import ALL_ROLLS, Dice
from barpoint.rules.position import BAR, Position, Side, side_of
from barpoint.rules.scoring import has_won
from barpoint.rules.seats import Seat, other
from barpoint.rules.situation import Situation

RACE_ERROR = 0.0
_Board = list[int]
_FILTERS = {
    "narrow": (MoveFilter(3, 8, 0.08), MoveFilter(1, 2, 0.04)),
    "wide": (MoveFilter(8, 16, 0.2), MoveFilter(5, 8, 0.06)),
}


class _Sage(NamedTuple):
    core: Any
    weights: tuple[Any, ...]
    nets: Any
    bearoffs: Any


@cache
def _sage() -> _Sage:
    import bgbot_cpp as core
    from bgsage.weights import bearoff_db_path, default_weights

    model = default_weights()
    weights = (model.strategy_type, model.weight_paths_list, model.hidden_sizes_list)
    bearoffs = core.BearoffDB()
    if not bearoffs.load(bearoff_db_path() or ""):
        raise ImportError("bgsage's bear-off database is missing.")
    return _Sage(core, weights, core.BearoffStrategy(core.create_strategy(*weights), bearoffs), bearoffs)


def is_installed() -> bool:
    """Whether bgsage is there, without loading it. Only `evaluator.probe` shows that it works."""
    return find_spec("bgsage") is not None


def before_roll(situation: Situation, plies: int) -> Value:
    return _evaluator(situation, situation.turn, plies, [])(_board(situation.position))


def after_plays(situation: Situation, afters: Sequence[Position], plies: int) -> list[Value]:
    evaluate = _evaluator(situation, other(situation.turn), plies, _board(situation.position))
    return [evaluate(_board(after.flipped())).flipped() for after in afters]


def best_plays(situation: Situation, rolls: Sequence[Dice]) -> list[tuple[Position, Value]]:
    core, board = _sage().core, _board(situation.position)
    evaluate = _evaluator(situation, other(situation.turn), 1, board)

    def best_play(dice: Dice) -> tuple[Position, Value]:
        plays = ((after, evaluate(core.flip_board(after))) for after in core.possible_moves(board, *dice) or [board])
        best, value = min(plays, key=lambda play: play[1].equity)
        return Position(_side(best), _side(core.flip_board(best))), value.flipped()

    return [best_play(dice) for dice in rolls]


def move_filters(situation: Situation, search: str) -> Sequence[MoveFilter]:
    return _FILTERS[search]


def bare_chances(boards: list[_Board]) -> list[list[float]]:
    """Return a `Value`'s chances at 1 ply for the side that has just played, on each of bgsage's own boards."""
    evaluate = _sage().nets.evaluate_board
    return [evaluate(board, board)["probs"] for board in boards]


def cube_values(situation: Situation, plies: int) -> tuple[Value, float]:
    if _is_last_double(situation):
        # bgsage's own figure counts gammons that the limit cuts, so this looks ahead to the next chance to double.
        return before_roll(situation, plies)._replace(equity=_after_rolls(situation, 2)), _take(situation, plies)
    no_double, take = _cube_decision(situation, plies)
    return no_double, _take(situation, plies) if after_take(situation).payment_is_cut() else take


def _take(situation: Situation, plies: int) -> float:
    return equity_of_take(situation, before_roll(after_take(situation), plies).equity)


def _after_rolls(situation: Situation, rolls: int) -> float:
    """The equity after so many rolls have been played, by turns and with no double."""
    if not rolls or has_won(situation.position.opponent):
        return before_roll(situation, 1).equity
    replies = zip(ALL_ROLLS, best_plays(situation, ALL_ROLLS), strict=True)
    return -average_roll({dice: _after_rolls(situation.after_play(after), rolls - 1) for dice, (after, _) in replies})


def _cube_decision(situation: Situation, plies: int) -> tuple[Value, float]:
    """Ask bgsage for both equities. It reads its nets from disk for each call, which costs as much as three plies."""
    sage = _sage()
    found = sage.core.cube_decision_nply_unified(
        _board(situation.position),
        situation.cube,
        _owner(situation, situation.turn),
        plies,
        *sage.weights,
        max_cube_value=situation.max_cube,
        bearoff_db=sage.bearoffs,
        **_terms(situation, situation.turn),
    )
    chances = found["probs"]
    return Value(found["equity_nd"] - _unpaid(situation, chances), *chances), found["equity_dt"]


def position_type(situation: Situation) -> PositionType:
    plan: PositionType = _sage().core.classify_game_plan(_board(situation.position))
    return plan


def play_out(situation: Situation, trials: int, seed: int) -> Trials | None:
    if not situation.position.has_contact():
        # Its trials are biased in a race: it misjudges the cube in the last few rolls, and misplays stragglers.
        return None
    games = _rollout_runner(trials)
    games.set_seed(seed)
    found = games.cube_decision(
        _board(situation.position),
        situation.cube,
        _owner(situation, situation.turn),
        max_cube_value=situation.max_cube,
        **_terms(situation, situation.turn),
    )
    # Its standard errors divide the squared deviations by the number of trials, and not by one less.
    variances = (trials * found[name] ** 2 for name in ("equity_nd_se", "equity_dt_se"))
    # bgsage would value a cubeless match by the table for matches with the cube.
    equity = without_cube(situation, situation.turn)(found["probs"]) if situation.max_cube == 1 else found["equity_nd"]
    return Trials(Value(equity, *found["probs"]), found["equity_dt"], *variances)


@lru_cache(2)
def _rollout_runner(trials: int) -> Any:
    """Return bgsage's rollout object for this many trials."""
    sage = _sage()
    # From `ultra_late_threshold` on, a game's luck is left in, which makes the errors several times as large.
    games = sage.core.create_rollout(
        *sage.weights, n_trials=trials, n_threads=1, parallelize_trials=False, ultra_late_threshold=9999
    )
    sage.core.rollout_set_bearoff_db(games, sage.bearoffs)
    return games


def _evaluator(situation: Situation, seat: Seat, plies: int, root: _Board) -> Callable[[_Board], Value]:
    """Return a function that values boards on which `seat` is about to roll.

    `root`, the board before the play, decides which neural net is used.
    """
    sage = _sage()
    owner, terms = _owner(situation, seat), _terms(situation, seat)
    frozen = situation.cube >= situation.max_cube or (situation.crawford and not situation.length)
    if frozen:
        # bgsage's search knows no limit on the cube, so it is told that this is a Crawford game, in which nobody
        # doubles. In money play it is also given a score: far from the end, where gammons count as for money, or, at a
        # table's limit, one point each, where they count for nothing.
        away = 1 if situation.max_points else MAX_AWAY
        terms |= {"is_crawford": True} | ({} if situation.length else {"away1": away, "away2": away})
    search = sage.core.cubeful_probs_and_equity_nply
    terms |= {"cube_value": 1 if frozen and not situation.length else situation.cube, "root_board": root}

    frozen_equity = without_cube(situation, seat) if frozen else None

    def evaluate(board: _Board) -> Value:
        found = search(board, owner, sage.nets, plies, bearoff_db=sage.bearoffs, **terms)
        chances = found["probs"]
        if frozen_equity:
            return Value(frozen_equity(chances), *chances)
        if _is_last_double(situation):
            return Value(equity_with_last_double(situation, chances, owns_cube=situation.owner == seat), *chances)
        return Value(found["equity"] - _unpaid(situation, chances), *chances)

    return evaluate


def _is_last_double(situation: Situation) -> bool:
    """Whether a double would reach a table's limit."""
    return situation.max_points is not None and 2 * situation.cube == situation.max_cube


def _unpaid(situation: Situation, chances: list[float]) -> float:
    """Return the part of bgsage's equity that a table's limit would not pay."""
    return Value(0, *chances).cubeless - paid_equity(situation, chances) if situation.payment_is_cut() else 0


def _board(position: Position) -> _Board:
    mover, opponent = position
    return [opponent[BAR], *(mover[point] - opponent[BAR - point] for point in range(1, BAR)), mover[BAR]]


def _side(board: _Board) -> Side:
    return side_of({point: max(board[point], 0) for point in range(1, BAR + 1)})


def _owner(situation: Situation, seat: Seat) -> Any:
    owners = _sage().core.CubeOwner
    return {None: owners.CENTERED, seat: owners.PLAYER, other(seat): owners.OPPONENT}[situation.owner]


def _aways(situation: Situation, seat: Seat) -> tuple[int, int]:
    return situation.length - situation.score[seat], situation.length - situation.score[other(seat)]


def _terms(situation: Situation, seat: Seat) -> dict[str, Any]:
    # Beavers matter only in answer to a bad double, which a search never makes; `search.CubeEquities` adds them.
    terms: dict[str, Any] = {"jacoby": not situation.gammons_count(), "beaver": False}
    if situation.length:
        away, opposing_away = _aways(situation, seat)
        terms |= {"away1": away, "away2": opposing_away, "is_crawford": situation.crawford}
    return terms
