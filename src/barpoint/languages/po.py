"""Reading a `.po` file as it is, so that a host has nothing to compile."""

import logging
import re
from gettext import c2py
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from barpoint.languages.language import ENGLISH, Language, key_of

_log = logging.getLogger(__name__)

# The code point of each script's zero. Babel names a language's numbering system, but does not give its digits.
_ZEROS = {"arab": 0x660, "arabext": 0x6F0, "deva": 0x966, "beng": 0x9E6, "tibt": 0xF20, "mymr": 0x1040}
_STEP = r"(?:bar|[0-9]+)(?:/(?:off|[0-9]+)\*?)+(?:\([0-9]\))?"
_NUMBER = r"(?:\{\w+\}|\d+)"
_FILE_ENDING = r"(?<![\w.}])\.[a-z]{2,3}\b"
# Plays, rolls, scores and file endings must read left to right. Finding them here spares a translator from typing
# invisible marks.
_LEFT_TO_RIGHT = re.compile(rf"{_STEP}(?: {_STEP})*|{_NUMBER}(?:[-–]{_NUMBER})+|{_FILE_ENDING}")


def locale_of(path: Path) -> Locale:
    return Locale.parse(path.stem.replace("-", "_"))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, locale_of(path), abort_invalid=True)


def load(tag: str, path: Path) -> Language:
    """Load a language from its `.po` file.

    A faulty translation falls back to English, and so does the whole language if the file cannot be read.
    """
    try:
        catalogue, locale = read(path), locale_of(path)
        plural_form = c2py(catalogue.plural_expr)
    except (OSError, ValueError, PoFileError, UnknownLocaleError) as error:
        _log.warning("%s cannot be read, so its readers get English: %s", path, error)
        return ENGLISH
    messages = {}
    for message in catalogue:
        if not message.id or not is_translated(message):
            continue
        english = _forms(message.id)[0]
        if parameters_match(message):
            forms = _forms(message.string)
            if locale.text_direction == "rtl":
                forms = [_LEFT_TO_RIGHT.sub("\u2066\\g<0>\u2069", form) for form in forms]
            messages[key_of(english, message.context)] = forms
        else:
            _log.warning("%s, line %s: the {parameters} differ from those of %r.", path, message.lineno, english)
    zero = _ZEROS.get(locale.default_numbering_system, ord("0"))
    digits = "".join(chr(zero + digit) for digit in range(10))
    thousands = get_group_symbol(locale, numbering_system="default")
    point = get_decimal_symbol(locale, numbering_system="default")
    return Language(tag, locale.text_direction, thousands, messages, plural_form, digits, decimal_sign=point)


def is_translated(message: Message) -> bool:
    return not message.fuzzy and all(_forms(message.string))


def parameters_match(message: Message) -> bool:
    """Whether a translation uses the same `{parameters}` as the English.

    A plural form may drop or add `{count}`, and `{most:,}` may lose its comma.
    """
    try:
        english = {parameter for form in _forms(message.id) for parameter in _parameters(form)}
        translations = [_parameters(form) for form in _forms(message.string)]
    except ValueError:
        return False
    optional = {"count"} if message.pluralizable else set()
    names = {name for name, _, _ in english}
    allowed = english | {(name, "", None) for name in names | optional}
    return all(used <= allowed and {name for name, _, _ in used} >= names - optional for used in translations)


def _parameters(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None}


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]
