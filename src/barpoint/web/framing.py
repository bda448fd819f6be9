"""The content security policies: a page may never be framed, and an embed may be framed by any website."""

from base64 import b64encode
from hashlib import sha256

EMBEDS = "/embed/"
"""The prefix of every embed. An embed needs nothing from any other address."""

ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "font-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def embed_headers(style: str, script: str) -> dict[str, str]:
    """Return the headers of an embed, which may use this inline style and script, and pictures inside it.

    Site builders put a snippet into a sandboxed frame with no origin. `frame-ancestors *` would refuse that, and the
    script could not fetch its own page from there without CORS.
    """
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return {"Content-Security-Policy": policy, "Cross-Origin-Resource-Policy": "cross-origin", **ANY_ORIGIN}


def _hash(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"
