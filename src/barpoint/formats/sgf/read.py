"""Backgammon's properties in an SGF file."""

import re
from collections import Counter
from dataclasses import replace
from string import ascii_lowercase

from barpoint.formats.errors import UnreadableFile, quoted
from barpoint.formats.importing.crawford import is_crawford_score
from barpoint.formats.importing.transcript import (
    CubeAction,
    Ending,
    Entry,
    GameTranscript,
    Roll,
    Transcript,
    checked_start,
)
from barpoint.formats.names import plain_name
from barpoint.formats.sgf.points import COLOURS, LETTERS
from barpoint.formats.sgf.tree import Node, main_lines
from barpoint.messages import tr
from barpoint.rules.position import OPENING_BOARD, Board, Position, side_of
from barpoint.rules.seats import SEATS, Pair, Seat
from barpoint.rules.variants import NACKGAMMON

_SEAT_OF: dict[str, Seat] = {colour: seat for seat, colour in COLOURS.items()}
_MOVE = re.compile(r"([1-6])([1-6])((?:[a-z]{2}){0,8})")
_RESULT = re.compile(r"([WB])\+(?:([0-9]{1,5})(?:\.0*)?)?(R(?:ESIGN(?:ED|ATION)?)?|T(?:IME(?:OUT)?)?|F(?:ORFEIT)?|)")
_RESIGNATION = re.compile(r"resign(?:s|ed)?(?::?([0-9]{1,4}))?")
_FORFEITS = {"T": "clock", "F": "unstated"}
_PART_OF_A_GAME = re.compile(r"GM\[|;\s*+[BW]\[", re.IGNORECASE)
_NO_RESULT = ("", "?", "*", "0", "VOID", "DRAW", "1/2-1/2", "UNKNOWN")
_POINTS = re.compile(r"([a-y])(?::([a-y]))?")


def parse_sgf(text: str, start: int) -> Transcript:
    """Parse the SGF games from index `start` on. Text before it is ignored as a title, unless it is part of a game."""
    if stray := _PART_OF_A_GAME.search(text, 0, start):
        raise UnreadableFile(tr("the “(;” that opens this game is missing."), text.count("\n", 0, stray.start()) + 1)
    transcript = Transcript()
    for nodes in main_lines(text, start):
        transcript.add_game(_game_of(nodes[0], transcript))
        with transcript.games[-1].noting_flaw():
            _read_moves(nodes, transcript)
    return transcript


def _game_of(root: Node, transcript: Transcript) -> GameTranscript:
    if root.value("GM") != "6":
        raise UnreadableFile(tr("this SGF is not backgammon, which is marked GM[6]."), root.line)
    pairs = (value.lower().partition(":") for value in root.values("MI"))
    info = {key.strip(): value.strip() for key, _, value in pairs}
    rules = {rule.strip() for value in root.values("RU") for rule in value.lower().split(":")}
    # PlayStrategy names the variant in SU.
    variant = rules | {root.value("SU").lower()}
    if any(name.startswith("hyper") for name in variant):
        raise UnreadableFile(tr("Barpoint reads Hypergammon only from a .mat or .txt file."), root.line)
    _read_rules(transcript, info, rules, root.line)
    earlier = transcript.games[0].players if transcript.games else Pair("White", "Black")
    # A match's first game may come after its Crawford game, which the score alone cannot show.
    past_crawford = "crawfordgame" not in rules and not (transcript.games and "crawford" in rules)
    game = GameTranscript(
        root.line,
        Pair(*(plain_name(root.value(f"P{COLOURS[seat]}") or earlier[seat]) for seat in SEATS)),
        _score(info, root.line),
        start=NACKGAMMON.start if "nackgammon" in variant else OPENING_BOARD,
        crawford=False if past_crawford else None,
        ending=_ending(root, info, transcript),
        number=int(info["game"]) + 1 if re.fullmatch("[0-9]{1,5}", info.get("game", "")) else None,
    )
    if not transcript.games:
        transcript.set_date(root.value("DT"))
        if (charset := root.value("CA")) and "\ufffd" in game.players.white + game.players.orange:
            note = tr("A name is not in the character set that the file declares, {name}.", name=quoted(charset))
            transcript.notes.append(note)
    previous = transcript.games[-1].score if transcript.games else None
    if not rules and game.score and is_crawford_score(transcript.length, game.score, previous):
        game.notes.append(tr("The file names no rules, so this is not taken to be a Crawford game."))
    return game


def _read_rules(transcript: Transcript, info: dict[str, str], rules: set[str], line: int) -> None:
    earlier = transcript.length
    if "length" in info:
        transcript.set_length(info["length"], line)
    elif not transcript.games:
        transcript.notes.append(tr("The file names no match length, so it is read as money play."))
    if transcript.games and transcript.length != earlier:
        raise UnreadableFile(tr("a match of another length begins here. Give each match a file of its own."), line)
    transcript.jacoby |= "jacoby" in rules
    transcript.beavers |= info.get("beavers") == "1"
    transcript.limit_cube("1" if "nocube" in rules else info.get("cubelimit", ""))


