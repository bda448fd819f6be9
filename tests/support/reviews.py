"""Uploading a match, waiting for its review, and making it an old one."""

import json

from sqlalchemy import update

from barpoint.store.db.schema import reviews
from tests.support.clients import ok
from tests.support.waiting import until


def uploaded(player, content):
    """Add a match to the player's library and open its review, which puts it ahead of backlogs."""
    (review,) = ok(player.post("/api/library", content=content))["added"]
    return ok(player.get(f"/api/reviews/{review}"))


def finished(player, review):
    return until(lambda: (now := ok(player.get(f"/api/reviews/{review['id']}")))["status"] == "done" and now, 90)


def age(club, review):
    """Store it as the first method did."""
    old = json.loads(
        json.dumps(review["result"]),
        object_hook=lambda fields: {name: fields[name] for name in fields.keys() - {"method", "position_type"}},
    )
    with club.database.transaction() as connection:
        connection.execute(update(reviews).where(reviews.c.id == review["id"]).values(result=json.dumps(old).encode()))
