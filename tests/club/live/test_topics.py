"""A node applies its own commits to its sockets, and reads only on entry or after someone else's change."""

from collections import Counter
from contextlib import AsyncExitStack, contextmanager

import pytest
from msgspec import json
from sqlalchemy import select

from barpoint.club.listener import Listener
from barpoint.club.tables.commands import Chat
from barpoint.languages.language import ENGLISH
from barpoint.store import chat, notices, players, tables
from barpoint.store.db import schema
from barpoint.table.commands import Ready
from tests.club.steps import given_up, started

pytestmark = pytest.mark.anyio


class Socket(Listener):
    def __init__(self, player):
        super().__init__(player, None, "here")
        self.frames = []

    def send(self, frame):
        self.frames.append(json.decode(frame))

    def last(self, kind):
        return [frame for frame in self.frames if frame["type"] == kind][-1]


@pytest.fixture
async def sockets(node):
    await node.tasks.stop()  # so that no chore reads or writes
    async with AsyncExitStack() as stack:
        yield stack


async def at_table(node, sockets, table, player):
    socket = Socket(player)
    await sockets.enter_async_context(node.rooms.visit(table.id, socket))
    await sockets.enter_async_context(node.attendance.attending(table.id, socket))
    return socket


async def following_notices(node, sockets, player):
    socket = Socket(player)
    await sockets.enter_async_context(node.feed.visit(socket, ENGLISH, wants_unread=True))
    return socket


async def refreshed(node):
    """Wait for the loads that commits have started."""
    for topic in (*node.rooms.topics.values(), *node.feed.topics.values()):
        await topic.load_if_stale()


@contextmanager
def counting(node):
    """Count statements, trips to the database's threads and loads of a table, apart from the heartbeat's."""
    counts, database, load = Counter(), node.database, tables.load

    def counted(name, function):
        return lambda *arguments, **options: counts.update([name]) or function(*arguments, **options)

    def traced(trip):
        def run(query, *arguments, **options):
            def with_trace(connection):
                driver = connection.connection.driver_connection
                driver.set_trace_callback(lambda _: counts.update(["statements"]))
                try:
                    return query(connection, *arguments, **options)
                finally:
                    driver.set_trace_callback(None)

            if query.__name__ == "beat":
                return trip(query, *arguments, **options)
            counts.update(["trips", trip.__name__])
            return trip(with_trace)

        return run

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "read", traced(database.read))
        patch.setattr(database, "write", traced(database.write))
        patch.setattr(tables, "load", counted("loads", load))
        yield counts


async def test_the_cost_from_one_games_end_to_the_next_ones_start(node, sockets, ann, bob):
    table = await started(node, ann, bob, wager=1)
    for player in (ann, bob):
        await following_notices(node, sockets, player)
        await at_table(node, sockets, table, player)
    await node.attendance.flush()
    with counting(node) as counts:
        await given_up(node, table, ann, bob)
        for player in (ann, bob):
            rematch = await node.matchmaking.rematch(table.id, player, None)
        seated = [await at_table(node, sockets, rematch, player) for player in (ann, bob)]
        await node.attendance.flush()
        for player in (ann, bob):
            await node.commands.submit(rematch.id, player, Ready(seed="s"))
        await refreshed(node)
    assert [socket.last("table")["table"]["status"] for socket in seated] == ["playing"] * 2
    assert (counts["write"], counts["read"], counts["loads"]) == (7, 2, 5)
    assert counts["statements"] <= 125
    assert not await node.database.read(lambda connection: connection.execute(select(schema.outbox)).all())


async def test_what_a_node_applies_is_what_it_would_have_read(node, sockets, eve):
    ann, bob = [
        (await node.accounts.register(None, name, "a long password 7", "here")).player.id for name in ("Cy", "Di")
    ]
    table = await started(node, ann, bob, wager=1, rated=True)
    stayer, inbox = await at_table(node, sockets, table, ann), await following_notices(node, sockets, bob)
    await at_table(node, sockets, table, eve)
    await node.attendance.flush()
    await given_up(node, table, ann, bob)
    with counting(node) as counts:
        await node.commands.submit(table.id, bob, Chat(text="Thanks"))
        await node.matchmaking.rematch(table.id, ann, None)
        await node.inbox.mark_read(bob, inbox.last("unread")["notices"][0]["id"], only=True)
        await refreshed(node)
    assert counts["read"] == 0
    shown = {kind: stayer.last(kind) for kind in ("table", "chat", "presence")}
    unread, notice = inbox.last("unread"), inbox.last("notice")["notice"]
    await sockets.aclose()
    newcomer = await at_table(node, sockets, table, ann)
    assert shown["table"]["table"]["seats"]["white"]["rating_change"] < 0
    assert shown == {kind: newcomer.last(kind) for kind in shown}
    assert unread == (await following_notices(node, sockets, bob)).last("unread")
    assert [each["kind"] for each in unread["notices"]] == ["challenge"]
    assert notice == json.decode(json.encode((await node.inbox.page(bob, None)).notices[0], enc_hook=str))


async def test_a_commit_after_a_missed_change_shows_both(node, sockets, ann, bob):
    table = await started(node, ann, bob)
    socket = await at_table(node, sockets, table, ann)
    await node.database.write(chat.say, table.id, bob, "orange", "From another node", 0)
    await node.commands.submit(table.id, ann, Chat(text="From this one"))
    await refreshed(node)
    assert [message["text"] for message in socket.last("chat")["messages"]] == ["From another node", "From this one"]


async def test_a_player_who_leaves_as_the_game_ends_has_its_notice(node, sockets, ann, bob):
    table = await started(node, ann, bob)
    await at_table(node, sockets, table, ann)
    await given_up(node, table, ann, bob)
    await sockets.aclose()
    for player in (ann, bob):
        assert [kind for _, kind, *_ in await node.database.read(notices.unread, player)] == ["finished"]


async def test_an_unread_notice_that_expires_leaves_the_open_socket(node, sockets, ann, bob):
    socket = await following_notices(node, sockets, ann)
    await given_up(node, await started(node, ann, bob), ann, bob)
    (notice,) = socket.last("unread")["notices"]
    await node.database.write(notices.remove, [notice["id"]])
    assert socket.last("unread")["notices"] == []


async def test_a_page_that_is_opened_later_shows_a_rating_won_at_another_table(node, sockets):
    ann, bob = [
        (await node.accounts.register(None, name, "a long password 7", "here")).player.id for name in ("Cy", "Di")
    ]
    slow = await started(node, ann, bob)
    stayer = await at_table(node, sockets, slow, bob)
    before = stayer.last("table")["table"]["seats"]["white"]["rating"]
    await given_up(node, await started(node, ann, bob, rated=True), ann, bob)
    for socket in (await at_table(node, sockets, slow, ann), stayer):
        assert socket.last("table")["table"]["seats"]["white"]["rating"] < before


async def test_a_page_that_is_opened_later_shows_what_a_command_did_beside_the_server(node, sockets, ann, bob):
    table = await started(node, ann, bob)
    await at_table(node, sockets, table, bob)
    await node.database.write(players.set_password, ann, "as reset-password does")
    assert not (await at_table(node, sockets, table, ann)).last("table")["table"]["seats"]["white"]["guest"]
