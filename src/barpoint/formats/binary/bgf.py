"""BGBlitz's .bgf: a line of JSON, then the match as packed JSON or Smile. Green is white."""

from msgspec import Struct, convert, field, json
from msgspec.structs import fields

from barpoint.formats.binary.gammonview import smile_value
from barpoint.formats.binary.unpack import unpacked
from barpoint.formats.errors import OverLimit, UnreadableFile
from barpoint.formats.importing.transcript import (
    MAX_ENTRIES,
    NO_LINE,
    CubeAction,
    CubeVerb,
    Ending,
    Entry,
    GameTranscript,
    Roll,
    Transcript,
    checked_dice,
    checked_score,
    checked_start,
)
from barpoint.formats.names import plain_name
from barpoint.messages import tr
from barpoint.rules.position import BAR, OFF, Position, side_of
from barpoint.rules.seats import Pair, Seat

_SEATS: dict[int, Seat] = {-1: "white", 1: "orange"}
_NO_ROLL = 7
"""The value of the green die which means that the red one holds an action's code, not a roll."""
_CUBE_CODES: dict[int, CubeVerb] = {1: "double", 2: "take", 3: "drop"}
_WINS, _NO_MOVE, _RESIGNS = 4, 5, 9
_IDLE_CODES = (6, 8)
_UNUSED = -1


class _Move(Struct):
    player: int
    green: int
    red: int
    sources: list[int] = field(name="from", default_factory=list)
    targets: list[int | None] = field(name="to", default_factory=list)


class _Start(Struct, rename="camel"):
    points: list[int] = []
    cube: int = 1
    cube_owner: int = 0


class _Game(Struct, rename="camel"):
    moves: list[_Move]
    score_green: int = 0
    score_red: int = 0
    initial: _Start = field(default_factory=_Start)
    is_crawford: bool | None = None
    won_points: int = 0
    lost_on_time: bool = False
    was_forfeit: bool = False


class _Match(Struct, rename="camel"):
    games: list[_Game]
    matchlen: int = 0
    date: object = None
    name_green: str | None = None
    name_red: str | None = None
    final_green: int = 0
    final_red: int = 0
    game_mode: int = 0
    use_cube: bool = True
    use_jacoby: bool = False
    use_beaver: bool = False
    cube_limit: int = 0


_KEYS = frozenset(each.encode_name for part in (_Move, _Start, _Game, _Match) for each in fields(part))


def parse_bgf(data: bytes) -> Transcript:
    match = _decoded(data.partition(b"\n")[2])
    transcript = Transcript(jacoby=match.use_jacoby, beavers=match.use_beaver)
    transcript.set_length(str(max(match.matchlen, 0)), NO_LINE)
    transcript.limit_cube(str(match.cube_limit) if match.use_cube else "1")
    transcript.set_date(match.date[:100] if isinstance(match.date, str) else "")
    transcript.final_score = checked_score(match.final_green, match.final_red)
    players = Pair(plain_name(match.name_green or "Green"), plain_name(match.name_red or "Red"))
    for game in match.games:
        score = checked_score(game.score_green, game.score_red)
        transcript.add_game(GameTranscript(NO_LINE, players, score, crawford=game.is_crawford))
        _set_up(game.initial, transcript.games[-1])
        _read_game(game, transcript)
    if match.game_mode and any(game.start.white[OFF] for game in transcript.games):
        raise UnreadableFile(tr("Barpoint reads Hypergammon only from a .mat or .txt file."))
    return transcript


def _decoded(payload: bytes) -> _Match:
    if not payload.startswith((b":)\n", b"{")):
        payload = unpacked(payload)
    if payload.startswith(b":)\n"):
        return convert(smile_value(payload, _KEYS), _Match, strict=False)
    # Count the values before decoding, because a list of small numbers takes many times its size in memory.
    if payload.count(b",") > 100 * MAX_ENTRIES:
        raise OverLimit(tr("The file has far more in it than any match. Split it up."))
    return json.decode(payload, type=_Match, strict=False)


def _set_up(start: _Start, game: GameTranscript) -> None:
    """Set a game's starting cube and checkers.

    The counts run from green's 24-point, positive for green, and end with the two bars.
    """
    game.set_cube(str(max(start.cube, 1)), NO_LINE)
    game.owner = _SEATS.get(start.cube_owner)
    if counts := start.points:
        green = {BAR - 1 - place: max(counts[place], 0) for place in range(BAR - 1)} | {BAR: abs(counts[BAR - 1])}
        red = {place + 1: max(-counts[place], 0) for place in range(BAR - 1)} | {BAR: abs(counts[BAR])}
        game.start = checked_start(Position(side_of(green), side_of(red)))


def _read_game(written: _Game, transcript: Transcript) -> None:
    game, ending = transcript.games[-1], Ending(NO_LINE, points=max(written.won_points, 0) or None)
    for move in written.moves:
        code = move.red if move.green == _NO_ROLL else None
        if code == _WINS:
            ending.leaning = _SEATS.get(move.player)
        elif code == _RESIGNS:
            ending.loser = _SEATS.get(move.player)
        elif code not in _IDLE_CODES and not game.flaw:
            # Play goes on, so any earlier resignation was refused.
            ending.loser = None
            with game.noting_flaw():
                transcript.add_entry(_entry(move, code))
    if written.lost_on_time or written.was_forfeit:
        ending.ends_match, ending.forfeit = True, "clock" if written.lost_on_time else "unstated"
    if ending.points or ending.leaning or ending.loser:
        game.ending = ending


def _entry(move: _Move, code: int | None) -> Entry:
    seat = _SEATS[move.player]
    if code in _CUBE_CODES:
        return CubeAction(NO_LINE, seat, _CUBE_CODES[code])
    if code == _NO_MOVE:
        return Roll(NO_LINE, seat, checked_dice(move.sources[0], move.targets[0] or 0), "no_move")
    if code is not None:
        raise UnreadableFile(tr("Barpoint does not know BGBlitz's action {code}.", code=code))
    pairs = zip(move.sources[:4], move.targets[:4], strict=True)
    steps = tuple((source, max(target or OFF, OFF)) for source, target in pairs if source != _UNUSED)
    if not all(OFF <= point <= BAR for step in steps for point in step):
        raise UnreadableFile(tr("a move leaves the board."))
    return Roll(NO_LINE, seat, checked_dice(move.green, move.red), "play" if steps else "blank", steps)
