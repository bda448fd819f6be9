"""The exceptions that refuse a request. Each has a stable code for programs and a sentence for the player."""

from barpoint.messages import Phrase
from barpoint.refusal_codes import RefusalCode


class Refusal(Exception):
    """A request that is turned down. `field` names the input at fault, if there is one."""

    def __init__(self, code: RefusalCode, detail: Phrase, *, field: str | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.field = field

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle with the code and the field, so that a refusal can be passed between processes."""
        return type(self), (self.code, self.detail), self.__dict__


class Unauthenticated(Refusal):
    """The caller has not said who they are."""


class Forbidden(Refusal):
    """The caller is known, but may not do this."""


class NotFound(Refusal):
    pass


class NotNow(Refusal):
    """The request is well formed, but the current state does not allow it."""


class TooLarge(Refusal):
    pass


class Invalid(Refusal):
    """The request is malformed, or is an illegal play."""


class TooMany(Refusal):
    """The caller has reached a rate limit or a quota."""


class Unavailable(Refusal):
    """The server cannot do this at the moment, through no fault of the caller."""


class Explained(Exception):
    """A failure with a sentence for the player, but no code. Pass on `detail`: `str(error)` cannot be translated."""

    def __init__(self, detail: Phrase) -> None:
        super().__init__(detail)
        self.detail = detail
