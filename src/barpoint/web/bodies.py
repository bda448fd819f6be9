"""The bodies of API requests, and their validation."""

from typing import Annotated, Any, Literal

from msgspec.structs import replace
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictBool

from barpoint.club.names import clean_seat_names
from barpoint.club.position_ids import situation_from
from barpoint.errors import Invalid
from barpoint.freeboard.layout import start_of
from barpoint.messages import Phrase, tr
from barpoint.rules.seats import Pair
from barpoint.rules.situation import MAX_CUBE, Situation
from barpoint.rules.variants import VARIANTS, VariantName
from barpoint.table.commands import Message, Point, Seq
from barpoint.table.from_position import start_from
from barpoint.table.state import RESERVE_SECONDS_A_POINT, Clock, TableKind, Terms

Wager = Annotated[int, Field(strict=True, ge=0, le=10**9)]
Steps = Annotated[list[tuple[Point, Point]], Field(max_length=4)]

_DAY_SECONDS = 86_400
_DEFAULT_LENGTH = 5
_DEEPEST = 16


class Body(BaseModel):
    # A misspelt option must not quietly give a table on other terms.
    model_config = ConfigDict(extra="forbid")


class NewGuest(Body):
    name: str | None = None


class Credentials(Body):
    name: str
    password: str


class Handover(Body):
    ticket: str


class Registration(Credentials):
    bot: StrictBool = False


class KeyName(Body):
    name: str


def _storable(value: Any, depth: int = 0) -> Any:
    """Return a JSON value, or refuse nesting or text that Python can parse but could not write out again."""
    if depth > _DEEPEST:
        raise ValueError(tr("preferences: it may be nested {most} deep at most.", most=_DEEPEST))
    if isinstance(value, str) and value.encode(errors="replace").decode() != value:
        raise ValueError(tr("preferences: it holds broken text."))
    if isinstance(value, dict | list):
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _storable(part, depth + 1)
    return value


class Edit(Body):
    name: str | None = None
    preferences: Annotated[dict[str, Any], AfterValidator(_storable)] | None = None


class NewPassword(Body):
    old_password: str = ""
    password: str


class Deletion(Body):
    password: str = ""


class Ignoring(Body):
    how: Literal["mute", "block"] | None


class Joining(Body):
    wager: Wager | None = None


class Visited(Body):
    seq: Annotated[int, Field(strict=True, ge=0)] = 0
    chat: Annotated[int, Field(strict=True, ge=0)] = 0


class Hint(Body):
    steps: Steps | None = None
    seq: Seq | None = None


class Question(Body):
    steps: Steps | None = None
    id: str


class ClockOptions(Body):
    delay_seconds: Annotated[int, Field(strict=True, ge=0, le=3600)] = 12
    reserve_seconds: Annotated[int, Field(strict=True, ge=1, le=_DAY_SECONDS)] | None = None


class MatchOptions(Body):
    """The options that a table and a tournament share."""

    rated: StrictBool = False
    turn_seconds: Annotated[int, Field(strict=True, ge=1, le=7 * _DAY_SECONDS)] | None = 60
    turn_days: Annotated[int, Field(strict=True, ge=1, le=14)] | None = None
    length: Annotated[int, Field(strict=True, ge=1, le=25)] | None = None
    clock: ClockOptions | None = None
    variant: VariantName = "standard"


class SeatNames(Body):
    white: str | None = None
    orange: str | None = None


