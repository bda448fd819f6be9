"""Waiting for a condition, never for a length of time."""

import itertools
import time

# Ever more rarely: what has not come by then is real work, such as a review, and chores would only slow it.
_HURRYING_POLLS = {1, 2, 4, 8, 16}

running_clubs = set()
"""The servers in this process. While a test waits, they do their frequent chores without the usual pause."""


def until(condition, seconds=20, *, pause=0.02):
    """The condition's first truthy value. A condition that waits a moment by itself needs no `pause`."""
    deadline = time.monotonic() + seconds
    for count in itertools.count(1):
        if value := condition():
            return value
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        if count in _HURRYING_POLLS:
            for club in list(running_clubs):
                club.hurry()
        time.sleep(pause)
