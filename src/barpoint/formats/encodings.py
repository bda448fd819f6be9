"""From bytes to text, for files and names that do not say what character set they are in."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


class CodePages(NamedTuple):
    """The Windows code pages to try for a file's text and for names in a zip, the likeliest first."""

    text: tuple[str, ...]
    zip_names: tuple[str, ...]


_ANY = CodePages(
    ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1256", "cp932"), ("cp850", "cp866", "cp737", "cp932")
)
# A name or two is little evidence, so the guess is better when the user's language narrows the candidates.
_BY_LANGUAGE = {
    "ar fa ur": CodePages(("cp1256", "cp1252"), ("cp720",)),
    "az tr": CodePages(("cp1254", "cp1251"), ("cp857",)),
    "be bg kk mk ru uk": CodePages(("cp1251", "cp1252"), ("cp866",)),
    "ca da de es fi fr is it nb nl nn no pt sv": CodePages(("cp1252", "cp1251", "cp1253"), ("cp850",)),
    "cs hr hu pl ro sk sl": CodePages(("cp1250", "cp1251"), ("cp852",)),
    "el": CodePages(("cp1253", "cp1252"), ("cp737",)),
    "ja": CodePages(("cp932",), ("cp932",)),
}


def code_pages(language: str) -> CodePages:
    """Return the likely code pages for a locale's name or an Accept-Language header, by its first known language.

    >>> code_pages("en-US,en;q=0.9,ru;q=0.8") == code_pages("ru_RU.UTF-8") != code_pages("en-RU") == code_pages("")
    True
    """
    spoken = re.findall(r"(?:^|,) *([a-z]+)", language.lower())
    return next((pages for each in spoken for names, pages in _BY_LANGUAGE.items() if each in names.split()), _ANY)


def detected_encoding(data: bytes, candidates: Sequence[str]) -> str:
    """Guess the data's encoding: a Unicode one, or one of the candidates."""
    # Imported here to keep start-up quick.
    import chardet

    # All of the data is examined, since its only accented letter may be near the end.
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=[*_UNICODE, *candidates], no_match_encoding=candidates[0]
    )
    return found["encoding"] or candidates[0]
