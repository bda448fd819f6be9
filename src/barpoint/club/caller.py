"""The player behind a request, and the token that they came with."""

from typing import NamedTuple

from barpoint.store.players import Player


class Caller(NamedTuple):
    player: Player
    token_hash: str
    by_key: bool = False
