"""When a backup is due, and which ones are kept. A backup is named by its time, in milliseconds since 1970."""

from collections.abc import Collection

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS
MONTH_MS = 30 * DAY_MS
DAILY = 7
WEEKLY = 4


def latest(backups: Collection[int], now: int) -> int | None:
    """Return the newest backup, leaving out any that a wrong clock has dated in the future."""
    return max(_past(backups, now), default=None)


def is_due(backups: Collection[int], now: int) -> bool:
    newest = latest(backups, now)
    return newest is None or now - newest >= DAY_MS


def kept(backups: Collection[int], now: int, failures: Collection[int] = ()) -> set[int]:
    """Return the backups to keep: the seven newest, and the last of each of four earlier weeks, for up to a month.

    The newest is kept however old it is. `failures` are the times of recent attempts that made no backup.
    """
    past = _past(backups, now)
    last_of_each_week = list({week_of(at): at for at in past}.values())
    chosen = {*past[-DAILY:], *last_of_each_week[-WEEKLY - 1 :]}
    # Age is counted from an attempt that is an hour old, so that nothing expires because the clock was far ahead for a
    # few minutes.
    if settled := [at for at in (*past, *failures) if now - at >= HOUR_MS]:
        chosen = {at for at in chosen if max(settled) - at <= MONTH_MS or at == past[-1]}
    # Either the clock is wrong now, or it was then. Those far ahead would never expire, so they go once others exist.
    ahead = set(backups) - set(past)
    return chosen | {at for at in ahead if at - now <= MONTH_MS or len(chosen) < WEEKLY}


def week_of(at: int) -> int:
    """Return the number of a time's week. Weeks begin on Monday, in UTC, and 1970 began on a Thursday."""
    return (at // DAY_MS + 3) // 7


def _past(backups: Collection[int], now: int) -> list[int]:
    return sorted(at for at in backups if at <= now + HOUR_MS)  # a small correction of the clock changes nothing
