"""The certificate authorities that the club trusts when it calls another server."""

import os
import ssl

import certifi


def client_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # Python on macOS may know no authorities of its own.
    context.load_verify_locations(os.environ.get("REQUESTS_CA_BUNDLE") or certifi.where())
    return context
