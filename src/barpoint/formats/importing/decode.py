"""From a file's bytes to text whose lines end in \\n."""

import re
from codecs import BOM_UTF8

from barpoint.formats.encodings import code_pages, detected_encoding
from barpoint.formats.errors import UnreadableFile
from barpoint.messages import tr

_OTHER_FILES = {
    b"PK\x03\x04": tr("This is a zip archive. Unpack it and use the match file inside."),
    b"\x1f\x8b": tr(
        "This file is compressed. Unpack it or, if it is a program's own format, "
        "export the match as text (File > Export) and use that .txt or .mat file."
    ),
    b"{\\rtf": tr("This is a rich text document. Save it as plain text."),
}
_SGF_CHARSET = re.compile(rb"\bCA\[ *([\w-]{1,20}) *\]", re.IGNORECASE)


def decode(data: bytes, language: str) -> str:
    for signature, advice in _OTHER_FILES.items():
        if data.startswith(signature):
            raise UnreadableFile(advice)
    encoding = _declared_encoding(data) or detected_encoding(data, code_pages(language).text)
    text = data.decode(encoding, "replace").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    # DOS marks the end of a file with Ctrl-Z.
    text = text.rstrip("\x1a\0")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UnreadableFile(tr("this is binary data, not the text of a .mat, .txt or .sgf file."), line)
    return text


def _declared_encoding(data: bytes) -> str | None:
    """Return the encoding in an SGF file's CA property, if any.

    A byte order mark overrules it, since an editor added that later.
    """
    from chardet.registry import lookup_encoding

    declared = None if data.startswith(BOM_UTF8) else _SGF_CHARSET.search(data)
    encoding = lookup_encoding(declared[1].decode()) if declared else None
    # Programs that say Shift_JIS write Windows' form of it, which keeps the backslash that SGF escapes with.
    return "cp932" if encoding == "shift_jis_2004" else encoding
