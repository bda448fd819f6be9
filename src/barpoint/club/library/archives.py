"""The files in an upload. A zip is measured before it is unpacked, and then unpacked one file at a time."""

import struct
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import IO, Any, NamedTuple, cast

from barpoint.club.library import temp_files
from barpoint.errors import TooLarge
from barpoint.formats.encodings import code_pages, detected_encoding
from barpoint.formats.errors import UnreadableFile
from barpoint.formats.names import plain_name
from barpoint.formats.read import MAX_FILE_BYTES
from barpoint.messages import Phrase, tr

MAX_UPLOAD_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_FILES = 5000
_MOST_INNER_ZIPS = 100
_DEEPEST = 2
_LARGEST_DIRECTORY = 4_000_000
_NAME_SHOWN = 100
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08", b"PK00")
_SYSTEM_FILES = {".ds_store", ".localized", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r"}
_SYSTEM_FOLDERS = {"__macosx", ".git"}
_NAMES_EXAMINED = 20_000
_PLAIN_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_LARGEST_UNUSUAL = 20_000_000
"""The size limit of a member that is neither stored nor deflated: its decompressor may hold all of it in memory."""
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, struct.error, EOFError, OSError, ValueError, OverflowError)


class File(NamedTuple):
    name: str
    read: Callable[[], bytes]
    """Returns the file's content. It blocks, and may raise UnreadableFile."""


def is_zip(upload: IO[bytes]) -> bool:
    upload.seek(0)
    return upload.read(4) in _ZIP_STARTS


