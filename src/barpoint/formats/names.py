"""Players' names as files hold them."""

import re

_LONGEST_NAME = 100
# Control codes, lone surrogates, byte order marks, and the marks that reverse the text after them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\u202a-\u202e\u2066-\u2069]")
# What readers of a score line take for its separator, a rating, a comment or a game's heading.
_SCORE_LINE_SYNTAX = re.compile(r":|,(?=\s*\+?\d)|^[;#]|(?<=Game) ")


def plain_name(name: str) -> str:
    r"""Return a name as one printable line of limited length, or "Unnamed" if nothing is left.

    >>> plain_name(" Zoë\n Game 2\x1b ")
    'Zoë Game 2'
    """
    return " ".join(_UNSAFE.sub(" ", name).split())[:_LONGEST_NAME].rstrip() or "Unnamed"


def score_line_name(name: str) -> str:
    """Return a name with underscores in place of whatever would break a .mat file's score line.

    >>> score_line_name("Ann : 3,1500")
    'Ann _ 3_1500'
    """
    return _SCORE_LINE_SYNTAX.sub("_", plain_name(name))
