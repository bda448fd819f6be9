"""The draw, late entry, consolations and double elimination. Entrant n is seeded nth."""

import pytest

from barpoint.tournament.brackets import Spot, by_spot, slots
from barpoint.tournament.commands import Enter, MarkStarted, Swap, Withdraw
from barpoint.tournament.formats import rounds_in
from barpoint.tournament.knockout import consolation_winner
from barpoint.tournament.state import PENDING
from tests.tournament.field import Field, refused


def byes(field, bracket="main"):
    return sorted(each.white for each in field.now.pairings.values() if each.bracket == bracket and not each.orange)


def test_a_seeded_draw_gives_the_byes_to_the_best_and_keeps_them_apart():
    field = Field.seeded(11)
    assert byes(field) == [1, 2, 3, 4, 5]
    t = field.play_out()
    assert [set(each.entrants) for each in t.by_round["main", 3].values()] == [{1, 4}, {2, 3}]


@pytest.mark.parametrize(("count", "asked", "size"), [(8, 16, 16), (7, 16, 8), (9, 4, 16), (8, None, 8), (2, 256, 4)])
def test_a_bracket_holds_everyone_and_at_most_twice_as_many(count, asked, size):
    assert len(Field.seeded(count, bracket_size=asked).now.draws["main"]) == size


def test_latecomers_take_all_eleven_byes_and_first_those_that_undo_no_match():
    field = Field.seeded(21)
    field.do(Enter((22,)))
    assert {5, 22} in field.ready()
    field.do(Enter(tuple(range(23, 33))))
    assert (byes(field), len(field.ready())) == ([], 16)
    refused(field, Enter((33,)), "no_room")


def test_a_bye_is_taken_only_until_its_holders_next_match_begins():
    field = Field.seeded(3)
    field.win(2)
    field.do(MarkStarted(final := field.match_of(1).id))
    refused(field, Enter((4,)), "no_room")
    field.do(MarkStarted(final, started=False))
    field.do(Enter((4,)))
    assert field.ready() == [{1, 4}]


def test_only_someone_who_is_out_enters_again():
    field = Field.seeded(5, consolation=True)
    refused(field, Enter((5,)), "already_entered")
    refused(field, Enter((6, 6)), "already_entered")
    field.win(4)
    field.do(Enter((), again=(5,)))
    assert (field.now.entrants[5].entries, 5 in field.now.draws["consolation"]) == (2, False)
    assert field.match_of(5).round == 1


def test_players_are_swapped_until_their_matches_begin():
    field = Field.seeded(7)
    field.do(Swap(1, 7))
    assert (byes(field), {1, 2} in field.ready()) == ([7], True)
    field.do(MarkStarted(field.match_of(1).id))
    refused(field, Swap(1, 7), "too_late")


def test_a_consolation_starts_as_losers_arrive_whatever_one_slow_match_does():
    field = Field.seeded(32, consolation=True)
    field.win(9, 3)
    assert field.ready("consolation") == [{24, 30}]
    field.win(*(each for each in range(2, 17) if each not in (9, 3)))
    assert len(field.ready("consolation")) == 7


def test_a_consolations_byes_are_spread_and_fill_last():
    field = Field.seeded(11, consolation=True)
    draw = field.now.draws["consolation"]
    assert sorted(draw[n : n + 2].count(PENDING) for n in range(0, 8, 2)) == [1, 2, 2, 2]
    field.win(6, 7, 8, 4)
    assert (field.ready("consolation"), byes(field, "consolation")) == ([{11, 10}, {9, 5}], [])


def test_a_consolation_closes_the_places_of_those_who_did_not_lose():
    t = Field.seeded(6, consolation=True).play_out()
    assert (sorted(filter(None, t.draws["consolation"])), consolation_winner(t)) == ([5, 6], 5)
    t = Field.seeded(3, consolation=True).play_out()
    assert ("consolation" in t.draws, consolation_winner(t)) == (False, None)


def test_a_loser_who_goes_home_gives_up_their_place():
    field = Field.seeded(8, consolation=True)
    field.win(1)
    field.do(Withdraw(8))
    field.win(2, 3)
    assert field.ready("consolation") == [{6, 7}]


def test_a_progressive_consolation_takes_each_rounds_losers_later():
    t = Field.seeded(16, consolation="progressive").play_out()
    entered = {}
    for pairing in t.pairings.values():
        if pairing.bracket == "consolation":
            entered = dict.fromkeys(pairing.entrants, pairing.round) | entered
    assert [entered.get(each) for each in range(1, 17)] == [None] * 2 + [4] * 2 + [2] * 4 + [1] * 8
    assert (rounds_in(t, "consolation"), consolation_winner(t)) == (5, 3)


def test_double_elimination_ranks_by_the_round_of_the_second_loss():
    field = Field.seeded(8, "double_elimination")
    t = field.play_out()
    assert (sorted(field.ranks().values()), len(t.pairings)) == ([1, 2, 3, 4, 5, 5, 7, 7], 14)


def test_the_winner_of_the_losers_bracket_must_win_twice():
    field = Field.seeded(3, "double_elimination")
    field.win(2, 1, 2, 2)
    assert field.ready("final") == [{1, 2}]
    field.win(2)
    assert (field.now.status, field.ranks()) == ("finished", {2: 1, 1: 2, 3: 3})


def test_each_slot_says_where_its_players_come_from_and_go():
    t = Field.seeded(4, "double_elimination").now
    semi, last_chance = by_spot(t)[Spot("main", 1, 1)], by_spot(t)[Spot("losers", 2, 0)]
    assert (semi.winner_to, semi.loser_to) == (("main", 2, 0), ("losers", 1, 0))
    assert [source[:2] for source in last_chance.sources] == [("winner", ("losers", 1, 0)), ("loser", ("main", 2, 0))]
    assert (last_chance.winner_to, last_chance.loser_to, len(slots(t))) == (("final", 1, 0), None, 7)
    field = Field.seeded(4, consolation=True)
    field.win(2)
    assert [slot.loser_to for slot in slots(field.now)[:2]] == [None, ("consolation", 1, 0)]
