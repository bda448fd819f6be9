"""Positions of any game as text."""

import pytest

from barpoint.formats.errors import BadId
from barpoint.formats.ids import parse_id, position_text, xgid


@pytest.mark.parametrize(
    "text",
    [
        "tavla:25,6x3::turn=orange:length=7:score=2-6",
        "hypergammon:24,23:3x2:turn=orange:cube=2:owner=orange:max_cube=16:doubled:jacoby:beavers",
        "hypergammon:24,23:3x2:61:length=3:score=2-0:crawford",
        "long_nardy:24x15:24x15:max_cube=4096",
        "long_nardy:24x15:24x15:cube=2:owner=white",
    ],
)
def test_text_is_written_as_it_was_read(text):
    assert position_text(parse_id(text)) == text


@pytest.mark.parametrize(
    "pasted", ["Look at Fevga:24x14, 20:24X15:56, please.", "https://x/position?id=fevga%3A24x14%2C20%3A24x15%3A65&a=b"]
)
def test_text_is_found_in_what_is_pasted(pasted):
    assert position_text(parse_id(pasted)) == "fevga:24x14,20:24x15:65"


def test_backgammon_as_text_has_an_xgid():
    at = parse_id("standard:24x2,13x5,8x3,6x5:24x2,13x5,8x3,6x5:31")
    assert xgid(at).startswith("XGID=-b----E-C---eE---c-e----B-:0:0:1:31")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("plakato:24x15:24x15:65", "one of standard"),
        ("plakoto:24x15", "GAME:MOVER:OPPONENT"),
        ("tavli:24x15:24x15", "several games"),
        ("plakoto:26:24", "is no point"),
        ("plakoto:25:24", "no bar"),
        ("plakoto:6p:24", "no checker on it"),
        ("plakoto:6p:19p", "no checker on it"),
        ("plakoto:6p,6:19", "only one on the point"),
        ("plakoto:6:19", "both sides"),
        ("fevga:24:12", "both sides"),
        ("tavla:6p:19", "no checker is pinned"),
        ("hypergammon:24x4:24", "more than 3"),
        ("fevga:24:24:70", "No dice show"),
        ("fevga:24:24:cube=2", "no doubling cube"),
        ("fevga:24:24:colour=red", "is not the dice"),
        ("fevga:24:24:length=3:score=3-0", "is over"),
    ],
)
def test_bad_text_is_told_its_cause(text, cause):
    with pytest.raises(BadId, match=cause):
        parse_id(text)
