"""Web Push: taking subscriptions, and the outbox's handler that sends a notice to one."""

import asyncio
import hashlib
import logging
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import json
from msgspec.structs import asdict
from sqlalchemy import Connection

from barpoint.club import push_addresses
from barpoint.club.caller import Caller
from barpoint.club.look import logo_files
from barpoint.club.look.service import ClubLook
from barpoint.club.notices import keys
from barpoint.club.notices.kinds import KINDS, notice_view
from barpoint.club.runtime.outbox import Later
from barpoint.club.runtime.timekeeper import Timekeeper, wall_ms
from barpoint.club.schemas.notices import Notice
from barpoint.club.settings import Settings
from barpoint.errors import Invalid
from barpoint.languages import choice
from barpoint.languages.language import ENGLISH, Language
from barpoint.messages import tr
from barpoint.store import notices, players, push
from barpoint.store.db.database import Database
from barpoint.store.jobs import SendPush
from barpoint.store.push import Subscription

if TYPE_CHECKING:
    from barpoint.club.notices.push_sender import PushSender

log = logging.getLogger(__name__)

_LONGEST_BACKOFF_SECONDS = 3600
_LONGEST_REST_SECONDS = 86_400
_LONGEST_HOST = 260
_BUSY = 406, 408, 429  # Microsoft's service throttles with 406
_TOPIC_BYTES = 24  # RFC 8030 allows 32 characters of base64url


class PushOutcome(NamedTuple):
    origin: str
    trouble: str | None
    """Why the push service did not take the message, or None if it did."""


class Pushing:
    def __init__(self, database: Database, keeper: Timekeeper, settings: Settings, look: ClubLook) -> None:
        self._database = database
        self._keeper = keeper
        self._settings = settings
        self._look = look
        self._public_key: str | None = None
        self._sender: PushSender | None = None
        self._loading = asyncio.Lock()
        self.last_outcome: PushOutcome | None = None

    async def public_key(self) -> str:
        if self._public_key is None:
            self._public_key = await asyncio.to_thread(keys.public_key, await self._database.read(push.private_key))
        return self._public_key

    async def subscribe(self, caller: Caller, endpoint: str, p256dh: str, auth: str, language: str, host: str) -> None:
        """Check and store a browser's push subscription. `host` is the club's host name, as the browser knows it."""
        if not push_addresses.allowed_origin(endpoint, self._settings.push_hosts):
            detail = tr("This club sends push messages only over HTTPS, and only to push services that it knows.")
            raise Invalid("push_host", detail, field="endpoint")
        p256dh, auth = await asyncio.to_thread(keys.checked, p256dh, auth)
        new = Subscription(
            caller.player.id, caller.token_hash, endpoint, p256dh, auth, language, self._contact(host), wall_ms()
        )
        await self._database.write(push.subscribe, new)

    async def unsubscribe(self, caller: Caller) -> None:
        await self._database.write(push.unsubscribe, caller.token_hash)

    async def send(self, job: SendPush) -> None:
        if not (wanted := await self._database.read(self._still_wanted, job)):
            return
        to, notice = wanted
        kind, age = KINDS[notice.kind], max(0, wall_ms() - notice.at) / 1000
        origin = push_addresses.allowed_origin(to.endpoint, self._settings.push_hosts)  # the list may have changed
        if not origin or age >= kind.ttl_seconds:
            return
        if to.rests_until is not None and (rest_ms := to.rests_until - self._keeper.now()) > 0:
            raise Later(rest_ms / 1000)
        text = (await asyncio.to_thread(_language, to.language, choice.files().get(to.language))).say(notice.text)
        look = self._look.current
        icon = {"icon": logo_files.path_of(look, logo_files.ICONS[192])} if look.logo else {}
        message = json.encode(asdict(notice) | {"text": text, "title": look.name} | icon)
        headers = {
            "TTL": str(kind.ttl_seconds - int(age)),
            "Topic": _topic(to, notice),
            "Urgency": "high" if kind.urgent else "normal",
        }
        status, retry_after, trouble = await (await self._loaded()).post(to, origin, message, headers)
        if status in (404, 410):
            await self._database.write(push.remove, job.subscription)
            return
        self.last_outcome = PushOutcome(origin, None if status and status < 300 else trouble or f"HTTP {status}")
        if status is None or status in _BUSY or status >= 500:
            log.warning("a push to %s failed, and will be retried: %s", origin, trouble or status)
            if (rest := min(retry_after, _LONGEST_REST_SECONDS)) > 0:
                await self._database.write(push.rest, job.subscription, self._keeper.now() + int(rest * 1000))
            # Waiting as long as the notice is old doubles the wait each time.
            raise Later(max(1, rest, min(age, _LONGEST_BACKOFF_SECONDS)))
        if status >= 300:
            log.warning("%s refused a push with status %d", origin, status)

    def _still_wanted(self, connection: Connection, job: SendPush) -> tuple[Subscription, Notice] | None:
        to = push.by_id(connection, job.subscription)
        login = players.by_token(connection, to.login, wall_ms()) if to else None
        stored = notices.one(connection, to.player, job.notice) if to else None
        if not (to and login and stored) or stored.read or login[0].banned:
            return None
        if self._settings.members_only and login[0].guest:
            return None
        silenced = players.preferences_of(login[0]).get("silenced")
        return None if isinstance(silenced, list) and stored.kind in silenced else (to, notice_view(stored))

    def _contact(self, host: str) -> str:
        """Return the club's contact URL for push services. RFC 8292 asks for one, and Apple's service insists."""
        if (url := self._settings.public_url) and url.startswith("https:"):
            return url
        return f"https://{host if len(host) <= _LONGEST_HOST and push_addresses.is_host(host) else 'localhost'}"

    async def _loaded(self) -> "PushSender":
        async with self._loading:
            if self._sender is None:
                self._sender = await asyncio.to_thread(_new_sender, await self._database.read(push.private_key))
            return self._sender


def _new_sender(private_key: bytes) -> "PushSender":
    from barpoint.club.notices.push_sender import PushSender

    return PushSender(private_key)


@cache
def _language(tag: str, file: Path | None) -> Language:
    if file is None:
        return ENGLISH
    from barpoint.languages import po

    return po.load(tag, file)


def _topic(to: Subscription, notice: Notice) -> str:
    """Return a push's Topic header, by which a later message about a table replaces one that still waits.

    The push service can read it, so it is a hash and names no table.
    """
    return keys.to_text(hashlib.sha256(f"{to.auth} {notice.url}".encode()).digest()[:_TOPIC_BYTES])
