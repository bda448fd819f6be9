"""Unpacking within a limit, since a small file can hold gigabytes."""

import zlib

from barpoint.formats.errors import OverLimit
from barpoint.messages import tr

MAX_UNPACKED_BYTES = 32_000_000
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def unpacked(packed: bytes) -> bytes:
    """Decompress the first zlib or gzip stream in the data. Raises zlib.error if it is damaged."""
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    data = stream.decompress(packed, MAX_UNPACKED_BYTES + 1)
    if len(data) > MAX_UNPACKED_BYTES:
        raise OverLimit(tr("The file unpacks to over {most} MB. Split it up.", most=MAX_UNPACKED_BYTES // 1_000_000))
    if not stream.eof:
        raise zlib.error("cut short")
    return data
