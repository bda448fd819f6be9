"""The bodies of requests about tournaments, and their validation."""

from typing import Annotated, Any, Literal

import msgspec
from pydantic import Field, StrictBool

from barpoint.errors import Invalid
from barpoint.messages import tr
from barpoint.rules.seats import Pair
from barpoint.table.state import RESERVE_SECONDS_A_POINT
from barpoint.tournament.commands import UNSEEN, ClearResult, Edit, MarkStarted, SetBoard, SetResult
from barpoint.tournament.dates import MOST_DAYS
from barpoint.tournament.state import Format, Tournament, TournamentTerms, Venue
from barpoint.web.bodies import Body, MatchOptions, TableOptions, Wager, bad_option

Whole = Annotated[int, Field(strict=True)]
Length = Annotated[int, Field(strict=True, ge=1, le=25)]
Points = Annotated[int, Field(strict=True, ge=0, le=999)]
Ids = Annotated[list[Annotated[int, Field(strict=True, gt=-(2**31), lt=2**31)]], Field(min_length=1, max_length=256)]
SeasonId = Annotated[str, Field(pattern="^[A-Za-z0-9]{1,40}$", description="A season's id.")]

_SHOW_SECONDS = 300
_MOST_ROUNDS = 32
_PACE = {"turn_seconds", "clock", "turn_days"}
_OF_FORMAT = {"rounds", "consolation", "consolation_length", "bracket_size", "play_by_days"}


class Directing(Body):
    reason: Annotated[str | None, Field(description="A moderator's, for the log.")] = None


class _Options(MatchOptions):
    """The options that a tournament can be created without."""

    venue: Venue = "online"
    rounds: Annotated[int, Field(strict=True, ge=1, le=_MOST_ROUNDS)] | None = None
    consolation: StrictBool | Literal["progressive"] = False
    lengths: Annotated[list[Length], Field(max_length=_MOST_ROUNDS)] | None = None
    consolation_length: Length | None = None
    draw: Literal["random", "rating"] = "random"
    bracket_size: Annotated[int, Field(strict=True, ge=2, le=256)] | None = None
    invited_only: StrictBool = False
    play_by_days: Annotated[int, Field(strict=True, ge=1, le=MOST_DAYS)] | None = None
    season: SeasonId | None = None
    fee: Wager = 0
    prizes: tuple[Annotated[int, Field(strict=True, ge=0, le=100)], ...] = (70, 30)
    starts_at: Annotated[int, Field(strict=True, description="Milliseconds since 1970.")] | None = None
    show_seconds: Annotated[int, Field(strict=True, ge=1, le=86_400)] | None = None


class TournamentOptions(_Options):
    name: str
    format: Format

    def terms(self, min_turn_seconds: int) -> TournamentTerms:
        self._check(min_turn_seconds)
        given = self.model_fields_set & MatchOptions.model_fields.keys()
        if self.venue == "board":
            given.discard("rated")  # a table's rule, that a rated match needs a timer, does not hold there
        match = TableOptions(kind="match", **{name: getattr(self, name) for name in given}).terms(min_turn_seconds)
        if (self.fee or self.rated) and self.venue == "online" and not match.timed:
            detail = tr("A tournament with tokens or rating at stake needs a timer.")
            raise Invalid("timer_needed", detail, field="turn_seconds")
        return TournamentTerms(
            format=self.format,
            venue=self.venue,
            length=match.length,
            turn_seconds=match.turn_seconds,
            clock=match.clock,
            turn_days=match.turn_days,
            rated=self.rated,
            variant=self.variant,
            rounds=self.rounds,
            consolation=self.consolation,
            lengths=tuple(self.lengths or ()),
            consolation_length=self.consolation_length,
            draw=self.draw,
            bracket_size=self.bracket_size,
            invited_only=self.invited_only,
            season=self.season,
            play_by_days=self.play_by_days,
            fee=self.fee,
            prizes=self.prizes,
            show_seconds=self.show_seconds or max(_SHOW_SECONDS, min_turn_seconds),
        )

    def _check(self, min_turn_seconds: int) -> None:
        if self.venue == "board" and self.fee:
            raise bad_option("fee", tr("At the board there are no fees."))
        if (total := sum(self.prizes)) != 100:
            raise bad_option("prizes", tr("The prizes must add up to 100 per cent, not {total}.", total=total))
        if not self.prizes[0]:
            raise bad_option("prizes", tr("The first place must have a prize."))
        if self.show_seconds and self.show_seconds < min_turn_seconds:
            detail = tr("The time to show up must be at least {least} seconds.", least=min_turn_seconds)
            raise bad_option("show_seconds", detail)


