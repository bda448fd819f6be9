"""bgsage's bare nets, as the teacher of backgammon's net."""

import numpy as np

from barpoint.engine import sage
from barpoint.engine.own.boards import SIDE, Boards, Floats, chances_from
from barpoint.rules.position import BAR


def judge(boards: Boards) -> Floats:
    """Return the chances of the side on roll."""
    # bgsage values a board for the side that has just played.
    waiting, played = boards[:, :SIDE], boards[:, SIDE:]
    rows = np.column_stack([waiting[:, BAR], played[:, 1:BAR] - waiting[:, BAR - 1 : 0 : -1], played[:, BAR]])
    return chances_from(*np.array(sage.bare_chances(rows.tolist()), np.float32).T)[:, ::-1]
