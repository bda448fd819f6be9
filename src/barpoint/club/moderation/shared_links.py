"""Quoting a shared collection for a report, and taking its link down."""

from sqlalchemy import Connection

from barpoint.club.authority import Authority
from barpoint.club.collections.views import linked
from barpoint.errors import NotFound
from barpoint.messages import tr
from barpoint.store import collections, players

_LONGEST_QUOTE = 4000


def quote(connection: Connection, link: str, player: int, xgid: str | None) -> str:
    """Return a shared collection's name and words, or only one position's, for a report to keep."""
    collection = linked(connection, link)
    if collection.player != player:
        raise NotFound("not_found", tr("That player did not share this link."), field="link")
    held = collections.positions(connection, collection.id, xgid)
    parts = [collection.name, *(part for each in held for part in (each.title, each.question, each.explanation))]
    return "\n".join(dict.fromkeys(filter(None, parts)))[:_LONGEST_QUOTE]


def take_down(connection: Connection, by: Authority, link: str) -> None:
    """End a link for good. Its owner keeps the collection, but cannot share it again."""
    if found := collections.by_link(connection, link):
        players.lock(connection, found.player)
    if not (collection := collections.by_link(connection, link)):
        raise NotFound("not_found", tr("This link has already ended."))
    collections.change(connection, collection.id, link=None, taken_down=True)
    by.log(connection, "link_taken_down", collection.player, detail=collection.name or None)
