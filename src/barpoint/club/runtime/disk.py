"""The room on a disk, and how much of it is kept free for moves."""

import shutil
from pathlib import Path
from typing import NamedTuple

RESERVE_BYTES = 2 * 10**9
_RESERVE_SHARE = 0.2
"""The share of the disk to keep free instead, where that is less than RESERVE_BYTES."""


class Disk(NamedTuple):
    free: int
    total: int

    @property
    def reserve(self) -> int:
        """The bytes that uploads leave free."""
        return min(RESERVE_BYTES, int(_RESERVE_SHARE * self.total))

    @property
    def reserve_after_backups(self) -> int:
        """The bytes that backups leave free. It is less, so that backups go on after uploads have stopped."""
        return self.reserve // 2


def disk_of(folder: Path) -> Disk:
    usage = shutil.disk_usage(folder)
    return Disk(usage.free, usage.total)
