"""Reporting a player, and reading and closing reports."""

from msgspec.structs import asdict
from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.authority import LONGEST_REASON, Authority
from barpoint.club.moderation import shared_links
from barpoint.club.names import clean_text
from barpoint.club.paging import PAGE, paged
from barpoint.club.runtime import limits
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.timekeeper import wall_ms
from barpoint.club.schemas.moderation import PlayerReport, PlayerReports
from barpoint.club.tables.room import readable_messages
from barpoint.errors import Invalid, NotFound, NotNow
from barpoint.messages import tr
from barpoint.store import outbox, players, tables
from barpoint.store.chat import Message
from barpoint.store.db.database import Database
from barpoint.store.jobs import Notify
from barpoint.store.moderation import acts, members, reports
from barpoint.store.moderation.reports import Line, ReportMade, StoredReport

# Moderators get one notice for all the reports made within this time.
_NOTICE_EVERY_MS = 600_000


class Reports:
    def __init__(self, database: Database, caps: Limits) -> None:
        self._database = database
        self._caps = caps

    async def make(
        self,
        reporter: int,
        player: int,
        typed_reason: str,
        table: str | None,
        message: int | None,
        address: str,
        *,
        link: str | None = None,
        xgid: str | None = None,
    ) -> None:
        """Report a player: perhaps for a `message` at a `table`, or for a shared `link` or one position there."""
        if player == reporter:
            raise Invalid("bad_report", tr("You cannot report yourself."), field="player")
        reason = clean_text(typed_reason, "reason", LONGEST_REASON)
        await self._caps.spend(limits.REPORTS, reporter)
        await self._caps.spend(limits.REPORTS_BY_ADDRESS, address)
        report = ReportMade(wall_ms(), player, table, message, reason, closed=False, link=link)
        await self._database.write(_make, reporter, report, xgid)

    async def page(self, reader: int, before: int | None, *, closed: bool) -> PlayerReports:
        def work(connection: Connection) -> PlayerReports:
            rows, following = paged(reports.latest(connection, before, PAGE + 1, closed=closed, reader=reader))
            return PlayerReports([_view(connection, row, reader) for row in rows], following)

        return await self._database.read(work)

    async def close(self, by: Authority, report_id: int) -> None:
        def work(connection: Connection) -> None:
            report = reports.by_id(connection, report_id)
            if report is None or report.player == by.moderator:
                raise NotFound("not_found", tr("There is no such report."))
            if not reports.close(connection, report.id, by.log(connection, "close_report", report.player)):
                raise NotNow("already_closed", tr("This report has already been closed."))

        await self._database.write(work)

    async def take_down(self, by: Authority, link: str) -> None:
        await self._database.write(shared_links.take_down, by, link)

    async def prune(self) -> None:
        if await self._database.read(reports.any_expired, wall_ms()):
            await self._database.write(reports.drop_expired, wall_ms())


def _make(connection: Connection, reporter: int, report: ReportMade, xgid: str | None) -> None:
    quoted = shared_links.quote(connection, report.link, report.player, xgid) if report.link else None
    talk = _talk(connection, reporter, report)
    players.lock_players(connection, [reporter, report.player])
    name = players.by_id(connection, report.player).name
    waiting = [each for each in reports.made_by(connection, reporter) if not each.closed]
    if any(_duplicate_key(each) == _duplicate_key(report) for each in waiting):
        return
    reports.add(connection, reporter, report, name, talk, quoted)
    if readers := tuple(each for each in members.moderators(connection) if each != report.player):
        outbox.add(connection, Notify(readers, "report", str(report.at // _NOTICE_EVERY_MS)))


def _duplicate_key(report: ReportMade) -> object:
    return report.player, report.table, report.message, report.reason, report.link


def _talk(connection: Connection, reporter: int, report: ReportMade) -> list[Line]:
    """Return the chat lines to copy into a report.

    A chat that is closed to the reporter gives none, or a moderator could read any chat by reporting it.
    """
    talk = []
    if report.table is not None:
        state = tables.load(connection, report.table).state
        if permissions.may_share_talk(connection, state, reporter):
            talk = reports.talk_around(connection, report.table, report.message)
    if report.message is not None and (report.message, report.player) not in {(line.id, line.player) for line in talk}:
        raise NotFound("not_found", tr("That player wrote no such message at that table."), field="message")
    return talk


def _view(connection: Connection, kept: StoredReport, reader: int) -> PlayerReport:
    lines = reports.read_talk(kept.talk)
    people = players.people_of(connection, [kept.reporter, kept.player, *(line.player for line in lines)])
    talk = [Message(**asdict(line), name=people[line.player].name, bot=people[line.player].bot) for line in lines]
    if kept.table_id and talk:  # a moderator who is still playing there must not hear the spectators' advice
        talk = readable_messages(talk, tables.load(connection, kept.table_id).state, reader)
    return PlayerReport(
        id=kept.id,
        at=kept.at,
        by=people[kept.reporter],
        player=people[kept.player],
        name=kept.name,
        reason=kept.reason,
        table=kept.table_id,
        message=kept.message,
        talk=talk,
        link=kept.link,
        quoted=kept.quoted,
        closed=None if kept.closed_by is None else acts.by_id(connection, kept.closed_by),
    )
