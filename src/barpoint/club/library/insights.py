"""What a player's reviews add up to, and the positions behind each figure."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, get_args

from sqlalchemy import Connection

from barpoint.club import permissions
from barpoint.club.library import storage
from barpoint.club.runtime.readers import Read, Readers
from barpoint.club.schemas.library import Figure, Insights, Mistakes, Period
from barpoint.engine.report import pr_of
from barpoint.rules.variant import VariantName
from barpoint.store import players, sizes
from barpoint.store.db.database import Database
from barpoint.store.library import entries, mistakes
from barpoint.store.library.mistakes import Filter, Mistake, MistakeKind, Sums

__all__ = ["Filter", "InsightsService", "KindAsked", "kinds_of"]

_MOST_PERIODS = 24
_ERRORS_FOR_95_PERCENT = 1.96
_PAGE = 12

KindAsked = Literal[MistakeKind, "cube"]


def kinds_of(kind: KindAsked | None) -> list[MistakeKind]:
    if kind == "cube":
        return [each for each in get_args(MistakeKind) if each != "checker"]
    return [kind] if kind else []


class InsightsService:
    def __init__(self, database: Database, readers: Readers) -> None:
        self._database = database
        self._readers = readers

    async def of(self, player: int, reader: int | None, only: Filter) -> Insights:
        await self._open(player, reader)
        return await self._readers.value_of(Read.of(_insights, player, only).sized_by(sizes.of_library, player))

    async def mistakes(self, player: int, reader: int | None, only: Filter, skipped: int) -> Mistakes:
        await self._open(player, reader)
        worst = Read.of(_worst, player, reader, only, skipped, _PAGE + 1)
        found = await self._readers.value_of(worst.sized_by(sizes.of_library, player))
        return Mistakes(found[:_PAGE], skipped + _PAGE if len(found) > _PAGE else None)

    async def share(self, player: int, *, shared: bool) -> None:
        def work(connection: Connection) -> None:
            entries.lock(connection, player)
            entries.save_settings(connection, player, entries.settings_of(connection, player)._replace(shared=shared))

        await self._database.write(work)

    async def _open(self, player: int, reader: int | None) -> None:
        await self._database.read(permissions.check_see_insights, player, reader)
        await storage.sum_older_reviews(self._database, self._readers, player)


def _in_one_variant(only: Filter, reviewed: list[VariantName]) -> Filter:
    """Narrow a filter that names no variant to backgammon or, if the player has none of that, to their commonest.

    PRs of different games are never added up, since a decision is worth more in one game than in another.
    """
    return only._replace(
        variant=only.variant or ("standard" if "standard" in reviewed or not reviewed else reviewed[0])
    )


def _worst(
    connection: Connection, player: int, reader: int | None, only: Filter, skipped: int, most: int
) -> list[Mistake]:
    only = _in_one_variant(only, mistakes.variants_reviewed(connection, player))
    return mistakes.worst(connection, player, reader, only, skipped, most)


def _insights(connection: Connection, player: int, only: Filter) -> Insights:
    variants = mistakes.variants_reviewed(connection, player)
    only = _in_one_variant(only, variants)
    matches, sums = mistakes.by_match(connection, player, only), mistakes.sums_of(connection, player, only)
    kinds, types = ({key[part] for key in sums} for part in (0, 1))
    cube_kinds = kinds - {"checker"}

    def figure(of_kinds: Iterable[str], of_types: Iterable[str]) -> Figure:
        return _figure([each for key, each in sums.items() if key[0] in of_kinds and key[1] in of_types])

    return Insights(
        name=players.cards_of(connection, [player])[player].name,
        shared=entries.settings_of(connection, player).shared,
        variant=only.variant or "standard",
        variants=variants,
        matches=len(matches),
        overall=figure(kinds, types),
        checker=figure(["checker"], types),
        cube=figure(cube_kinds, types),
        by_type={each: figure(kinds, [each]) for each in sorted(types)},
        by_cube_error={each: figure([each], types) for each in sorted(cube_kinds)},
        periods=list(_periods(matches)),
    )


def _figure(parts: Sequence[Sums]) -> Figure:
    decisions, loss = sum(each.decisions for each in parts), sum(each.loss for each in parts)
    margin = None
    if decisions > 1:
        variance = max(0, sum(each.squares for each in parts) - loss**2 / decisions) / (decisions - 1)
        margin = pr_of(_ERRORS_FOR_95_PERCENT * math.sqrt(variance * decisions), decisions)
    return Figure(
        pr=pr_of(loss, decisions) if decisions else None,
        margin=margin,
        decisions=decisions,
        mistakes=sum(each.mistakes for each in parts),
        loss=round(loss, 4),
    )


def _periods(matches: Sequence[tuple[int, Sums]]) -> Iterator[Period]:
    """Split matches into periods of about equal count, and yield each period's PR.

    Matches with the same time stay together, so that two dates identify a period.
    """
    least, run = math.ceil(len(matches) / _MOST_PERIODS), list[tuple[int, Sums]]()
    for at, together in groupby(matches, key=lambda match: match[0]):
        run += together
        if len(run) >= least or at == matches[-1][0]:
            figure = _figure([sums for _, sums in run])
            yield Period(since=run[0][0], until=at, matches=len(run), pr=figure.pr or 0, margin=figure.margin)
            run = []
