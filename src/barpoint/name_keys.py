"""Keys that say whether two spellings are the same name, for logins, challenges, aliases, searches and entrants.

Players' keys are stored, so a change here needs a migration that makes them anew.
"""

import re
import unicodedata

_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Marks that draw nothing, or only choose between forms of the character before them.
_SELECTORS = re.compile("[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Arabic's optional vowel signs, and the stroke that only stretches a word.
_ARABIC_EXTRAS = re.compile("[\u0640\u064b-\u0652\u0670]")
_KEYBOARD_EQUIVALENTS = str.maketrans(
    {
        "\u0131": "i",  # Turkish dotless i, whose capital is I
        "\u0326": "\u0327",  # Romanian's comma below, which older keyboards type as a cedilla
        "\u06cc": "\u064a",  # Persian yeh
        "\u0649": "\u064a",  # alef maksura, which Persian writes as yeh
        "\u06a9": "\u0643",  # Persian kaf
        "\u0629": "\u0647",  # teh marbuta, which Persian writes as heh
        "\u06c1": "\u0647",  # Urdu heh
        "\u0671": "\u0627",  # alef wasla
        "\u2018": "'",  # phones curl an apostrophe as it is typed
        "\u2019": "'",
        "\u2010": "-",
    }
)
# Marks that people type or omit in the same name: the dot of Turkish İ, the accents that Greek capitals drop, and the
# hamza on an alef, which Persian leaves out. On other letters a mark makes a different name.
_OPTIONAL_MARKS = re.compile("(i)\u0307+|([\u03b1-\u03c9])[\u0300-\u036f]+|(\u0627)[\u0654\u0655]+")
_HEH_WITH_HAMZA = "\u06d5\u0654", "\u0647\u0654"  # as the older and the standard Persian keyboard type it
_DIGIT = re.compile(r"\d")


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") or character in _BLANKS


def tidy(text: str) -> str:
    """Return the text with its accents composed, and single spaces between words."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def spelling_key(name: str) -> str:
    """Return a key that ignores a name's case, character width, spacing and invisible characters.

    It is the first step of `name_key`, and tells apart older accounts that share one of those.
    """
    visible = "".join(c for c in _SELECTORS.sub("", tidy(name)) if not is_invisible(c))
    return tidy(unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold()))


def name_key(name: str) -> str:
    """Return a key that is the same for a name however it is capitalised, and on whichever keyboard it is typed.

    >>> name_key("Yılmaz") == name_key("YILMAZ"), name_key("Νίκος") == name_key("ΝΙΚΟΣ"), name_key("José")
    (True, True, 'josé')
    """
    spelling = spelling_key(name)
    letters = _ARABIC_EXTRAS.sub("", unicodedata.normalize("NFD", spelling)).translate(_KEYBOARD_EQUIVALENTS)
    letters = _OPTIONAL_MARKS.sub(r"\1\2\3", letters).replace(*_HEH_WITH_HAMZA)
    return tidy(_DIGIT.sub(lambda digit: str(int(digit[0])), letters)) or spelling
