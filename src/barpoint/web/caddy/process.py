"""Running Caddy for exactly as long as this process lives."""

import json
import logging
import os
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from barpoint.web.caddy.log import Entry, entry_in
from barpoint.web.caddy.site import Site, configuration

log = logging.getLogger(__name__)

# Kills its process group when its input closes, which happens however Barpoint ends. Linux's parent-death signal
# would not do: it is cleared for a program that `setcap` has allowed to use ports 80 and 443.
_WATCHDOG = ["/bin/sh", "-c", "read line; kill -s KILL 0"]
_STARTED = "serving initial configuration"
_STOP_SECONDS = 3
_RESTARTS_A_MINUTE = 3


class CaddyFailed(Exception):
    """Caddy could not start, or keeps ending. The message is its reason."""


class Caddy:
    def __init__(self, program: str, site: Site, on_entry: Callable[[Entry], None]) -> None:
        self._program, self._site, self._on_entry = program, site, on_entry
        self._starting = threading.Lock()
        self._stopping = False
        self._process: subprocess.Popen[bytes] | None = None

    @contextmanager
    def running(self, on_failure: Callable[[], None]) -> Iterator[None]:
        """Start Caddy, wait until it listens, and start it again whenever it ends.

        Raises CaddyFailed if it cannot start. If it fails for good later, `on_failure` is called from another thread
        to end the block, and CaddyFailed is raised then.
        """
        failures: list[CaddyFailed] = []

        def supervise(entries: Iterator[Entry]) -> None:
            try:
                self._supervise(entries, watchdog.pid)
            except CaddyFailed as failure:
                failures.append(failure)
                on_failure()

        with ExitStack() as stack:
            # A process group of its own also keeps the terminal's Ctrl-C from Caddy, so that requests can end first.
            watchdog = stack.enter_context(subprocess.Popen(_WATCHDOG, stdin=subprocess.PIPE, process_group=0))
            stack.callback(self._stop)
            threading.Thread(target=supervise, args=(self._start(watchdog.pid),), name="caddy", daemon=True).start()
            with suppress(KeyboardInterrupt):
                yield
            if failures:
                raise failures[0]

    def _start(self, group: int) -> Iterator[Entry]:
        """Start Caddy in the process group, and return the rest of its log once it listens."""
        with self._starting:
            if self._stopping:
                return iter(())
            try:
                self._process = process = self._launch(group)
            except OSError as error:
                raise CaddyFailed(str(error)) from error
        entries, reason = _entries_of(process), ""
        for entry in entries:
            if entry.msg == _STARTED:
                return entries
            reason = entry.reason or entry.msg
            self._on_entry(entry)
        raise CaddyFailed(reason or f"it ended with status {process.returncode}")

    def _launch(self, group: int) -> subprocess.Popen[bytes]:
        folder = self._site.folder
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not Barpoint's own variables, which may hold passwords.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("BARPOINT_", "PG"))}
        file = folder / "caddy.json"
        file.write_text(json.dumps(configuration(self._site), indent=2))
        return subprocess.Popen(
            [self._program, "run", "--config", file],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=inherited | dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder)),
            process_group=group,
        )

    def _supervise(self, entries: Iterator[Entry], group: int) -> None:
        ends: list[float] = []
        while True:
            for entry in entries:
                if not self._stopping:  # it logs the work that it drops as failed
                    self._on_entry(entry)
            if self._stopping:
                return
            now = time.monotonic()
            ends = [*(each for each in ends if each > now - 60), now]
            if len(ends) > _RESTARTS_A_MINUTE:
                raise CaddyFailed(f"it ended {len(ends)} times within a minute")
            log.warning("Caddy ended unexpectedly, and is being started again")
            entries = self._start(group)

    def _stop(self) -> None:
        with self._starting:
            self._stopping = True
        if process := self._process:
            process.terminate()
            try:
                process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _entries_of(process: subprocess.Popen[bytes]) -> Iterator[Entry]:
    """Yield what Caddy logs until it ends."""
    assert process.stdout
    with process:
        yield from map(entry_in, filter(bytes.strip, process.stdout))
