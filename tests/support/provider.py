"""A real OpenID Connect provider, and a browser without pages that signs in through it."""

import subprocess
from pathlib import Path

import httpx

from tests.support.clients import Client, ok
from tests.support.services import accepts, free_port
from tests.support.tools import needs_program
from tests.support.waiting import until

SECRET = "a secret: with+odd%marks"


class Provider:
    def __init__(self):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.settings = {
            "oidc_issuer": self.url,
            "oidc_client_id": "club",
            "oidc_client_secret": SECRET,
            "oidc_name": "Acme <ID>",
        }
        command = [needs_program("node"), Path(__file__).with_suffix(".js"), str(port), "club", SECRET]
        self._process = subprocess.Popen(command)
        until(lambda: accepts(port))

    def behave(self, **faults):
        """Takes `claims`, `header`, `other_key`, `down` or `rotate`. Returns the tokens issued since the last call."""
        return ok(Client(self.url).post("/control", faults))

    def close(self):
        self._process.kill()
        self._process.wait()


class Browser:
    def __init__(self, club, player=None):
        self.url = club.url
        self.http = httpx.Client(timeout=30, trust_env=False, verify=False)  # loading certificates is slow
        if player:
            self.http.cookies.set("barpoint", player.token, "127.0.0.1")

    def begin(self, **options):
        return self.http.post(f"{self.url}/api/sign-ins", json=options)

    def log_in_at(self, url, subject, name=""):
        """Returns the address that the provider sends the browser back to."""
        for cookie in list(self.http.cookies.jar):
            if cookie.name.startswith("_session"):
                self.http.cookies.delete(cookie.name)
        form = self.http.get(url).next_request.url
        resume = self.http.post(form, data={"subject": subject, "name": name}).next_request.url
        return self.http.get(resume).next_request.url

    def way_back(self, subject, name="", **options):
        return self.log_in_at(ok(self.begin(**options))["url"], subject, name)

    def sign_in(self, subject, name="", **options):
        """Returns the club's answer to the browser's return."""
        return self.http.get(self.way_back(subject, name, **options))

    @property
    def player(self):
        """Whoever is logged in, or None."""
        token = self.http.cookies.get("barpoint")
        return token and Client(self.url, token, Client(self.url, token).me())
