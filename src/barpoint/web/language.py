"""The language of the request in hand, and replies in it."""

import asyncio
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import TypeVar

from msgspec import json
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from barpoint.languages import choice
from barpoint.languages.language import ENGLISH, NOTATION, PLAIN_ENGLISH, Language
from barpoint.messages import Phrase
from barpoint.web.framing import EMBEDS

T = TypeVar("T")
R = TypeVar("R")

COOKIE = "barpoint-language"

reader: ContextVar[Language] = ContextVar("reader", default=ENGLISH)

_loaded: dict[str, Language] = {ENGLISH.tag: ENGLISH}
# The browser gets plural forms as a table of these counts. From 200 on it uses 100 plus the last two digits.
_COUNTS = range(200)
_WORDED = ("text/html", "application/json", "application/problem+json", "text/csv")
_COOKIE_SECONDS = 400 * 86_400


def tags() -> list[str]:
    return sorted({ENGLISH.tag, *choice.files()})


async def language_for(tag: str) -> Language:
    """Return the language with this tag, loading its file, and Babel, on first use."""
    if tag not in _loaded:
        await asyncio.to_thread(_load, tag)
    return _loaded[tag]


def _load(tag: str) -> Language:
    from barpoint.languages import po

    return _loaded.setdefault(tag, po.load(tag, choice.files()[tag]))


def reader_tag() -> str | None:
    """Return the tag of the current request's language, or None for plain English."""
    return None if reader.get() is PLAIN_ENGLISH else reader.get().tag


def languages_spoken(connection: HTTPConnection) -> str:
    """Return the caller's languages: the menu's choice, then the browser's, whether or not the club has them."""
    return f"{connection.cookies.get(COOKIE, '')},{connection.headers.get('accept-language', '')}"[:200]


def in_language(tag: str | None, render: Callable[[T], R], value: T) -> R:
    """Return `render(value)` in the language of a `reader_tag`. It is for work in another thread or process."""
    before = reader.set((_loaded.get(tag) or _load(tag)) if tag else PLAIN_ENGLISH)
    try:
        return render(value)
    finally:
        reader.reset(before)


class ChooseLanguage:
    """Sets `reader` for the whole of a request or a socket: the menu's choice, or else the browser's.

    An embed has no menu and reads no cookie, so its choice is the `lang` in its address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith("/static/"):
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        embedded = scope["path"].startswith(EMBEDS)
        chosen = connection.query_params.get("lang") if embedded else connection.cookies.get(COOKIE)
        chosen = chosen if chosen and chosen in tags() else None
        wishes = connection.headers.get("accept-language")
        if tag := chosen or (wishes and choice.best_tag(wishes, choice.files())):
            language = await language_for(tag)
        else:
            language = PLAIN_ENGLISH if scope["path"].startswith("/api/") else ENGLISH
        reader.set(language)

        async def send_labelled(message: Message) -> None:
            if message["type"] == "http.response.start":
                _label(MutableHeaders(scope=message), language, None if embedded else chosen)
            await send(message)

        await self._app(scope, receive, send_labelled)


def _label(headers: MutableHeaders, language: Language, chosen: str | None) -> None:
    kind = headers.get("content-type", "")
    if not kind.startswith(_WORDED):
        return
    headers.append("Content-Language", language.tag)
    headers.add_vary_header("Accept-Language, Cookie")
    if chosen and kind.startswith("text/html"):
        # Safari keeps a cookie that a script has set for only a week.
        headers.append("Set-Cookie", f"{COOKIE}={chosen}; Path=/; SameSite=lax; Max-Age={_COOKIE_SECONDS}")


def _translated(value: object) -> str:
    """Translate a Phrase while JSON is encoded. msgspec calls this hook for any subclass of str."""
    if not isinstance(value, Phrase):
        raise NotImplementedError(type(value))
    return reader.get().say(value)


_ENCODER = json.Encoder(enc_hook=_translated)


def encode(value: object) -> bytes:
    return _ENCODER.encode(value)


def script_of(language: Language, modules: Iterable[bytes]) -> bytes:
    """Return a script with the translations that these modules use, for `js/lib/messages.js` to read."""
    from barpoint.languages.extract import keys_in

    keys = (key for module in modules for key in keys_in(module))
    catalogue = {
        "messages": {key: language.messages[key] for key in keys if key in language.messages},
        "forms": [language.plural_form(count) for count in _COUNTS],
        "notation": sorted(NOTATION),
        "separator": language.separator,
        "lang": language.tag,
        "dir": language.direction,
    }
    return b"globalThis.barpointCatalogue = %s;" % encode(catalogue)
