"""`barpoint serve` as a process of its own, which a test can kill, freeze and start again."""

import multiprocessing
import os
import re
import signal

import httpx
import psutil

from tests.support.clients import Client
from tests.support.waiting import until

# The tests start over a hundred servers. Each is forked from a process that has done the imports and nothing else.
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(
    ["tests.support.preload", "tests.support.full_priority", "tests.support.engine", __name__]
)


def _run(arguments, log, prepare):
    from barpoint.cli import app

    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    if prepare:
        prepare()
    app(arguments)


class Server:
    def __init__(self, log, *options, auto_review=False, prepare=None):
        """`prepare` is called in the server's process, before each start."""
        self._log, self._prepare = log, prepare
        self._arguments = ["serve", "--port", "0", "--min-turn-seconds", "1", "--engine-workers", "1", *options]
        self._arguments += [] if auto_review else ["--no-auto-review"]
        self._arguments += [] if "--backups" in options else ["--no-backups"]
        self._process = None
        self.url = None
        log.touch()

    def launch(self):
        self._logged = len(self.log())
        self._process = _forks.Process(target=_run, args=(self._arguments, self._log, self._prepare), daemon=True)
        self._process.start()
        self.process = psutil.Process(self._process.pid)
        return self

    def ready(self):
        def announced():
            assert self._process.is_alive(), self.log()
            return re.search(r"is at (http://\S+)\n", self.log()[self._logged :])

        self.stranger = Client(until(announced)[1])
        until(self.is_healthy)
        self.url = self.stranger.url
        return self

    def start(self):
        return self.launch().ready()

    def is_healthy(self):
        try:
            return self.stranger.get("/healthz").is_success
        except httpx.TransportError:
            return False

    def guest(self, name=None):
        return Client.guest(self.url, name)

    def metric(self, name):
        return float(re.search(rf"^{name} (\S+)$", self.stranger.get("/metrics").text, re.MULTILINE)[1])

    def log(self):
        return self._log.read_text()

    def kill(self):
        self._process.kill()
        self.exit_code()

    def terminate(self):
        self._process.terminate()

    def exit_code(self):
        self._process.join(20)
        return self._process.exitcode

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)
        until(lambda: self.process.status() == psutil.STATUS_STOPPED)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)