def lone_file(upload: IO[bytes], name: str) -> File:
    upload.seek(0)
    if len(data := upload.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
        raise TooLarge("too_large", _too_large(), field="file")
    return File(_shown(name), lambda: data)


def files_in(upload: IO[bytes], name: str, stack: ExitStack, language: str = "") -> list[File]:
    """List the files in a zip, including those in zips inside it.

    It blocks. The files can be read until `stack` is closed. The sender's language helps to decode their names.
    """
    listing = _Listing(stack, language)
    listing.add_zip(upload, name, depth=0)
    return listing.files


class _Listing:
    def __init__(self, stack: ExitStack, language: str) -> None:
        self.files: list[File] = []
        self._stack = stack
        self._language = language
        self._bytes = self._inner_zips = 0

    def add_zip(self, file: IO[bytes], name: str, depth: int) -> None:
        try:
            archive = zipfile.ZipFile(cast(IO[bytes], _SmallReads(file)))
        except (*_DAMAGE, NotImplementedError):
            self.files.append(_refused(name, tr("This zip is damaged or incomplete. Make it again.")))
            return
        named = _with_paths(archive.infolist(), self._language)
        members = [(path, each) for path, each in named if not _is_skipped(path, each)]
        if not members:
            self.files.append(_refused(name, tr("There is no match file in this zip.")))
        self._bytes += sum(each.file_size for _, each in members)
        if self._bytes > MAX_UNPACKED_BYTES:
            detail = tr("A zip may unpack to {most} MB at most. Split it up.", most=MAX_UNPACKED_BYTES // 1_000_000)
            raise TooLarge("too_large", detail, field="file")
        for path, member in members:
            full_path = f"{name}/{path}" if depth else path
            if path.lower().endswith(".zip") and depth < _DEEPEST:
                self._add_inner_zip(archive, member, full_path, depth + 1)
            else:
                self.files.append(File(_shown(full_path), partial(_read, archive, member)))
            if len(self.files) > MAX_FILES:
                raise _too_many_files()

    def _add_inner_zip(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, depth: int) -> None:
        self._inner_zips += 1
        if self._inner_zips > _MOST_INNER_ZIPS:
            detail = tr("A zip may hold {most} other zips at most. Split it up.", most=_MOST_INNER_ZIPS)
            raise TooLarge("too_large", detail, field="file")
        inner = self._stack.enter_context(temp_files.scratch_file(held_in_memory=1))
        try:
            for piece in _pieces(archive, member):
                temp_files.append(inner, piece)
        except UnreadableFile as error:
            self.files.append(_refused(name, error.detail))
        else:
            self.add_zip(inner, name, depth)


class _SmallReads:
    """Wraps a file and refuses any very large read, to limit the size of a zip's directory.

    ZipFile reads the whole directory at once, and makes an object of each entry, however many there are.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > _LARGEST_DIRECTORY:
            raise _too_many_files()
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def _with_paths(members: list[zipfile.ZipInfo], language: str) -> Iterator[tuple[str, zipfile.ZipInfo]]:
    """Yield each member with its decoded path. A name not marked as UTF-8 is in the character set of the
    zip's maker.
    """
    # ZipFile has read those as cp437, which gives their bytes back.
    unmarked = {each: each.orig_filename.encode("cp437") for each in members if not _has_unicode_name(each)}
    sample = b"\n".join(name for name in unmarked.values() if not name.isascii())[:_NAMES_EXAMINED]
    encoding = detected_encoding(sample, code_pages(language).zip_names)
    for member in members:
        path = unmarked[member].decode(encoding, "replace") if member in unmarked else member.filename
        yield path.replace("\\", "/"), member


def _has_unicode_name(member: zipfile.ZipInfo) -> bool:
    """Whether a member's name is known to be Unicode.

    Either its flag says so, or it has a second name in UTF-8, which ZipFile prefers from Python 3.12 on.
    """
    renamed = member.filename.replace("\\", "/") != member.orig_filename.replace("\\", "/")
    return renamed or bool(member.flag_bits & _NAMED_IN_UTF8)


def _is_skipped(path: str, member: zipfile.ZipInfo) -> bool:
    """Whether a member is a folder or a system file, such as .DS_Store, and so is skipped.

    A misread name can end in a slash too, so only an empty member counts as a folder.
    """
    *folders, name = path.lower().split("/")
    if not name:
        return not member.file_size
    return name in _SYSTEM_FILES or name.startswith("._") or not _SYSTEM_FOLDERS.isdisjoint(folders)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > MAX_FILE_BYTES:
        raise UnreadableFile(_too_large())
    return b"".join(_pieces(archive, member))


def _pieces(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Unpack a member in small pieces. ZipFile stops at the size that the zip's directory gives."""
    if member.flag_bits & _ENCRYPTED:
        raise UnreadableFile(tr("This file needs a password. Zip it again without one."))
    unusual = tr("This file is packed in an unusual way. Zip it again with plain Deflate.")
    plain = member.compress_type in _PLAIN_METHODS
    if not plain and member.file_size > _LARGEST_UNUSUAL:
        raise UnreadableFile(unusual)
    # Of any other method, ZipFile unpacks all that it is fed, and a few bytes of bzip2 can stand for 45 MB.
    step = 65_536 if plain else 32
    try:
        with cast(zipfile.ZipExtFile, archive.open(member)) as packed:
            packed.MIN_READ_SIZE = step
            while piece := packed.read1(step):
                yield piece
    except (RuntimeError, MemoryError):  # a method that this Python lacks, or a dictionary too large to allocate
        raise UnreadableFile(unusual) from None
    except Exception:  # each method has an error of its own, and Python gains methods
        raise UnreadableFile(tr("This file is damaged in the zip.")) from None


def _refused(name: str, detail: Phrase) -> File:
    def read() -> bytes:
        raise UnreadableFile(detail)

    return File(_shown(name), read)


def _shown(path: str) -> str:
    return plain_name(path[-_NAME_SHOWN:])


def _too_large() -> Phrase:
    return tr("A match file may be {most} MB at most.", most=MAX_FILE_BYTES // 1_000_000)


def _too_many_files() -> TooLarge:
    return TooLarge(
        "too_large", tr("A zip may hold {most:,} files at most. Split it up.", most=MAX_FILES), field="file"
    )
