"""One message to one push service: encrypted (RFC 8291), signed (RFC 8292) and posted (RFC 8030).

Its libraries are slow to load, so this module is imported for the first push.
"""

import time
from email.utils import parsedate_to_datetime
from typing import NamedTuple

import aiohttp
import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from py_vapid import Vapid
from yarl import URL

from barpoint.club.notices.keys import from_text, signing_key
from barpoint.club.push_addresses import accepted_contact
from barpoint.club.runtime.tls import client_context
from barpoint.store.push import Subscription

_TIMEOUT_SECONDS = 10
_TOKEN_VALID_SECONDS = 12 * 3600
# Apple asks that a token be made at most once an hour.
_TOKEN_KEPT_SECONDS = 6 * 3600
_MOST_TOKENS = 1000


class Reply(NamedTuple):
    status: int | None
    """The HTTP status, or None if the service could not be reached."""
    retry_after: float = 0
    trouble: str = ""


class Tokens:
    """The club's VAPID tokens: one for each push service and contact."""

    def __init__(self, private_key: bytes) -> None:
        # The library's own check of the contact refuses an address with a port.
        self._vapid = Vapid(signing_key(private_key), conf={"no-strict": True})
        self._kept: dict[tuple[str, str], tuple[float, dict[str, str]]] = {}

    def headers(self, origin: str, contact: str, now: float) -> dict[str, str]:
        made_at, headers = self._kept.pop((origin, contact), (0.0, {}))
        if not headers or not 0 <= now - made_at < _TOKEN_KEPT_SECONDS:
            claims = {"aud": origin, "sub": contact, "exp": int(now) + _TOKEN_VALID_SECONDS}
            made_at, headers = now, self._vapid.sign(claims)
        if len(self._kept) >= _MOST_TOKENS:
            del self._kept[next(iter(self._kept))]  # the one longest unused
        self._kept[origin, contact] = made_at, headers
        return headers


class PushSender:
    def __init__(self, private_key: bytes) -> None:
        self._tokens = Tokens(private_key)
        self._tls = client_context()

    async def post(self, to: Subscription, origin: str, message: bytes, headers: dict[str, str]) -> Reply:
        signed = self._tokens.headers(origin, accepted_contact(to.contact), time.time())
        try:
            async with aiohttp.request(
                "POST",
                URL(to.endpoint, encoded=True),
                data=_encrypted(message, to),
                headers={**headers, **signed, "Content-Encoding": "aes128gcm"},
                allow_redirects=False,
                ssl=self._tls,
                timeout=aiohttp.ClientTimeout(_TIMEOUT_SECONDS),
            ) as reply:
                return Reply(reply.status, seconds_until(reply.headers.get("Retry-After", ""), time.time()))
        except (aiohttp.ClientError, OSError, UnicodeError) as error:
            return Reply(None, trouble=type(error).__name__)


def _encrypted(message: bytes, to: Subscription) -> bytes:
    one_time_key = ec.generate_private_key(ec.SECP256R1())
    body: bytes = http_ece.encrypt(
        message, private_key=one_time_key, dh=from_text(to.p256dh), auth_secret=from_text(to.auth), version="aes128gcm"
    )
    return body


def seconds_until(retry_after: str, now: float) -> float:
    """Return the wait that a Retry-After header asks for, or 0 if it cannot be read.

    >>> [seconds_until(text, 20) for text in ("7", "Thu, 01 Jan 1970 00:01:00 GMT", "soon")]
    [7.0, 40.0, 0]
    """
    try:
        return float(retry_after) if retry_after.isdigit() else parsedate_to_datetime(retry_after).timestamp() - now
    except (ValueError, OverflowError):
        return 0
