"""Everything works when the people involved are on different nodes."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select, text
from websockets.exceptions import ConnectionClosed

from barpoint.club.runtime import limits
from barpoint.store.db import schema
from tests.cluster.cluster import Cluster
from tests.cluster.timers import kinds_of_events
from tests.support.clients import Client, give_up, next_command, ok, refused, start
from tests.support.services import Redis
from tests.support.waiting import until


@pytest.fixture(scope="module")
def shared_broker():
    redis = Redis()
    yield redis
    redis.stop()


@pytest.fixture(scope="module")
def cluster(postgres, shared_broker, tmp_path_factory):
    made = Cluster(tmp_path_factory.mktemp("cluster"), postgres.new_database(), shared_broker)
    yield made.grown_to(2, limits=True)
    made.close()


@pytest.fixture
def ann(cluster):
    return cluster.nodes[0].guest()


@pytest.fixture
def bob(cluster):
    return cluster.nodes[1].guest()


def test_a_whole_game(ann, bob):
    table = start(ann, bob, wager=10)
    with ann.live(table) as white, bob.live(table) as orange:
        pages = {"white": white, "orange": orange}
        frames = {seat: page.next("table") for seat, page in pages.items()}
        while awaiting := table["awaiting"]:
            assert ("graph" in frames[awaiting["seat"]]) == (awaiting["action"] == "move")
            pages[awaiting["seat"]].send(**next_command(table), seq=table["seq"])
            frames = {seat: page.next("table") for seat, page in pages.items()}
            assert frames["white"]["events"] == frames["orange"]["events"] != []
            assert frames["white"]["table"]["board"] == frames["orange"]["table"]["board"]
            table = frames["white"]["table"]
    won = table["result"]["tokens"] * (1 if table["result"]["winner"] == "white" else -1)
    assert (ann.me()["tokens"], bob.me()["tokens"]) == (1000 + won, 1000 - won)


def test_a_timer_runs_out_once_and_both_see_it(cluster, ann, bob):
    table = start(ann, bob, turn_seconds=30)
    with ann.live(table) as white, bob.live(table) as orange:
        cluster.skip(table["awaiting"]["ms_left"] / 1000)
        for page in (white, orange):
            assert page.next("table", lambda frame: frame["events"])["events"][0]["type"] == "missed"
    assert kinds_of_events(ann, table).count("missed") == 1


def test_the_lobby(ann, bob):
    def listed(frame, part):
        return table["id"] in [entry["id"] for entry in frame[part]]

    with bob.live() as lobby, ann.live():
        table = ann.open(public=True)
        lobby.next("lobby", lambda frame: listed(frame, "open") and ann.id in [p["id"] for p in frame["online"]])
        bob.do(ann.do(ok(bob.join(table)), "ready", seed="a"), "ready", seed="b")
        lobby.next("lobby", lambda frame: listed(frame, "playing") and not listed(frame, "open"))


def test_seekers_who_ask_at_once_are_all_paired(cluster):
    seekers = [cluster.nodes[n % 2].guest() for n in range(12)]
    with ThreadPoolExecutor(12) as threads:
        tables = list(threads.map(lambda seeker: ok(seeker.post("/api/pairings", {"wager": 3}))["id"], seekers))
    assert sorted(tables.count(table) for table in set(tables)) == [2] * 6


def test_seeks_that_wait_on_both_nodes_are_paired_once(ann, bob):
    ok(ann.request("PUT", f"/api/me/ignored/{bob.id}", {"how": "block"}))
    first, second = (ok(player.post("/api/pairings", {"turn_seconds": 71})) for player in (ann, bob))
    with ann.live(first) as anns, bob.live(second) as bobs:
        ok(ann.request("PUT", f"/api/me/ignored/{bob.id}", {"how": None}))
        joined = anns.next("table", lambda frame: frame["table"]["seats"]["orange"])
        moved = bobs.next("table", lambda frame: frame["events"])
    assert (joined["table"]["seats"]["orange"]["id"], joined["table"]["seq"]) == (bob.id, first["seq"] + 1)
    assert moved["events"][0]["moved_to"] == first["id"]


def test_a_rematch_asked_for_on_both_nodes_is_one_table(ann, bob):
    table = give_up(start(ann, bob, wager=1), ann, bob)
    with bob.live(table) as page, ThreadPoolExecutor() as threads:
        one, other = threads.map(lambda player: ok(player.post(f"/api/tables/{table['id']}/rematch")), (ann, bob))
        offered = page.next("table", lambda frame: frame["table"]["rematch"])["table"]["rematch"]
    assert one["id"] == other["id"] == offered["id"]


def test_the_earlier_table_hears_that_its_rematch_was_declined_on_another_node(ann, bob):
    table = give_up(start(ann, bob), ann, bob)
    offered = ok(ann.post(f"/api/tables/{table['id']}/rematch"))
    with ann.live(table) as socket:
        assert socket.next("table")["table"]["rematch"]["status"] == "waiting"
        bob.do(offered, "leave")
        socket.next("table", lambda frame: frame["table"]["rematch"]["status"] == "cancelled")


def test_chat_presence_and_a_new_name(cluster, ann, bob):
    table, watcher = start(ann, bob), cluster.nodes[0].guest()
    with bob.live(table) as page:
        with ann.live(table) as white, watcher.live(table) as watching:
            here = page.next("presence", lambda frame: frame["watchers"] and all(frame["connected"].values()))
            assert here["spectators"] == [{"id": watcher.id, "name": watcher.name}]
            white.send(type="chat", text="Good luck")
            assert page.next("chat")["messages"][0]["text"] == "Good luck"
            page.send(type="chat", text="You too")
            watching.next("chat", lambda frame: frame["messages"][-1]["text"] == "You too")
            ok(ann.request("PATCH", "/api/me", {"name": "Annabel"}))
            page.next("table", lambda frame: frame["table"]["seats"]["white"]["name"] == "Annabel")
        page.next("presence", lambda frame: not frame["watchers"] and not frame["connected"]["white"])


def test_a_free_board_with_live_drags(shared_broker, ann, bob):
    board = ok(bob.join(ann.open(kind="free")))
    with ann.live(board) as white, bob.live(board) as orange:
        until(lambda: shared_broker.listeners_to(board) == 2)
        white.send(type="drag", colour="white", source=13, at=[0.25, 0.5])
        assert orange.next("drag") == {
            "type": "drag",
            "player": ann.id,
            "colour": "white",
            "source": 13,
            "at": [0.25, 0.5],
        }
        orange.send(type="place", colour="white", source=13, target=9, count=5)
        assert white.next("table", lambda frame: frame["events"])["table"]["board"]["white"][8] == 1


def test_a_player_who_has_just_sat_down_elsewhere_may_drag(cluster, ann, bob):
    for _ in range(5):
        board = ann.open(kind="free")
        with bob.live(board):
            ok(bob.at(ann.url).join(board))
            bob.do(board, "drag", colour="orange", source=13, at=[0.25, 0.5])


def test_a_rate_is_counted_across_nodes(cluster, ann):
    board = ann.open(kind="free")
    for n in range(limits.CHAT.most):
        ann.at(cluster.nodes[n % 2].url).do(board, "chat", text="hello")
    for node in cluster.nodes:
        refused(ann.at(node.url).send(board, "chat", text="hello"), 429, "too_fast")


def test_logging_out_closes_the_sockets_on_every_node(cluster, ann):
    with ann.at(cluster.nodes[1].url).live() as page:
        ok(ann.request("DELETE", "/api/logins"))
        with pytest.raises(ConnectionClosed) as closed:
            page.next("nothing")
    assert closed.value.rcvd.code == 1008


def test_limits_hold_on_each_node_without_the_broker(cluster_on, postgres, broker):
    broker.stop()
    one, other = cluster_on(postgres.new_database(), broker).grown_to(2, limits=True).nodes
    host = one.guest()
    board = host.open(kind="free")
    with other.stranger.live(board) as page:
        for n in range(limits.CHAT.most):
            host.do(board, "chat", text=str(n))
        refused(host.send(board, "chat", text="hello"), 429, "too_fast")
        page.next("chat", lambda frame: frame["messages"][-1]["text"] == str(limits.CHAT.most - 1))


def test_nodes_that_start_together_migrate_once(cluster_on, postgres):
    cluster = cluster_on(postgres.new_database()).grown_to(5)
    assert len(cluster.rows(text("SELECT * FROM barpoint_version"))) == len(cluster.rows(select(schema.clock))) == 1
    guest = Client.guest(cluster.nodes[0].url)
    assert [guest.at(node.url).me()["id"] for node in cluster.nodes] == [guest.id] * 5


def test_a_database_from_a_newer_release_is_refused_untouched(cluster_on, database_url):
    cluster = cluster_on(database_url).grown_to(1)
    (node,) = cluster.nodes
    node.kill()
    with cluster.database.transaction() as connection:
        connection.execute(text("UPDATE barpoint_version SET version_num = '9999'"))
    everything = [*map(select, schema.metadata.sorted_tables), text("SELECT * FROM barpoint_version")]
    before = [cluster.rows(query) for query in everything]
    assert node.launch().exit_code() != 0
    assert "newer release" in node.log()
    assert [cluster.rows(query) for query in everything] == before
