"""The club's side of OpenID Connect: discovery, the code flow with PKCE, and checking an ID token.

Its libraries are slow to load, so this module is imported for the first sign-in. Nothing is cached. A login lasts a
year, so sign-ins are few; and so a new key counts at once, and nobody is sent to a provider that is down.
"""

import asyncio
import hashlib
import logging
import re
from base64 import b64encode
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, TypeVar
from urllib.parse import quote

import aiohttp
import msgspec
from joserfc import jws, jwt
from joserfc.errors import JoseError
from joserfc.jwk import KeySet
from msgspec import Meta, Struct
from yarl import URL

from barpoint.club.notices.keys import to_text
from barpoint.club.runtime.tls import client_context
from barpoint.club.settings import Settings, is_confidential
from barpoint.club.sign_in.attempt import Attempt
from barpoint.errors import Forbidden, Refusal, Unavailable
from barpoint.messages import tr
from barpoint.store.identities import Identity

T = TypeVar("T")
_log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 10
_LONGEST_REPLY = 1_000_000
_CLOCK_SKEW_SECONDS = 60
# Only those with a public key: never "none", nor one that a shared secret signs.
_ALGORITHMS = [*(family + bits for family in ("RS", "PS", "ES") for bits in ("256", "384", "512")), "EdDSA", "Ed25519"]
_NAME_CLAIMS = ("preferred_username", "nickname", "name", "given_name")


class _Discovered(Struct):
    issuer: str
    authorization_endpoint: str
    token_endpoint: str
    jwks_uri: str
    userinfo_endpoint: str | None = None
    token_endpoint_auth_methods_supported: tuple[str, ...] = ("client_secret_basic",)


class _Tokens(Struct):
    id_token: str
    access_token: Annotated[str, Meta(pattern=r"^[ -~]*\Z")] = ""


class _Failure(Struct):
    error: str


class Vouched(NamedTuple):
    identity: Identity
    names: list[str]
    """What the provider calls the person, the likeliest for a player's name first."""


