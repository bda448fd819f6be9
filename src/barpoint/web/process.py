"""Setting up a process to hold thousands of sockets."""

import ctypes
import gc
import sys
from collections.abc import Sized
from contextlib import suppress

_NEW_OBJECTS_A_COLLECTION = 5000
_NEVER = 2**30
_A_CROWD = 200
# More than an open socket needs, so that a crowd arriving is not taken for garbage.
_BLOCKS_A_SOCKET = 500
_OPEN_FILES = 1_048_576, 61_440, 24_576, 10_240


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS gives no hard limit, and yet refuses more than its own cap.
        for wanted in _OPEN_FILES if hard == resource.RLIM_INFINITY else (hard, *_OPEN_FILES):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
                return


def switch_threads_often() -> None:
    """Make Python switch threads every 0.2 ms.

    A move asks for the interpreter's lock many times, and beside a busy thread would wait 5 ms for each.
    """
    sys.setswitchinterval(0.0002)


def tune_garbage_collection() -> None:
    """Make automatic garbage collections rarer, and leave full ones to a `Collector`."""
    gc.freeze()  # what is loaded by now stays, so the collector need not keep looking at it
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION, 1, _NEVER)
    if _is_incremental():
        gc.disable()  # in these versions no threshold stops automatic collection of old objects


def _is_incremental() -> bool:
    """Whether this Python has the incremental collector of 3.14.0 to 3.14.4, whose third threshold is always 0."""
    return gc.get_threshold()[2] == 0


class Collector:
    """Collects cyclic garbage at chosen moments, because every table waits meanwhile."""

    def __init__(self, sockets: Sized) -> None:
        self._sockets = sockets
        self._most_sockets = 0
        self._blocks = sys.getallocatedblocks()

    async def collect_young(self) -> None:
        """Collect the young generations. Call it often, so that each pause is short.

        Left alone, Python waits until more objects have been made than freed. In steady play that takes many seconds,
        and by then it has something new to look at for every socket.
        """
        gc.collect(0 if _is_incremental() else 1)

    async def collect_all_if_worthwhile(self) -> None:
        """Run a full collection if a crowd of sockets has left or memory has doubled.

        It is slow, since it looks at every socket. A closed socket leaves no cycle, so ordinary turnover needs none.
        """
        self._most_sockets = max(self._most_sockets, sockets := len(self._sockets))
        crowd_left = sockets < _A_CROWD <= self._most_sockets / 2
        if crowd_left or sys.getallocatedblocks() > 2 * self._blocks + _BLOCKS_A_SOCKET * sockets:
            gc.collect()
            self._most_sockets, self._blocks = sockets, sys.getallocatedblocks()
            if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
                trim(0)  # glibc keeps freed memory otherwise
