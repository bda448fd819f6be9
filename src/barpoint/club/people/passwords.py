"""Passwords and bearer tokens, neither of which is ever stored."""

import hashlib
import secrets
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from barpoint.errors import Invalid
from barpoint.messages import tr

SHORTEST = 8
LONGEST = 256
_FEWEST_GUESSES = 10**6
# zxcvbn's time grows steeply with length: seconds for 72 well-chosen characters.
_JUDGED_CHARACTERS = 20
_judging = threading.Lock()  # zxcvbn keeps a call's own words in a global

_hasher = PasswordHasher()  # Argon2id with RFC 9106's low-memory profile


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hash_token(token: str) -> str:
    """Return a token's SHA-256 hash. A token is 256 random bits, so it needs no salt or slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _bytes_of(password: str) -> bytes:
    # Keyboards differ in how they compose accents.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


def check_length(password: str) -> None:
    if len(password) < SHORTEST:
        detail = tr("A password needs at least {least} characters.", least=SHORTEST)
    elif len(password) > LONGEST:
        detail = tr("A password needs at most {most} characters.", most=LONGEST)
    else:
        return
    raise Invalid("bad_password", detail, field="password")


def check_not_guessable(password: str, name: str) -> None:
    """Refuse a new password that is common, a simple pattern or its owner's name. It is slow: call it in a thread."""
    from zxcvbn import zxcvbn  # its word lists take 14 MB

    text = unicodedata.normalize("NFKC", password)
    # The rest of a long passphrase may make up for an easy beginning.
    start, rest = text[:_JUDGED_CHARACTERS], text[_JUDGED_CHARACTERS:][-_JUDGED_CHARACTERS:]
    with _judging:
        easy = all(zxcvbn(part, [name, "barpoint"])["guesses"] < _FEWEST_GUESSES for part in (start, rest) if part)
    if easy:
        detail = tr("That password is too easy to guess. Try a few words that do not belong together.")
        raise Invalid("bad_password", detail, field="password")


def hash_password(password: str) -> str:
    return _hasher.hash(_bytes_of(password))


@cache
def _dummy_hash() -> str:
    """Return a hash that no password matches, to check against when a player has none."""
    return _hasher.hash(new_token())


def matches(password_hash: str | None, password: str) -> bool:
    """Check a password against its hash. A missing hash takes as long, so that timing reveals no names."""
    try:
        return _hasher.verify(password_hash or _dummy_hash(), _bytes_of(password))
    except VerificationError:
        return False
