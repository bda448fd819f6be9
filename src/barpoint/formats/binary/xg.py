"""eXtreme Gammon's records: one for the match, and for each game a header, its cubes and moves, and a footer.

A position file, .xgp, has the same records: one game that stops within its first turn.
"""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

from barpoint.formats.binary.gammonview import xg_records
from barpoint.formats.errors import BadId, UnreadableFile
from barpoint.formats.ids.fields import checked_position, checked_situation
from barpoint.formats.importing.transcript import (
    NO_LINE,
    CubeAction,
    Ending,
    GameTranscript,
    Roll,
    Transcript,
    checked_dice,
    checked_score,
    checked_start,
)
from barpoint.formats.names import plain_name
from barpoint.formats.saved_position import SavedPosition
from barpoint.messages import tr
from barpoint.rules.position import BAR, OFF, Position, Step, side_of
from barpoint.rules.seats import Pair, Seat, other
from barpoint.rules.situation import Situation
from barpoint.rules.variants import variant_starting

_Fields = dict[str, Any]
_MONEY = 99999
_HYPERGAMMON = 2
_TAKE, _BEAVER, _RACCOON = 1, 2, 2
_ILLEGAL = 2
_BY_DROP, _MATCH_RESIGNED = 0, 104
_MOST_DOUBLES = 12
_DAY_ZERO = date(1899, 12, 30)
_FIRST_DAY, _LAST_DAY = 367, 73_051
"""The days that begin 1901 and 2100. A file with no date has day 0, or one of the first days after it."""


def parse_xg(data: bytes) -> Transcript | SavedPosition:
    transcript, players = Transcript(), Pair("White", "Black")
    games: list[list[tuple[str, _Fields]]] = []
    for kind, fields in xg_records(data):
        fields.pop("candidates", None)
        if kind == "header_match":
            players = _read_rules(fields, transcript)
        elif kind == "header_game":
            games.append([(kind, fields)])
        elif games:
            games[-1].append((kind, fields))
    if len(games) == 1 and (decision := _lone_decision(games[0][1:])):
        return SavedPosition(players, _situation(games[0][0][1], decision, transcript))
    for (_, header), *records in games:
        score = checked_score(header["score1"], header["score2"])
        transcript.add_game(
            GameTranscript(NO_LINE, players, score, number=header["game_number"], crawford=header["is_crawford"])
        )
        _read_game(header, records, transcript)
    return transcript


def _read_rules(match: _Fields, transcript: Transcript) -> Pair[str]:
    """Copy the match record's length, rules and date into the transcript, and return the players' names."""
    if match["variation"] == _HYPERGAMMON:
        raise UnreadableFile(tr("Barpoint reads Hypergammon only from a .mat or .txt file."))
    transcript.set_length("0" if match["match_length"] == _MONEY else str(match["match_length"]), NO_LINE)
    transcript.jacoby, transcript.beavers = match["jacoby"], match["beaver"]
    if 0 < match["cube_limit_code"] <= _MOST_DOUBLES:
        transcript.limit_cube(str(1 << match["cube_limit_code"]))
    if _FIRST_DAY <= match["date"] < _LAST_DAY:
        transcript.date = _DAY_ZERO + timedelta(days=int(match["date"]))
    return Pair(plain_name(match["player1"]), plain_name(match["player2"]))


def _lone_decision(records: list[tuple[str, _Fields]]) -> _Fields | None:
    """Return the record that a position file is about: its roll, or else its cube. None if the records are a game."""
    kinds = [kind for kind, _ in records]
    if kinds.count("cube") > 1 or kinds.count("move") > 1:
        return None
    by_kind = dict(records)
    cube, move = by_kind.get("cube"), by_kind.get("move")
    if by_kind.get("footer_game", {}).get("winner"):
        return None
    if not (move and any(move["dice"]) and any(move["pos_before"])):
        return cube
    # With no cube record, a lone opening roll is a game that has only just begun.
    return move if cube or not variant_starting(_position(move["pos_before"]).board("white")) else None


