"""Extracting a review's mistakes, and its totals by seat, kind of decision and type of position."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from barpoint.engine.report import CubeJudgement, Entry, Judgement, Review
from barpoint.formats.ids import id_of
from barpoint.formats.record import MatchRecord, walk
from barpoint.store.library.mistakes import UNKNOWN_TYPE, Findings, Mistake, MistakeKind, Sums


def findings_of(review_id: str, match: MatchRecord, review: Review) -> Findings:
    found = Findings([], defaultdict(Sums))
    for number, (game, entries) in enumerate(zip(match.games, review.games, strict=True)):
        for index, ((situation, _), entry) in enumerate(zip(walk(match, game), entries, strict=True)):
            position_type = entry.position_type or UNKNOWN_TYPE
            for kind, judged, played, best in _decisions(entry):
                sums = found.sums[entry.seat, kind, position_type]
                sums.decisions += 1
                sums.loss += judged.loss
                sums.squares += judged.loss**2
                if judged.verdict in ("error", "blunder"):
                    sums.mistakes += 1
                    mistake = Mistake(
                        review=review_id,
                        seat=entry.seat,
                        game=number,
                        move=index,
                        xgid=id_of(situation if kind == "checker" else replace(situation, dice=None)),
                        kind=kind,
                        position_type=position_type,
                        loss=judged.loss,
                        played=played,
                        best=best,
                    )
                    found.mistakes.append(mistake)
    return found


def _decisions(entry: Entry) -> Iterator[tuple[MistakeKind, Judgement, str, str]]:
    if (cube := entry.cube) and cube.counted:
        yield _cube_kind(cube), cube, cube.chosen, cube.best
    if (checker := entry.checker) and checker.counted:
        yield "checker", checker, entry.notation or "", checker.plays[0].notation


def _cube_kind(cube: CubeJudgement) -> MistakeKind:
    """Return the kind of mistake that a cube decision is counted under.

    A right choice goes under the mistake that it avoided, so that a kind's decisions are the chances to make it.
    """
    match cube.best, cube.chosen:
        case "double", _:
            return "missed_double"
        case "no_double", _:
            return "wrong_double"
        case "beaver", "beaver" | "take":
            return "missed_beaver"
        case _, "beaver":
            return "wrong_beaver"
        case "pass", _:
            return "wrong_take"
    return "wrong_pass"
