"""Sentences for players. They are written where nobody knows the reader's language, and translated when sent."""

import json
from collections.abc import Mapping


class Phrase(str):
    """An English string that remembers its message and parameters, so that it can be translated later."""

    message: str
    plural: str | None
    context: str | None = None
    parameters: Mapping[str, object]


def tr(message: str, /, **parameters: object) -> Phrase:
    """Mark a message for translation, and fill in its parameters. `message` must be a literal, so that Babel finds it.

    >>> tr("Point {point} is blocked.", point=19)
    'Point 19 is blocked.'
    """
    return _phrase(message, message, None, parameters)


def trn(message: str, plural: str, count: int, /, **parameters: object) -> Phrase:
    """Mark a message that has a singular and a plural for translation, and choose the form for `count`.

    >>> trn("{count} token", "{count} tokens", 2)
    '2 tokens'
    """
    return _phrase(message if count == 1 else plural, message, plural, {"count": count, **parameters})


def trc(context: str, message: str, /) -> Phrase:
    """Mark a message for translation, with a context that tells it from the same word in another sense."""
    phrase = _phrase(message, message, None, {})
    phrase.context = context
    return phrase


def to_text(phrase: Phrase) -> str:
    """Encode a phrase as JSON, for storing. Its parameters must be numbers, text or other phrases."""
    return json.dumps(_parts(phrase))


def _parts(phrase: Phrase) -> list[object]:
    parameters = {name: _parts(each) if isinstance(each, Phrase) else each for name, each in phrase.parameters.items()}
    return [phrase.message, phrase.plural, parameters]


def from_text(stored: str) -> Phrase:
    """Decode a phrase stored by `to_text`. It also reads a plain English sentence, as release 0.1.0 stored them.

    >>> from_text(to_text(tr("Point {point} is blocked.", point=19))).parameters
    {'point': 19}
    """
    if not stored.startswith("["):
        message = stored.replace("{", "{{").replace("}", "}}")
        return _phrase(message, message, None, {})
    return _from_parts(*json.loads(stored))


def _from_parts(message: str, plural: str | None, stored: Mapping[str, object]) -> Phrase:
    parameters = {name: _from_parts(*each) if isinstance(each, list) else each for name, each in stored.items()}
    return _phrase(message if parameters.get("count") == 1 else plural or message, message, plural, parameters)


def _phrase(english: str, message: str, plural: str | None, parameters: Mapping[str, object]) -> Phrase:
    phrase = Phrase(english.format_map(parameters))
    phrase.message, phrase.plural, phrase.parameters = message, plural, parameters
    return phrase
