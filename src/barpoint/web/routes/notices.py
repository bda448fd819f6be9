"""A player's notices, and Web Push."""

from typing import Annotated

from fastapi import Request
from pydantic import BaseModel, Field, StrictBool

from barpoint.club.schemas.notices import Notices
from barpoint.web.bodies import Body
from barpoint.web.callers import Before, Club, Someone
from barpoint.web.language import reader
from barpoint.web.routing import api_router

router = api_router("notices")


class Reading(Body):
    upto: Annotated[int, Field(strict=True, ge=0, lt=2**63)]
    only: Annotated[StrictBool, Field(description="Leave the notices before `upto` as they are.")] = False


class PushKeys(BaseModel):
    p256dh: str
    auth: str


class PushSubscription(BaseModel):
    """A browser's Web Push subscription. Other fields are ignored, since browsers add their own."""

    endpoint: str
    keys: PushKeys


@router.get("/me/notices")
async def my_notices(node: Club, caller: Someone, before: Before = None) -> Notices:
    return await node.inbox.page(caller.player.id, before)


@router.post("/me/notices/read", status_code=204)
async def mark_notices_read(node: Club, caller: Someone, body: Reading) -> None:
    await node.inbox.mark_read(caller.player.id, body.upto, only=body.only)


@router.put("/me/push", status_code=204)
async def subscribe_to_push(request: Request, node: Club, caller: Someone, body: PushSubscription) -> None:
    """Subscribe a browser to Web Push. Messages come in this request's language, for as long as its login lasts."""
    host = request.headers.get("host", "")
    await node.pushing.subscribe(caller, body.endpoint, body.keys.p256dh, body.keys.auth, reader.get().tag, host)


@router.delete("/me/push", status_code=204)
async def unsubscribe_from_push(node: Club, caller: Someone) -> None:
    """End the Web Push subscriptions of the caller's login."""
    await node.pushing.unsubscribe(caller)
