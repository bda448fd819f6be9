"""Showing and changing the club's look."""

import asyncio
import re
from collections.abc import AsyncIterable, Callable, Collection
from contextlib import suppress
from hashlib import sha256

from msgspec.structs import replace
from sqlalchemy import Connection

from barpoint.club.authority import Authority
from barpoint.club.look import logo_files
from barpoint.club.look.colours import HEX_COLOUR
from barpoint.club.look.logo_files import Logo
from barpoint.club.names import clean_text
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.settings import LONGEST_CLUB_NAME
from barpoint.errors import Invalid, TooLarge, Unavailable
from barpoint.messages import tr
from barpoint.rules.variants import STANDARD, VARIANTS, VariantName
from barpoint.store import look
from barpoint.store.db.database import Database
from barpoint.store.look import Look
from barpoint.store.moderation.acts import ActKind

LONGEST_HEADLINE = 80
MOST_LOGO_BYTES = 20_000_000


class ClubLook:
    """The club's look. A node keeps a copy, so that a page needs no read for it."""

    def __init__(self, database: Database, readers: Readers, caps: Limits, default_name: str) -> None:
        self._database = database
        self._readers = readers
        self._caps = caps
        self._default_name = default_name
        self._loading = asyncio.Lock()  # so that an older read never replaces a newer one
        self.chosen = Look()
        self.is_stale = True

    @property
    def current(self) -> Look:
        """The look to show. Until the club has chosen a name, it has the host's."""
        return replace(self.chosen, name=self.chosen.name or self._default_name)

    @property
    def games(self) -> list[VariantName]:
        """The games that the club offers."""
        return [name for name in VARIANTS if name not in self.chosen.withheld_games.split()]

    def check_offered(self, variant: VariantName) -> None:
        """Refuse to start something in a game that the club does not offer. What has begun is played out."""
        if variant not in self.games:
            detail = tr("This club does not offer {game}.", game=VARIANTS[variant].title)
            raise Invalid("not_offered", detail, field="variant")

    async def load(self) -> None:
        """Read the look again. If the database is away, the last one stays, and `is_stale` is set."""
        async with self._loading:
            self.is_stale = True
            with suppress(Unavailable):
                self.chosen = await self._database.read(look.load)
                self.is_stale = False

    async def logo_file(self, name: str) -> tuple[str, bytes] | None:
        """Return the logo's fingerprint and the content of one of its files, or None if there is no such file."""
        return await self._database.read(look.logo_file, name) if name in logo_files.NAMES else None

    async def edit(self, by: Authority, name: str | None, headline: str | None, accent: str | None) -> None:
        """Change what is not None. An empty text brings back the default."""
        if accent and not re.fullmatch(f"#{HEX_COLOUR}", accent):
            raise Invalid("bad_option", tr("Write a colour like {example}.", example="#1b6549"), field="accent")
        changes: list[tuple[str, ActKind, str | None]] = [
            ("name", "club_name", name and clean_text(name, "name", LONGEST_CLUB_NAME)),
            ("headline", "headline", headline and clean_text(headline, "headline", LONGEST_HEADLINE)),
            ("accent", "accent", accent and accent.lower()),
        ]

        def work(connection: Connection) -> None:
            before = look.load(connection, lock=True)
            for field, kind, text in changes:
                if text is not None and text != getattr(before, field):
                    look.set_text(connection, field, text)
                    by.log(connection, kind, detail=text)

        await self._change(work)

    async def offer_games(self, by: Authority, games: Collection[VariantName]) -> None:
        if STANDARD.name not in games:
            raise Invalid("bad_option", tr("Backgammon is always offered."), field="games")
        withheld = " ".join(name for name in VARIANTS if name not in games)

        def work(connection: Connection) -> None:
            if withheld != look.load(connection, lock=True).withheld_games:
                look.set_text(connection, "withheld_games", withheld)
                by.log(connection, "games", detail=", ".join(name for name in VARIANTS if name in games))

        await self._change(work)

    async def set_logo(self, by: Authority, body: AsyncIterable[bytes], size: int) -> None:
        """Make the logo from an uploaded picture. `size` is the length that the sender announced, if any."""
        _check_size(size)
        await self._caps.spend(limits.LOGOS)
        upload = bytearray()
        async for piece in body:
            upload += piece
            _check_size(len(upload))
        logo = await self._readers.value_of(Read.computed(_drawn, upload, heavy=True))
        fingerprint = sha256(b"".join(logo.files.values())).hexdigest()[:12]

        def work(connection: Connection) -> None:
            look.set_logo(connection, fingerprint, logo.header_width, logo.files)
            by.log(connection, "logo")

        await self._change(work)

    async def remove_logo(self, by: Authority) -> None:
        def work(connection: Connection) -> None:
            if look.load(connection, lock=True).logo:
                look.set_logo(connection, "", 0, {})
                by.log(connection, "logo", detail="")

        await self._change(work)

    async def _change(self, work: Callable[[Connection], None]) -> None:
        await self._database.write(work)
        await self.load()


def _check_size(size: int) -> None:
    if size > MOST_LOGO_BYTES:
        detail = tr("A picture can be {most} MB at most.", most=MOST_LOGO_BYTES // 10**6)
        raise TooLarge("too_large", detail, field="file")


def _drawn(upload: bytes) -> Logo:
    from barpoint.club.look.logos import logo_from  # Pillow is slow to import, and only the worker needs it

    return logo_from(upload)
