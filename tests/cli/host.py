"""Someone at a terminal, with a home folder of their own. Each command is a real process."""

import itertools
import multiprocessing
import os
import re
import signal
import sys
from functools import partial

import tests.support.processes  # noqa: F401  # it has the fork server do the slow imports once
from tests.support.clients import Client, ok
from tests.support.tools import needs_program
from tests.support.waiting import until


def _main(arguments, environment, out, err, prepare):
    from barpoint.cli import main

    os.setsid()
    for path, descriptor in ((out, 1), (err, 2)):
        os.dup2(os.open(path, os.O_WRONLY), descriptor)
    os.chdir(environment["HOME"])
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["barpoint", *arguments]
    if prepare:
        prepare()
    main()


def without_root():
    """A command's `prepare`. Root can write anywhere, so it runs the command without that power."""
    return partial(_drop_override, needs_program("setpriv")) if os.geteuid() == 0 else None


def _drop_override(setpriv):
    dropping = [setpriv, "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    os.execv(setpriv, [*dropping, sys.executable, "-m", *sys.argv])


class Command:
    def __init__(self, arguments, environment, stem, prepare):
        self._files = stem.with_suffix(".out"), stem.with_suffix(".err")
        for file in self._files:
            file.touch()
        forks = multiprocessing.get_context("forkserver")
        self.process = forks.Process(target=_main, args=(arguments, environment, *self._files, prepare))
        self.process.start()

    @property
    def out(self):
        return self._files[0].read_text()

    @property
    def err(self):
        return self._files[1].read_text()

    def exit_code(self):
        self.process.join(30)
        assert "Traceback" not in self.out + self.err, self.err
        return self.process.exitcode

    def signal(self, number):
        """To the whole group, as a terminal does."""
        os.killpg(self.process.pid, number)
        return self.exit_code()


class Host:
    def __init__(self, home):
        self.home = home
        kept = {name: value for name, value in os.environ.items() if not name.startswith(("BARPOINT_", "XDG_", "PG"))}
        self.environment = kept | {"HOME": str(home), "COLUMNS": "200", "NO_COLOR": "1", "BARPOINT_NO_BACKUPS": "true"}
        self._started = []
        self._numbers = itertools.count()

    def launch(self, *arguments, prepare=None):
        stem = self.home / f"command-{next(self._numbers)}"
        self._started.append(Command([str(each) for each in arguments], self.environment, stem, prepare))
        return self._started[-1]

    def run(self, *arguments, prepare=None):
        """What a command that succeeds prints."""
        command = self.launch(*arguments, prepare=prepare)
        assert (command.exit_code(), command.err) == (0, "")
        return command.out

    def refusal(self, *arguments, prepare=None):
        """The one line of a command that refuses."""
        command = self.launch(*arguments, prepare=prepare)
        assert (command.exit_code(), command.out) == (1, ""), command.err
        assert re.fullmatch(r"barpoint: .+\n", command.err), command.err
        return command.err.removeprefix("barpoint: ").strip()

    def serve(self, *options, prepare=None):
        port = () if "BARPOINT_PORT" in self.environment else ("--port", 0)
        server = self.launch("serve", *options, *port, prepare=prepare)
        until(lambda: "Ctrl-C" in server.out or not server.process.is_alive())
        assert server.process.is_alive(), server.err
        server.url = re.search(r" is at (http://\S+)", server.out)[1]
        server.stranger = Client(server.url)
        ok(server.stranger.get("/healthz"))
        return server

    def clean_up(self):
        for command in self._started:
            if command.process.is_alive():
                os.killpg(command.process.pid, signal.SIGKILL)
            command.process.join()