def _situation(header: _Fields, decision: _Fields, rules: Transcript) -> Situation:
    rolled, money = "dice" in decision, not rules.length
    cube, owner = _cube(header, decision, money=money)
    try:
        situation = Situation(
            board=checked_position(_position(decision["pos_before"])).board("white"),
            turn=_seat(decision["actifp" if rolled else "actif"]),
            dice=checked_dice(*sorted(decision["dice"], reverse=True)) if rolled else None,
            doubled=not rolled and decision["doubled"] == 1,
            cube=cube,
            owner=owner,
            max_cube=max(rules.max_cube, cube),
            length=rules.length,
            score=checked_score(header["score1"], header["score2"]),
            crawford=not money and header["is_crawford"],
            jacoby=money and rules.jacoby,
            beavers=money and rules.beavers,
        )
        return checked_situation(situation)
    except BadId as error:
        raise UnreadableFile(error.detail) from None


def _read_game(header: _Fields, records: list[tuple[str, _Fields]], transcript: Transcript) -> None:
    game = transcript.games[-1]
    footer = next((fields for kind, fields in records if kind == "footer_game"), None)
    # A move with no dice is where the player resigned, or the file was saved.
    moves = [fields for kind, fields in records if kind == "move" and any(fields["dice"])]
    if moves:
        game.start = checked_start(_position(moves[0]["pos_before"]))
    game.cube, game.owner = _cube(header, records[0][1] if records else {}, money=not transcript.length)
    made = 0
    for kind, fields in records:
        if made < len(moves) and fields is moves[made]:
            made += 1
            transcript.add_entry(_roll(fields, moves[made] if made < len(moves) else None))
        elif kind == "cube" and fields["doubled"] == 1:
            dropped = made == len(moves) and footer is not None and footer["termination"] == _BY_DROP
            for action in _cube_actions(fields, dropped=dropped):
                transcript.add_entry(action)
    if footer and footer["winner"] and footer["points"] > 0:
        ends_match = footer["termination"] == _MATCH_RESIGNED
        game.ending = Ending(NO_LINE, winner=_seat(footer["winner"]), points=footer["points"], ends_match=ends_match)


def _cube(header: _Fields, record: _Fields, *, money: bool) -> tuple[int, Seat | None]:
    """Return the cube's value and owner at a record.

    Records give a count of doubles, signed for the owner, which leaves out automatic doubles.
    """
    turned: int = record.get("cube_b") or record.get("cube_a") or 0
    doubles = abs(turned) + (max(header["automatic_doubles"], 0) if money else 0)
    if doubles > _MOST_DOUBLES:
        return 1, None
    return 1 << doubles, _seat(turned) if turned else None


def _cube_actions(cube: _Fields, *, dropped: bool) -> Iterator[CubeAction]:
    seat = _seat(cube["actif"])
    for _ in range(1 if cube["take"] != _BEAVER else 3 if cube["beaver_answer"] == _RACCOON else 2):
        yield CubeAction(NO_LINE, seat, "double")
        seat = other(seat)
    if cube["take"] == _TAKE or (cube["take"] == _BEAVER and not dropped):
        yield CubeAction(NO_LINE, seat, "take")
    elif dropped:
        yield CubeAction(NO_LINE, seat, "drop")


def _roll(move: _Fields, following: _Fields | None) -> Roll:
    """Convert a move's record to a roll.

    Its steps can be wrong for an illegal play, so where they disagree with the next position, that position is used.
    """
    seat, steps = _seat(move["actifp"]), tuple(_steps(move["moves"]))
    roll = Roll(NO_LINE, seat, checked_dice(*move["dice"]), "play" if steps else "blank", steps)
    if following:
        after = Position.of(_position(following["pos_before"]).board("white"), seat)
    elif move["invalid_m"] == _ILLEGAL:
        after = _position(move["pos_after"])
    else:
        return roll
    before = Position.of(_position(move["pos_before"]).board("white"), seat)
    if before.after(steps) != after and not after.flaw():
        roll.form, roll.outcome = "play", after
    return roll


def _steps(points: Sequence[int]) -> Iterator[Step]:
    """Yield the steps in a record's list of points. Those count from 0, and end at the first impossible step."""
    for source, target in zip(points[::2], points[1::2], strict=True):
        if not 0 <= source < BAR or source == target or target >= BAR:
            return
        yield source + 1, max(target + 1, OFF)


def _position(counts: Sequence[int]) -> Position:
    """Convert a record's signed counts to a position, seen by the side whose counts are positive.

    That is the first player in `pos_before`, and the mover in `pos_after`.
    """
    return Position(
        side_of({point: max(counts[point], 0) for point in range(1, BAR + 1)}),
        side_of({point: max(-counts[BAR - point], 0) for point in range(1, BAR + 1)}),
    )


def _seat(sign: int) -> Seat:
    return "white" if sign > 0 else "orange"
