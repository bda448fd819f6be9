"""The only module that speaks to bgsage, in terms of Barpoint's situations.

It calls the compiled module directly, since bgsage's Python layer searches every legal play at full depth and
starts threads. Equities are per unit of the cube; in a match they are scaled so that a plain win is 1 and a plain
loss −1. Plies count as eXtreme Gammon's do: 1 is the bare neural net.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from barpoint.engine.errors import EngineAway
from barpoint.engine.last_double import equity_with_last_double, paid_equity
from barpoint.engine.limits import MAX_AWAY
from barpoint.messages import tr
from barpoint.rules.dice import Dice
from barpoint.rules.position import BAR, Position, Side, side_of
from barpoint.rules.scoring import POINTS, Kind, kind_of_loss
from barpoint.rules.seats import Seat, other
from barpoint.rules.situation import Situation

PositionType = Literal["purerace", "racing", "attacking", "priming", "anchoring"]
_Board = list[int]


class Value(NamedTuple):
    """What a position is worth to one side. The chances are cubeless, and each includes the higher results."""

    equity: float
    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    @property
    def cubeless(self) -> float:
        """The equity for money, if the game is played out and gammons count."""
        return 2 * self.win - 1 + self.win_gammon + self.win_backgammon - self.lose_gammon - self.lose_backgammon

    def flipped(self) -> "Value":
        return Value(-self.equity, 1 - self.win, *self[4:], *self[2:4])


class Trials(NamedTuple):
    """The means of some games that were played out, for the player on roll, and the variances of the two equities."""

    no_double: Value
    take: float
    no_double_variance: float = 0
    take_variance: float = 0
    exact: bool = False


class _Sage(NamedTuple):
    core: Any
    weights: tuple[Any, ...]
    nets: Any
    bearoffs: Any


@cache
def _sage() -> _Sage:
    try:
        import bgbot_cpp as core
        from bgsage.weights import bearoff_db_path, default_weights
    except ImportError as error:
        raise EngineAway(
            tr(
                "The computer is away: its engine, bgsage, is not installed or does not load. "
                "The host can add it with: pip install 'barpoint[engine]'"
            )
        ) from error
    model = default_weights()
    weights = (model.strategy_type, model.weight_paths_list, model.hidden_sizes_list)
    bearoffs = core.BearoffDB()
    if not bearoffs.load(bearoff_db_path() or ""):
        raise EngineAway(tr("The computer is away: its engine's bear-off database is missing. Reinstall bgsage."))
    return _Sage(core, weights, core.BearoffStrategy(core.create_strategy(*weights), bearoffs), bearoffs)


def is_installed() -> bool:
    """Whether bgsage is there, without loading it. Only `probe` shows that it works."""
    return find_spec("bgsage") is not None


def probe() -> None:
    """Load the engine and run one small search. On a processor that it was not built for, this kills the process."""
    before_roll(Situation(), 2)


def before_roll(situation: Situation, plies: int) -> Value:
    """Return the value of a situation for the player on roll, who may still double."""
    return _evaluator(situation, situation.turn, plies, [])(_board(situation.position))


def after_play(situation: Situation, plies: int) -> Callable[[Position], Value]:
    """A function that values, for the player on roll, the position that a play leaves."""
    evaluate = _evaluator(situation, other(situation.turn), plies, _board(situation.position))
    return lambda after: evaluate(_board(after.flipped())).flipped()


def best_play(situation: Situation, dice: Dice) -> Position:
    """Return the position after the roll's best play at 1 ply. It is several times quicker than `rank_plays`."""
    core, board = _sage().core, _board(situation.position)
    evaluate = _evaluator(situation, other(situation.turn), 1, board)
    best = min(core.possible_moves(board, *dice) or [board], key=lambda after: evaluate(core.flip_board(after)).equity)
    return Position(_side(best), _side(core.flip_board(best)))


def cube_values(situation: Situation, plies: int) -> tuple[Value, float]:
    """Return the value of not doubling, and the equity of a double that is taken, for the player on roll.

    bgsage reads its nets from disk for each such call, which costs as much as a search of three plies.
    """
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


def position_type(position: Position) -> PositionType:
    """The mover's game plan."""
    plan: PositionType = _sage().core.classify_game_plan(_board(position))
    return plan


def play_out(situation: Situation, trials: int, seed: int) -> Trials:
    """Play `trials` whole games at 1 ply with the luck taken out, each once without a double and once with a take."""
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
    return Trials(Value(found["equity_nd"], *found["probs"]), found["equity_dt"], *variances)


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


def equity_of_win(situation: Situation, seat: Seat, kind: Kind) -> float:
    points = POINTS[kind]
    return _cubeless_equity(situation, seat, [1, points > 1, points > 2, 0, 0])


def lost(situation: Situation) -> Value:
    """Return the value of a finished game for the player on roll, whose opponent has borne off."""
    kind = kind_of_loss(situation.position.mover)
    equity = equity_of_win(situation, other(situation.turn), kind)
    return Value(equity, 1, kind != "normal", kind == "backgammon", 0, 0).flipped()


def after_take(situation: Situation) -> Situation:
    return replace(situation, cube=2 * situation.cube, owner=other(situation.turn), doubled=False)


def after_beaver(situation: Situation) -> Situation:
    return replace(after_take(situation), cube=4 * situation.cube)


def equity_of_take(situation: Situation, equity: float) -> float:
    """Convert the doubler's `equity` after a take into units of the cube before the double."""
    if not situation.length:
        return 2 * equity
    return equity_of_chance(situation, situation.turn, match_chance(after_take(situation), situation.turn, equity))


def match_chance(situation: Situation, seat: Seat, equity: float) -> float:
    """The chance to win the match that `seat`'s equity stands for."""
    return float(_sage().core.eq2mwc(equity, *_aways(situation, seat), situation.cube, situation.crawford))


def equity_of_chance(situation: Situation, seat: Seat, chance: float) -> float:
    return float(_sage().core.mwc2eq(chance, *_aways(situation, seat), situation.cube, situation.crawford))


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

    def evaluate(board: _Board) -> Value:
        found = search(board, owner, sage.nets, plies, bearoff_db=sage.bearoffs, **terms)
        chances = found["probs"]
        if frozen:
            return Value(_cubeless_equity(situation, seat, chances), *chances)
        if is_last_double(situation):
            return Value(equity_with_last_double(situation, chances, owns_cube=situation.owner == seat), *chances)
        return Value(found["equity"] - _unpaid(situation, chances), *chances)

    return evaluate


def is_last_double(situation: Situation) -> bool:
    """Whether a double would reach a table's limit."""
    return situation.max_points is not None and 2 * situation.cube == situation.max_cube


def _unpaid(situation: Situation, chances: list[float]) -> float:
    """Return the part of bgsage's equity that a table's limit would not pay."""
    return Value(0, *chances).cubeless - paid_equity(situation, chances) if situation.payment_is_cut() else 0


def _cubeless_equity(situation: Situation, seat: Seat, chances: list[float]) -> float:
    core = _sage().core
    if situation.length:
        chance = core.cubeless_mwc(chances, *_aways(situation, seat), situation.cube, situation.crawford)
        return equity_of_chance(situation, seat, chance)
    if situation.payment_is_cut():
        return paid_equity(situation, chances)
    return float(core.cubeless_equity(chances)) if situation.gammons_count() else 2 * chances[0] - 1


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
