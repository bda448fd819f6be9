"""Terms and their editing, lengths, boards and names."""

import pytest
from msgspec.structs import replace

from barpoint.tournament.commands import ClearResult, Edit, Enter, MarkStarted, Rename, SetBoard
from barpoint.tournament.events import Renamed, Seated, apply
from barpoint.tournament.terms import length_of
from tests.tournament.field import Field, refused


def edit(field, name="Open", **terms):
    return Edit(name, replace(field.now.terms, **terms), None)


def boards(field):
    return {min(each.entrants): each.board for each in field.now.undecided}


def test_each_round_has_its_length_and_the_last_repeats():
    t = Field.seeded(16, length=9, lengths=(3, 5, 7), consolation=True).now
    assert [length_of(t, "main", number) for number in (1, 2, 3, 4)] == [3, 5, 7, 7]
    assert length_of(t, "consolation", 1) == 9
    assert length_of(Field.seeded(4, consolation=True, consolation_length=1).now, "consolation", 1) == 1
    t = Field.seeded(4, "double_elimination", lengths=(3, 5, 7)).now
    assert [length_of(t, bracket, number) for bracket in ("losers", "final") for number in (1, 2)] == [3, 5, 7, 7]


def test_any_term_is_edited_until_the_start():
    field = Field.seeded(4, start=False, fee=5)
    field.do(edit(field, "Cup", format="swiss", rounds=3, fee=2))
    assert (field.now.name, field.now.terms.format, field.now.pot) == ("Cup", "swiss", 8)
    refused(field, edit(field, fee=3), "fee_agreed")
    field.do(Enter((None,) * 30))
    refused(field, edit(field, venue="online"), "typed_entrants")
    refused(field, edit(field, format="round_robin", rounds=None), "tournament_full")


@pytest.mark.parametrize(
    ("terms", "at_fault"),
    [
        ({"rounds": 3}, "rounds"),
        ({"format": "double_elimination", "consolation": True}, "consolation"),
        ({"format": "swiss", "consolation_length": 3}, "consolation_length"),
        ({"format": "swiss", "bracket_size": 8}, "bracket_size"),
        ({"bracket_size": 12}, "bracket_size"),
        ({"bracket_size": 512}, "bracket_size"),
    ],
)
def test_terms_that_do_not_fit_name_their_field(terms, at_fault):
    field = Field.seeded(4, start=False)
    assert refused(field, edit(field, **terms), "bad_option").field == at_fault


def test_after_the_start_only_the_name_and_rounds_to_come_change():
    field = Field.seeded(4)
    field.do(edit(field, length=3))
    field.win(1)
    field.do(edit(field, "Cup", lengths=(3, 7)))
    assert (field.now.name, length_of(field.now, "main", 2)) == ("Cup", 7)
    refused(field, edit(field, lengths=(5, 7)), "round_begun")
    assert refused(field, edit(field, consolation=True), "already_started").field == "consolation"


def test_a_match_that_waits_at_its_table_is_paired_anew_for_a_new_length():
    field = Field.seeded(4, venue="online")
    field.now = apply(field.now, Seated({1: "one", 2: "another"}))
    field.do(edit(field, length=3))
    assert (list(field.now.pairings), field.ready()) == ([3, 4], [{1, 4}, {2, 3}])
    field.show(field.match_of(1))
    refused(field, edit(field, length=5), "round_begun")


def test_boards_are_given_moved_and_never_shared():
    field = Field.seeded(8)
    assert boards(field) == {1: 1, 4: 2, 2: 3, 3: 4}
    field.do(SetBoard(field.match_of(1).id, 4))
    assert boards(field) == {1: 4, 4: 2, 2: 3, 3: 1}
    first = field.win(3)
    field.win(1, 4)
    assert boards(field) == {2: 3, 1: 1}
    field.do(ClearResult(first))
    assert boards(field) == {2: 3, 1: 1, 3: 2}
    refused(Field.seeded(2, venue="online"), MarkStarted(1), "not_at_the_board")


@pytest.mark.parametrize("count", [3, 4])
def test_a_latecomer_to_a_round_robin_gains_every_pairing(count):
    field = Field.seeded(count, "round_robin")
    field.win(1)
    field.do(Enter((9,)))
    assert sum(count + 1 in pair for pair in field.ready()) == count


def test_renaming_needs_an_entrant():
    field = Field.seeded(2)
    assert field.do(Rename(2)) == [Renamed(2)]
    refused(field, Rename(3), "not_found")
