"""The adapter for the gammonview library, which decodes .xg and .bgf. It is imported only when such a file is read.

Its converters are not used: they unpack without a limit, and take the moves from the analysis, which a file may lack.
"""

import struct
import zlib
from collections.abc import Collection, Iterator
from typing import Any

from gvformat.bgf import _SmileDecoder
from gvformat.xg import read_xg

from barpoint.formats.binary.unpack import unpacked
from barpoint.formats.errors import OverLimit
from barpoint.messages import tr

XG_HEADER_BYTES = 8232
XG_RECORD_BYTES = 2560
_BARE_XG_HEADER = b"RGMH".ljust(XG_HEADER_BYTES, b"\0")
_UNREAD_XG_FIELDS = {
    "header_match": {"variation": ("<i", 96)},
    "header_game": {"automatic_doubles": ("<i", 64)},
    "cube": {"beaver_answer": ("<i", 24), "pos_before": ("<26b", 36)},
    "move": {"moves": ("<8i", 68)},
}
"""The `struct` format and offset of the fields that gammonview does not read, by kind of record."""
_MOST_SMILE_VALUES = 2_000_000
_SHORT_ASCII, _SHORT_UNICODE = range(0x60, 0x80), range(0x80, 0xC0)


def xg_records(data: bytes) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the kind and the fields of each record in an .xg file."""
    (thumbnail_bytes,) = struct.unpack_from("<I", data, 20)
    records = unpacked(data[XG_HEADER_BYTES + thumbnail_bytes :])
    # One at a time, so that the analysis of a whole match is never in memory.
    for start in range(0, len(records), XG_RECORD_BYTES):
        record = records[start : start + XG_RECORD_BYTES]
        for kind, fields in read_xg(_BARE_XG_HEADER + zlib.compress(record, 0)):
            for name, (layout, place) in _UNREAD_XG_FIELDS.get(kind, {}).items():
                values = struct.unpack_from(layout, record, place)
                fields[name] = values if len(values) > 1 else values[0]
            yield kind, fields


def smile_value(data: bytes, keys: Collection[str]) -> object:
    """Decode a document in Smile, which is binary JSON, keeping only these keys in its objects."""
    return _Smile(data, keys).decode()


class _Smile(_SmileDecoder):  # type: ignore[misc]
    """gammonview's Smile decoder, with a size limit and a fix for strings with accents or of 33 to 64 letters."""

    def __init__(self, data: bytes, keys: Collection[str]) -> None:
        super().__init__(data)
        self._keys, self._values = keys, 0

    def _read_value(self) -> object:
        self._values += 1
        if self._values > _MOST_SMILE_VALUES:
            raise OverLimit(tr("The file has far more in it than any match. Split it up."))
        token = self.buf[self.pos]
        if token in _SHORT_ASCII or token in _SHORT_UNICODE:
            self.pos += 1
            return self._read(token - (0x3F if token in _SHORT_ASCII else 0x7E)).decode(errors="replace")
        return super()._read_value()

    def _parse_object(self) -> dict[str, object]:
        return {key: value for key, value in super()._parse_object().items() if key in self._keys}
