"""The server's CPU for a move in each game, as a multiple of backgammon's.

    python benchmarks/games.py [--tables 20] [--moves 300]

It starts one server itself, on SQLite and on loopback. The games take short turns at it, so that other load on the
machine falls on all of them. It exits non-zero if a move in any game takes more than twice backgammon's CPU.
"""

import argparse
import asyncio
import sys
import tempfile

import uvloop
from load_servers import Server, barpoint, cpu_seconds
from load_tables import Table

from barpoint.rules.variants import STANDARD, VARIANTS

TARGET = 2
MOVES_A_TURN = 25
GAMES = [name for name, rules in VARIANTS.items() if name == rules.game]


async def cpu_of_a_turn(server: Server, tables: list[Table]) -> float:
    """Play random moves at all these tables at once, and return the server's CPU for them, in seconds."""

    async def play(table: Table) -> None:
        for _ in range(MOVES_A_TURN):
            await table.move()

    before = cpu_seconds(server.process)
    await asyncio.gather(*map(play, tables))
    return cpu_seconds(server.process) - before


async def ms_a_move(server: Server, options: argparse.Namespace) -> dict[str, float]:
    tables = {game: [Table([server.port], number) for number in range(options.tables)] for game in GAMES}
    for game in GAMES:
        # In a long match one game follows another, so the cost of opening tables stays out of the figures.
        await asyncio.gather(*(table.open(variant=game, kind="match", length=25) for table in tables[game]))
    turns, seconds = options.moves // MOVES_A_TURN, dict.fromkeys(GAMES, 0.0)
    for _ in range(turns):
        for game in GAMES:
            seconds[game] += await cpu_of_a_turn(server, tables[game])
    return {game: 1000 * seconds[game] / (turns * MOVES_A_TURN * options.tables) for game in GAMES}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", type=int, default=20, help="how many tables each game has")
    parser.add_argument("--moves", type=int, default=300, help="how many moves each table makes")
    options = parser.parse_args()
    if options.tables < 1 or options.moves < MOVES_A_TURN:
        parser.error(f"it takes at least one table and {MOVES_A_TURN} moves")
    with tempfile.TemporaryDirectory() as folder, barpoint(f"sqlite:///{folder}/club.db") as server:
        costs = uvloop.run(ms_a_move(server, options))
    ratios = {game: cost / costs[STANDARD.name] for game, cost in costs.items()}
    for game in GAMES:
        print(f"{game}: {costs[game]:.2f} ms of CPU a move, {ratios[game]:.2f} × backgammon's")
    sys.exit(0 if max(ratios.values()) <= TARGET else f"Missed: {TARGET} × backgammon's CPU")


if __name__ == "__main__":
    main()
