"""When a drill comes back. This is the one module that knows `fsrs`, which is loaded when first used."""

from datetime import UTC, datetime, timedelta

_AFTER_A_MISS = (timedelta(minutes=10),)


def reschedule(card: str | None, *, right: bool, now: int) -> tuple[str, int]:
    """Return a drill's scheduling card after an answer, and when it is next due. `card` is None at first."""
    from fsrs import Card, Rating, Scheduler

    # With one step, a right answer is not asked for again in the same sitting.
    scheduler = Scheduler(learning_steps=_AFTER_A_MISS, relearning_steps=_AFTER_A_MISS, enable_fuzzing=False)
    at = datetime.fromtimestamp(now / 1000, UTC)
    before = Card.from_json(card) if card else Card(card_id=0, due=at)
    after, _ = scheduler.review_card(before, Rating.Good if right else Rating.Again, at)
    return after.to_json(), round(after.due.timestamp() * 1000)
