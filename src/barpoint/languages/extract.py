"""Finding every message in the Python, the templates and the browser's code."""

import re
from ast import literal_eval
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from barpoint.languages import po
from barpoint.languages.language import key_of

SOURCE = Path(__file__).parent.parent

_KEYWORDS: dict[str, Any] = {"tr": (1,), "trn": (1, 2), "trc": ((1, "c"), 2)}
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_CALL = re.compile(rf"(?<!function )\b(tr[nc]?)\(\s*(?:({_STRING})\s*(?:,\s*({_STRING})|(?=[,)])))?")


def keys_in(script: bytes) -> Iterator[str]:
    """Yield the key in `Language.messages` of each message that a browser module uses."""
    for call in _CALL.finditer(script.decode()):
        first = literal_eval(call[2])
        yield key_of(literal_eval(call[3]), first) if call[1] == "trc" else first


def _from_javascript(file: IO[bytes], *_: object, **__: object) -> Iterator[tuple[int, str, list[str], list[str]]]:
    """Extract a script's messages for Babel, whose own extractor misses a message among another's parameters."""
    source = file.read().decode()
    for call in _CALL.finditer(source):
        line = source.count("\n", 0, call.start()) + 1
        if not call[2 if call[1] == "tr" else 3]:
            raise ValueError(f"{file.name}, line {line}: a message must be a string literal.")
        yield line, call[1], [literal_eval(text) for text in call.group(2, 3) if text], []


def template() -> Catalog:
    """Return a catalogue of every message in the source, with no translations."""
    methods: list[tuple[str, Any]] = [
        ("messages.py", "ignore"),
        ("**.py", "python"),
        ("**.html", "jinja2.ext:babel_extract"),
        ("**.js", _from_javascript),
    ]
    catalogue = Catalog(project="Barpoint", charset="utf-8")
    for path, line, message, _, context in extract_from_dir(SOURCE, methods, {"**.html": {"silent": "no"}}, _KEYWORDS):
        catalogue.add(message, locations=[(path, line)], context=context)
    return catalogue


def update(path: Path, messages: Catalog) -> Catalog:
    """Update or create a `.po` file with the code's messages. A reworded message keeps its translation, as fuzzy."""
    if path.exists():
        catalogue = po.read(path)
    else:
        catalogue = Catalog(po.locale_of(path), header_comment="", project="Barpoint", charset="utf-8", fuzzy=False)
    catalogue.update(messages, update_creation_date=False)
    with path.open("wb") as file:
        # Line numbers would change the file with every edit of the code.
        write_po(file, catalogue, width=120, include_lineno=False, ignore_obsolete=True)
    return catalogue
