"""What each reason claims, worked out slowly from lists of checkers. It shares no code with the product.

A side is a list of its checkers' own point numbers: 25 for the bar, and 0 for off.
"""

from functools import cache
from itertools import product


def listed(side):
    return tuple(point for point, count in enumerate(side) for _ in range(count))


def _single_moves(mine, theirs, die):
    for source in {25} if 25 in mine else set(mine) - {0}:
        target = max(source - die, 0)
        bears_off = not target and max(mine) <= 6 and source in (die, max(mine))
        if bears_off or (target and theirs.count(25 - target) < 2):
            rest = list(mine)
            rest.remove(source)
            hit = target and theirs.count(25 - target) == 1
            left = tuple(sorted(25 if hit and point == 25 - target else point for point in theirs))
            yield tuple(sorted([*rest, target])), left, target if hit else 0


@cache
def _outcomes(mine, theirs, dice):
    """Each way to play the dice in this order: the dice used, and the mover's highest point on which it hit."""
    found = {
        ((dice[0], *used), max(hit, later))
        for moved, left, hit in (_single_moves(mine, theirs, dice[0]) if dice else ())
        for used, later in _outcomes(moved, left, dice[1:])
    }
    return found or {((), 0)}


@cache
def hits_by_roll(mine, theirs):
    """For each of the 36 rolls that can hit, the most pips that the hit checker loses."""
    hits = []
    for one, two in product(range(1, 7), repeat=2):
        orders = [(one,) * 4] if one == two else [(one, two), (two, one)]
        ways = {way for order in orders for way in _outcomes(mine, theirs, order)}
        fullest = max((len(used), sum(used)) for used, _ in ways)
        hits.append(max(hit for used, hit in ways if (len(used), sum(used)) == fullest))
    _outcomes.cache_clear()
    return [hit for hit in hits if hit]


class View:
    """A position as one side sees it."""

    def __init__(self, position):
        self.mine, self.theirs = listed(position.mover), listed(position.opponent)
        self.on = self.mine.count
        self.lead = sum(self.theirs) - sum(self.mine)
        self.barred = self.theirs.count(25)
        self.back = [point for point in self.mine if point >= 19]
        self.anchors = [point for point in range(19, 25) if self.on(point) > 1]
        self.outside = [point for point in self.mine if point > 6]
        self.contact = any(self.faces(point) for point in self.mine if point)
        self.blots = [point for point in range(1, 25) if self.on(point) == 1 and self.faces(point)]
        self.home_points = len([point for point in range(1, 7) if self.on(point) > 1])
        self.left = len([point for point in self.mine if point])

    def faces(self, point):
        return any(25 - other < point for other in self.theirs if other)

    def is_open_to_attack(self):
        return not self.anchors and any(point >= 19 for point in self.blots)

    def shots_left(self):
        return hits_by_roll(self.theirs, self.mine)

    def prime(self):
        rows = (range(low, high) for low in range(1, 25) for high in range(low, 26))
        return max(len(row) for row in rows if all(self.on(point) > 1 and self.faces(point) for point in row))

    def builders(self, target):
        return len({point for point in self.mine if 0 < point - target <= 6 and self.on(point) != 2})

    def crossovers(self):
        return sum(point > edge for point in self.mine for edge in (6, 12, 18, 24))

    def gaps(self):
        return len([point for point in range(1, 7) if not self.on(point) and point < max(self.mine)])

    def pips_at_home(self):
        return sum(min(point, 6) for point in self.mine)


