"""What is played in a game, and how each of its people behaves. It all follows from a seed."""

from dataclasses import dataclass
from random import Random

from tests.support.browser import DESKTOP, SMALL_PHONES

# No turn is ever missed, however busy the machine.
_TIMER = {"turn_seconds": 3600}


@dataclass(frozen=True)
class Habits:
    hand: str
    """`touch`, `mouse` or `keys`."""
    style: str = "drag"
    """`drag` or `click`. With `keys` plays are typed."""
    one_click: bool = False
    dice_wait: str = "auto"
    size: tuple[int, int] = DESKTOP
    early: float = 0.5
    """The share of buttons that are pressed the moment they appear."""
    doubles: float = 0.15
    """The share of chances to double that are used."""
    answers: tuple[str, ...] = ("take", "beaver", "pass")
    """To doubles, in turn. Where there are no beavers, it takes."""
    replies: tuple[str, ...] = ("deny", "accept")
    """To offers to give up, in turn."""
    mishaps: float = 0.06
    """The share of decisions that meet a cut connection or a reload."""
    tires_after: int = 60
    """From this many turns on it offers to give up, at each turn."""

    @property
    def way(self):
        return "typed" if self.hand == "keys" else "one-click" if self.one_click else self.style

    def __str__(self):
        return f"{self.hand}/{self.way}"


@dataclass(frozen=True)
class Plan:
    seed: int
    options: dict
    """The table's."""
    people: tuple[Habits, ...]
    """White's habits, and Orange's unless that is the computer."""
    delay: tuple[float, float] = (0.02, 0.12)
    script: str = ""
    """Runs in each page before the page's own scripts, to plant a fault."""

    def __str__(self):
        terms = " ".join(f"{name}={value}" for name, value in self.options.items() if name not in _TIMER)
        return f"seed {self.seed}: {' and '.join(map(str, self.people))}, {terms or 'no cube'}"


def between_people(**options):
    return {**_TIMER, **options}


_TABLES = [
    {"computer": 2, "cube": False},
    between_people(wager=1, beavers=True),
    {"computer": 3, "beavers": True},
    {"computer": 1, "kind": "match", "length": 2},
    between_people(),
    {"computer": 3},
    between_people(kind="match", length=2),
    {"computer": 2, "jacoby": True, "variant": "nackgammon"},
    {"computer": 4},
    between_people(variant="hypergammon", wager=1),
    between_people(variant="tavla"),
    between_people(variant="plakoto"),
    between_people(variant="fevga", wager=1),
    between_people(variant="long_nardy"),
    between_people(variant="tavli", kind="match", length=5),
    {"computer": 2},
    {"computer": 5, "variant": "plakoto"},
    {"computer": 3, "variant": "fevga"},
    {"computer": 5, "variant": "hypergammon"},
]
_HANDS = ["touch", "mouse", "touch", "keys", "mouse"]


def plan_for(seed):
    """Seeds in a row go through every table with every hand, and leave the rest to chance."""
    chance = Random(seed)
    options = _TABLES[seed % len(_TABLES)]
    hands = [_HANDS[seed % len(_HANDS)], *([] if "computer" in options else [chance.choice(_HANDS)])]
    people = tuple(_habits(hand, chance) for hand in hands)
    return Plan(seed, options, people, delay=(0.02, chance.choice([0.05, 0.12, 0.3])))


def _habits(hand, chance):
    return Habits(
        hand,
        style=chance.choice(["drag", "click"]),
        one_click=chance.random() < 0.4,
        dice_wait=chance.choice(["auto", "auto", "always", "never"]),
        size=chance.choice(SMALL_PHONES) if hand == "touch" else DESKTOP,
        answers=tuple(chance.choices(["take", "beaver", "pass"], [3, 1, 1], k=4)),
        replies=tuple(chance.sample(["deny", "accept"], 2)),
        tires_after=chance.choice([60, 60, 60, chance.randrange(3, 25)]),
    )
