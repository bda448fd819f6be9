"""The kinds of notice. A new one needs its name in `NoticeKind`, a line in `KINDS`, and a `Notify` job.

The browser's type check then asks for its icon and its label.
"""

from collections.abc import Callable
from typing import NamedTuple

from barpoint.club.names import shown_name
from barpoint.club.schemas.notices import Notice, NoticeKind
from barpoint.messages import Phrase, tr
from barpoint.store.notices import Kept

_HOUR = 3600
_DAY = 24 * _HOUR


class Kind(NamedTuple):
    wording: Callable[[str], Phrase]
    """Makes the notice's sentence from the opponent's name."""
    ttl_seconds: int
    """How long a push is worth delivering."""
    urgent: bool = False


KINDS: dict[NoticeKind, Kind] = {
    "challenge": Kind(lambda name: tr("{name} challenges you.", name=name), _DAY, urgent=True),
    "declined": Kind(lambda name: tr("{name} has declined your challenge.", name=name), _DAY),
    "expired": Kind(lambda name: tr("Your challenge to {name} has expired.", name=name), _DAY),
    "unplayable": Kind(lambda name: tr("Your challenge to {name} cannot be accepted as it stands.", name=name), _DAY),
    "paired": Kind(lambda name: tr("{name} has joined your table.", name=name), _DAY, urgent=True),
    "matched": Kind(lambda name: tr("You have been paired with {name}.", name=name), _DAY, urgent=True),
    "your_turn": Kind(lambda name: tr("It is your turn against {name}.", name=name), 14 * _DAY),
    "time_low": Kind(
        lambda name: tr("Your time against {name} is running low.", name=name),
        4 * _DAY,
        urgent=True,
    ),
    "missed": Kind(lambda name: tr("You missed a deadline against {name}.", name=name), 7 * _DAY),
    "finished": Kind(lambda name: tr("Your table with {name} has finished.", name=name), 7 * _DAY),
    "match_ready": Kind(lambda _: tr("Your tournament match is ready."), 14 * _DAY, urgent=True),
    "announcement": Kind(lambda _: tr("There is an announcement in your tournament."), _DAY),
    "report": Kind(lambda _: tr("A player has been reported."), 7 * _DAY),
    "password_link": Kind(lambda _: tr("A moderator has made a link that can reset your password."), _DAY, urgent=True),
    "password_reset": Kind(
        lambda _: tr("Your password was reset with a moderator's link. If that was not you, tell the club's host."),
        14 * _DAY,
    ),
}


def url_of(kind: NoticeKind, table: str | None, tournament: str | None) -> str:
    if kind == "report":
        return "/moderation/reports"
    if kind in ("password_link", "password_reset"):
        return "/account"
    return f"/t/{table}" if table else f"/tournaments/{tournament}" if tournament else "/"


def notice_view(kept: Kept) -> Notice:
    return Notice(
        id=kept.id,
        at=kept.at,
        kind=kept.kind,
        table=kept.table,
        tournament=kept.tournament,
        read=kept.read,
        text=_text(kept),
        url=url_of(kept.kind, kept.table, kept.tournament),
    )


def _text(kept: Kept) -> Phrase:
    name = shown_name(kept.opponent.name, bot=kept.opponent.bot) if kept.opponent else ""
    if kept.kind == "finished" and kept.won is not None:
        return tr("You won against {name}.", name=name) if kept.won else tr("You lost against {name}.", name=name)
    if kept.kind == "announcement" and not kept.tournament:
        return tr("The club has an announcement.")
    return KINDS[kept.kind].wording(name)
