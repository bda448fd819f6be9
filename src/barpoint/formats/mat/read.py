"""The layout of a .mat or .txt file: tags, the match length, and a heading and a score line for each game."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from barpoint.formats.errors import BadId, UnreadableFile, quoted
from barpoint.formats.ids import parse_id, xg_board, xg_letters
from barpoint.formats.importing.transcript import GameTranscript, Transcript
from barpoint.formats.mat.galaxy import detect_money_game
from barpoint.formats.mat.game_names import GAME_NAME, games_of, variant_named, variant_playing
from barpoint.formats.mat.rows import ROW, WIDE_GAP, Rows
from barpoint.formats.names import plain_name, score_line_name
from barpoint.messages import Phrase, tr
from barpoint.rules.position import OPENING_BOARD, Board
from barpoint.rules.seats import Pair
from barpoint.rules.variants import STANDARD, Variant

GAME_HEADING = re.compile(
    rf"game\s*#?[0-9]{{1,5}}(?:[\s.,:(\[–—-]*+(?P<name>{GAME_NAME})[)\]]?)?"
    r"(?:\s*[(\[]?(?:post.)?crawford(?: game)?[)\]]?)?[.:]?",
    re.IGNORECASE,
)
_LENGTH = re.compile(
    r"(?:([0-9]+)[\s-]*+(?:points?|pts?\.?)\s+match|(?:money|unlimited)(?:\s+(?:session|game|match|play))?)"
    r"\.?(?:\s*\([^()]*\))?",
    re.IGNORECASE,
)
_TAG = re.compile(r"[;#]\s*+\[([^\"]++)\"(.*)\"\s*\]")
_DATE = re.compile(r"\[(?:event ?)?date\s++[\"“”]([^\"“”]+)", re.IGNORECASE)
_SCORE = re.compile(r":\s*+([0-9]{1,7})(\s++|$)")
_RATING = re.compile(r",[0-9]++[0-9./]*+$")
_SET_POSITION = re.compile(r";\s*set\s+pos\s*=\s*([^/]*)/?(.*)", re.IGNORECASE)
_PLAY_LIKE = re.compile(r"[1-6]{2}\s?:(?![0-9])|\bwins\s+[0-9]+\s+point", re.IGNORECASE)
_LONGEST_LINE = 1000
_POSITION_TEXT = re.compile(rf";\s*+position\s*+:\s*+((?:{GAME_NAME}):.*)", re.IGNORECASE)
_DRAWN = re.compile(r"(?:[0-9]{1,5}\)\s*+)?(?:drawn?(?: game)?|tied?)\.?", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    text: str
    bare: str
    """The text without the space around it."""

    def is_comment(self) -> bool:
        return self.bare[0] in ";#"


_Tags = dict[str, tuple[str, int]]
"""Each tag's value and line, by its name in small letters without spaces."""


def parse_mat(text: str) -> Transcript:
    lines = list(_lines(text))
    transcript = Transcript()
    first_game = _read_length(lines, transcript)
    tags = _tags(lines[:first_game])
    transcript.jacoby = _is_on(tags, "jacoby")
    transcript.beavers = _is_on(tags, "beaver") or _is_on(tags, "beavers")
    transcript.note_forfeit(tags.get("forfeit", ("", 0))[0])
    if dated := next(filter(None, (_DATE.search(line.bare) for line in lines[:first_game])), None):
        transcript.set_date(dated[1])
    body = (line.text.strip() for line in lines[first_game:] if not line.is_comment())
    aligned = any(" " * WIDE_GAP in text or "\t\t" in text for text in body)
    headings = [place for place in range(first_game, len(lines)) if GAME_HEADING.fullmatch(lines[place].bare)]
    transcript.rules = _variant(tags, [lines[place] for place in headings])
    if transcript.rules.cube != "on":
        transcript.limit_cube("1")
    if transcript.rules.cube == "none":
        transcript.jacoby = transcript.beavers = False
    else:
        transcript.limit_cube(tags.get("cubelimit", ("", 0))[0])
    for start, end in pairwise([*headings, len(lines)]):
        _read_game(lines[start:end], transcript, tags, aligned=aligned)
    transcript.games[-1].cut_short = not text.endswith("\n")
    if "galaxy" in tags.get("site", ("", 0))[0].lower():
        detect_money_game(transcript)
    return transcript


