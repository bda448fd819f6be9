"""The move generator against GNU Backgammon's."""

import random

import pytest

from barpoint.rules.dice import ALL_ROLLS
from barpoint.rules.plays import legal_plays
from tests.support.positions import random_position

gnubg_nn = pytest.importorskip("gnubg_nn", reason="gnubg-nn has no wheel for this platform")


def test_20000_seeded_cases_agree_with_gnubg_nn():
    rng = random.Random(2026)
    contact_bear_offs = 0
    for _ in range(20_000):
        start, dice = random_position(rng), rng.choice(ALL_ROLLS)
        contact_bear_offs += start.has_contact() and not any(start.mover[7:])
        keys = gnubg_nn.moves([list(start.opponent[1:]), list(start.mover[1:])], *dice)
        theirs = {tuple(map(tuple, gnubg_nn.board_from_position_key(key))) for key in keys}
        ours = {(play.after.opponent[1:], play.after.mover[1:]) for play in legal_plays(start, dice)}
        # The rule book lets one die take the last checker off; gnubg-nn lists that only when no longer route exists.
        short_win = {(start.opponent[1:], (0,) * 25)} if sum(start.mover[1:]) == 1 else set()
        assert theirs <= ours <= theirs | short_win, (start, dice)
    assert contact_bear_offs > 2_000
