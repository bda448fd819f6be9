"""The keys of Web Push, which are points on the curve P-256. `cryptography` is loaded when first used."""

import base64
import re
from typing import TYPE_CHECKING

from barpoint.errors import Invalid
from barpoint.messages import tr

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

_POINT_BYTES = 65
_SECRET_BYTES = 16


def to_text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def from_text(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def signing_key(private: bytes) -> "EllipticCurvePrivateKey":
    from cryptography.hazmat.primitives.asymmetric import ec

    return ec.derive_private_key(int.from_bytes(private), ec.SECP256R1())


def public_key(private: bytes) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    return to_text(signing_key(private).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def checked(p256dh: str, auth: str) -> tuple[str, str]:
    """Validate a browser's two push keys against RFC 8291, and return them in unpadded base64url."""
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point = _sized(p256dh, _POINT_BYTES)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        raise Invalid("malformed", tr("p256dh: it must be a P-256 public key in base64url."), field="p256dh") from None
    try:
        return to_text(point), to_text(_sized(auth, _SECRET_BYTES))
    except ValueError:
        raise Invalid("malformed", tr("auth: it must be 16 bytes in base64url."), field="auth") from None


def _sized(text: str, size: int) -> bytes:
    if not re.fullmatch(r"[A-Za-z0-9_+/-]+=*", text) or len(data := from_text(text)) != size:
        raise ValueError
    return data
