"""The other games at a refereed table: openings, endings, draws and Tavli."""

from random import Random

import pytest

from barpoint.formats.from_table import record_of
from barpoint.formats.record import following, walk
from barpoint.rules.dice import roll
from barpoint.rules.position import PINNED
from barpoint.rules.seats import Pair
from barpoint.rules.variants import VARIANTS
from barpoint.store.db import codec
from barpoint.table import events as e
from barpoint.table.state import Moving
from tests.table.sitting import Sitting, refusal, secret_throwing


def playing(variant, **options):
    return Sitting.playing(variant=variant, cube=VARIANTS[variant].cube == "on", **options)


def tags(events):
    return [event.__struct_config__.tag for event in events]


@pytest.mark.parametrize("variant", ["tavla", "plakoto", "fevga"])
def test_the_higher_die_throws_afresh_so_a_double_can_open(variant):
    sitting = playing(variant, secret=secret_throwing((2, 5), (3, 3)))
    assert sitting.events[-2:] == [e.OpeningThrown((2, 5), afresh=True), e.Rolled("orange", (3, 3))]
    assert (sitting.awaiting, sitting.table.phase.dice) == (("orange", "move"), (3, 3))


@pytest.mark.parametrize("variant", ["hypergammon", "long_nardy"])
def test_the_others_play_the_opening_throw_in_every_game(variant):
    sitting = playing(variant, length=3, secret=secret_throwing((2, 5)))
    assert (sitting.awaiting, sitting.table.phase.dice) == (("orange", "move"), (2, 5))
    assert sitting.concede("white").events[-1].afresh is False


def test_a_slow_table_plays_a_forced_opening():
    sitting = playing("long_nardy", turn_seconds=None, turn_days=1, secret=secret_throwing((6, 5)))
    assert e.Moved("white", ((24, 18), (18, 13)), forced=True) in sitting.events


def test_tavli_plays_three_games_in_turn_with_the_last_winner_starting_and_no_crawford_game():
    sitting, played = playing("tavli", length=3), []
    for loser, winner in [("white", "orange"), ("orange", "white")] * 2:
        played.append(sitting.table.rules.name)
        sitting.concede(loser)
        assert tags(sitting.events)[-2:] == ["game_started", "rolled"]
        assert (sitting.events[-2].starter, sitting.events[-2].variant) == (winner, sitting.table.rules.name)
        assert (sitting.awaiting, sitting.table.game.crawford) == ((winner, "move"), False)
    assert played == ["tavla", "plakoto", "fevga", "tavla"]


def test_pinning_the_mother_wins_two_once_the_pinner_has_left_the_start():
    sitting = playing("plakoto", wager=10).arrange(white={24: 1, 7: 14}, orange={24: 1, 6: 14}, dice=(6, 1))
    assert sitting.table.limit == 20
    assert sitting.do("white", "move", steps=[(7, 1), (24, 23)]).result == ("white", "gammon", "mother", 2, 20)


def test_both_mothers_pinned_is_a_draw_and_tavli_moves_on_with_one_die_each():
    sitting = playing("tavli", length=3).concede("orange")
    sitting.arrange(white={24: PINNED, 7: 14}, orange={24: 1, 6: 13, 1: 1}, dice=(6, 1))
    sitting.do("white", "move", steps=[(7, 1), (7, 6)])
    assert sitting.events[1] == e.GameDrawn("mothers")
    assert tags(sitting.events)[2:4] == ["game_started", "opening"]
    assert (sitting.table.rules.name, sitting.table.score) == ("fevga", Pair(1, 0))


def test_a_single_game_that_is_drawn_is_played_again():
    sitting = playing("plakoto").arrange(white={24: PINNED, 7: 1, 2: 13}, orange={24: 1, 1: 14}, dice=(6, 1))
    sitting.do("white", "move", steps=[(7, 1), (2, 1)])
    assert (sitting.events[1], sitting.table.status, sitting.table.game.number) == (
        e.GameDrawn("mothers"),
        "playing",
        2,
    )


def test_nobody_gives_up_or_forfeits_more_than_the_game_can_score():
    sitting = playing("tavla", length=5).arrange(white={24: 15}, orange={2: 1}, dice=(6, 5))
    with refusal("impossible_result") as caught:
        sitting.do("white", "give_up", kind="backgammon")
    assert caught.value.detail == "In Tavla a game is worth 2 points at most."
    assert sitting.do("white", "resign_match").result[:4] == ("orange", "gammon", "forfeit", 2)


def test_an_unanswered_offer_of_the_most_that_the_game_scores_is_accepted():
    assert playing("fevga").do("white", "give_up", kind="gammon").run_out().result[:2] == ("orange", "gammon")


@pytest.mark.parametrize("variant", ["hypergammon", "tavla", "plakoto", "fevga", "long_nardy"])
def test_the_server_moves_for_an_absent_player_who_in_the_end_forfeits_a_single_game(variant):
    sitting = playing(variant)
    seat, legal = sitting.awaiting[0], [play.steps for play in sitting.plays()]
    assert sitting.run_out().events[:2] in [[e.Missed(seat, 1), e.Moved(seat, steps)] for steps in legal]
    while sitting.table.status == "playing":
        sitting.run_out()
    assert sitting.result[1:3] == ("normal", "forfeit")


@pytest.mark.parametrize("variant", ["hypergammon", "tavli", "long_nardy"])
@pytest.mark.parametrize("timing", [{}, {"turn_seconds": None, "turn_days": 1}])
def test_a_whole_match_is_stored_replayed_and_its_dice_can_be_checked(variant, timing):
    sitting, rng = playing(variant, length=3, **timing), Random(1)
    while sitting.table.status == "playing":
        if isinstance(sitting.table.phase, Moving):
            sitting.do(sitting.awaiting[0], "move", steps=rng.choice(sitting.plays()).steps)
        else:
            sitting.do(sitting.awaiting[0], "roll")
        assert codec.decode_state(codec.encode(sitting.table), codec.FORMAT) == sitting.table
    table, changes = sitting.table, [codec.decode_events(codec.encode(each), codec.FORMAT) for each in sitting.changes]
    assert codec.replayed(table, changes) == table
    events = [event for change in changes for event in change]
    thrown = [event.dice for event in events if isinstance(event, e.OpeningThrown | e.Rolled)]
    assert thrown == [roll(table.secret, "w", "o", n) for n in range(table.rolls)]
    record = record_of(table, events, Pair("Ann", "Bo"))
    for game in record.games:
        *_, last = walk(record, game)
        end = following(*last)
        assert end.rules.is_over(end.position)
    assert end.board == table.game.board