def _lines(text: str) -> Iterator[_Line]:
    for number, line in enumerate(text.replace("\xa0", " ").split("\n"), 1):
        if bare := line.strip():
            if len(bare) > _LONGEST_LINE:
                # Only a remark can be this long, so it is cut. The ellipsis makes sure that it is refused if read as a
                # row.
                line = bare = bare[:_LONGEST_LINE] + "…"
            # A line with no spaces has had them all turned into tabs.
            yield _Line(number, line if " " in line else line.replace("\t", " "), bare)


def _read_length(lines: list[_Line], transcript: Transcript) -> int:
    """Find the match length below any title, and return the place of the first game's heading."""
    length_line = None
    for place, line in enumerate(lines):
        if found := _LENGTH.fullmatch(line.bare):
            length_line = line
            transcript.set_length(found[1] or "0", line.number)
        elif length_line and GAME_HEADING.fullmatch(line.bare):
            return place
        elif ROW.match(line.text) and _PLAY_LIKE.search(line.bare):
            missing = "Game 1" if length_line else "7 point match"
            raise UnreadableFile(
                tr("moves begin, but no line such as “{missing}” stands above them.", missing=missing), line.number
            )
    if length_line:
        raise UnreadableFile(tr("no game follows the match length."), length_line.number)
    cause = tr(
        "this is not a .mat, .txt or .sgf match file: no line such as “7 point match” or “(;FF[4]GM[6]” follows."
    )
    raise UnreadableFile(cause, 1)


def _tags(lines: list[_Line]) -> _Tags:
    found = ((_TAG.fullmatch(line.bare), line.number) for line in lines)
    return {"".join(tag[1].lower().split()): (tag[2].strip(), number) for tag, number in found if tag}


def _is_on(tags: _Tags, name: str) -> bool:
    return name in tags and tags[name][0].lower() in ("on", "yes", "true", "1")


def _read_game(lines: list[_Line], transcript: Transcript, tags: _Tags, *, aligned: bool) -> None:
    heading, rows = lines[0], None
    number = int(re.findall("[0-9]+", heading.bare)[0])
    rules = _named_in(heading) or transcript.rules.in_game(number)
    game = GameTranscript(heading.number, Pair("", ""), None, start=rules.start, number=number, rules=rules)
    cubeless = rules.cube != "on" and transcript.max_cube == 1
    game.crawford = False if cubeless or ("crawford" in tags and not _is_on(tags, "crawford")) else None
    for line in lines[1:]:
        if not rows and (score_line := _score_line(line, tags)):
            game.line, (game.players, game.score) = line.number, score_line
            transcript.add_game(game)
            rows = Rows(transcript, heading.text, line.text, aligned=aligned)
        elif line.is_comment() or not line.bare.strip("-=_*"):
            with game.noting_flaw():
                _set_up(line, game)
        elif not rows:
            raise UnreadableFile(
                tr("{text} should be the score, as in “Ann : 0   Bob : 0”.", text=quoted(line.bare)), line.number
            )
        elif _LENGTH.fullmatch(line.bare):
            raise UnreadableFile(tr("a second match begins here. Give each match a file of its own."), line.number)
        elif not ROW.match(line.text) and _score_line(line, tags):
            raise UnreadableFile(tr("a game begins here, but no line such as “Game 2” stands above it."), line.number)
        elif rules.early_ending and _DRAWN.fullmatch(line.bare):
            game.drawn_at = line.number
        elif not (rows.won or game.drawn_at) or ROW.match(line.text) or _PLAY_LIKE.search(line.bare):
            rows.read(line.text, line.number)
    if not rows:
        raise UnreadableFile(tr("the line with the players and the score is missing from this game."), heading.number)


