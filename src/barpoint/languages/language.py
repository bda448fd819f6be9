"""One language's translations, and putting a phrase into it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from string import Formatter, digits

from barpoint.messages import Phrase

NOTATION = frozenset({"point", "source", "target", "die", "face", "first", "second", "high", "low"})
"""The parameters that hold a point's or a die's number. They keep the digits that the board shows."""

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufefc\U00010800-\U0001efff]")
_GROUPED_FROM = 10_000


@dataclass(frozen=True, eq=False)
class Language:
    """A language's translations, digits and direction. A message with no translation stays English."""

    tag: str
    direction: str = "ltr"
    thousands: str = ","
    messages: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Each message's translation, in all its plural forms, by `key_of`."""
    plural_form: Callable[[int], int] = lambda count: int(count != 1)
    digits: str = digits
    isolates: bool = True
    decimal_sign: str = "."

    @property
    def separator(self) -> str:
        """The mark between facts on a line: a dot, or a comma where a dot would be read as a Persian or Arabic zero."""
        return "، " if self.digits[0] in "\u0660\u06f0" else " · "

    def wording(self, message: str, context: str | None = None) -> str:
        """Return a message's translation, with its parameters not yet filled in."""
        return self.messages.get(key_of(message, context), [message])[0]

    def wording_for(self, message: str, plural: str, count: int) -> str:
        """Return the plural form of a message's translation for `count`, with its parameters not yet filled in."""
        if forms := self.messages.get(message):
            return forms[min(self.plural_form(count), len(forms) - 1)]
        return message if count == 1 else plural

    def say(self, text: str) -> str:
        """Translate a `Phrase` and fill in its parameters. Any other text is left as it is."""
        if not isinstance(text, Phrase):
            return str(text)
        if text.plural is None:
            wording = self.wording(text.message, text.context)
        else:
            count = text.parameters["count"]
            assert isinstance(count, int)
            wording = self.wording_for(text.message, text.plural, count)
        return "".join(
            words + (self.parameter(name, text.parameters[name], spec or "") if name else "")
            for words, name, spec, _ in Formatter().parse(wording)
        )

    def parameter(self, name: str, value: object, spec: str = "") -> str:
        """Format one parameter's value for a sentence in this language."""
        if isinstance(value, Phrase):
            return self.say(value)
        if isinstance(value, int):
            return format(value, spec) if name in NOTATION else self.figure(value, grouped=spec == ",")
        # A refusal begins with its field's name, which programs look for, so no invisible marks go around it.
        return format(value, spec) if name == "field" else self.isolated(format(value, spec))

    def figure(self, number: int, *, grouped: bool = False) -> str:
        """Write a number in this language's digits. Thousands are grouped from 10,000 on, or always if `grouped`."""
        grouped = grouped or abs(number) >= _GROUPED_FROM
        signs = str.maketrans(digits + ",", self.digits + self.thousands)
        return format(number, "," if grouped else "").translate(signs)

    def decimal(self, number: float, places: int) -> str:
        """Write a number in this language's digits, with at most `places` decimals. A half is rounded up.

        >>> ENGLISH.decimal(1500.5, 0), ENGLISH.decimal(2 / 3, 2), ENGLISH.decimal(10.0, 2)
        ('1501', '0.67', '10')
        """
        if isinstance(number, int):
            return str(number).translate(self._decimal_signs)
        rounded = Decimal(str(number)).quantize(Decimal(10) ** -places, ROUND_HALF_UP).normalize()
        return format(rounded, "f").translate(self._decimal_signs)

    @cached_property
    def _decimal_signs(self) -> dict[int, int]:
        return str.maketrans(digits + ".", self.digits + self.decimal_sign)

    def isolated(self, text: str) -> str:
        """Wrap text in Unicode isolates where needed, so that its direction does not reorder the words around it."""
        if self.isolates and text and (self.direction == "rtl" or _RIGHT_TO_LEFT.search(text)):
            return f"\u2068{text}\u2069"
        return text


def key_of(message: str, context: str | None) -> str:
    """Join a message and its context into one key, as gettext's compiled catalogues do."""
    return f"{context}\x04{message}" if context else message


ENGLISH = Language("en")
PLAIN_ENGLISH = Language("en", isolates=False)
"""English with no invisible direction marks, for programs that ask for no language."""
