"""Whether output is at the right level: against references, or against a request."""

import math
from collections.abc import Sequence

from ..text.grades import rounded
from ..text.readability import level

Levels = Sequence[float | None]


def reference_level(references: Sequence[str], lang: str) -> float | None:
    """The mean level of those of a segment's references that have words."""
    return mean([level(reference, lang) for reference in references])


def mean(values: Levels) -> float | None:
    """The mean of the values that are defined."""
    defined = [value for value in values if value is not None]
    return math.fsum(defined) / len(defined) if defined else None


def comparable(outputs: Levels, references: Levels) -> list[tuple[float, float]]:
    """The pairs of levels in which both texts have words."""
    pairs = zip(outputs, references, strict=True)
    return [(x, y) for x, y in pairs if x is not None and y is not None]


def pcc_statistics(pairs: Sequence[tuple[float, float]]) -> list[float]:
    """Figures that add up over batches for `pcc_from_statistics`."""
    terms = [(1.0, x, y, x * x, y * y, x * y) for x, y in pairs]
    return [math.fsum(term[i] for term in terms) for i in range(6)]


def pcc_from_statistics(sums: Sequence[float]) -> float | None:
    """Pearson's correlation; None where either side is constant."""
    n, x, y, xx, yy, xy = sums
    spread_x, spread_y = n * xx - x * x, n * yy - y * y
    if spread_x <= 1e-12 * n * xx or spread_y <= 1e-12 * n * yy:  # rounding error only
        return None
    return max(-1.0, min(1.0, (n * xy - x * y) / math.sqrt(spread_x * spread_y)))


def adjacency(pairs: Sequence[tuple[float, float]], within: int) -> float | None:
    """The share of outputs whose level is this close to their reference's."""
    return mean([abs(x - y) <= within + 1e-9 for x, y in pairs])


def grade_rates(
    outputs: Levels, grades: Sequence[int | None], plain: Levels | None
) -> dict[str, float | None]:
    """How outputs meet their requested grades, given their plain translations' levels.

    An output without words misses its grade. Segments without a request are left out.
    """
    on_grade, at_or_below, easy = [], [], []
    for i, (output, grade) in enumerate(zip(outputs, grades, strict=True)):
        if grade is None:
            continue
        error = math.inf if output is None else rounded(output) - grade
        before = plain[i] if plain else None
        easy.append(before is not None and rounded(before) < grade - 1)
        at_or_below.append(error <= 1)
        if not easy[-1]:
            on_grade.append(abs(error) <= 1)
    return {
        "on_grade": mean(on_grade),
        "at_or_below": mean(at_or_below),
        "already_easy": mean(easy) if plain else None,
    }
