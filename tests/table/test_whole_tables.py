"""Whatever anyone does at a table, and however slowly, these things hold."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from barpoint.errors import Refusal
from barpoint.formats.from_table import record_of
from barpoint.formats.write import write_match
from barpoint.rules.plays import can_move
from barpoint.rules.position import Position
from barpoint.rules.scoring import KINDS, POINTS
from barpoint.rules.seats import SEATS, Pair
from barpoint.rules.variants import VARIANTS
from barpoint.store.db import codec
from barpoint.table import events as e
from barpoint.table.cube import cube_in_use, may_beaver
from barpoint.table.state import Clock, Moving
from tests.support.match_files import read_match
from tests.table.sitting import PLAYERS, Sitting

COMMANDS = ["roll", "double", "take", "beaver", "pass", "accept", "deny", "move", "give_up", "ready", "leave"]
TABLES = st.fixed_dictionaries(
    {
        "secret": st.binary(min_size=32, max_size=32),
        "wager": st.integers(0, 10),
        "balances": st.tuples(st.integers(30, 300), st.integers(30, 300)),
        "cube": st.sampled_from([True, True, False]),
        "variant": st.sampled_from([name for name, each in VARIANTS.items() if "match_file" in each.features]),
    }
)
KINDS_OF_TABLE = st.sampled_from(
    [
        {},
        {"jacoby": True},
        {"beavers": True},
        {"jacoby": True, "beavers": True},
        {"length": 1},
        {"length": 3},
        {"length": 4, "turn_seconds": None, "clock": Clock(5, 600)},
    ]
)


def meddle(sitting, rng):
    """Any command from anyone. A refusal says why; the table is immutable, so it stays as it was."""
    steps = [(rng.randint(0, 25), rng.randint(0, 25)) for _ in range(rng.randint(0, 4))]
    name = "resign_match" if rng.random() < 0.002 else rng.choice(COMMANDS)
    before, detail = sitting.table, "."
    try:
        sitting.do(rng.choice(list(PLAYERS)), name, steps=steps, kind=rng.choice(KINDS), seed="x")
    except Refusal as refusal:
        detail = refusal.detail
        assert sitting.table == before
    assert detail.endswith(".")


def take_turn(sitting, rng):
    seat, action = sitting.awaiting
    if action == "move":
        return sitting.do(seat, "move", steps=rng.choice(sitting.plays()).steps)
    if may_beaver(sitting.table) and rng.random() < 0.5:
        return sitting.do(seat, "beaver")
    usual, rare = {"double_or_roll": ("roll", "double"), "take_or_pass": ("take", "pass")}.get(
        action, ("deny", "accept")
    )
    return sitting.do(seat, rare if rng.random() < 0.1 else usual)


def check(sitting):
    table = sitting.table
    assert Position.of(table.game.board, "white").flaw() is None
    assert codec.decode_state(codec.encode(table), codec.FORMAT) == table
    assert min(table.reserve.white, table.reserve.orange) >= 0
    assert table.status == "finished" or table.deadline > sitting.now
    if isinstance(table.phase, Moving):
        assert can_move(Position.of(table.game.board, table.phase.seat), table.phase.dice)
    if table.game.cube > 1 and not table.terms.length:
        assert table.wager * table.game.cube // 2 < table.limit


@settings(max_examples=60)
@given(TABLES, KINDS_OF_TABLE, st.integers(0, 2**32))
def test_any_table_played_to_its_end(options, kind, seed):
    sitting, rng = Sitting.playing(**options, **kind), Random(seed)
    while sitting.table.status == "playing":
        (act,) = rng.choices([take_turn, meddle, lambda *_: sitting.wait(rng.randint(0, 70_000))], [20, 10, 1])
        act(sitting, rng)
        check(sitting)
    table = sitting.table

    first, *later = (codec.decode_events(codec.encode(change), codec.FORMAT) for change in sitting.changes)
    replayed = codec.first_state(table.id, table.secret, first)
    for change in later:
        replayed = codec.next_state(replayed, change)
    assert (replayed, table.seq) == (table, len(later))

    assert table.wager <= table.phase.result.tokens <= table.limit <= min(options["balances"])
    result, game = table.phase.result, table.game
    single = table.terms.jacoby and cube_in_use(table) and game.owner is None
    assert result.points == (1 if single else POINTS[result.kind] * game.cube)
    events = [event for change in sitting.changes for event in change]
    ends = [event for event in events if isinstance(event, e.GameEnded)]
    assert table.score == Pair(*(sum(end.points for end in ends if end.winner == seat) for seat in SEATS))
    assert sum(event.crawford for event in events if isinstance(event, e.GameStarted)) <= 1
    assert {event.board for event in events if isinstance(event, e.GameStarted)} == {VARIANTS[options["variant"]].start}

    record = record_of(table, events, Pair("Ann", "Bob"))
    assert [(game.winner, game.points) for game in record.games] == [(end.winner, end.points) for end in ends]
    for suffix in ("mat", "sgf"):
        read = read_match(write_match(record, suffix).encode())
        assert replace(read, max_cube=record.max_cube, max_points=record.max_points) == record
