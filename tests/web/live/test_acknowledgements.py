"""The server says what became of a command, and what a socket has missed."""

import pytest
from websockets.exceptions import InvalidStatus

from barpoint.club.tables import rooms
from tests.support.clients import at_once, ok, refused, start, step

RUN = {"steps": [[24, 18], [18, 13]]}


def test_a_command_is_acknowledged_by_its_id_also_when_sent_again_later(club, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    command = {"type": "move", "seq": table["seq"], "command_id": "a-1", **RUN}
    with pair[0].live(table) as socket:
        socket.send(**command)
        assert socket.next("ack") == {"type": "ack", "command_id": "a-1"}
    later = step(pair[0].table(table), *pair)
    with pair[0].live(table) as socket:
        socket.send(**command)
        assert socket.next("ack")["command_id"] == "a-1"
        socket.send(**command | {"command_id": "a-2"})
        error = socket.next("error")
    assert (error["code"], error["command_id"]) == ("stale_seq", "a-2")
    assert pair[0].do(table, "move", command_id="a-1", **RUN)["seq"] == later["seq"]


def test_the_table_s_frame_comes_before_the_acknowledgement_and_later_frames_wait_for_none(club, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    with pair[0].live(table) as socket:
        socket.send(type="move", seq=table["seq"], command_id="a", **RUN)
        socket.next("ack")
        assert [frame["table"]["seq"] for frame in socket.seen if frame["type"] == "table"][-1] == table["seq"] + 1
        socket.send(type="roll", seq=table["seq"], command_id="refused")
        socket.next("error")
        later = step(pair[0].table(table), *pair)
        socket.next("table", lambda frame: frame["table"]["seq"] == later["seq"])


def test_copies_that_arrive_together_act_once_and_all_succeed(club, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    replies = at_once(lambda _: pair[0].do(table, "move", command_id="same", **RUN), range(6))
    assert {reply["seq"] for reply in replies} == {table["seq"] + 1}


def test_an_id_belongs_to_its_sender(club, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    moved = pair[0].do(table, "move", command_id="1", **RUN)
    refused(pair[1].send(table, "give_up", kind="normal", command_id="1"), 409, "stale_seq")
    assert pair[1].do(moved, "give_up", kind="normal", command_id="1", seq=None)["offer"]


def test_a_command_with_no_seq_acts_once_too(pair):
    table = start(*pair, kind="match", length=5)
    offer = {"kind": "normal", "command_id": "offer", "seq": None}
    accepted = pair[1].do(pair[0].do(table, "give_up", **offer), "accept")
    again = pair[0].do(table, "give_up", **offer)
    assert (again["seq"], again["offer"]) == (accepted["seq"], None)


def test_the_command_that_ends_a_table_is_remembered(pair):
    offered = pair[0].do(start(*pair), "give_up", kind="normal")
    assert [pair[1].do(offered, "accept", command_id="end")["status"] for _ in range(2)] == ["finished"] * 2


def test_a_malformed_command_is_refused_by_its_id_and_one_without_an_id_gets_no_ack(club, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    with pair[0].live(table) as socket:
        socket.send(type="move", command_id="bad")
        assert socket.next("error")["command_id"] == "bad"
        socket.send(type="roll", seq=table["seq"], command_id="no spaces")
        assert "command_id" not in socket.next("error")
        socket.send(type="roll", seq=10**30, command_id="far")
        assert socket.next("error")["code"] == "stale_seq"
        socket.send(type="move", seq=table["seq"], **RUN)
        socket.send(type="ping")
        socket.next("pong")
    assert "ack" not in [frame["type"] for frame in socket.seen]


def test_a_first_frame_has_the_changes_after_the_seq_that_was_asked_for(pair, monkeypatch):
    before = table = start(*pair)
    for _ in range(3):
        table = step(table, *pair)

    def first_frame(query):
        with pair[0].live(table, query) as socket:
            return socket.next("table")

    changes = ok(pair[0].get(f"/api/tables/{table['id']}/events?after={before['seq']}"))["changes"]
    assert first_frame(f"?after={before['seq']}")["missed"] == changes
    assert first_frame(f"?after={table['seq']}")["missed"] == first_frame("?after=999")["missed"] == []
    assert "missed" not in first_frame("")
    monkeypatch.setattr(rooms, "MOST_MISSED", 2)
    assert first_frame("?after=0")["missed"] == changes[1:]
    with pytest.raises(InvalidStatus, match="422"):
        first_frame("?after=soon")


def test_the_server_plays_a_race_for_me_but_nothing_with_contact(club, pair):
    table = club.arrange(start(*pair), dice=(6, 5))
    assert not table["race"]
    refused(pair[0].send(table, "move_in_race"), 409, "not_a_race")
    table = club.arrange(start(*pair), white={12: 1, 11: 1, 6: 5}, orange={6: 5}, dice=(6, 5))
    assert table["race"]
    refused(pair[1].send(table, "move_in_race"), 409, "not_your_turn")
    assert pair[0].do(table, "move_in_race")["board"]["white"][5] == 7