def play_claims(start, made, best, point, source):
    """Map each fact to a function that gives whether its words hold, and the numbers that it must state, in order."""

    def hit(after):
        return after.barred - start.barred

    def set_back(after):
        return sum(after.theirs) - sum(start.theirs)

    def more(measure, *also, holds=True):
        """The play made has more of a bad thing. A count of 0 is said in words."""
        return holds and measure(made) > measure(best), [measure(made), *also, *filter(None, [measure(best)])]

    def shots(after):
        return len(after.shots_left())

    def makes(after, point):
        return start.on(point) < 2 <= after.on(point)

    def off(after):
        return after.on(0) - start.on(0)

    def attackers():
        return len([other for other in made.theirs if 0 < other - (25 - point) <= 6])

    behind = made.lead == best.lead < 0
    runs = len(best.back) < len(made.back) or (made.contact and not best.contact)
    return {
        "hit": lambda: (hit(best) > hit(made) == 0, [set_back(best)] if set_back(best) > 6 else []),
        "more_hits": lambda: (hit(best) > hit(made), [hit(made), hit(best)]),
        "better_hit": lambda: (set_back(best) > set_back(made), [set_back(made), set_back(best)]),
        "shots": lambda: more(shots, 36),
        "loose_hit": lambda: more(shots, 36, holds=hit(made) > hit(best) == 0),
        "costly_blot": lambda: more(lambda after: max(after.shots_left())),
        "blots": lambda: more(lambda after: len(after.blots)),
        "anchor_lost": lambda: (point in set(start.anchors) & set(best.anchors) - set(made.anchors), [point]),
        "anchor_made": lambda: (not made.anchors and point in best.anchors and makes(best, point), [point]),
        "better_anchor": lambda: (makes(best, point) and 19 <= point < source == made.anchors[0], [source, point]),
        "point_made": lambda: (makes(best, point) and made.on(point) < 2, [point]),
        "better_point": lambda: (makes(best, point) and makes(made, source) and made.on(point) < 2, [source, point]),
        "point_lost": lambda: (made.on(point) < 2 <= min(start.on(point), best.on(point)), [point]),
        "prime": lambda: (best.prime() > made.prime(), [best.prime()]),
        "run": lambda: (runs and made.lead == best.lead > 0, [best.lead]),
        "escape": lambda: (len(best.back) < len(made.back) and made.contact, []),
        "stay": lambda: (behind and len(made.back) < len(best.back) and best.contact, [-best.lead]),
        "contact": lambda: (behind and best.contact and not made.contact, [-best.lead]),
        "split": lambda: (len(set(made.back)) == 1 < len({each for each in best.mine if each >= 18}), []),
        "advance": lambda: (best.on(point) > start.on(point) and not made.on(point) and point >= 18, [point]),
        "exposed": lambda: (made.on(point) == 1 and not best.on(point), [point, attackers()]),
        "clear": lambda: (max(best.mine) < point == max(made.mine) and not best.shots_left(), [point]),
        "stack": lambda: (made.on(point) > best.on(point), [made.on(point), point, best.on(point)]),
        "deep": lambda: (point <= 2 and made.on(point) > max(start.on(point), best.on(point)), [point]),
        "slot": lambda: (best.on(point) == 1 and not made.on(point) and 25 - point not in made.theirs, [point]),
        "builders": lambda: (
            best.builders(point) > made.builders(point) and best.on(point) < 2,
            [made.builders(point), point, best.builders(point)] if made.builders(point) else [point],
        ),
        "off": lambda: (off(best) > off(made), [*filter(None, [off(made)]), off(best)]),
        "home": lambda: more(lambda after: len(after.outside)),
        "crossovers": lambda: (made.crossovers() > best.crossovers(), [made.crossovers(), best.crossovers()]),
        "wastage": lambda: more(lambda after: start.pips_at_home() - after.pips_at_home(), holds=bool(made.outside)),
        "gaps": lambda: (made.gaps() > best.gaps(), []),
    }


def cube_claims(me, them, i_am_on_roll, needs):
    """List every sentence about the board or the score that is true for the player `me`, without its plurals."""
    claims = [
        f"The score matters: you need {needs[0]} point, and the opponent {needs[1]}.",
        f"You lead the race by {me.lead} pip." if me.lead > 0 else f"You trail the race by {-me.lead} pip.",
        f"The race is still close: your pip count is {sum(me.mine)}, and the opponent's {sum(me.theirs)}.",
        f"The opponent must get past your {me.prime()} point in a row.",
        f"You must get past the opponent's {them.prime()} point in a row.",
        f"You still have {len(me.back)} back checker to bring out of the opponent's home.",
        f"The opponent still has {len(them.back)} back checker to bring out of your home.",
    ]
    if i_am_on_roll:
        claims.append(f"You can hit with {len(them.shots_left())} rolls out of 36.")
    else:
        claims.append(f"The opponent can hit you with {len(me.shots_left())} rolls out of 36.")
    conditions = {
        f"The opponent is on the bar, and you hold {me.home_points} of your 6 home point.": me.barred,
        f"You are on the bar, and the opponent holds {them.home_points} of their 6 home point.": them.barred,
        "The opponent has no anchor, so you can attack a lone checker in your home.": them.is_open_to_attack(),
        "You have no anchor, so the opponent can attack a lone checker in their home.": me.is_open_to_attack(),
        "You have an anchor, a safe point in the opponent's home.": me.anchors,
        "The opponent has an anchor, a safe point in your home.": them.anchors,
        f"You have fewer checker left to bear off: {me.left} against {them.left}.": me.left < them.left,
        f"The opponent has fewer checker left to bear off: {them.left} against {me.left}.": them.left < me.left,
    }
    return claims + [claim for claim, holds in conditions.items() if holds]
