"""What one cell or line holds: a name, a number, a title or a remark."""

import re
import unicodedata

from barpoint.formats.rosters import words
from barpoint.formats.rosters.words import plain
from barpoint.name_keys import is_invisible, tidy

_JOINERS = "\u200c\u200d"
_LOOSE_JOINER = re.compile(rf"(?<!\S)[{_JOINERS}]+|(?<![{_JOINERS}])[{_JOINERS}]+(?!\S)")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"
_EDGES = f" *~|>•‣⁃∙·・･‧-‐‑–—―−=+→⇒⤷◦◻◼◽◾▷※›,;、，،؛@＠#\ufe0e\ufe0f\u20e3{_JOINERS}{_SKIN_TONES}"
_WRAPPED = re.compile(r"""["“„«「]([^"“”«»]+)["”“»」]|'(.+)'|_(.+)_|`(.+)`|【(.+)】""")
_LETTER = re.compile(r"[^\W\d_]")
_HAN = re.compile("[\u4e00-\u9fff]")
_ADDRESS = r"(?:mailto:)?[\w.+'-]{1,64}@[\w-]+\.[\w.-]+|https?://\S+|www\.\S+"
# A rating with the experience after it has as many digits as a phone number.
_PHONE = r"(?![12]\d{3}(?:[.,]\d+)? \d{1,5}(?![ .-]?\d))[+(]{0,2}\d(?:[ ()./-]{0,2}\d){6,14}(?<!\.\d)"
CONTACT = re.compile(rf"[<(\[]?(?<![\w.+'-])(?:{_ADDRESS}|{_PHONE})[>)\]]?")
TIME_OR_DATE = re.compile(
    r"\d[:：]\d\d|\b\d\d?(?:\.\d\d)? ?(?:[ap]m|uhr)\b|\b\d{1,4}[./-]\d\d?[./-]\d|\b\d\d?/\d|\d[月時]", re.IGNORECASE
)
_MOST_WORDS = 7


def visible(text: str) -> str:
    """Return text with single spaces and no invisible marks, except the joiners that Persian needs inside a word."""
    if not text.isprintable() or not text.isascii():
        text = _TERMINAL_COLOUR.sub("", text)
        text = "".join(c for c in text if c in _JOINERS or c.isspace() or not is_invisible(c))
        text = _LOOSE_JOINER.sub("", text)
    return tidy(text)


def is_decoration(character: str) -> bool:
    # Co: Word's bullets are private characters of the Symbol font. Cn: emoji newer than this Python.
    return character in _EDGES or unicodedata.category(character) in ("So", "Co", "Cn")


def undecorated(text: str) -> str:
    """Return text without the bullets, emoji, quotation marks and emphasis around it.

    >>> undecorated("✅ @*Ann Lee* 🎲"), undecorated('"Bob"'), undecorated('Cy "Ace"')
    ('Ann Lee', 'Bob', 'Cy "Ace"')
    """
    kept = [at for at, character in enumerate(text) if not is_decoration(character)]
    text = text[kept[0] : kept[-1] + 1] if kept else ""
    wrapped = _WRAPPED.fullmatch(text)
    return wrapped[wrapped.lastindex or 0].strip() if wrapped else text


def has_letters(text: str) -> bool:
    return bool(_LETTER.search(text))


def may_be_name(text: str) -> bool:
    """Say whether a cell has words other than an address, a date or a remark such as "paid"."""
    rest = CONTACT.sub("", text)
    if TIME_OR_DATE.search(rest) and len(_LETTER.findall(rest)) <= 3:
        return False
    key = plain(rest)
    return has_letters(rest) and (key not in words.REMARK or (key in words.REMARK_OR_NAME and rest.istitle()))


def full_name(first: str, last: str) -> str:
    """Join a first and a last name in the order of their language.

    >>> full_name("Ann", "Lee"), full_name("太郎", "山田")
    ('Ann Lee', '山田太郎')
    """
    return last + first if _HAN.match(last) and not first.isascii() else f"{first} {last}".strip()


def first_name_first(name: str) -> str:
    """Turn "Last, First" round. Any other name is returned as it is.

    >>> first_name_first("Lee, Ann"), first_name_first("Sammy Davis, Jr.")
    ('Ann Lee', 'Sammy Davis, Jr.')
    """
    last, *rest = (part.strip() for part in re.split("[,،，]", name))
    return full_name(rest[0], last) if len(rest) == 1 and plain(rest[0]) not in words.SUFFIX else name


def is_title(text: str) -> bool:
    """Say whether a line at the top of a list names the event, its time or the list itself."""
    key = plain(text)
    hints = words.GAME_OR_DAY.count_in(key)
    dated = bool(re.search(r"\d", key)) and bool(hints or (words.MONTH.count_in(key) and re.search(r"\d\S|^\d", key)))
    return bool(
        words.EVENT.count_in(key)
        or key in words.GAME_OR_DAY
        or hints > 1
        or key.endswith(" backgammon")
        or dated
        or TIME_OR_DATE.search(text)
        or text.endswith((":", "："))
    )


def is_total(text: str) -> bool:
    """Say whether a line sums a list up, as "Total: 12" and "12 players" do."""
    key = plain(text)
    rest = " ".join(word for word in re.sub(r"\d+[名人]?", " ", key).split() if word not in words.TOTAL)
    if not rest:
        # Sum and Media are names too.
        return has_letters(key) and (key not in words.TOTAL_OR_NAME)
    counted = rest in words.EVENT or (rest in words.RATING and words.TOTAL.count_in(key) > 0)
    return rest in words.TOTAL or (counted and rest != key)


def is_sentence(text: str) -> bool:
    """Say whether a line is a message rather than a name."""
    key, said = plain(text), text.split()
    small = [word for word in said if word.islower() and plain(word) not in words.PARTICLE]
    return (
        len(said) > _MOST_WORDS
        or words.GREETING.begin(key)
        or key in words.FAREWELL
        or (len(said) > 2 and text.endswith(("?", "!", "؟")))
        or (len(small) > 2 and (len(said) > 4 or not text.islower()))
        or text.endswith(("。", "ます", "です", "ください"))
    )