class TableOptions(MatchOptions):
    kind: TableKind = "game"
    wager: Wager = 0
    cube: Annotated[StrictBool, Field(description="Left out, it is on in backgammon and hypergammon only.")] = True
    jacoby: StrictBool = False
    beavers: StrictBool = False
    public: StrictBool = False
    computer: Annotated[int, Field(strict=True, ge=1, le=5)] | None = None
    challenge: str | None = None
    position: str | None = None
    on_roll: Annotated[StrictBool, Field(description="With `computer` and `position`: whether the caller is.")] = True
    one_device: Annotated[StrictBool, Field(description="The caller plays both seats, for two people.")] = False
    names: Annotated[SeatNames | None, Field(description="With `one_device`: what to call them.")] = None
    own_dice: Annotated[StrictBool, Field(description="With `one_device`: they enter the rolls of real dice.")] = False

    def seat_names(self) -> Pair[str]:
        names = self.names or SeatNames()
        return clean_seat_names(names.white, names.orange)

    def situation(self) -> Situation:
        """Return a free board's starting position, refusing options that a free board does not have."""
        if field := self._first_set(
            "wager", "rated", "length", "clock", "turn_days", "computer", "challenge", "one_device", "names", "own_dice"
        ):
            raise bad_option(field, tr("{field}: a free board has none.", field=field))
        if self.position:
            situation = situation_from(self.position, "position")
            self._check_game_of(situation)
            return self._with_money_rules(situation)
        start = start_of(VARIANTS[self.variant])
        return self._with_money_rules(replace(start, max_cube=MAX_CUBE) if self._has_cube() else start)

    def start(self) -> Situation | None:
        """Return the position that a table against the computer starts from, or None for the usual opening."""
        if not self.position or not self.computer:
            return None
        start = start_from(situation_from(self.position, "position"), "white" if self.on_roll else "orange")
        self._check_game_of(start)
        if self.length not in (None, start.length) or (self.kind == "match" and not start.length):
            field = "length" if self.length else "kind"
            raise bad_option(field, tr("{field}: the position says otherwise.", field=field))
        if not self.cube and (start.cube > 1 or start.doubled):
            raise bad_option("cube", tr("cube: it has been turned in this position."))
        return self._with_money_rules(start if self.cube else replace(start, max_cube=1, jacoby=False, beavers=False))

    def _check_game_of(self, situation: Situation) -> None:
        if self.variant != "standard" and VARIANTS[self.variant].game != situation.variant:
            raise bad_option("variant", tr("{field}: the position says otherwise.", field="variant"))

    def sought_terms(self, min_turn_seconds: int) -> Terms:
        if field := self._first_set("computer", "challenge", "one_device"):
            raise bad_option(field, tr("{field}: pairing finds the opponent.", field=field))
        if self.kind == "free":
            raise bad_option("kind", tr("kind: pairing is for games and matches."))
        return self.terms(min_turn_seconds)

    def terms(self, min_turn_seconds: int, start: Situation | None = None) -> Terms:
        if self.position and not start:
            detail = tr("position: only a free board, or a table against the computer, can start from a position.")
            raise bad_option("position", detail)
        length = start.length if start else (self.length or _DEFAULT_LENGTH) if self._is_match() else 0
        if not length and (field := self._first_set("length", "clock")):
            raise bad_option(field, tr('{field}: only a table of kind "match" has one.', field=field))
        if self.computer and self.challenge:
            raise bad_option("challenge", tr("challenge: the computer has the other seat."))
        self._check_money_rules(length, cube=self._has_cube())
        self._check_one_device()
        clock, turn_seconds = None, self.turn_seconds
        if self.turn_days:
            if self.clock or (turn_seconds and "turn_seconds" in self.model_fields_set):
                raise bad_option("turn_days", tr("turn_days: it takes the place of turn_seconds and clock."))
            turn_seconds = None
        elif self.clock:
            clock = Clock(self.clock.delay_seconds, self.clock.reserve_seconds or RESERVE_SECONDS_A_POINT * length)
            turn_seconds = None
        elif "turn_seconds" not in self.model_fields_set:
            turn_seconds = None if self.computer or self.one_device else max(turn_seconds or 0, min_turn_seconds)
        elif turn_seconds and turn_seconds < min_turn_seconds:
            detail = tr("The turn timer must be at least {least} seconds.", least=min_turn_seconds)
            raise bad_option("turn_seconds", detail)
        return Terms(
            length=length,
            cube=start.max_cube > 1 if start else self._has_cube(),
            rated=self.rated,
            public=self.public,
            turn_seconds=turn_seconds,
            clock=clock,
            turn_days=self.turn_days,
            computer=self.computer,
            one_device=self.one_device,
            own_dice=self.own_dice,
            jacoby=start.jacoby if start else self.jacoby,
            beavers=start.beavers if start else self.beavers,
            variant=start.variant if start and self.variant == "standard" else self.variant,
        )

    def _is_match(self) -> bool:
        """Whether a match is asked for. Several games in turn are always one, so `kind` may be left out."""
        rules = VARIANTS[self.variant]
        if rules.rotation and self.kind != "match" and "kind" in self.model_fields_set:
            raise bad_option("kind", tr("{game} is a match of several games, and not a single game.", game=rules.title))
        return self.kind == "match" or bool(rules.rotation)

    def _has_cube(self) -> bool:
        rules = VARIANTS[self.variant]
        if "cube" not in self.model_fields_set:
            return rules.cube == "on"
        if self.cube and rules.cube == "none":
            raise bad_option("cube", tr("{game} has no doubling cube.", game=rules.title))
        return self.cube

    def _with_money_rules(self, situation: Situation) -> Situation:
        """Return the position with the `jacoby` and `beavers` that the caller sent. It keeps its own otherwise."""
        self._check_money_rules(situation.length, cube=situation.max_cube > 1)
        return replace(situation, **self.model_dump(include={"jacoby", "beavers"}, exclude_unset=True))

    def _check_money_rules(self, length: int, *, cube: bool) -> None:
        if (field := self._first_set("jacoby", "beavers")) and (length or not cube):
            raise bad_option(field, tr("{field}: this rule is only for a single game with a cube.", field=field))

    def _check_one_device(self) -> None:
        if self.one_device and (field := self._first_set("computer", "challenge", "public", "turn_days")):
            raise bad_option(field, tr("{field}: this is not for two people on one device.", field=field))
        if self.own_dice and not self.one_device:
            raise bad_option("own_dice", tr("own_dice: they are only for two people on one device."))
        # When time runs out, the server would have to throw for the player.
        if self.own_dice and (self.clock or (self.turn_seconds and "turn_seconds" in self.model_fields_set)):
            raise bad_option("clock" if self.clock else "turn_seconds", tr("A table with your own dice has no timer."))
        if self.names and not self.one_device:
            raise bad_option("names", tr("names: they are only for two people on one device."))

    def _first_set(self, *fields: str) -> str | None:
        return next((field for field in fields if getattr(self, field)), None)


def bad_option(field: str, detail: Phrase) -> Invalid:
    return Invalid("bad_option", detail, field=field)


class Ping(Message):
    type: Literal["ping"] = "ping"
