"""Sharing one trip to the database between callers. Most of a small statement's cost is the trip."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from barpoint.errors import Unavailable

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_LARGEST_BATCH = 256


class Batches(Generic[Question, Answer]):
    """Collects the questions asked while one batch runs, and has `answer_all` answer them as the next batch.

    Once callers overlap, `gather_seconds` pass between batches, for more to gather. A lone caller never waits.
    """

    def __init__(
        self, answer_all: Callable[[list[Question]], Awaitable[Sequence[Answer]]], gather_seconds: float = 0
    ) -> None:
        self._answer_all = answer_all
        self._gather_seconds = gather_seconds
        self._waiting: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._serving: asyncio.Task[None] | None = None

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        future: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((question, future))
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return future

    async def _serve(self) -> None:
        while batch := self._waiting[:_LARGEST_BATCH]:
            del self._waiting[:_LARGEST_BATCH]
            try:
                answers = await self._answer_all([question for question, _ in batch])
            except Exception as error:
                if isinstance(error, Unavailable) and error.code == "database_away":
                    # Those who queued meanwhile have waited too, and would wait as long again.
                    batch, self._waiting = batch + self._waiting, []
                for _, future in batch:
                    if not future.cancelled():
                        future.set_exception(error)
            else:
                for (_, future), answer in zip(batch, answers, strict=True):
                    if not future.cancelled():
                        future.set_result(answer)
            if self._gather_seconds and 1 < len(batch) + len(self._waiting) < _LARGEST_BATCH:
                await asyncio.sleep(self._gather_seconds)
