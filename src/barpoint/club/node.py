"""One running node of a club: its parts, wired together, and its chores."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from barpoint.club.analysis.advice import Advice
from barpoint.club.analysis.daily_puzzle import DailyPuzzles
from barpoint.club.collections.notes import Notes
from barpoint.club.collections.service import Collections
from barpoint.club.drills.openings import OpeningDeck
from barpoint.club.drills.service import Drills
from barpoint.club.hosting.backups import Backups
from barpoint.club.hosting.report import HostReport
from barpoint.club.ids import new_secret
from barpoint.club.library.importer import Importer
from barpoint.club.library.insights import InsightsService
from barpoint.club.library.service import Library
from barpoint.club.library.upload_space import UploadSpace
from barpoint.club.live.attendance import Attendance
from barpoint.club.live.confirmations import Confirmations
from barpoint.club.live.lobby import Lobby
from barpoint.club.look.service import ClubLook
from barpoint.club.members.claims import Claims
from barpoint.club.members.importing import RosterImporter
from barpoint.club.members.roster import Roster
from barpoint.club.moderation.embeds import Embeds
from barpoint.club.moderation.links import Links
from barpoint.club.moderation.members import Members
from barpoint.club.moderation.password_requests import PasswordRequests
from barpoint.club.moderation.reports import Reports
from barpoint.club.moderation.texts import Texts
from barpoint.club.notices import occasions, writing
from barpoint.club.notices.challenges import Challenges, check_when_started, queue_if_any_open
from barpoint.club.notices.feed import Feed
from barpoint.club.notices.inbox import Inbox
from barpoint.club.notices.pushing import Pushing
from barpoint.club.people.accounts import Accounts
from barpoint.club.people.casual import Casual
from barpoint.club.people.handovers import Handovers
from barpoint.club.people.keys import Keys
from barpoint.club.people.profiles import Profiles
from barpoint.club.people.pruning import Pruning
from barpoint.club.recording.service import Recorder
from barpoint.club.reviews.reviewer import Reviewer, review_when_finished
from barpoint.club.reviews.service import Reviewing
from barpoint.club.rollouts.runner import RolloutRunner
from barpoint.club.rollouts.service import Rollouts
from barpoint.club.runtime import limits
from barpoint.club.runtime.backlogs import Backlogs
from barpoint.club.runtime.bus import Bus
from barpoint.club.runtime.engine_time import EngineTime
from barpoint.club.runtime.inspector import Inspector
from barpoint.club.runtime.limits import Limits
from barpoint.club.runtime.metrics import Metrics
from barpoint.club.runtime.outbox import Handler, Outbox
from barpoint.club.runtime.quotas import Quotas
from barpoint.club.runtime.readers import Readers
from barpoint.club.runtime.tasks import Tasks
from barpoint.club.runtime.timekeeper import Timekeeper, wall_ms
from barpoint.club.seasons.leagues import Leagues
from barpoint.club.seasons.service import Seasons
from barpoint.club.settings import Settings
from barpoint.club.sign_in.service import SignIns
from barpoint.club.tables.chat import TableChat
from barpoint.club.tables.commands import Commands
from barpoint.club.tables.dispatcher import Dispatcher
from barpoint.club.tables.matchmaking import Matchmaking
from barpoint.club.tables.opponent import Opponent
from barpoint.club.tables.reader import TableReader
from barpoint.club.tables.rooms import Rooms
from barpoint.club.tables.seeks import Seeks, seek_again_when_cancelled
from barpoint.club.tables.visits import Visits
from barpoint.club.tournaments.reminders import tell_when_waiting
from barpoint.club.tournaments.seating import advance_when_ended
from barpoint.club.tournaments.service import Tournaments
from barpoint.club.tournaments.watching import TournamentPages
from barpoint.engine.pool import Engine
from barpoint.errors import Unavailable
from barpoint.store import presence, sweeps
from barpoint.store.db.database import Database
from barpoint.store.jobs import (
    AdvanceTournament,
    CheckChallenges,
    ContinueRollout,
    NoteChange,
    Notify,
    QueueAutoReview,
    RunAutoReview,
    RunBacklogReview,
    RunReview,
    SeekAgain,
    SendPush,
    TellOfPairings,
    WarnOfTime,
)
from barpoint.table.commands import Timeout

_TICK_SECONDS = 0.5
_POLL_SECONDS = 1
_SWEPT_AT_ONCE = 200
_MOST_WORKERS = 4
_PRUNE_SECONDS = 60
_RECHECK_SECONDS = 60
_BACKUP_CHECK_SECONDS = 10
_PUSHES_AT_ONCE = 100
_STUDIES_AT_ONCE = 4096
_TOURNAMENTS_AT_ONCE = 4


class Node:
    def __init__(self, settings: Settings, database: Database, draw_secret: Callable[[], bytes] = new_secret) -> None:
        self.settings = settings
        self.database = database
        self.tasks = tasks = Tasks()
        self.metrics = metrics = Metrics()
        self.keeper = keeper = Timekeeper(database)
        self.inspector = Inspector(database)
        self.limits = caps = Limits(enabled=not settings.no_rate_limits, broker=settings.broker)
        self.unread_frames = Backlogs(caps, limits.UNREAD_FRAMES_BY_ADDRESS)
        self.unread_replies = Backlogs(caps, limits.UNREAD_REPLIES_BY_ADDRESS)
        self.bus = Bus(settings.broker, keeper.node)
        workers = settings.engine_workers or max(1, min(_MOST_WORKERS, (os.cpu_count() or 2) - 1))
        self.engine = engine = Engine(workers, choice=settings.engine)
        self.engine_time = engine_time = EngineTime(caps)
        self.quotas = quotas = Quotas(caps, engine_time.address_of)
        self.upload_space = space = UploadSpace(database, quotas)
        self.readers = readers = Readers(database)
        self.look = ClubLook(database, readers, caps, settings.club_name)
        self.rooms = rooms = Rooms(database, keeper, self.bus, tasks)
        self.dispatcher = dispatcher = Dispatcher(database, keeper, rooms, caps, metrics)
        self.confirmations = Confirmations(database, dispatcher)
        self.attendance = Attendance(database, keeper, caps, self.confirmations, rooms)
        self.matchmaking = Matchmaking(dispatcher, keeper, rooms, caps, quotas, draw_secret, self.look.check_offered)
        self.seeks = Seeks(database, dispatcher, keeper, caps, self.matchmaking)
        self.challenges = Challenges(database, caps)
        self.accounts = Accounts(
            database,
            dispatcher,
            rooms,
            caps,
            quotas,
            registration_open=settings.registration_open,
            members_only=settings.members_only,
            passwords_on=not settings.no_passwords,
        )
        self.handovers = Handovers(database, self.accounts, caps)
        self.pruning = Pruning(database, wall_ms)
        self.keys = Keys(database, self.attendance, caps)
        self.members = Members(database, self.accounts)
        self.links = Links(database, self.accounts, caps)
        self.password_requests = PasswordRequests(database, caps, passwords_on=not settings.no_passwords)
        self.roster = Roster(database, dispatcher, rooms)
        self.roster_importer = RosterImporter(database, caps)
        self.claims = Claims(database, self.accounts, rooms, caps)
        self.sign_ins = SignIns(database, self.accounts, self.links, self.claims, caps, settings)
        self.reports = Reports(database, caps)
        self.texts = Texts(database, caps)
        self.embeds = Embeds(database, caps)
        self.chat = TableChat(database, rooms, caps)
        self.casual = Casual(database, caps)
        self.profiles = Profiles(database, readers)
        self.tables = TableReader(database, keeper, caps)
        self.visits = Visits(database, readers, keeper)
        self.commands = Commands(dispatcher, self.chat, database, keeper, quotas)
        self.lobby = Lobby(database, readers, keeper, caps)
        self.advice = Advice(database, readers, engine, engine_time, caps)
        self.puzzles = DailyPuzzles(engine)
        self.reviewing = Reviewing(database, readers, engine, self.advice, caps, rooms)
        self.reviewer = Reviewer(database, readers, engine, engine_time, rooms)
        self.library = Library(database, readers, engine, caps)
        self.importer = Importer(database, readers, self.library, space, caps)
        self.recorder = Recorder(database, self.advice, self.library, space, caps)
        self.insights = InsightsService(database, readers)
        self.rollouts = Rollouts(database, self.advice, engine_time, caps)
        self.rollout_runner = RolloutRunner(database, engine_time, settings.engine)
        self.drills = Drills(database, readers, self.advice, self.reviewing, self.library, caps, wall_ms)
        self.openings = OpeningDeck(database, self.advice)
        self.notes = Notes(database, caps, quotas)
        self.collections = Collections(database, caps, quotas)
        self.inbox = Inbox(database)
        self.feed = Feed(database, self.bus, tasks, caps, self.attendance.listeners)
        self.pushing = Pushing(database, keeper, settings, self.look)
        self.backups = Backups(database, settings, wall_ms)
        self.host_report = HostReport(database, self.backups, engine, self.pushing, tasks)
        self.tournaments = Tournaments(database, readers, dispatcher, keeper, caps, quotas, draw_secret)
        self.seasons = Seasons(database, self.tournaments.running, caps)
        self.leagues = Leagues(database, dispatcher, self.tournaments, caps)
        self.tournament_pages = TournamentPages(database, keeper, self.bus, tasks)
        dispatcher.follow_ups += [
            occasions.jobs_after,
            advance_when_ended,
            tell_when_waiting,
            seek_again_when_cancelled,
            check_when_started,
        ]
        dispatcher.in_transaction |= {NoteChange: writing.note_change, CheckChallenges: queue_if_any_open}
        self.outbox = Outbox(database, keeper.node, tasks)
        self.opponent = Opponent(database, dispatcher, engine, engine_time, tasks)
        dispatcher.on_change += [self.opponent.on_change, self.confirmations.on_change, self.seeks.on_change]
        if not settings.no_auto_review:
            dispatcher.follow_ups.append(review_when_finished)
        metrics.sockets.set_function(lambda: len(self.attendance.listeners))
        metrics.rooms.set_function(lambda: len(rooms.topics))
        metrics.last_backup.set_function(lambda: (self.backups.latest or 0) / 1000)
        metrics.broker.set_function(lambda: self.bus.connected)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = self.tasks
        with suppress(Unavailable):  # such as a full disk: serve what can be read, and recover by the next beats
            await self.keeper.beat()
        await self.look.load()
        tasks.every(_TICK_SECONDS, self.keeper.beat)
        tasks.every(_TICK_SECONDS, self.sweep)
        tasks.every(_TICK_SECONDS, self.attendance.flush)
        tasks.every(_TICK_SECONDS, self.attendance.check_confirmations)
        tasks.every(_TICK_SECONDS, self.attendance.end_revoked)
        tasks.every(_POLL_SECONDS, lambda: self.opponent.pick_up(self.keeper.now()))
        tasks.every(_POLL_SECONDS, self.seeks.pair_waiting)
        tasks.every(_POLL_SECONDS, self.lobby.refresh)
        tasks.every(_POLL_SECONDS, self.tournaments.running.start_those_due)
        tasks.every(_POLL_SECONDS, self.tournament_pages.poll)
        tasks.every(_POLL_SECONDS, self._poll)
        tasks.every(_RECHECK_SECONDS, self.seeks.pair_slow)
        tasks.every(_RECHECK_SECONDS, self.challenges.check)
        tasks.every(_PRUNE_SECONDS, self.inbox.prune)
        tasks.every(_PRUNE_SECONDS, self.pruning.run)
        tasks.every(_PRUNE_SECONDS, self.casual.expire)
        tasks.every(_PRUNE_SECONDS, self.reports.prune)
        tasks.every(_PRUNE_SECONDS, self.rollout_runner.close_if_idle)
        tasks.every(_PRUNE_SECONDS, self.readers.close_if_idle)
        tasks.start(self.backups.find_earlier())
        tasks.every(_BACKUP_CHECK_SECONDS, self.backups.keep_up)
        tasks.keep_running(self.bus.run)
        tasks.keep_running(self.inspector.run)
        self.outbox.serve_write(NoteChange, writing.note_queued_change)
        self.outbox.serve_write(WarnOfTime, writing.warn_of_time)
        self.outbox.serve_write(Notify, writing.notify)
        self.outbox.serve(Handler(CheckChallenges, self.challenges.check))
        self.outbox.serve(Handler(SeekAgain, self.seeks.seek_again))
        self.outbox.serve(Handler(SendPush, self.pushing.send, _PUSHES_AT_ONCE))
        advance, tell = self.tournaments.running.advance, self.tournaments.running.tell_of_pairings
        self.outbox.serve(Handler(AdvanceTournament, lambda job: advance(job.tournament), _TOURNAMENTS_AT_ONCE))
        self.outbox.serve(Handler(TellOfPairings, tell, _TOURNAMENTS_AT_ONCE))
        # The limit is so high that no review or rollout waits in the outbox: they take turns at the engine.
        for job in (RunReview, RunAutoReview, RunBacklogReview):
            self.outbox.serve(Handler(job, self.reviewer.run, _STUDIES_AT_ONCE, None, self.reviewer.has_engine))
        self.outbox.serve(Handler(QueueAutoReview, self.reviewer.queue))
        self.outbox.serve(
            Handler(ContinueRollout, self.rollout_runner.run, _STUDIES_AT_ONCE, None, self.reviewer.has_engine)
        )
        try:
            yield
        finally:
            await tasks.stop()
            await self.engine.close()
            await self.backups.close()
            await self.importer.close()
            await self.roster_importer.close()
            await self.rollout_runner.close()
            await self.limits.close()
            await self.readers.close()
            self.accounts.close()
            with suppress(Unavailable):
                await self.attendance.flush()
                await self.attendance.check_confirmations()
                await self.keeper.retire()
                await self.database.write(presence.clear_departed)
            await tasks.stop()

    async def _poll(self) -> None:
        if self.look.is_stale or not self.keeper.sees_every_commit:
            await self.look.load()
        if not self.keeper.sees_every_commit:
            await self.rooms.poll()
            await self.feed.poll()

    async def sweep(self) -> None:
        """Submit a timeout for each table whose deadline has passed on every running node."""
        due = await self.database.read(sweeps.overdue, self.keeper.last.horizon_ms, _SWEPT_AT_ONCE)
        outcomes = await asyncio.gather(
            *(self.dispatcher.submit(id_, None, Timeout()) for id_ in due), return_exceptions=True
        )
        for outcome in outcomes:
            if isinstance(outcome, Exception):
                raise outcome
