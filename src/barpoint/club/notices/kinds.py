"""The kinds of notice. A new one needs its name in `NoticeKind`, a line in `KINDS`, and a `Notify` job.

The browser's type check then asks for its icon and its label.
"""

from collections.abc import Callable
from typing import NamedTuple

from barpoint.club.names import shown_name
from barpoint.club.notices import arranged_words, tournament_words
from barpoint.club.schemas.notices import Notice, NoticeKind
from barpoint.messages import Phrase, tr
from barpoint.store.notices import StoredNotice
from barpoint.table.timers import ARRANGED_READY_MS

_HOUR = 3600
_DAY = 24 * _HOUR


class Kind(NamedTuple):
    wording: Callable[[StoredNotice], Phrase]
    """Makes the notice's sentence."""
    ttl_seconds: int
    """How long a push is worth delivering."""
    urgent: bool = False


def _opponent(notice: StoredNotice) -> str:
    return shown_name(notice.opponent.name, bot=notice.opponent.bot) if notice.opponent else ""


def _casual_recorded(notice: StoredNotice) -> Phrase:
    if notice.won:
        return tr("{name} has recorded that you won a match. Please confirm it.", name=_opponent(notice))
    return tr("{name} has recorded that you lost a match. Please confirm it.", name=_opponent(notice))


KINDS: dict[NoticeKind, Kind] = {
    "challenge": Kind(lambda notice: tr("{name} challenges you.", name=_opponent(notice)), _DAY, urgent=True),
    "declined": Kind(lambda notice: tr("{name} has declined your challenge.", name=_opponent(notice)), _DAY),
    "expired": Kind(lambda notice: tr("Your challenge to {name} has expired.", name=_opponent(notice)), _DAY),
    "unplayable": Kind(
        lambda notice: tr("Your challenge to {name} cannot be accepted as it stands.", name=_opponent(notice)), _DAY
    ),
    "paired": Kind(lambda notice: tr("{name} has joined your table.", name=_opponent(notice)), _DAY, urgent=True),
    "matched": Kind(lambda notice: tr("You have been paired with {name}.", name=_opponent(notice)), _DAY, urgent=True),
    "your_turn": Kind(lambda notice: tr("It is your turn against {name}.", name=_opponent(notice)), 14 * _DAY),
    "time_low": Kind(
        lambda notice: tr("Your time against {name} is running low.", name=_opponent(notice)),
        4 * _DAY,
        urgent=True,
    ),
    "missed": Kind(lambda notice: tr("You missed a deadline against {name}.", name=_opponent(notice)), 7 * _DAY),
    "finished": Kind(lambda notice: tr("Your table with {name} has finished.", name=_opponent(notice)), 7 * _DAY),
    "match_ready": Kind(lambda _: tr("Your tournament match is ready."), 14 * _DAY, urgent=True),
    "board_match": Kind(tournament_words.board_match, _HOUR, urgent=True),
    "entered": Kind(tournament_words.entered, 7 * _DAY),
    "invited": Kind(tournament_words.invited, 7 * _DAY),
    "reported": Kind(tournament_words.reported, _DAY, urgent=True),
    "walkover": Kind(tournament_words.walkover, 7 * _DAY),
    "withdrawn": Kind(tournament_words.withdrawn, 7 * _DAY),
    "corrected": Kind(tournament_words.corrected, 7 * _DAY),
    "tournament_cancelled": Kind(tournament_words.cancelled, 7 * _DAY),
    "tournament_finished": Kind(tournament_words.finished, 7 * _DAY),
    "casual_recorded": Kind(_casual_recorded, 7 * _DAY, urgent=True),
    "casual_confirmed": Kind(
        lambda notice: tr("{name} has confirmed your match, so it is rated.", name=_opponent(notice)), _DAY
    ),
    "casual_declined": Kind(
        lambda notice: tr("{name} has declined the match that you recorded.", name=_opponent(notice)), 7 * _DAY
    ),
    "casual_expired": Kind(
        lambda notice: tr("{name} did not confirm your match in time, so it does not count.", name=_opponent(notice)),
        7 * _DAY,
    ),
    "matches_to_arrange": Kind(arranged_words.to_arrange, 14 * _DAY),
    "time_proposed": Kind(arranged_words.proposed, 7 * _DAY),
    "time_agreed": Kind(arranged_words.agreed, 7 * _DAY),
    "time_declined": Kind(arranged_words.declined, 7 * _DAY),
    "time_near": Kind(arranged_words.near, _HOUR // 4, urgent=True),
    "time_come": Kind(arranged_words.come, _HOUR, urgent=True),
    "opponent_waiting": Kind(arranged_words.opponent_waiting, ARRANGED_READY_MS // 1000, urgent=True),
    "date_near": Kind(arranged_words.date_near, 3 * _DAY),
    "date_moved": Kind(arranged_words.date_moved, 7 * _DAY),
    "match_overdue": Kind(arranged_words.overdue, 7 * _DAY),
    "announcement": Kind(lambda _: tr("There is an announcement in your tournament."), _DAY),
    "report": Kind(lambda _: tr("A player has been reported."), 7 * _DAY),
    "backup_failed": Kind(lambda _: tr("The club's daily backup has failed."), 7 * _DAY),
    "password_forgotten": Kind(
        lambda notice: tr("Someone has asked for a password link for {name}.", name=_opponent(notice)), 7 * _DAY
    ),
    "password_link": Kind(lambda _: tr("A moderator has made a link that can reset your password."), _DAY, urgent=True),
    "password_reset": Kind(
        lambda _: tr("Your password was reset with a moderator's link. If that was not you, tell the club's host."),
        14 * _DAY,
    ),
}


def url_of(kind: NoticeKind, table: str | None, tournament: str | None, opponent: int | None) -> str:
    if kind.startswith("casual_"):
        return "/casual"
    if kind == "report":
        return "/moderation/reports"
    if kind == "backup_failed":
        return "/moderation/host"
    if kind == "password_forgotten":
        return f"/moderation/members/{opponent}/password"
    if kind in ("password_link", "password_reset"):
        return "/account"
    return f"/t/{table}" if table else f"/tournaments/{tournament}" if tournament else "/"


def notice_view(notice: StoredNotice) -> Notice:
    return Notice(
        id=notice.id,
        at=notice.at,
        kind=notice.kind,
        table=notice.table,
        tournament=notice.tournament,
        read=notice.read,
        text=_text(notice),
        url=url_of(notice.kind, notice.table, notice.tournament, notice.opponent.id if notice.opponent else None),
    )


def _text(notice: StoredNotice) -> Phrase:
    if notice.kind == "finished" and notice.won is not None:
        name = _opponent(notice)
        return tr("You won against {name}.", name=name) if notice.won else tr("You lost against {name}.", name=name)
    if notice.kind == "announcement" and not notice.tournament:
        return tr("The club has an announcement.")
    return KINDS[notice.kind].wording(notice)
