"""Cubeless games between two players who do not search, for measuring nets."""

from collections.abc import Callable

import numpy as np

from barpoint.engine.own.boards import RESULT_POINTS, Boards, Indices, boards_of, flipped
from barpoint.engine.own.net import Net
from barpoint.rules.position import Position
from barpoint.rules.variant import Variant
from barpoint.training.raw_net import RawNet
from barpoint.training.referee import GOES_ON, all_plays, referee
from barpoint.training.shortlist import shortlist

Player = Callable[[Boards, Indices], Boards]
"""From boards and a roll for each, the boards after the chosen plays."""

_AT_ONCE = 2000


def net_player(net: Net) -> Player:
    def play(boards: Boards, dice: Indices) -> Boards:
        results = all_plays(net.variant)(boards, dice)
        return results.boards[results.best(net.after_play(results.boards)[0] @ RESULT_POINTS)]

    return play


def raw_player(variant: Variant, net: RawNet) -> Player:
    def play(boards: Boards, dice: Indices) -> Boards:
        return shortlist(variant, net, boards, dice, np.ones(len(boards), np.int64), np.zeros(len(boards), "f"))[
            0
        ].boards

    return play


def play_games(variant: Variant, players: tuple[Player, Player], games: int, seed: int) -> Indices:
    """Play games in which the first player starts, and return that player's `result_of` in each.

    The same seed gives each game the same dice, whoever plays it.
    """
    batches = range(0, games, _AT_ONCE)
    return np.concatenate([_batch(variant, players, min(_AT_ONCE, games - done), [seed, done]) for done in batches])


def _batch(variant: Variant, players: tuple[Player, Player], games: int, seed: list[int]) -> Indices:
    chance, result = np.random.default_rng(seed), referee(variant).result
    boards = np.repeat(boards_of([Position.of(variant.start, "white")]), games, axis=0)
    results, playing, turn = np.empty(games, np.int64), np.arange(games), 0
    while len(playing):
        dice = chance.integers(1, 7, (games, 2))
        if not (turn or variant.throws_afresh):
            dice[:, 1] = (dice[:, 0] + chance.integers(5, size=games)) % 6 + 1
        afters = players[turn % 2](boards, dice[playing])
        ends = np.array([result(after) for after in afters])
        results[playing] = np.where((ends < len(RESULT_POINTS)) & (turn % 2 == 1), 5 - ends, ends)
        playing, boards, turn = playing[ends == GOES_ON], flipped(afters[ends == GOES_ON]), turn + 1
    return results
