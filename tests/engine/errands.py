"""Functions for workers to run in the pool's tests."""

import ctypes
import os
import time

from barpoint.engine import sage
from barpoint.rules.situation import Situation


def wait_for(path):
    path.with_suffix(".waiting").touch()
    while not path.exists():
        time.sleep(0.005)
    return os.getpid()


def note(path, word):
    with path.open("a") as file:
        file.write(word)


def hang_once(path):
    if not path.exists():
        path.touch()
        # A call through PyDLL holds the GIL, as a hung engine does.
        ctypes.PyDLL(None).sleep(600)
    return "answered"


def chatter():
    print("noise", flush=True)
    return "answered"


def threads_after_thinking():
    import psutil

    sage.cube_values(Situation(), 2)
    sage.before_roll(Situation(), 3)
    # The other thread is the watchdog, which sleeps.
    return psutil.Process().num_threads() - 1


def die(*_arguments):
    os._exit(1)
