"""Each game's legal plays, stated slowly and plainly, with none of the product's rules.

A side is a sorted tuple of its checkers' points: 0 is off, 25 is the bar, and a pinned checker's point is negative.
"""

SAME_WAY = ("fevga", "long_nardy")


def across(game, point):
    return (point + 11) % 24 + 1 if game in SAME_WAY else 25 - point


def moved(side, source, target):
    checkers = list(side)
    checkers[checkers.index(source)] = target
    return tuple(sorted(checkers))


def step(game, mine, theirs, source, die):
    """Both sides after one step, or None if it is not allowed. Long nardy's head is left to the caller."""
    target = max(source - die, 0)
    if 25 in mine and source != 25:
        return None
    if game == "fevga" and source == 24 and mine.count(24) < 15 and min(mine) > 11:
        return None
    if target == 0:
        if max(mine) > 6 or min(mine) < 0 or (die > source and source != max(mine)):
            return None
    elif there := theirs.count(across(game, target)):
        if there > 1 or game in SAME_WAY or -target in mine:
            return None
        theirs = moved(theirs, 25 - target, target - 25 if game == "plakoto" else 25)
    mine = moved(mine, source, target)
    if source not in mine and source - 25 in theirs and source < 25:
        theirs = moved(theirs, source - 25, 25 - source)
    if game == "long_nardy":
        held = {across(game, point) for point in mine if point}
        if any(held.issuperset(range(low, low + 6)) and min(theirs) > low + 5 for low in range(1, 20)):
            return None
    return mine, theirs


def has_a_step(game, mine, theirs):
    return any(step(game, mine, theirs, source, die) for source in set(mine) if source > 0 for die in range(1, 7))


def sequences(game, mine, theirs, dice):
    """Every run of allowed steps, of any length: its steps, its dice, and both sides after it."""
    from_the_head = 2 if mine.count(24) == 15 and dice in ((3, 3), (4, 4), (6, 6)) else 1

    def extend(steps, used, mine, theirs, left):
        yield steps, used, mine, theirs
        for die in set(left):
            rest = list(left)
            rest.remove(die)
            for source in {point for point in mine if point > 0}:
                if game == "long_nardy" and source == 24 and [each[0] for each in steps].count(24) == from_the_head:
                    continue
                if after := step(game, mine, theirs, source, die):
                    yield from extend((*steps, (source, max(source - die, 0))), (*used, die), *after, rest)

    return list(extend((), (), mine, theirs, dice * 2 if dice[0] == dice[1] else dice))


def legal(game, runs):
    """The legal plays among all the runs of steps, each with both sides after it. No move is the play ()."""
    wins = [run for run in runs if not any(run[2])]
    if game == "fevga":
        runs = [run for run in runs if not _is_banned_wall(*run[2:])] or runs[:1]
    longest = max(len(run[0]) for run in runs)
    runs = [run for run in runs if len(run[0]) == longest]
    if longest == 1:
        highest = max(run[1] for run in runs)
        runs = [run for run in runs if run[1] == highest]
    if game == "fevga":
        runs = [run for run in runs if has_a_step(game, run[3], run[2])] or runs
    return {steps: (mine, theirs) for steps, _, mine, theirs in runs + wins}


def _is_banned_wall(mine, theirs):
    return set(mine) >= set(range(19, 25)) or (set(mine) >= set(range(6, 12)) and 24 in theirs)


def plakoto_winner(mine, theirs):
    """Who has won by a mother after the mover's play, "nobody" for a draw, or None while the game goes on."""
    if -24 in mine and -24 in theirs:
        return "nobody"
    if -24 in theirs and 24 not in mine:
        return "mover"
    if -24 in mine and 24 not in theirs:
        return "opponent"
    return None if has_a_step("plakoto", mine, theirs) or has_a_step("plakoto", theirs, mine) else "nobody"
