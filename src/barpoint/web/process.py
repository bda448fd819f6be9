"""Setting up a process to hold thousands of sockets."""

import ctypes
import gc
import sys
from collections.abc import Sized
from contextlib import suppress

_NEW_OBJECTS_A_COLLECTION = 5000
_A_CROWD = 200


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 10_240 if hard < 0 else hard), hard))


def calm_the_collector() -> None:
    gc.freeze()  # what is loaded by now stays, so the collector need not keep looking at it
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)


class MemoryReturn:
    """Closed sockets are cyclic garbage, which a server that has gone quiet would never get round to collecting."""

    def __init__(self, sockets: Sized) -> None:
        self._sockets = sockets
        self._most = 0

    async def once_a_crowd_has_left(self) -> None:
        self._most = max(self._most, now := len(self._sockets))
        if self._most >= _A_CROWD and now <= self._most // 2:
            self._most = now
            gc.collect()
            if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
                trim(0)  # glibc keeps freed memory otherwise
