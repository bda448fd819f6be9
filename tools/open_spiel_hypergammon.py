"""Print OpenSpiel's legal plays in seeded random games of hypergammon, which the rules' tests are held against.

    pip install open-spiel==2.0.2
    python tools/open_spiel_hypergammon.py > tests/rules/open_spiel_hypergammon.txt

Each line is a position with its dice, then every result as MOVER:OPPONENT. The sample is stored because OpenSpiel needs
300 MB.
"""

import argparse
from collections.abc import Iterator
from random import Random

import pyspiel

_BAR_OF_EACH_PLAYER = 192, 195
"""Where the first player's observation counts the checkers on the bar."""


def side_text(state: pyspiel.State, player: int) -> str:
    places = range(24) if player == 0 else reversed(range(24))
    points = [25] * int(state.observation_tensor(0)[_BAR_OF_EACH_PLAYER[player]])
    for point, place in zip(range(24, 0, -1), places, strict=True):
        points += [point] * state.board(player, place)
    return ",".join(map(str, points))


def sides_text(state: pyspiel.State, mover: int) -> str:
    return f"{side_text(state, mover)}:{side_text(state, 1 - mover)}"


def after_the_turn(state: pyspiel.State) -> Iterator[pyspiel.State]:
    """Yield the state after each legal play. OpenSpiel plays a double as two turns, with no throw between them."""
    for action in state.legal_actions():
        after = state.child(action)
        yield from after_the_turn(after) if after.current_player() == state.current_player() else [after]


def lines_of_a_game(rng: Random) -> Iterator[str]:
    state = pyspiel.load_game("backgammon", {"hyper_backgammon": True}).new_initial_state()
    while not state.is_terminal():
        state.apply_action(rng.choice(state.legal_actions()))
        mover, dice = state.current_player(), "".join(str(int(die)) for die in state.observation_tensor(0)[-2:])
        results = {sides_text(after, mover): after for after in after_the_turn(state)}
        yield " ".join([f"hypergammon:{sides_text(state, mover)}:{dice}", *sorted(results)])
        state = results[rng.choice(sorted(results))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=25)
    rng = Random(2026)
    for _ in range(parser.parse_args().games):
        print(*lines_of_a_game(rng), sep="\n")


if __name__ == "__main__":
    main()
