"""From bytes to text, for files and names that do not say what character set they are in."""

from collections.abc import Sequence
from typing import NamedTuple

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")


class CodePages(NamedTuple):
    """Those that Windows may have used, the likeliest first."""

    text: tuple[str, ...]
    zip_names: tuple[str, ...]


_ANY = CodePages(
    ("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1256", "cp932"), ("cp850", "cp866", "cp737", "cp932")
)
# A name or two is little to go by, so each candidate that can be left out makes the guess better.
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
    """For a reader of a language such as "ru", "de-AT" or "ja_JP.UTF-8". Any other text stands for all languages."""
    spoken = language.lower().replace("_", "-").partition("-")[0]
    return next((pages for languages, pages in _BY_LANGUAGE.items() if spoken in languages.split()), _ANY)


def detected_encoding(data: bytes, candidates: Sequence[str]) -> str:
    """A Unicode encoding, or one of the candidates."""
    # Imported here to keep start-up quick.
    import chardet

    # All of the data is examined, since its only accented letter may be near the end.
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=[*_UNICODE, *candidates], no_match_encoding=candidates[0]
    )
    return found["encoding"] or candidates[0]
