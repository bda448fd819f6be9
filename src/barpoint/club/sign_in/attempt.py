"""One journey to the provider and back."""

from msgspec import Struct, field

from barpoint.club.people.passwords import new_token


class Attempt(Struct, frozen=True, kw_only=True):
    """What a browser keeps, in a cookie, until it comes back. So any node can finish what another began.

    The browser could alter it. Nothing in it grants anything without being checked again.
    """

    redirect_uri: str
    next: str = "/"
    """The page to end on."""
    token: str | None = None
    """The one-time link that lets a newcomer in."""
    keep_guest: bool = True
    proof: str | None = None
    """When the identity is to be linked to the account that is logged in: the `proof_of` that login."""
    state: str = field(default_factory=new_token)
    nonce: str = field(default_factory=new_token)
    verifier: str = field(default_factory=new_token)
