"""Which backups are kept, over months of a server's life."""

from hypothesis import given, settings
from hypothesis import strategies as st

from barpoint.club.hosting.retention import DAY_MS, HOUR_MS, is_due, kept, latest

MONDAY = 20_822 * DAY_MS + 9 * HOUR_MS  # 4 January 2027
times = st.integers(MONDAY - 90 * DAY_MS, MONDAY + 90 * DAY_MS)


def after(moments, backups=()):
    """The backups of a server that ran at these moments."""
    backups = set(backups)
    for now in moments:
        backups = kept(backups | {now} if is_due(backups, now) else backups, now)
    return backups


def evenings(days):
    return [MONDAY + day * DAY_MS + hour * HOUR_MS for day in days for hour in (0, 2)]


def days_of(backups):
    return sorted((at - MONDAY) // DAY_MS for at in backups)


def test_a_server_that_always_runs_keeps_seven_days_and_four_sundays():
    assert days_of(after(evenings(range(70)))) == [41, 48, 55, 62, *range(63, 70)]
    for last in range(70, 77):
        days = days_of(after(evenings(range(last + 1))))
        assert days == sorted({48, 55, 62, 69, *range(last - 6, last + 1)})


def test_a_laptop_that_runs_on_tuesdays_keeps_a_month_of_them():
    assert days_of(after(evenings(range(1, 72, 7)))) == [43, 50, 57, 64, 71]


def test_while_backups_fail_all_but_the_last_good_one_expire():
    backups = after(evenings(range(70)))
    for day, left in ((70, days_of(backups)), (90, [*range(62, 70)]), (98, [68, 69]), (400, [69])):
        failed = MONDAY + day * DAY_MS
        assert days_of(kept(backups, failed + HOUR_MS, [failed])) == left


def test_nothing_expires_while_backups_fail_and_the_clock_is_briefly_a_year_ahead():
    backups, today, ahead = after(evenings(range(70))), MONDAY + 70 * DAY_MS, MONDAY + 435 * DAY_MS
    for now in (ahead + 600_000, today + 2 * HOUR_MS):
        assert kept(backups, now, [today, ahead]) == backups


def test_a_clock_that_is_briefly_a_year_ahead_costs_no_history_and_stops_no_backup():
    backups = after([MONDAY + 365 * DAY_MS, MONDAY + 365 * DAY_MS + 600_000], after(evenings(range(70))))
    assert days_of(after(evenings([70]), backups)) == [48, 55, 62, *range(64, 71)]


def test_a_clock_that_starts_in_1970_deletes_no_backup():
    backups = after(evenings(range(70)))
    assert after([60_000, DAY_MS], backups) == backups | {60_000}


def test_a_small_correction_of_the_clock_makes_no_second_backup():
    assert after([MONDAY, MONDAY - 5000]) == {MONDAY}


@given(st.sets(times, max_size=40), times, st.sets(times, max_size=2))
def test_the_latest_is_always_kept_and_a_second_look_deletes_no_more(backups, now, failures):
    chosen = kept(backups, now, failures)
    assert chosen <= backups
    assert bool(chosen) == bool(backups)
    assert latest(chosen, now) == latest(backups, now)
    assert len([at for at in chosen if at <= now]) <= 11
    assert kept(chosen, now, failures) == chosen


@settings(max_examples=50)
@given(st.sets(st.integers(0, 150), min_size=1))
def test_whichever_days_it_runs_nothing_is_older_than_a_month_and_the_last_seven_are_there(days):
    days = sorted(days)
    left, in_time = days_of(after(evenings(days))), [day for day in days if days[-1] - day <= 30]
    assert set(in_time[-7:]) <= set(left) <= set(in_time)
