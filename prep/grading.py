"""Gives pairs their grades: from the data, by measuring, or as the nearest version."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from hashlib import sha256

from fairseq_ccmt.corpus.pairs import Pair
from fairseq_ccmt.errors import InputError
from fairseq_ccmt.metrics.control import reference_level
from fairseq_ccmt.text.grades import GRADES, grade_of_level

from .ledger import Ledger
from .parallel import map_chunks


def set_grades(pairs: Sequence[Pair], method: str) -> None:
    """`method` is `data`, `ari`, `none` or a grade. ARI gives none without words."""
    if method == "ari":
        for pair, level in zip(pairs, _levels(pairs), strict=True):
            pair.grade = None if level is None else grade_of_level(level)
    elif method != "data":
        for pair in pairs:
            pair.grade = None if method == "none" else int(method)
    elif missing := [pair for pair in pairs if not pair.grade]:
        cause = "no grade; give every pair one, or set grades: ari"
        raise InputError(cause, *missing[0].origin)


def nearest_versions(pairs: Sequence[Pair], ledger: Ledger) -> list[Pair]:
    """Tag each version of a source with a grade to which it is the nearest version.

    The unsimplified text counts as a version. A target's own grade mostly follows from
    its source, so a hard source never meets a low tag. Here it does, and learns to
    answer with the easiest version that there is.
    """
    plain = {
        p.source: replace(p, targets=(p.pseudo_source,))
        for p in pairs
        if p.pseudo_source
    }
    versions = [*plain.values(), *pairs]
    by_source = defaultdict(list)
    for pair, level in zip(versions, _levels(versions), strict=True):
        pair.grade = None
        if level is not None:  # above 12, the hardest version is the one for grade 12
            by_source[pair.source].append((min(level, GRADES[-1]), pair))
    for source, graded in by_source.items():
        # Each grade is offered to its nearest version, which keeps one of its offers.
        for grade in sorted(
            GRADES, key=lambda g: sha256(f"{g} {source}".encode()).digest()
        ):
            min(graded, key=lambda version: abs(version[0] - grade))[1].grade = grade
    kept = ledger.keep(pairs, lambda p: None if p.grade else "nearest to no grade")
    return kept + [pair for pair in plain.values() if pair.grade]


def _levels(pairs: Sequence[Pair]) -> list[float | None]:
    if not pairs:
        return []
    measure = partial(_measure, pairs[0].target_lang)
    return map_chunks(measure, [p.targets for p in pairs], f"grading {pairs[0].corpus}")


def _measure(lang: str, targets: Sequence[Sequence[str]]) -> list[float | None]:
    return [reference_level(texts, lang) for texts in targets]
