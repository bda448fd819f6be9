""".xg and .bgf files. gammonview writes neither, so these are packed here, field by field and with no analysis."""

import gzip
import json
import struct
import subprocess
import sys
import zlib
from random import Random

import pytest

from barpoint.formats.binary.unpack import MAX_UNPACKED_BYTES
from barpoint.formats.errors import UnreadableFile
from barpoint.formats.record import Double, Take, Turn, following, notes_of, start_of, walk
from barpoint.rules.seats import SEATS, Pair
from tests.formats.matches import OPENING_ROW, mat, random_match, read
from tests.support.match_files import read_match

NAMES = "Zoë", "Bartholomew Featherstonehaugh the Third"
XG_HEADER = b"RGMH".ljust(8232, b"\0")
BGF_HEADER = b'{"format":"BGF","version":"1.0","compress":true,"useSmile":true}\n'
SIGN = {"white": 1, "orange": -1}
PLAYED = [random_match(Random(seed), NAMES) for seed in range(30)]
MATCHES = [match for match in PLAYED if all(game.actions for game in match.games)]


def record(kind, *fields):
    packed = bytearray(2560)
    packed[8] = kind
    for place, layout, *values in fields:
        struct.pack_into(f"<{layout}", packed, place, *values)
    return bytes(packed)


def xg(match, day=0):
    names = (
        (place, "200s", match.players[seat].encode("utf-16-le")) for place, seat in zip((880, 1138), SEATS, strict=True)
    )
    records = [record(0, (92, "i", match.length or 99999), (128, "d", day), *names)]
    for number, game in enumerate(match.games, 1):
        records.append(record(1, (12, "2i?", game.score.white, game.score.orange, game.crawford), (48, "i", number)))
        for place, (now, action) in enumerate(walk(match, game)):
            if isinstance(action, Turn):
                counts = [
                    now.board.white[point] * (point > 0) - now.board.orange[25 - point] * (point < 25)
                    for point in range(26)
                ]
                points = [point - 1 for step in action.steps or () for point in step] + [-1] * 8
                records.append(
                    record(3, (9, "26b", *counts), (64, "11i", SIGN[action.seat], *points[:8], *action.dice))
                )
            elif isinstance(action, Double) and not now.doubled:
                answers = [{Take: 1, Double: 2}.get(type(each), 0) for each in game.actions[place + 1 : place + 3]]
                records.append(record(2, (12, "4i", SIGN[action.seat], 1, *[*answers, -1, -1][:2])))
        if game.winner:
            dropped = not game.resigned and not isinstance(game.actions[-1], Turn)
            records.append(record(4, (24, "3i", SIGN[game.winner], game.points, 0 if dropped else 1)))
    return XG_HEADER + zlib.compress(b"".join(records))


def smile(value):
    match value:
        case dict():
            return (
                b"\xfa" + b"".join(bytes([0x7F + len(k)]) + k.encode() + smile(v) for k, v in value.items()) + b"\xfb"
            )
        case list():
            return b"\xf8" + b"".join(map(smile, value)) + b"\xf9"
        case bool():
            return bytes([0x22 + value])
        case int():
            zigzag = value << 1 ^ value >> 31
            return bytes([0x24, zigzag >> 6, 0x80 | zigzag & 0x3F])
    return bytes([len(value.encode()) + (0x3F if value.isascii() else 0x7E)]) + value.encode()


def bgf_move(action):
    move = {"player": -SIGN[action.seat], "green": 7, "from": [-1] * 4, "to": [-1] * 4}
    if not isinstance(action, Turn):
        return move | {"red": {Double: 1, Take: 2}.get(type(action), 3)}
    if action.steps == ():
        return move | {"red": 5, "from": [action.dice[0]], "to": [action.dice[1]]}
    sources, targets = map(list, zip(*action.steps or (), (-1, -1), strict=True))
    return move | {"green": action.dice[0], "red": action.dice[1], "from": sources[:4], "to": targets[:4]}


def bgf(match, encode=lambda value: b":)\n\0" + smile(value), **more):
    games = [
        {
            "scoreGreen": game.score.white,
            "scoreRed": game.score.orange,
            "wonPoints": game.points or 0,
            "moves": [*map(bgf_move, game.actions)]
            + ([{"player": -SIGN[game.winner], "green": 7, "red": 4}] if game.winner else []),
            **more,
        }
        for game in match.games
    ]
    whole = {
        "matchlen": match.length,
        "nameGreen": match.players.white,
        "nameRed": match.players.orange,
        "games": games,
    }
    return BGF_HEADER + gzip.compress(encode(whole))


@pytest.mark.parametrize("pack", [xg, bgf, lambda match: bgf(match, lambda value: json.dumps(value).encode())])
def test_a_match_reads_back(pack):
    assert len(MATCHES) > 10
    for match in MATCHES:
        found = read_match(pack(match))
        assert (found.players, found.length, found.games, found.notes) == (Pair(*NAMES), match.length, match.games, ())


def test_an_illegal_play_follows_from_the_next_position():
    match = read(mat(OPENING_ROW, "  2) 65: 13/7 13/8 6/8 24/23 24/22      21: 13/10"))
    game = read_match(xg(match)).games[0]
    boards = [following(*list(walk(match, each))[-1]).board for each in (game, match.games[0])]
    assert (boards[0], game.actions[2].illegal) == (boards[1], True)


def test_a_bgf_game_with_a_turned_cube_lost_on_time():
    match = read_match(
        bgf(read(mat(OPENING_ROW, "      Wins 2 points")), initial={"cube": 2, "cubeOwner": 1}, lostOnTime=True)
    )
    start = start_of(match, match.games[0])
    assert (start.cube, start.owner, match.winner, match.forfeit, len(notes_of(match))) == (
        2,
        "orange",
        "white",
        "clock",
        1,
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: XG_HEADER + zlib.compress(bytes(MAX_UNPACKED_BYTES + 1), 1), "unpacks to over 32 MB"),
        (lambda: BGF_HEADER + gzip.compress(bytes(MAX_UNPACKED_BYTES + 1), 1), "unpacks to over 32 MB"),
        (lambda: BGF_HEADER + gzip.compress(b":)\n\0\xf8" + b"\x21" * 2_000_001), "far more in it"),
        (lambda: BGF_HEADER + b":)\n\0" + b"\xf8" * 10_000, "BGBlitz file is damaged"),
        (lambda: bgf(MATCHES[0])[:-9], "BGBlitz file is damaged"),
        (lambda: xg(MATCHES[0])[:-9], "eXtreme Gammon file is damaged"),
        (lambda: b"RGMH", "eXtreme Gammon file is damaged"),
        (lambda: XG_HEADER + zlib.compress(record(0)), "no game"),
        (lambda: XG_HEADER + zlib.compress(record(0, (96, "i", 2))), "Hypergammon only from"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_match(make())


def test_gammonview_is_not_loaded_for_text():
    code = "import sys, barpoint.formats.read as r; r.read_file(b'(;GM[6])'); sys.exit('gvformat' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
