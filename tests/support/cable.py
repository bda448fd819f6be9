"""A connection to a server that can be slow, and can be pulled out while the server carries on."""

import socket
import socketserver
import threading
import time
from contextlib import suppress
from random import Random


class Cable:
    """Holds whatever passes, either way, for a seeded time within `delay`, in seconds. What follows it bunches up."""

    def __init__(self, port, delay=(0, 0), seed=0):
        self.plugged = True
        self._delay, self._jitter = delay, Random(seed)
        self._open = set()
        cable = self

        class Relay(socketserver.BaseRequestHandler):
            def handle(self):
                if cable.plugged:
                    cable._relay(self.request, port)

        self._server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay)
        self._server.daemon_threads = True
        self.url = f"http://127.0.0.1:{self._server.server_address[1]}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def _relay(self, near, port):
        with socket.create_connection(("127.0.0.1", port)) as far:
            self._open |= {near, far}
            threading.Thread(target=self._copy, args=(far, near), daemon=True).start()
            self._copy(near, far)
            self._open -= {near, far}

    def _copy(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                time.sleep(self._jitter.uniform(*self._delay))
                target.sendall(data)
        _shut(target)

    def pull(self):
        self.plugged = False
        for end in list(self._open):
            _shut(end)

    def plug(self):
        self.plugged = True

    def close(self):
        self.pull()
        self._server.shutdown()
        self._server.server_close()


def _shut(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