def _score_line(line: _Line, tags: _Tags) -> tuple[Pair[str], Pair[int]] | None:
    """Parse a line such as “Ann : 0   Bob : 0” into names and scores, or return None if it is not one."""
    scores = list(_SCORE.finditer(line.bare))
    if len(scores) < 2 or scores[-1].end() != len(line.bare):
        return None
    # A name may itself hold a colon and a number; the columns part at the widest gap.
    left, right = max(scores[:-1], key=lambda score: len(score[2].expandtabs())), scores[-1]
    tagged = [tags[name][0] for name in ("player1", "player2") if name in tags]
    players = Pair(_name(line.bare[: left.start()], tagged), _name(line.bare[left.end() : right.start()], tagged[::-1]))
    return players, Pair(int(left[1]), int(right[1]))


def _name(written: str, tagged: list[str]) -> str:
    """Return a player's name from a score line, without any rating.

    A tag may belong to either column, so tags serve only to restore characters that a score line cannot hold.
    """
    name = plain_name(written)
    if restored := [plain_name(tag) for tag in tagged if name in (score_line_name(tag), plain_name(tag))]:
        return restored[0]
    return plain_name(_RATING.sub("", name))


def _named_in(heading: _Line) -> Variant | None:
    """Return the one game that a heading names, if any."""
    found = GAME_HEADING.fullmatch(heading.bare)
    rules = variant_named(found["name"], heading.number) if found and found["name"] else None
    return None if rules and rules.rotation else rules


def _variant(tags: _Tags, headings: list[_Line]) -> Variant:
    """Return what the match plays, by its Variation tag or else by its games' headings, which must all fit it."""
    named = {heading.number: rules for heading in headings if (rules := _named_in(heading))}
    if tags.get("variation", ("", 0))[0]:
        variant = variant_named(*tags["variation"])
    else:
        variant = variant_playing({rules.game for rules in named.values()}) or next(iter(named.values()), STANDARD)
    for line, rules in named.items():
        if rules.game not in games_of(variant):
            raise UnreadableFile(
                tr("this game is {game}, but the match is {variant}.", game=rules.title, variant=variant.title), line
            )
    return variant


def _set_up(line: _Line, game: GameTranscript) -> None:
    """Apply a “Set Pos” or “Position” remark to the game's starting position and cube. Any other is ignored."""
    position, as_text = _SET_POSITION.fullmatch(line.bare), _POSITION_TEXT.fullmatch(line.bare)
    if (position or as_text) and game.entries:
        raise UnreadableFile(tr("the position is changed by hand in the middle of a game."), line.number)
    if as_text:
        _set_up_from_text(as_text[1], line.number, game)
    elif position:
        if reason := game.rules.why_no("xgid"):
            raise _unreadable_start(reason, line.number)
        game.start, game.set_up = _board(position[1], line.number), True
        # The doubles so far, negative if the left column owns the cube.
        turned = position[2].removesuffix("centred").strip() or "0"
        game.set_cube(str(1 << abs(int(turned))) if re.fullmatch("-?[0-9]{1,2}", turned) else turned, line.number)
        owned = game.cube > 1 and not position[2].endswith("centred")
        game.owner = ("white" if turned.startswith("-") else "orange") if owned else None


def _set_up_from_text(text: str, line: int, game: GameTranscript) -> None:
    try:
        start = parse_id(text)
    except BadId as error:
        raise _unreadable_start(error.detail, line) from None
    if start.variant != game.rules.game:
        raise _unreadable_start(tr("It is not a position of {game}.", game=game.rules.title), line)
    game.start, game.cube, game.owner, game.set_up = start.board, start.cube, start.owner, True


def _unreadable_start(cause: Phrase, line: int) -> UnreadableFile:
    return UnreadableFile(tr("the starting position cannot be read. {cause}", cause=cause), line)


def _board(letters: str, line: int) -> Board:
    if letters.lower() == xg_letters(OPENING_BOARD).lower():
        return OPENING_BOARD
    try:
        return xg_board(letters)
    except BadId as error:
        raise _unreadable_start(error.detail, line) from None
