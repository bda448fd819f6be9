"""The files in a zip: their names, however it was made, and what unpacking them may cost."""

import io
import struct
import tempfile
import tracemalloc
import zipfile
from contextlib import ExitStack
from random import Random

import pytest

from barpoint.club.library import archives, temp_files
from barpoint.errors import Unavailable
from barpoint.formats.errors import UnreadableFile

METHODS = [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
METHODS += [zipfile.ZIP_ZSTANDARD] if hasattr(zipfile, "ZIP_ZSTANDARD") else []


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def zipped_on_windows(files, encoding):
    """ZipFile writes only UTF-8, so each name takes the place of one that is as long."""
    names = {name: chr(ord("A") + place) * len(name.encode(encoding)) for place, name in enumerate(files)}
    packed = zipped({names[name]: content for name, content in files.items()})
    for name, stand_in in names.items():
        packed = packed.replace(stand_in.encode(), name.encode(encoding))
    return packed


def unpacked(packed, language=""):
    """Each file's content, or why it is refused."""
    found = {}
    with ExitStack() as stack:
        for file in archives.files_in(io.BytesIO(packed), "upload.zip", stack, language):
            try:
                found[file.name] = file.read()
            except UnreadableFile as error:
                found[file.name] = str(error)
    return found


@pytest.mark.parametrize(
    ("encoding", "language", "names"),
    [
        ("cp932", "", ["日本代表.mat"]),
        ("cp932", "ja", ["大会/日本代表.mat", "大会/ソ.mat", "大会/一覧表"]),
        ("cp866", "ru-RU", ["Финал.mat"]),
        ("cp857", "tr", ["Barış.mat"]),
        ("cp850", "de", ["Jürgen.mat"]),
        ("utf-8", "ja", ["Zoë.mat", "日本代表.mat"]),
    ],
)
def test_names_are_read_in_the_character_set_of_the_machine_that_zipped_them(encoding, language, names):
    files = {name: name.encode()[::-1] for name in names}
    assert unpacked(zipped_on_windows(files, encoding), language) == files


@pytest.mark.parametrize(("encoding", "language"), [("utf-8", "de"), ("cp932", "")])
@pytest.mark.parametrize("examined", [38, 39, 40])
def test_the_first_names_decide_for_all_though_they_end_within_a_letter(monkeypatch, encoding, language, examined):
    monkeypatch.setattr(archives, "_NAMES_EXAMINED", examined)
    files = {f"日本代表選手権の決勝戦{number}.mat": b"1" for number in range(5)}
    assert unpacked(zipped_on_windows(files, encoding), language) == files


def test_a_misread_name_loses_no_file():
    files = {"日本代表.mat": b"1", "一覧表": b"2"}
    assert list(unpacked(zipped_on_windows(files, "cp932"), "de").values()) == [b"1", b"2"]


def test_only_folders_and_system_files_are_passed_over():
    clutter = dict.fromkeys(["a/", "b\\"], "") | dict.fromkeys(["._a.mat", "a/.DS_Store", "__MACOSX/a"], "x")
    files = {".hidden.mat": b"1", "~$a.mat": b"2"}
    empty = {"empty.zip": "There is no match file in this zip."}
    assert unpacked(zipped(clutter | files | {"empty.zip": zipped({})})) == files | empty


@pytest.mark.parametrize("method", METHODS)
def test_a_damaged_member_is_named_and_the_next_is_read(method):
    packed = bytearray(zipped({"bad": bytes(range(256)) * 9, "good": "1"}, method))
    packed[33:53] = b"\xff" * 20
    assert unpacked(packed) == {"bad": "This file is damaged in the zip.", "good": b"1"}


@pytest.mark.parametrize("method", [method for method in METHODS if method != zipfile.ZIP_BZIP2])
def test_a_member_that_lies_about_its_size_is_not_unpacked(method):
    """Except bzip2's, whose smallest step is a block of 45 MB."""
    packed = zipped({"bomb": bytes(12_000_000)}, method).replace(struct.pack("<I", 12_000_000), struct.pack("<I", 9))
    tracemalloc.start()
    try:
        found = unpacked(packed)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert found == {"bomb": "This file is damaged in the zip."}
    assert peak < 11_000_000  # of which LZMA's dictionary takes 8 MB


def test_a_large_inner_zip_must_be_packed_plainly(monkeypatch):
    monkeypatch.setattr(archives, "_LARGEST_UNUSUAL", 50)
    files = {"inner.zip": zipped({"a.mat": "1"})}
    assert "Deflate" in unpacked(zipped(files, zipfile.ZIP_LZMA))["inner.zip"]
    assert unpacked(zipped(files)) == {"inner.zip/a.mat": b"1"}


class SmallDisk(io.BytesIO):
    def write(self, data):
        if self.tell() + len(data) > 1000:
            raise OSError(28, "No space left on device")
        return super().write(data)


@pytest.fixture
def small_disk(monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: io.BufferedRandom(SmallDisk()))


@pytest.mark.usefixtures("small_disk")
@pytest.mark.parametrize("size", [1001, 100_000])
def test_a_full_disk_is_the_server_s_trouble(size):
    content = Random(0).randbytes(size)
    with pytest.raises(Unavailable, match="no room"):
        unpacked(zipped({"inner.zip": zipped({"a.mat": content})}))
    with pytest.raises(Unavailable, match="no room"), temp_files.scratch_file(held_in_memory=1) as file:
        temp_files.append(file, content)
    assert unpacked(zipped({"inner.zip": zipped({"a.mat": "1"})})) == {"inner.zip/a.mat": b"1"}
