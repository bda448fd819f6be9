"""Random ids for what has a link, and the secrets that dice are drawn from."""

import secrets

# No look-alikes, since links get read aloud. Twelve of these are 69 bits.
_ID_LETTERS = "23456789abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ"


def new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))


def new_secret() -> bytes:
    return secrets.token_bytes(32)