class TournamentEdit(_Options, Directing):
    """The options to change. One that is left out keeps its value, and not the default that is shown here."""

    name: str | None = None
    format: Format | None = None

    def applied_to(self, tournament: Tournament, min_turn_seconds: int) -> Edit:
        given = self.model_dump(exclude_unset=True, exclude={"reason", "name", "format", "starts_at"})
        if self.format:
            given["format"] = self.format
        name, terms = tournament.name if self.name is None else self.name, tournament.terms
        if given:
            terms = TournamentOptions(name=name, **(_kept(tournament, given) | given)).terms(min_turn_seconds)
        return Edit(name, terms, self.starts_at if "starts_at" in self.model_fields_set else tournament.starts_at)


def _kept(tournament: Tournament, given: dict[str, Any]) -> dict[str, Any]:
    """Return the present terms as options, but for those that belong to a pace, format or length that is replaced."""
    terms = tournament.terms
    kept: dict[str, Any] = msgspec.to_builtins(terms)
    usual_reserve = terms.clock and terms.clock.reserve_seconds == RESERVE_SECONDS_A_POINT * terms.length
    if usual_reserve and tournament.status == "open":
        del kept["clock"]["reserve_seconds"]
    replaced = _OF_FORMAT if given.get("format", terms.format) != terms.format else set()
    if any(given.get(name) for name in _PACE):
        replaced = replaced | _PACE
    if given.get("consolation") is False and terms.consolation:
        replaced = replaced | {"consolation_length"}
    return {name: value for name, value in kept.items() if name not in replaced}


class PastedList(Body):
    text: str


class TournamentEntry(Directing):
    """Whom the director enters: by name, from a pasted `text`, or by id. With none of these, the caller enters."""

    name: str | None = None
    names: Annotated[list[str], Field(max_length=1000)] | None = None
    text: str | None = None
    players: Ids | None = None
    entrants: Annotated[Ids | None, Field(description="Entrants who are out, to re-enter.")] = None

    def way(self) -> Literal["names", "text", "ids", "oneself"]:
        ways: dict[Literal["names", "text", "ids"], bool] = {
            "names": self.name is not None or self.names is not None,
            "text": self.text is not None,
            "ids": bool(self.players or self.entrants),
        }
        used = [way for way, is_used in ways.items() if is_used]
        if len(used) > 1:
            detail = tr("Send names, a text or players' ids, but only one of them.")
            raise bad_option("text" if ways["text"] else "players", detail)
        return used[0] if used else "oneself"


class Invitations(Directing):
    players: Ids


class EntrantName(Directing):
    name: str


class Swapping(Directing):
    entrants: tuple[Whole, Whole]


class PairingMarks(Directing):
    board: Annotated[int, Field(strict=True, ge=1, le=999)] | None = None
    started: StrictBool | None = None

    def commands(self, pairing: int) -> list[SetBoard | MarkStarted]:
        board = [SetBoard(pairing, self.board)] if "board" in self.model_fields_set else []
        return [*board, *([] if self.started is None else [MarkStarted(pairing, self.started)])]


class FinalScore(Body):
    white: Points
    orange: Points


class Clearing(Directing):
    was: Annotated[
        Whole | None, Field(description="The winner that the caller saw, or null for none. If left out, any will do.")
    ] = None

    def clearing(self, pairing: int) -> ClearResult:
        return ClearResult(pairing, self.was if "was" in self.model_fields_set else UNSEEN)


class PairingResult(Clearing):
    winner: Whole
    reason: Annotated[str | None, Field(description="It is public. If left out, the same winner keeps theirs.")] = None
    score: Annotated[
        FinalScore | tuple[Points, Points] | None,
        Field(description="If left out, the same winner keeps theirs. Null erases it."),
    ] = None
    pair_again: Annotated[StrictBool, Field(description="In a Swiss, pair the round in play again.")] = False

    def result(self, pairing: int) -> SetResult:
        score = Pair(self.score.white, self.score.orange) if isinstance(self.score, FinalScore) else self.score
        was, erase = self.clearing(pairing).was, score is None and "score" in self.model_fields_set
        return SetResult(pairing, self.winner, self.reason, score, was, self.pair_again, erase_score=erase)


class Extension(Directing):
    seconds: Annotated[int, Field(strict=True, ge=1, le=14 * 86_400)]
    pairing: Whole | None = None


class MatchTime(Body):
    at: Annotated[int, Field(strict=True, description="Milliseconds since 1970.")]


class DirectorsWord(Body):
    text: str
