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
    """A move asks for the interpreter's lock many times. Beside a busy thread it would wait 5 ms for each."""
    sys.setswitchinterval(0.0002)


def tune_garbage_collection() -> None:
    """Leaves full collections to a `Collector`."""
    gc.freeze()  # what is loaded by now stays, so the collector need not keep looking at it
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION, 1, _NEVER)
    if _is_incremental():
        gc.disable()  # no threshold keeps its own collections away from the old objects


def _is_incremental() -> bool:
    """Python 3.14.0 to 3.14.4 have only young and old objects, and a third threshold that is always 0."""
    return gc.get_threshold()[2] == 0


class Collector:
    """Collects cyclic garbage at chosen moments, because every table waits meanwhile."""

    def __init__(self, sockets: Sized) -> None:
        self._sockets = sockets
        self._most_sockets = 0
        self._blocks = sys.getallocatedblocks()

    async def collect_young(self) -> None:
        """To be called often, so that each pause is short.

        Python waits until more objects have been made than freed. In steady play that takes many seconds, and by
        then it has something new to look at for every socket.
        """
        gc.collect(0 if _is_incremental() else 1)

    async def collect_all_if_worthwhile(self) -> None:
        """It looks at every socket, so only once a whole crowd has left or memory has doubled.

        A socket that closes leaves no cycle behind, so a crowd that comes and goes needs no collection.
        """
        self._most_sockets = max(self._most_sockets, sockets := len(self._sockets))
        crowd_left = sockets < _A_CROWD <= self._most_sockets / 2
        if crowd_left or sys.getallocatedblocks() > 2 * self._blocks + _BLOCKS_A_SOCKET * sockets:
            gc.collect()
            self._most_sockets, self._blocks = sockets, sys.getallocatedblocks()
            if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
                trim(0)  # glibc keeps freed memory otherwise