class Provider:
    def __init__(self, settings: Settings) -> None:
        assert settings.oidc_issuer
        assert settings.oidc_client_id
        self._issuer = settings.oidc_issuer
        self._client_id = settings.oidc_client_id
        self._secret = settings.oidc_client_secret
        self._name = settings.oidc_name or ""
        self._tls = client_context()

    async def login_page(self, attempt: Attempt) -> str:
        """Return the address at which the person logs in."""
        query = {
            "response_type": "code",
            "scope": "openid profile",
            "client_id": self._client_id,
            "redirect_uri": attempt.redirect_uri,
            "state": attempt.state,
            "nonce": attempt.nonce,
            "code_challenge": to_text(hashlib.sha256(attempt.verifier.encode()).digest()),
            "code_challenge_method": "S256",
        }
        return str(URL((await self._discover()).authorization_endpoint).update_query(query))

    async def vouched(self, attempt: Attempt, answer: dict[str, str]) -> Vouched:
        """Return who has logged in. `answer` is the query that the provider sent the browser back with."""
        if answer.get("error") == "access_denied":
            raise Forbidden("sign_in_denied", tr("The sign-in with {provider} was cancelled.", provider=self._name))
        if "code" not in answer:
            raise self._rejected(f"it sent back {_error_code(answer.get('error', ''))}")
        found = await self._discover()
        if answer.get("iss", found.issuer) != found.issuer:
            raise self._rejected("the answer names another issuer")
        tokens = await self._exchange(found, attempt, answer["code"])
        claims = self._verified(tokens.id_token, await self._fetch(found.jwks_uri, dict[str, Any]), found, attempt)
        names = _names_in(claims) or await self._ask_names(found, tokens, claims["sub"])
        return Vouched(Identity(self._issuer, claims["sub"]), names)

    async def _discover(self) -> _Discovered:
        found = await self._fetch(f"{self._issuer}/.well-known/openid-configuration", _Discovered)
        if found.issuer.rstrip("/") != self._issuer:
            raise self._rejected(f"it calls itself {found.issuer[:200]!r}, which is not --oidc-issuer")
        endpoints = found.authorization_endpoint, found.token_endpoint, found.jwks_uri, found.userinfo_endpoint
        if not all(is_confidential(each) for each in endpoints if each is not None):
            raise self._rejected("one of its endpoints is not HTTPS")
        return found

    async def _exchange(self, found: _Discovered, attempt: Attempt, code: str) -> _Tokens:
        form = {
            "grant_type": "authorization_code",
            "code": code,
            "redirect_uri": attempt.redirect_uri,
            "code_verifier": attempt.verifier,
        }
        headers = {}
        if not self._secret:
            form["client_id"] = self._client_id
        elif "client_secret_basic" in found.token_endpoint_auth_methods_supported:
            pair = ":".join(quote(each, safe="") for each in (self._client_id, self._secret.get_secret_value()))
            headers["Authorization"] = f"Basic {b64encode(pair.encode()).decode()}"
        else:
            form |= {"client_id": self._client_id, "client_secret": self._secret.get_secret_value()}
        return await self._fetch(found.token_endpoint, _Tokens, headers, form)

    def _verified(self, id_token: str, keys: Any, found: _Discovered, attempt: Attempt) -> dict[str, Any]:
        """Return an ID token's claims, if the provider signed it for this club and this attempt, and it is current."""
        expected = jwt.JWTClaimsRegistry(
            leeway=_CLOCK_SKEW_SECONDS,
            iss={"essential": True, "value": found.issuer},
            aud={"essential": True, "value": self._client_id},
            azp={"value": self._client_id},
            nonce={"essential": True, "value": attempt.nonce},
            sub={"essential": True},
            exp={"essential": True},
        )
        try:
            registry = jws.JWSRegistry(algorithms=_ALGORITHMS, strict_check_header=False)
            claims = jwt.decode(id_token, KeySet.import_key_set(keys), registry=registry).claims
            expected.validate(claims)
        except (JoseError, ValueError, KeyError, TypeError) as error:
            fault = f"{type(error).__name__} {getattr(error, 'claim', '')}".strip()
            raise self._rejected(f"its ID token is not valid ({fault})") from None
        if len(claims["sub"]) > 255 or not claims["sub"].isprintable():
            raise self._rejected("its ID token's subject is malformed")
        return claims

    async def _ask_names(self, found: _Discovered, tokens: _Tokens, subject: str) -> list[str]:
        if found.userinfo_endpoint and tokens.access_token:
            with suppress(Refusal):  # a player can do without
                bearer = {"Authorization": f"Bearer {tokens.access_token}"}
                claims = await self._fetch(found.userinfo_endpoint, dict[str, Any], bearer)
                return _names_in(claims) if claims.get("sub") == subject else []
        return []

    async def _fetch(
        self, url: str, kind: type[T], headers: dict[str, str] | None = None, form: dict[str, str] | None = None
    ) -> T:
        try:
            async with aiohttp.request(
                "POST" if form else "GET",
                url,
                data=form,
                headers={"Accept": "application/json", **(headers or {})},
                allow_redirects=False,
                ssl=self._tls,
                timeout=aiohttp.ClientTimeout(_TIMEOUT_SECONDS),
            ) as reply:
                status, body = reply.status, await _start_of(reply.content)
        except (aiohttp.ClientError, OSError, UnicodeError) as error:
            raise self._away(f"{url} cannot be reached ({type(error).__name__})") from None
        if status >= 500:
            raise self._away(f"{url} answered {status}")
        with suppress(msgspec.DecodeError, UnicodeError):
            if status == 200:
                return msgspec.json.decode(body, type=kind)
            raise self._rejected(f"{url} answered {_error_code(msgspec.json.decode(body, type=_Failure).error)}")
        raise self._rejected(f"{url} answered {status}, and not as OpenID Connect does")

    def _away(self, cause: str) -> Unavailable:
        _log.warning("A sign-in with %s failed: %s", self._name, cause)
        return Unavailable("provider_away", tr("{provider} cannot be reached. Try again later.", provider=self._name))

    def _rejected(self, cause: str) -> Forbidden:
        _log.warning("A sign-in with %s failed: %s", self._name, cause)
        detail = tr("The sign-in with {provider} failed. If it fails again, tell the host.", provider=self._name)
        return Forbidden("sign_in_failed", detail)


async def _start_of(body: aiohttp.StreamReader) -> bytes:
    try:
        return await body.readexactly(_LONGEST_REPLY)
    except asyncio.IncompleteReadError as shorter:
        return shorter.partial


def _error_code(text: str) -> str:
    """Return an OAuth error's code, for the log. Other text is left out, since it might quote a secret."""
    return text if re.fullmatch("[a-z_]{1,40}", text) else "an error"


def _names_in(claims: dict[str, Any]) -> list[str]:
    """Return the names among the claims. Some providers put an e-mail address there, which must not be published."""
    return [name for claim in _NAME_CLAIMS if isinstance(name := claims.get(claim), str) and "@" not in name]
