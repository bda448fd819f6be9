"""Keys: named tokens for programs."""

from barpoint.club.schemas.keys import KeyList, NewKey
from barpoint.web import bodies
from barpoint.web.callers import Club, Id, Someone
from barpoint.web.routing import api_router

router = api_router("players")


@router.get("/me/keys")
async def my_keys(node: Club, caller: Someone) -> KeyList:
    return await node.keys.listed(caller.player.id)


@router.post("/me/keys", status_code=201)
async def make_key(node: Club, caller: Someone, body: bodies.KeyName) -> NewKey:
    """Make an API key for a program. Its token is shown only in this reply."""
    return await node.keys.make(caller, body.name)


@router.delete("/me/keys/{id}", status_code=204)
async def revoke_key(node: Club, caller: Someone, key_id: Id) -> None:
    """Revoke an API key, and close the sockets that use it."""
    await node.keys.revoke(caller, key_id)
