"""The host's page, and what the home page promises."""

import asyncio
import re
import shutil

import pytest

from barpoint import __version__
from barpoint.messages import tr
from tests.support.engine import break_every_engine
from tests.support.moderation import Moderator

PROMISES = ("Play the computer", "a free review of every game", "Daily puzzle", "See your PR", "or the computer.")


def panels(moderator):
    """Each subject's state and words."""
    found = re.findall(r'<section id="(\w+)"[^>]*"(\w+)">(.*?)</section>', moderator.get("/moderation/host").text, re.S)
    return {name: (state, words) for name, state, words in found}


def states(moderator):
    return {name: state for name, (state, _) in panels(moderator).items()}


def set_engine(club, monkeypatch, *, works):
    async def unavailable_reason():
        return None if works else tr("The review failed.")

    monkeypatch.setattr(club.node.engine, "unavailable_reason", unavailable_reason)


def test_it_has_the_version_and_failing_jobs_and_no_secret(club, monkeypatch):
    set_engine(club, monkeypatch, works=True)
    moderator = Moderator(club)
    assert states(moderator)["jobs"] == "good"
    club.sql("INSERT INTO outbox (kind, lane, turn, failures, payload) VALUES ('odd', 'hidden', 0, 3, 'hidden')")
    state, words = panels(moderator)["jobs"]
    assert (state, "odd" in words, "1 job" in words) == ("bad", True, True)
    html = moderator.get("/moderation/host").text
    assert f">{__version__}<" in html
    assert not any(secret in html for secret in ("postgresql:", "sqlite:", ">hidden", moderator.token))


def test_each_fault_is_shown_with_what_to_do_and_only_while_it_lasts(own_club, monkeypatch):
    async def chore():
        if broken:
            raise RuntimeError

    club = own_club()
    moderator, disk = Moderator(club), shutil.disk_usage(".")._replace(total=10**12)
    club._loop.call_soon_threadsafe(club.node.tasks.every, 3600, chore)
    broken = True
    set_engine(club, monkeypatch, works=False)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk._replace(free=10**9 if broken else 10**11))
    with pytest.raises(RuntimeError):
        club.run_chores()
    assert states(moderator) == dict.fromkeys(("backups", "disk", "engine", "push", "jobs"), "bad")
    assert all('class="caution"' in words for _, words in panels(moderator).values())
    broken = False
    set_engine(club, monkeypatch, works=True)
    club.run_chores()
    assert states(moderator) == {"backups": "bad", "disk": "good", "engine": "good", "push": "bad", "jobs": "good"}


@pytest.mark.parametrize("works", [True, False])
def test_the_home_page_promises_the_engines_work_only_if_it_runs(own_club, monkeypatch, works):
    club = own_club()
    set_engine(club, monkeypatch, works=works)
    html = club.stranger.get("/").text
    assert [promise in html for promise in PROMISES] == [works] * len(PROMISES)


def test_until_the_engines_test_ends_the_pages_count_on_it(own_club, monkeypatch):
    club = own_club()
    monkeypatch.setattr(club.node.engine, "unavailable_reason", asyncio.Event().wait)
    html = club.stranger.get("/").text
    assert [promise in html for promise in PROMISES] == [True] * len(PROMISES)
    assert "or the computer." in club.stranger.get("/leaderboard").text


def test_no_preview_promises_an_engine_that_has_failed_its_test(own_club, monkeypatch, tmp_path):
    break_every_engine(monkeypatch, tmp_path)
    club = own_club()
    assert club.stranger.get("/api/club").json()["computer_away"]
    for path in ("/", "/learn", "/account", "/nowhere"):
        assert 'content="Play backgammon with a friend or a stranger."' in club.stranger.get(path).text
