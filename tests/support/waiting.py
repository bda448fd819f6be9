"""Waiting for a condition, never for a length of time."""

import time


def until(condition, seconds=20):
    """The condition's first truthy value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.02)
    return value