def _score(info: dict[str, str], line: int) -> Pair[int] | None:
    if "ws" not in info and "bs" not in info:
        return None
    scores = [info.get(key, "0") for key in ("ws", "bs")]
    for score in scores:
        if not re.fullmatch(r"[0-9]{1,7}", score):
            raise UnreadableFile(tr("{text} is not a score.", text=quoted(score)), line)
    return Pair(*map(int, scores))


def _ending(root: Node, info: dict[str, str], transcript: Transcript) -> Ending | None:
    written = "".join(root.value("RE").upper().split())
    if written in _NO_RESULT:
        return None
    found = _RESULT.fullmatch(written)
    if not found:
        raise UnreadableFile(tr("{text} is not a result such as W+2.", text=quoted(written)), root.line)
    transcript.note_forfeit(info.get("forfeit") or _FORFEITS.get(found[3][:1], ""))
    points = int(found[2] or 0) or None
    return Ending(root.line, winner=_SEAT_OF[found[1]], points=points, ends_match=bool(transcript.forfeit))


def _read_moves(nodes: list[Node], transcript: Transcript) -> None:
    game = transcript.games[-1]
    on_roll: Seat | None = None
    thrown: Roll | None = None
    offer: Ending | None = None
    for node in nodes:
        _set_up(node, game)
        on_roll = _SEAT_OF.get(node.value("PL").upper(), on_roll)
        if dice := _MOVE.fullmatch(node.value("DI")):
            thrown = Roll(node.line, on_roll, (int(dice[1]), int(dice[2])), "blank")
        for seat in SEATS:
            # PlayStrategy always begins with W, and leaves that turn empty when B opens.
            written = "".join("?".join(node.values(COLOURS[seat])).lower().split())
            if resigned := _RESIGNATION.fullmatch(written):
                offer = Ending(node.line, loser=seat, cubes=min(int(resigned[1] or 1), 3) or 1)
            elif offer and written in ("accept", "reject"):
                if written == "accept":
                    game.ending = replace(game.ending or offer, cubes=offer.cubes)
                offer = None
            elif written:
                if thrown and game.entries and thrown.seat not in (seat, None):
                    transcript.add_entry(thrown)
                if isinstance(entry := _entry(written, seat, node.line), Roll):
                    game.turn_cube_before_opening_roll()
                transcript.add_entry(entry)
                on_roll = thrown = offer = None
    if thrown:
        thrown.form = "withheld"
        transcript.add_entry(thrown)


def _entry(written: str, seat: Seat, line: int) -> Entry:
    match written:
        case "double" | "take" | "drop":
            return CubeAction(line, seat, written)
    found = _MOVE.fullmatch(written)
    if not found:
        raise UnreadableFile(tr("{text} is not a move or a cube action.", text=quoted(written)), line)
    points = [LETTERS[seat].index(letter) for letter in found[3]]
    moves = tuple(zip(points[::2], points[1::2], strict=True))
    return Roll(line, seat, (int(found[1]), int(found[2])), "play" if moves else "no_move", moves)


def _set_up(node: Node, game: GameTranscript) -> None:
    """Apply any cube or checkers that a node sets to the game's start. They are refused once play has begun."""
    # The standard has CO for the cube's owner, and GNU Backgammon has CP.
    cube, owner = node.value("CV"), _SEAT_OF.get(node.value("CO").upper()) or _SEAT_OF.get(node.value("CP").upper())
    if game.entries and (cube not in ("", "1") or owner):
        raise UnreadableFile(tr("the cube is changed by hand in the middle of a game."), node.line)
    if cube and not game.entries:
        game.set_cube(cube, node.line)
    game.owner = owner or game.owner
    if node.properties.keys().isdisjoint(("AE", "AW", "AB")):
        return
    if game.entries:
        raise UnreadableFile(tr("the position is changed by hand in the middle of a game."), node.line)
    game.start, game.set_up = _board(node, game.start), True


def _board(node: Node, before: Board) -> Board:
    emptied, sides = set(_letters(node, "AE")), []
    for seat in SEATS:
        kept = {point: before[seat][point] for point, letter in enumerate(LETTERS[seat]) if letter not in emptied}
        added = Counter(LETTERS[seat].index(letter) for letter in _letters(node, f"A{COLOURS[seat]}"))
        sides.append(side_of(Counter(kept) + added))
    return checked_start(Position(*sides), node.line)


def _letters(node: Node, name: str) -> str:
    """Return the letters of the points that a property lists, with ranges such as a:y spelled out."""
    letters = ""
    for value in filter(None, node.values(name)):
        found = _POINTS.fullmatch(value.lower())
        if not found:
            raise UnreadableFile(tr("{text} is not a point.", text=quoted(value)), node.line)
        letters += ascii_lowercase[ascii_lowercase.index(found[1]) : ascii_lowercase.index(found[2] or found[1]) + 1]
    return letters
