"""The engine in tests, as a pytest plugin: it has no build for some platforms, and its tests must skip there.

A test that is about the engine says `needs_engine`. Many more reach it through a server, by way of a review, a puzzle
or the computer, and others only pass it by. So where the engine does not work, a test is skipped if it fails after it,
or a server of its module, has missed the engine. Where the engine works, nothing is.
"""

import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

from barpoint.engine.errors import EngineAway
from barpoint.processes.worker import Worker

_HOW_TO_GET = "needs the engine (pip install 'barpoint[engine]')"
# Names a file that any of the tests' processes makes when it misses the engine.
_MISSED = "TESTS_ENGINE_MISSED"
_ENVIRONMENT = dict(os.environ)  # a test may change it, to take the engine away
_usual_call = Worker.call


def worker_pids(engine):
    processes = (worker._process for worker in engine._all)
    return [process.pid for process in processes if process and process.poll() is None]


@cache
def _engine_works():
    command = [sys.executable, "-c", "from barpoint.engine import sage; sage.probe()"]
    return subprocess.run(command, env=_ENVIRONMENT, capture_output=True).returncode == 0


def _noting_call(worker, *arguments):
    """A worker is lost on a processor that the engine was not built for."""
    missed = True
    try:
        reply = _usual_call(worker, *arguments)
        missed = isinstance(reply.error, EngineAway | ImportError)
        return reply
    finally:
        if missed and _MISSED in os.environ:
            Path(os.environ[_MISSED]).touch()


Worker.call = _noting_call


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="barpoint-engine-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ[_MISSED] = str(Path(folder.name) / "missed")


@pytest.fixture(scope="session")
def working_engine():
    if not _engine_works():
        pytest.skip(_HOW_TO_GET)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item, nextitem):
    result = yield
    if not nextitem or nextitem.path != item.path:
        Path(os.environ[_MISSED]).unlink(missing_ok=True)
    return result


def _was_missed(call):
    return Path(os.environ[_MISSED]).exists() or (call.excinfo and call.excinfo.errisinstance(EngineAway))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.failed and _was_missed(call) and not _engine_works():
        report.outcome, report.longrepr = "skipped", (str(item.path), item.location[1] + 1, _HOW_TO_GET)
    return report
