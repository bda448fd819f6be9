"""The two seats, and values that each seat has one of."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

Seat = Literal["white", "orange"]
SEATS: tuple[Seat, Seat] = ("white", "orange")

T = TypeVar("T")


def other(seat: Seat) -> Seat:
    return "orange" if seat == "white" else "white"


class Pair(Struct, Generic[T], frozen=True):
    """One value for white and one for orange.

    >>> Pair(0, 0).put("orange", 2)["orange"]
    2
    """

    white: T
    orange: T

    def __getitem__(self, seat: Seat) -> T:
        return self.white if seat == "white" else self.orange

    def put(self, seat: Seat, value: T) -> "Pair[T]":
        """Return a copy with `seat`'s value replaced."""
        return Pair(value, self.orange) if seat == "white" else Pair(self.white, value)
