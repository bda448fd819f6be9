"""A real PostgreSQL, PgBouncer and Redis on loopback, started by the tests."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.tools import needs_program
from tests.support.waiting import until


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Postgres:
    def __init__(self, *, fsync=True):
        """Only a crash of the machine needs `fsync`; a killed server loses nothing without it."""
        self._fsync = fsync
        needs_program("initdb")
        self.port = free_port()
        # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
        self.user = "nobody" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp(prefix="barpoint-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-D", "data", "-U", "barpoint", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        self.start()

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync={self._fsync}"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def kill(self):
        """SIGKILL for each of its processes."""
        lock = self.folder / "data" / "postmaster.pid"
        postmaster = psutil.Process(int(lock.read_text().split()[0]))
        postmaster.suspend()  # so that it starts no more of them
        until(lambda: postmaster.status() == psutil.STATUS_STOPPED)
        processes = [*postmaster.children(), postmaster]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        until(lambda: all(map(has_ended, processes)))
        lock.unlink()  # in a container nothing may reap the postmaster, which would then pass for running

    def new_database(self, template="template1"):
        name = f"club_{uuid.uuid4().hex}"
        self._run("createdb", "-h", "127.0.0.1", "-p", str(self.port), "-U", "barpoint", "-T", template, name)
        return f"postgresql://barpoint@127.0.0.1:{self.port}/{name}"

    def close(self):
        if accepts(self.port):
            self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [needs_program(program), *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)


class PgBouncer:
    """In front of `postgres`, with its defaults but for the settings given."""

    def __init__(self, postgres, **settings):
        program = needs_program("pgbouncer")
        self._postgres, self.port = postgres, free_port()
        settings |= {"listen_addr": "127.0.0.1", "listen_port": self.port, "unix_socket_dir": "", "auth_type": "any"}
        lines = ["[databases]", f"* = host=127.0.0.1 port={postgres.port} user=barpoint", "[pgbouncer]"]
        file = postgres.folder / f"pgbouncer-{self.port}.ini"
        file.write_text("\n".join([*lines, *(f"{name} = {value}" for name, value in settings.items())]))
        file.chmod(0o644)
        self._process = subprocess.Popen([program, "--quiet", file], user=postgres.user)
        until(lambda: accepts(self.port))

    def new_database(self):
        return self._postgres.new_database().replace(f":{self._postgres.port}/", f":{self.port}/")

    def close(self):
        self._process.kill()
        self._process.wait()


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        program = needs_program("redis-server", "valkey-server")
        command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        until(lambda: accepts(self.port))

    def listeners_to(self, table):
        """How many nodes follow this table."""
        from redis import Redis

        with Redis.from_url(self.url) as client:
            return client.pubsub_numsub(f"barpoint:{table['id']}")[0][1]

    def stop(self):
        self.process.kill()
        self.process.wait()
