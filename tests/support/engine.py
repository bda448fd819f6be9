"""bgsage in tests, as a pytest plugin: it has no build for some platforms, where Barpoint's own net takes its place.

A test that is about bgsage says `needs_engine`. Many more reach it through a server, by way of a review, a puzzle or
the computer, and may count on its figures. So where bgsage does not work, a test is skipped if it fails after it, or a
server of its module, has asked the engine. Where bgsage works, nothing is.
"""

import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pytest

from barpoint.engine.evaluator import run_with
from barpoint.processes.worker import Worker

_HOW_TO_GET = "needs bgsage (pip install 'barpoint[engine]')"
# Names a file that any of the tests' processes makes when it asks the engine.
_ASKED = "TESTS_ENGINE_ASKED"
_ENVIRONMENT = dict(os.environ)  # a test may change it, to take the engine away
_usual_call = Worker.call


def worker_pids(engine):
    processes = (worker._process for worker in engine._all)
    return [process.pid for process in processes if process and process.poll() is None]


def break_every_engine(monkeypatch, folder):
    """Make new worker processes fail to load numpy and bgsage, as on a broken installation."""
    for name in ("numpy", "bgbot_cpp"):
        (folder / f"{name}.py").write_text("raise ImportError('not on this machine')")
    monkeypatch.syspath_prepend(folder)


@cache
def _engine_works():
    command = [sys.executable, "-c", "from barpoint.engine import evaluator as e; e.run_with('bgsage', e.probe, ())"]
    return subprocess.run(command, env=_ENVIRONMENT, capture_output=True).returncode == 0


def _noting_call(worker, call, seconds):
    if call.function is run_with and _ASKED in os.environ:
        Path(os.environ[_ASKED]).touch()
    return _usual_call(worker, call, seconds)


Worker.call = _noting_call


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="barpoint-engine-", ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ[_ASKED] = str(Path(folder.name) / "asked")


@pytest.fixture(scope="session")
def working_engine():
    if not _engine_works():
        pytest.skip(_HOW_TO_GET)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item, nextitem):
    result = yield
    if not nextitem or nextitem.path != item.path:
        Path(os.environ[_ASKED]).unlink(missing_ok=True)
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.failed and Path(os.environ[_ASKED]).exists() and not _engine_works():
        report.outcome, report.longrepr = "skipped", (str(item.path), item.location[1] + 1, _HOW_TO_GET)
    return report
