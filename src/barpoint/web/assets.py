"""Static files, under a path that changes with their content so that browsers can keep them for good."""

import asyncio
import gzip
import hashlib
import mimetypes
import posixpath
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import brotli
from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from barpoint.club.look.colours import HEX_COLOUR
from barpoint.languages import choice
from barpoint.languages.language import Language
from barpoint.web.accent import accent_rule
from barpoint.web.language import language_for, script_of

router = APIRouter(include_in_schema=False)

EVERY_PAGE = ["widgets/site/site.js", "widgets/presses/press.js"]
CACHED_FOR_GOOD = "public, max-age=31536000, immutable"

_FOLDER = Path(__file__).parent / "static"
_IMPORT = re.compile(r'(?: from|^import) "(\.[^"]+)";', re.MULTILINE)
# Also finds dynamic imports. One followed by a capital, or by a comment's end, is a JSDoc type, and is skipped.
_ANY_IMPORT = re.compile(r'(?: from |^import |import\()"(\.[^"]+)"(?!\)\.[A-Z]| \*/)', re.MULTILINE)
# A line's indentation, and a comment that starts it. A test checks that this never matches inside a string.
_LEADING_COMMENT = re.compile(rb"^[ \t]*(?://.*|/\*[\s\S]*?\*/)?", re.MULTILINE)
_SHEETS = re.compile(r"css/([\w+-]+)\.css")
# Not the system's registry of types: on Windows .js is often text/plain there, which no browser runs as a module.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2", ".svg": "image/svg+xml"}
_TAKES_BROTLI = re.compile(r"\bbr\b(?!\s*;\s*q=0(?!\.0*[1-9]))")  # unless its weight is 0
_PACKED_ALREADY = (".png", ".woff2")


@cache
def _files() -> dict[str, bytes]:
    return {path.relative_to(_FOLDER).as_posix(): _as_served(path) for path in sorted(_FOLDER.rglob("*.*"))}


def _as_served(path: Path) -> bytes:
    """Return a file's content. Scripts and sheets lose comments and indentation, but keep their line numbers."""
    if path.suffix not in (".js", ".css"):
        return path.read_bytes()
    return _LEADING_COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), path.read_bytes())


@cache
def static_prefix() -> str:
    digest = hashlib.sha256()
    for content in (*_files().values(), *(path.read_bytes() for path in choice.files().values())):
        digest.update(content)
    return f"/static/{digest.hexdigest()[:10]}"


@cache
def load_order(*scripts: str) -> dict[str, list[str]]:
    """Return the modules that each script imports beyond those before it, so that a page can preload them at once."""
    order: dict[str, list[str]] = {}
    known: set[str] = set()
    for script in scripts:
        order[script] = _reached([script], _IMPORT, known)[1:]
    return order


def _reached(scripts: Iterable[str], imports: re.Pattern[str], known: set[str]) -> list[str]:
    """Return the scripts and all that they import, directly or not, skipping what is in `known` and adding to it."""
    found = list(scripts)
    known.update(found)
    for module in found:
        for target in imports.findall(_files()[f"js/{module}"].decode()):
            if (path := posixpath.normpath(posixpath.join(posixpath.dirname(module), target))) not in known:
                known.add(path)
                found.append(path)
    return found


@lru_cache(maxsize=256)
def _catalogue(language: Language, script: str | None) -> bytes:
    """Return a script of the translations that a page with this entry script may need."""
    scripts = [*EVERY_PAGE, script] if script else EVERY_PAGE
    return script_of(language, (_files()[f"js/{module}"] for module in _reached(scripts, _ANY_IMPORT, set())))


def content_of(path: str) -> bytes:
    """Return a static file's content, or raise a 404.

    `css/base+table.css` is those two sheets in one reply, since a browser asks for only six files at a time.
    """
    sheets = _SHEETS.fullmatch(path)
    parts = [f"css/{name}.css" for name in dict.fromkeys(sheets[1].split("+"))] if sheets else [path]
    if not _files().keys() >= set(parts):
        raise HTTPException(404)
    return b"".join(_files()[part] for part in parts)


@lru_cache(maxsize=512)
def _packed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


@cache
def _packed_module(path: str) -> bytes:
    """Return a module packed with Brotli. That is slow, so it is only for files that can all stay in memory."""
    packed: bytes = brotli.compress(_files()[path])
    return packed


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """Serve the service worker. Its address never changes, and lies at the root so that it may open any page."""
    return Response(_files()["js/worker/push.js"], headers={"Cache-Control": "no-cache"}, media_type=_TYPES[".js"])


@router.api_route("/static/{fingerprint}/{path:path}", methods=["GET", "HEAD"])
async def asset(request: Request, fingerprint: str, path: str) -> Response:
    """Serve a static file or a language's messages, cached for good if the fingerprint is current.

    Any fingerprint is served, since during an upgrade a page may come from a node of the other release. A sheet
    takes the club's colour as `?accent=`, so that it costs no further request and a cache never holds an old one.
    """
    file, headers = Path(path), {}
    if file.parent.name == "messages" and file.suffix == ".js" and file.stem in choice.files():
        script = request.query_params.get("for")
        if script and not (script.endswith(".js") and f"js/{script}" in _files()):
            raise HTTPException(404)
        content = await asyncio.to_thread(_catalogue, await language_for(file.stem), script)
    else:
        content = content_of(path)
    if file.suffix == ".css" and re.fullmatch(HEX_COLOUR, accent := request.query_params.get("accent", "")):
        content += accent_rule(f"#{accent}").encode()
    if f"/static/{fingerprint}" == static_prefix():
        headers["Cache-Control"] = CACHED_FOR_GOOD
    accepted = request.headers.get("accept-encoding", "")
    if path.startswith("js/") and path in _files() and _TAKES_BROTLI.search(accepted):
        content = await asyncio.to_thread(_packed_module, path)
        headers |= {"Content-Encoding": "br", "Vary": "Accept-Encoding"}
    elif file.suffix not in _PACKED_ALREADY and "gzip" in accepted:
        content = _packed(content)
        headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(content, headers=headers, media_type=_TYPES.get(file.suffix) or mimetypes.guess_type(path)[0])
