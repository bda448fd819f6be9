"""From a transcript to a match record: each game replayed, and the scores checked from game to game."""

from collections.abc import Iterator, Sequence

from barpoint.formats.errors import UnreadableFile
from barpoint.formats.importing.crawford import is_crawford_score
from barpoint.formats.importing.game import Reading, read_game
from barpoint.formats.importing.results import Scoresheet
from barpoint.formats.importing.seating import seated
from barpoint.formats.importing.transcript import Ending, GameTranscript, Transcript
from barpoint.formats.record import Double, Forfeit, GameRecord, MatchRecord, is_gap, recorded_as, score_after
from barpoint.messages import Phrase, to_text, tr, trn
from barpoint.rules.seats import SEATS, Pair
from barpoint.rules.situation import MAX_CUBE

_MOST_ILLEGAL_PLAYS = 100
_MOST_NOTES = 50


def assemble(transcript: Transcript) -> MatchRecord:
    length, written, final_score = transcript.length, list(seated(transcript.games)), transcript.final_score
    # Some programs print the final score as the head of one more game.
    if len(written) > 1 and not written[-1].entries and _is_decided(length, written[-1].score):
        final_score = written.pop().score
    games: list[GameRecord] = []
    readings: list[Reading] = []
    notes, illegal_plays = list(transcript.notes), 0
    for game, following in zip(written, [*written[1:], None], strict=True):
        earned = score_after(games[-1]) if games else None
        score = _score_before(game, earned, length)
        after = _next_score(game, following, score) if following else final_score
        reading = read_game(game, Scoresheet(length, transcript.jacoby, score, after))
        illegal_plays += reading.replay.illegal_plays
        if illegal_plays > _MOST_ILLEGAL_PLAYS:
            raise UnreadableFile(tr("by this game, too many of the file's plays do not fit their dice."), game.line)
        games.append(_record(reading, score, is_crawford_score(length, score, games[-1].score if games else None)))
        readings.append(reading)
        for note in (*_missing_games(game, games[-1], earned), *reading.notes):
            notes.append(tr("Game {number}: {note}", number=len(games), note=note))
    _check_flaws(readings)
    max_cube = max(max(each.replay.situation.cube, 1 + _is_doubled(each)) for each in readings)
    return MatchRecord(
        players=written[0].players,
        length=length,
        games=tuple(games),
        max_cube=transcript.max_cube if max_cube <= transcript.max_cube else MAX_CUBE,
        jacoby=not length and (transcript.jacoby or any(each.result and each.result.jacoby for each in readings)),
        beavers=not length and (transcript.beavers or any(each.replay.beavered for each in readings)),
        forfeit=_forfeit(transcript, written[-1].ending, games[-1]),
        notes=_stored(notes),
        date=transcript.date,
        variant=recorded_as(transcript.rules),
    )


def _record(reading: Reading, score: Pair[int], at_crawford_score: bool) -> GameRecord:
    game, replay, result = reading.game, reading.replay, reading.result
    return GameRecord(
        score=score,
        actions=tuple(replay.actions),
        crawford=at_crawford_score and game.crawford is not False and game.cube == 1 and not _is_doubled(reading),
        start=game.start,
        winner=result.winner if result else None,
        points=result.points if result else None,
        resigned=bool(result and not replay.winner),
        cube=game.cube,
        owner=reading.replay.first_owner,
        variant=game.rules.game,
        drawn=not result and (replay.drawn or bool(game.drawn_at)),
    )


def _is_doubled(reading: Reading) -> bool:
    return any(isinstance(action, Double) for action in reading.replay.actions)


def _check_flaws(readings: Sequence[Reading]) -> None:
    """Refuse the file if more of its games are flawed than sound. Otherwise the sound ones are worth keeping."""
    flaws = [each.flaw for each in readings if each.flaw]
    if len(flaws) > sum(1 for each in readings if each.replay.actions and not each.flaw):
        raise flaws[0]


def _stored(notes: list[Phrase]) -> tuple[str, ...]:
    """Encode the notes for storing, with a count in place of those beyond the limit."""
    if (more := len(notes) - _MOST_NOTES) > 0:
        notes[_MOST_NOTES:] = [trn("{count} more note is not shown.", "{count} more notes are not shown.", more)]
    return tuple(map(to_text, notes))


def _forfeit(transcript: Transcript, ending: Ending | None, last: GameRecord) -> Forfeit | None:
    """Return why the match was forfeited, or None if it was not.

    A .mat file names the cause at its top, so that counts only if the file goes on to the match's end.
    """
    cause = transcript.forfeit or (ending.forfeit if ending else None)
    if not transcript.length:
        return cause if last.resigned else None
    if not (ending and ending.ends_match and last.winner):
        return None
    return cause or (None if _is_decided(transcript.length, score_after(last)) else "unstated")


def _is_decided(length: int, score: Pair[int] | None) -> bool:
    return score is not None and 0 < length <= max(score.white, score.orange)


def _written(score: Pair[int]) -> str:
    return f"{score.white}-{score.orange}"


def _score_before(game: GameTranscript, earned: Pair[int] | None, length: int) -> Pair[int]:
    """Return the score at a game's start, checked against the score `earned` in the games before.

    Missing games can raise a match's score, but nothing can lower it.
    """
    score = game.score or earned or Pair(0, 0)
    for each in (earned, score):
        if each and _is_decided(length, each):
            raise UnreadableFile(
                tr(
                    "a game begins, but the match to {length} is over at {earned}.",
                    length=length,
                    earned=_written(each),
                ),
                game.line,
            )
    if length and earned and any(score[seat] < earned[seat] for seat in SEATS):
        given, made = _written(score), _written(earned)
        raise UnreadableFile(
            tr("the score is given as {given}, but the games so far make it {earned}.", given=given, earned=made),
            game.line,
        )
    return score


def _next_score(game: GameTranscript, following: GameTranscript, score: Pair[int]) -> Pair[int] | None:
    """The score after a game, unless games are missing between the two."""
    if game.number is not None and following.number is not None and following.number > game.number + 1:
        return None
    after = following.score
    return after if after and any(after[seat] == score[seat] for seat in SEATS) else None


def _missing_games(game: GameTranscript, record: GameRecord, earned: Pair[int] | None) -> Iterator[Phrase]:
    """Yield notes for the reader if the score shows that games are missing before this one."""
    if not earned and (game.number or 0) > 1:
        earned = Pair(0, 0)
    if earned and is_gap(earned, record.score):
        yield tr(
            "Games seem to be missing before it: the score goes from {earned} to {given}.",
            earned=_written(earned),
            given=_written(record.score),
        )
        if record.crawford and game.crawford is None:
            yield tr("It is taken to be the Crawford game, though that may be one of those missing.")
