"""A read for another process to import."""

import os
import time


def held_until_gone(folder, connection, table_id):
    """Leave a mark in the folder, and wait until the folder has gone."""
    if folder.exists():
        (folder / str(os.getpid())).touch()
    while folder.exists():
        time.sleep(0.01)
    return "let through"
