"""Checking a broker's URL at the start. The Redis client takes any parameter, and fails only once it is used."""

from urllib.parse import parse_qs, urlsplit

from redis.asyncio.connection import URL_QUERY_ARGUMENT_PARSERS, ConnectionPool, SSLConnection
from redis.exceptions import RedisError

_TEXTS = {"username", "password", "client_name", "encoding", "encoding_errors", "lib_name", "lib_version"}
_TLS_TEXTS = {f"ssl_{name}" for name in ("keyfile", "certfile", "password", "cert_reqs", "ciphers")} | {
    f"ssl_ca_{name}" for name in ("certs", "data", "path")
}
# "timeout" is for another kind of pool.
_PARAMETERS = (URL_QUERY_ARGUMENT_PARSERS.keys() - {"timeout"}) | _TEXTS | _TLS_TEXTS


def fault_in(url: str) -> str | None:
    parts = urlsplit(url)
    for name in parse_qs(parts.query):
        if name == "ssl" or (name.startswith("ssl_") and parts.scheme != "rediss"):
            return f"it cannot have the parameter {name!r}; for TLS, begin it with rediss://"
        if name not in _PARAMETERS:
            return f"it has the unknown parameter {name!r}"
    try:
        pool = ConnectionPool.from_url(url)
        connection = pool.connection_class(**pool.connection_kwargs)
        if isinstance(connection, SSLConnection):
            connection.ssl_context.get()
    except (ValueError, RedisError) as error:
        return str(error)
    except OSError as error:
        return f"its TLS files cannot be used: {error.strerror or error}"
    return "max_connections must be at least 2" if pool.max_connections < 2 else None
