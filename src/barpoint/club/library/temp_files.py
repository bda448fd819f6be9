"""Temporary files for uploads, on a disk that may be full."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from barpoint.errors import Unavailable
from barpoint.messages import tr


@contextmanager
def scratch_file(held_in_memory: int) -> Iterator[IO[bytes]]:
    """Open a temporary file that stays in memory up to the given size. Write to it with `append`."""
    file = SpooledTemporaryFile(held_in_memory)  # noqa: SIM115
    try:
        yield file
    finally:
        with suppress(OSError):  # closing tries again to write what did not fit
            file.close()


def append(file: IO[bytes], data: bytes) -> None:
    """Write and flush data, so that a full disk is reported now and not at a later read. It blocks."""
    try:
        file.write(data)
        file.flush()
    except OSError:
        raise Unavailable("no_room", tr("The server has no room for this upload. Tell its host.")) from None
