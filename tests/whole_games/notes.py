"""Judging a note against what the server recorded. A sentence that is not known here is a fault."""

import re

# A note is about what has just happened, or about a cut of a few seconds.
_RECENT_MS = 90_000

# The player causes none of these: nobody runs out of time, interrupts, or has a second tab.
_LOST_COMMAND = r"was not made|did not count|did not reach|on another page|nothing was given up"
_ALWAYS_FAIR = r"one[- ](click|tap)"
_ABOUT_A_KEY = r"Any other key calls it off\.$|^Press [DVP] again to"
_ABOUT_A_STRAY_TOUCH = (
    r"^(Drag (this|one)|That checker cannot move|You must enter|Left to play|Only one die|"
    r"Your (play is complete|dice are used up)|Two checkers cannot|The rest of your roll|That checker is pinned|"
    r"No more checkers may leave|Your first checker, the runner|You may not|You cannot (bear off|land on)|"
    r"Your wall|You must play)"
)
_ABOUT_AN_ABSENCE = r"^(While you were away|Since your last visit)[:…]\s*"
_ABOUT_A_CUT = r"^The server cannot be reached"
# The player has the tutor off, so it has nothing to say, and cannot be missed.
_FROM_THE_TUTOR = r"^(Tutor|The tutor is away): "

_STEP = r"(?:bar|\d+)/(?:off|\d+)"
_ACTIONS = {
    r"rolled (\d) and (\d)": lambda *dice: {"type": "rolled", "dice": sorted(map(int, dice))},
    rf"played ({_STEP}.*)": lambda play: {"type": "moved", "steps": _steps_in(play)},
    r"could not move": lambda: {"type": "moved", "steps": []},
    r"doubled to (\d+)": lambda value: {"type": "doubled", "value": int(value)},
    r"took the cube at (\d+)": lambda value: {"type": "took", "value": int(value)},
    r"beavered to (\d+), and keeps? the cube": lambda value: {"type": "beavered", "value": int(value)},
    r"passed": lambda: {"type": "passed"},
    r"offered to give up a (\w+)(?: game)?": lambda kind: {"type": "give_up", "kind": kind},
    r"(accepted|denied) the offer": lambda answer: {"type": answer},
    r"won a (\w+)(?: game)?: (\d+) points?": lambda kind, n: {"type": "game_ended", "kind": kind, "points": int(n)},
    r"won the opening throw, (\d) against (\d)(?:, and rolls? both dice)?": lambda *dice: {
        "type": "opening",
        "dice": sorted(map(int, dice)),
    },
    r"won the last game, and starts?": lambda: {"type": "game_started"},
    r"pinned the mother, the last checker on the start": lambda: {"type": "game_ended", "how": "mother"},
}
_NEWS = {
    r"Both threw a (\d): a tie": lambda face: {"type": "opening", "dice": [int(face)] * 2},
    r"Game (\d+)(?:: the Crawford game, with no cube|: \w+)?": lambda number: {
        "type": "game_started",
        "number": int(number),
    },
    r"Both mothers are pinned, so the game is drawn": lambda: {"type": "game_drawn", "why": "mothers"},
    r"Neither side can move, so the game is drawn": lambda: {"type": "game_drawn", "why": "deadlock"},
}


def complaint(note, changes, seat, *, keys=False, stray=False, absent=False):
    """Return what is wrong with a note, or None.

    `stray` says that it followed a press that was aimed at nothing, and `absent` that a cut or a reload came before.
    """
    text = re.sub("[\u2066-\u2069]", "", note["text"])
    events = [_plain(event) for change in changes if _is_recent(change, note) for event in change["events"]]
    if re.search(_LOST_COMMAND, text):
        mine = [event for event in events if event.get("seat") == seat and event["type"] not in ("rolled", "reserve")]
        return f"false note “{text}”; the server recorded {mine[-1] if mine else 'nothing by this player'}"
    if re.search(_FROM_THE_TUTOR, text):
        return f"false note “{text}”; the tutor is off"
    excuses = {_ALWAYS_FAIR: True, _ABOUT_A_KEY: keys, _ABOUT_A_STRAY_TOUCH: stray, _ABOUT_A_CUT: absent}
    if any(applies and re.search(pattern, text, re.IGNORECASE) for pattern, applies in excuses.items()):
        return None
    told = re.sub(_ABOUT_AN_ABSENCE, "", text) if absent else text
    for sentence in filter(None, re.split(r"\.(?: Again!)?(?:\s+|$)", told)):
        claim = _claim(sentence, seat)
        if claim is None:
            return f"unexpected note “{text}”"
        if not any(claim.items() <= event.items() for event in events):
            return f"false note “{text}”; the server recorded no {claim}"
    return None


def _is_recent(change, note):
    return note["at"] - _RECENT_MS <= change["at"] <= note["at"]


def _claim(sentence, seat):
    """Return the fields of the event that a sentence tells of."""
    for pattern, fields in _NEWS.items():
        if match := re.fullmatch(pattern, sentence):
            return fields(*match.groups())
    for pattern, fields in _ACTIONS.items():
        if match := re.fullmatch(rf"([^:]+?) {pattern}", sentence):
            who, *details = match.groups()
            return {"seat": seat if who == "You" else "orange" if seat == "white" else "white", **fields(*details)}
    return None


def _plain(event):
    """Return an event with its dice in order, and with a `seat` if it has a winner."""
    event = dict(event)
    if event["type"] == "opening":
        event["winner"] = "white" if event["dice"][0] > event["dice"][1] else "orange"
    if "winner" in event:
        event["seat"] = event["winner"]
    if event.get("starter"):
        event["seat"] = event["starter"]
    if "dice" in event:
        event["dice"] = sorted(event["dice"])
    return event


def _steps_in(play):
    names = {"bar": 25, "off": 0}
    return [[int(names.get(stop, stop)) for stop in step.split("/")] for step in re.findall(_STEP, play)]
