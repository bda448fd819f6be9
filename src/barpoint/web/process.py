"""Setting up a process to hold thousands of sockets."""

import gc
import sys
from contextlib import suppress


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 10_240 if hard < 0 else hard), hard))


def calm_the_collector() -> None:
    gc.freeze()  # what is loaded by now stays, so the collector need not keep looking at it
