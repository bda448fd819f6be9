"""The bodies of requests about seasons and leagues, and their validation."""

from typing import Annotated, Literal

from msgspec.structs import replace
from pydantic import AfterValidator, Field, StrictBool

from barpoint.club.seasons.leagues import NewDivision, NewLeague
from barpoint.club.tournaments.in_season import MOST_DIVISIONS, MOST_EVENTS
from barpoint.messages import tr
from barpoint.season.state import Points, SeasonTerms
from barpoint.tournament import elimination, round_robin
from barpoint.web.bodies import Body, bad_option
from barpoint.web.tournament_bodies import SeasonId, TournamentOptions

MOST_MOVED = 8


def _whole_if_it_is(number: float) -> float:
    return int(number) if number == int(number) else number


Amount = Annotated[float, Field(strict=True, ge=0, le=100_000, allow_inf_nan=False), AfterValidator(_whole_if_it_is)]
Best = Annotated[int, Field(strict=True, ge=1, le=MOST_EVENTS, description="How many of a player's events count.")]
Moved = Annotated[int, Field(strict=True, ge=0, le=MOST_MOVED, description="How many go up, and how many down.")]


class PointsOptions(Body):
    entry: Amount = 0
    win: Amount = 0
    places: Annotated[tuple[Amount, ...], Field(max_length=elimination.MOST_ENTRANTS)] = ()
    by_length: StrictBool = False

    def points(self) -> Points:
        return Points(entry=self.entry, win=self.win, places=self.places, by_length=self.by_length)


class SeasonOptions(Body):
    name: str
    points: PointsOptions
    best: Best | None = None

    def terms(self) -> SeasonTerms:
        return SeasonTerms(points=self.points.points(), best=self.best)


class SeasonEdit(Body):
    """What to change. `points` replaces all the points, and a `best` of null counts every event."""

    name: str | None = None
    points: PointsOptions | None = None
    best: Best | None = None
    move: Moved | None = None
    closed: StrictBool | None = None

    def applied_to(self, terms: SeasonTerms) -> SeasonTerms:
        if terms.league and (self.points or self.best):
            raise bad_option("points" if self.points else "best", tr("A league goes by wins, and has no points."))
        if not terms.league and self.move is not None:
            raise bad_option("move", tr("This season is not a league."))
        return replace(
            terms,
            points=self.points.points() if self.points else terms.points,
            best=self.best if "best" in self.model_fields_set else terms.best,
            move=terms.move if self.move is None else self.move,
        )


class DivisionTerms(TournamentOptions):
    """The options of every division, as a tournament takes them."""

    name: Literal[""] = ""
    format: Literal["round_robin"] = "round_robin"
    invited_only: StrictBool = True


class DivisionOptions(Body):
    name: str
    players: Annotated[list[Annotated[int, Field(strict=True, gt=0, lt=2**31)]], Field(max_length=1000)]


class LeagueOptions(Body):
    name: str
    divisions: Annotated[
        list[DivisionOptions], Field(min_length=1, max_length=MOST_DIVISIONS, description="Top first.")
    ]
    move: Moved = 2
    terms: DivisionTerms = DivisionTerms()
    previous: Annotated[SeasonId | None, Field(description="The league's last season, which this closes.")] = None

    def league(self, min_turn_seconds: int) -> NewLeague:
        for name, players in (divisions := [NewDivision(each.name, each.players) for each in self.divisions]):
            if not 2 <= len(players) <= round_robin.MOST_ENTRANTS:
                detail = tr("{name} must have from 2 to {most} players.", name=name, most=round_robin.MOST_ENTRANTS)
                raise bad_option("divisions", detail)
        terms = self.terms.terms(min_turn_seconds)
        return NewLeague(self.name, self.move, divisions, terms, self.terms.starts_at, self.previous)
