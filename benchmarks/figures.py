"""Figures with their standard errors, and times by their spread."""

import statistics
from collections.abc import Sequence


def mean_of(values: Sequence[float], scale: float = 1, digits: int = 2) -> str:
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{scale * statistics.fmean(values):.{digits}f} ± {scale * error:.{digits}f}"


def ratio_of(parts: Sequence[tuple[float, float]], scale: float = 1) -> str:
    """Return one total over another, from independent parts such as matches."""
    total, count = map(sum, zip(*parts, strict=True))
    spread = statistics.stdev(part - total / count * size for part, size in parts) if len(parts) > 1 else float("nan")
    return f"{scale * total / count:.2f} ± {scale * spread * len(parts) ** 0.5 / count:.2f}"


def spread_of(seconds: Sequence[float]) -> str:
    """Return the median, the 95th percentile and the most, in milliseconds."""
    p95 = statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return " / ".join(f"{1000 * figure:.0f}" for figure in (statistics.median(seconds), p95, max(seconds)))
