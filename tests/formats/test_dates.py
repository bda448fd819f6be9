"""The day on which a match was played, in each format."""

import json
from datetime import date

import pytest
from msgspec.structs import replace

from barpoint.formats.identity import fingerprint
from barpoint.formats.record import notes_of
from barpoint.formats.write import write_match
from tests.formats.binary.test_binary import bgf, xg
from tests.formats.matches import OPENING_ROW, mat, read
from tests.support.match_files import read_match

DAY = date(2024, 9, 17)
MATCH = read(mat(OPENING_ROW))


def headed(written):
    return read(mat(OPENING_ROW, tags=f'; [EventDate "{written}"]\n'))


@pytest.mark.parametrize(
    "written", ["2024.09.17", "2024-9-17 20:15", "20240917", "17.09.2024", "9/17/2024", "17 Sep 2024", "Sep 17, 2024"]
)
def test_a_heading_gives_it(written):
    assert headed(written) == replace(MATCH, date=DAY)


@pytest.mark.parametrize("written", ["", "????.??.??", "2024.13.45", "1899.12.30"])
def test_what_is_no_date_is_passed_over(written):
    assert headed(written) == MATCH


def test_one_that_could_be_two_days_is_not_guessed():
    match = headed("01/02/2024")
    assert match.date is None
    assert "either way round" in notes_of(match)[0]


@pytest.mark.parametrize("suffix", ["mat", "sgf"])
def test_it_is_written_and_makes_no_other_match(suffix):
    dated = read(write_match(replace(MATCH, date=DAY), suffix))
    assert (dated.date, fingerprint(dated)) == (DAY, fingerprint(MATCH))


def test_the_binary_formats_have_their_own():
    assert read_match(xg(MATCH, day=45552.9)).date == DAY
    assert read_match(bgf(MATCH, lambda whole: json.dumps(whole | {"date": "2024.09.17"}).encode())).date == DAY
    assert [read_match(pack(MATCH)).date for pack in (xg, bgf)] == [None, None]
