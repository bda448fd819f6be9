"""Reading a file that a test knows to hold a match."""

from barpoint.formats.read import read_file
from barpoint.formats.record import MatchRecord


def read_match(data, language=""):
    found = read_file(data, language)
    assert isinstance(found, MatchRecord)
    return found
