"""Players' private notes, one for each position."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, Select, delete, func, insert, select

from barpoint.formats import ids
from barpoint.name_keys import spelling_key
from barpoint.rules.seats import Pair, other
from barpoint.rules.situation import MAX_CUBE
from barpoint.store.db.schema import notes

_USUAL_LIMIT = 1024


class Note(Struct, frozen=True):
    """A private note on a position."""

    id: int
    xgid: str
    text: str
    source: str | None
    """The path of the move in a replay or review at which it was written."""
    at: int


def position_key(xgid: str) -> str:
    """Return an ID that is the same whichever colour is on roll, and whichever cube limit stands for none."""
    at = ids.parse_id(xgid)
    if at.turn == "orange":
        at = replace(
            at,
            board=at.position.board("white"),
            turn="white",
            owner=at.owner and other(at.owner),
            score=Pair(at.score.orange, at.score.white),
        )
    return ids.id_of(replace(at, max_cube=MAX_CUBE) if at.max_cube >= _USUAL_LIMIT else at)


def on(connection: Connection, player: int, xgid: str) -> Note | None:
    row = connection.execute(_of(player).where(notes.c.position_key == position_key(xgid))).first()
    return Note(*row) if row else None


def latest(connection: Connection, player: int, search: str, before: int | None, most: int | None) -> list[Note]:
    """Return the notes that hold every word of `search`, the last written first."""
    words = (notes.c.search_key.contains(word, autoescape=True) for word in spelling_key(search).split())
    query = _of(player).where(*words)
    if before is not None:
        query = query.where(notes.c.id < before)
    return [Note(*row) for row in connection.execute(query.order_by(notes.c.id.desc()).limit(most))]


def texts_on(connection: Connection, player: int, xgids: list[str]) -> list[str]:
    """Return the text of the player's note on each position, which is empty where there is none."""
    keys = [position_key(each) for each in xgids]
    query = select(notes.c.position_key, notes.c.text).where(notes.c.player == player, notes.c.position_key.in_(keys))
    found = {row.position_key: row.text for row in connection.execute(query)}
    return [found.get(key, "") for key in keys]


def count(connection: Connection, player: int) -> int:
    return connection.execute(select(func.count()).where(notes.c.player == player)).scalar_one()


def save(connection: Connection, player: int, xgid: str, text: str, source: str | None, at: int) -> None:
    """Replace the note on a position, or with an empty text delete it. The caller must hold the player's lock."""
    key = position_key(xgid)
    connection.execute(delete(notes).where(notes.c.player == player, notes.c.position_key == key))
    if text:
        row = insert(notes).values(player=player, xgid=xgid, text=text, source=source, at=at)
        connection.execute(row.values(position_key=key, search_key=spelling_key(text)))


def erase(connection: Connection, player: int) -> None:
    connection.execute(delete(notes).where(notes.c.player == player))


def _of(player: int) -> Select[*tuple[Any, ...]]:
    return select(*(notes.c[name] for name in Note.__struct_fields__)).where(notes.c.player == player)
