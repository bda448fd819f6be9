import pytest

from tests.whole_games.notes import complaint

NOW = 1_000_000
CHANGES = [
    {"seq": 1, "at": NOW - 500_000, "events": [{"type": "passed", "seat": "white"}]},
    {"seq": 2, "at": NOW - 900, "events": [{"type": "opening", "dice": [1, 6]}]},
    {"seq": 3, "at": NOW - 800, "events": [{"type": "moved", "seat": "orange", "steps": [[25, 19], [1, 0]]}]},
    {"seq": 4, "at": NOW - 700, "events": [{"type": "took", "seat": "white", "value": 2}]},
    {"seq": 5, "at": NOW + 100, "events": [{"type": "denied", "seat": "orange"}]},
]


def judged(text, **circumstances):
    return complaint({"text": text, "at": NOW}, CHANGES, "white", **circumstances)


@pytest.mark.parametrize("text", ["You took the cube at 2.", "Ann won the opening throw, 6 against 1."])
def test_a_note_of_what_was_recorded_passes(text):
    assert judged(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "You took the cube at 4.",
        "Ann took the cube at 2.",
        "You passed.",
        "Ann denied the offer.",
        "You took the cube at 2. Ann played 13/7 8/7.",
        "Your play, 13/7 8/7, was not made: the table changed first.",
        "The table changed before your answer arrived, so it did not count.",
    ],
)
def test_a_note_of_anything_else_is_false(text):
    assert judged(text, keys=True, stray=True, absent=True).startswith("false note")


@pytest.mark.parametrize(
    ("text", "circumstance"),
    [
        ("While you were away: Ann played bar/19 (hit) 1/off. You took the cube at 2.", "absent"),
        ("Press D again to double.", "keys"),
        ("Drag this checker to a lit point, or tap the point.", "stray"),
        ("Left to play: 6 and 4.", "stray"),
    ],
)
def test_some_notes_pass_only_with_their_cause(text, circumstance):
    assert judged(text, **{circumstance: True}) is None
    assert judged(text) is not None


def test_an_unknown_note_is_a_fault():
    assert judged("It is not your turn.", keys=True, stray=True, absent=True).startswith("unexpected note")


@pytest.mark.parametrize("text", ["The tutor is away: The server cannot be reached.", "Tutor: 13/9 misses a hit."])
def test_a_tutor_that_is_off_must_be_silent(text):
    assert judged(text, absent=True).endswith("the tutor is off")
