"""A worker process, from both ends of its pipes: `Worker` in the parent, and `serve` in the child.

multiprocessing is not used: its pools cannot replace one hung worker, and it re-runs the parent's main module.
"""

import contextlib
import faulthandler
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

_NICENESS = 10


class Call(NamedTuple):
    function: Callable[..., Any]
    args: tuple[Any, ...]


class Reply(NamedTuple):
    result: Any
    error: Exception | None


class NoAnswer(Exception):
    """A call failed for want of a worker, rather than by raising an error of its own."""


class WorkerLost(NoAnswer):
    """The process ended before it answered."""


class CannotStart(NoAnswer):
    """No process could be started. The message is the system's reason."""


class Worker:
    """The parent's handle on one worker process.

    It starts the process when first called, and again after losing it. Only `kill` may overlap with `call`.
    """

    def __init__(self, preload: str) -> None:
        """Name the module that the process imports before it lowers its priority, so that it starts quickly."""
        self._preload = preload
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, call: Call, seconds: float) -> Reply:
        """Run a call in the process, and block until it answers.

        Raises WorkerLost if the process ends, which it does by itself after `seconds`.
        """
        request = pickle.dumps((pickle.dumps(call), seconds))
        try:
            process = self._process = self._process or _start(self._preload)
        except OSError as error:
            raise CannotStart(error.strerror) from error
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(request)
            process.stdin.flush()
            return Reply(*pickle.load(process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise WorkerLost from error

    def kill(self) -> None:
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            # Leaving the block closes the pipes and reaps the process.
            with contextlib.suppress(OSError), process:
                process.kill()
            process.wait()


def _start(preload: str) -> subprocess.Popen[bytes]:
    # A process group of its own keeps the terminal's Ctrl-C away from the worker.
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS}
    else:
        apart = {"process_group": 0}
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {preload}; from {__name__} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"},
        **apart,
    )


def serve() -> None:
    """Answer calls until the parent's pipe closes, which happens however the parent ends."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    replies = os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    # Whatever a call prints must not land among the replies.
    os.dup2(nowhere, 1)
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            call, seconds = pickle.load(sys.stdin.buffer)
            # This watchdog needs no GIL, so it ends a hung worker even when no parent is left to do it.
            faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
            reply = _answer(call)
            faulthandler.cancel_dump_traceback_later()
            replies.write(reply)
            replies.flush()
    # An ordinary exit would try the broken pipe once more, and complain.
    os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        function, args = pickle.loads(call)
        return pickle.dumps((function(*args), None))
    except Exception as error:
        if not isinstance(error, ValueError):
            error.add_note(f"In the worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))
