"""Backing up a running club, and putting it back."""

from contextlib import closing

from barpoint.club.restoring import restore
from barpoint.store.admin.backup import back_up, opened_backup
from barpoint.store.admin.roster import read_roster
from barpoint.store.db.migrate import open_database


def saved(club, file):
    back_up(club.database, file, replace=True)
    return file


def restored(club, *files):
    """Stops the server, does `barpoint restore --replace` with each file, and starts it at the same address."""
    club.stop()
    with closing(open_database(club.settings.database)) as database:
        for file in files:
            with opened_backup(file) as backup:
                outcome = restore(backup, database, read_roster(database), club.settings, replace=True)
    club.start()
    return outcome
