"""What a free board answers when it is asked the questions of any table."""

import pytest
from msgspec import json
from msgspec.structs import replace

from barpoint.errors import NotNow
from barpoint.freeboard.layout import Layout
from barpoint.freeboard.state import FreeBoard
from barpoint.rules.seats import Pair
from barpoint.rules.situation import Situation

BOARD = FreeBoard(id="b", secret=b"s", public=False, players=Pair(1, None), permitted=(7,), layout=Layout(Situation()))


@pytest.mark.parametrize("public", [False, True])
def test_its_terms_are_untimed_and_as_public_as_the_board(public):
    terms = replace(BOARD, public=public).terms
    assert (terms.public, terms.timed, terms.rated, terms.one_login) == (public, False, False, False)


def test_its_people_are_the_seated_and_the_permitted():
    assert BOARD.people == {1, 7}


def test_it_refuses_to_be_a_refereed_table():
    with pytest.raises(NotNow) as refusal:
        BOARD.refereed()
    assert refusal.value.code == "wrong_table"


def test_its_answers_are_not_stored():
    assert not {"kind", "terms", "deadline", "pairing", "awaits_computer"} & set(json.decode(json.encode(BOARD)))
