"""All figures for one system: the code behind `ccmt score` and the fairseq scorers."""

import hashlib
from collections.abc import Collection, Sequence
from typing import Any

from sacrebleu.metrics import BLEU, CHRF

from .. import __version__
from ..errors import InputError
from ..text.files import check_same_length
from ..text.grades import split_tag
from ..text.language import guess_language
from ..text.readability import LEVEL_FORMULAS, level
from . import control
from .sari import VARIANTS, corpus_sari

METRICS = ("bleu", "chrf", "sari", "pcc", "adjacency")
_FIGURES = ("bleu", "chrf", "sari", "pcc", "adjacency_1", "adjacency_2", "mean_level")


def score(
    outputs: Sequence[str],
    references: Sequence[Sequence[str]] = (),
    sources: Sequence[str] | None = None,
    grades: Sequence[int | None] | None = None,
    *,
    lang: str = "en",
    metrics: Collection[str] = METRICS,
    sari: str = "easse",
) -> dict[str, Any]:
    """Score raw, detokenised outputs. A figure that lacks its input is None.

    `references` holds one list of lines for each reference, as in sacreBLEU; a blank
    line means that a segment has fewer. `sources` are in the outputs' language.
    """
    _check(outputs, references, sources, grades, metrics, sari)
    by_segment = segment_references(references)
    if sources is not None:
        sources = [split_tag(source)[1] for source in sources]
        check_source_language(sources, references[0] if references else outputs, lang)
    levels = [level(output, lang) for output in outputs]
    result: dict[str, Any] = dict.fromkeys(_FIGURES)
    result.update(mean_level=control.mean(levels), segments=len(outputs))
    result["excluded"] = levels.count(None)
    signature = [f"ccmt:{__version__}", f"level:{lang}-{LEVEL_FORMULAS[lang]}"]

    if references:
        streams = sacrebleu_streams(by_segment)
        for name, metric in (("bleu", BLEU()), ("chrf", CHRF())):
            if name in metrics:
                result[name] = metric.corpus_score(outputs, streams).score
                signature.append(f"{name}:({metric.get_signature()})")
        if "sari" in metrics and sources is not None:
            result["sari"] = corpus_sari(sources, outputs, by_segment, sari)
            signature += [f"sari:{sari}", f"source:{_digest(sources)}"]
        if "pcc" in metrics or "adjacency" in metrics:
            wanted = [control.reference_level(texts, lang) for texts in by_segment]
            result.update(_against_references(levels, wanted, metrics))
    if grades is not None:
        plain = [level(source, lang) for source in sources] if sources else None
        result.update(control.grade_rates(levels, grades, plain))
    return {**result, "signature": "|".join(signature)}


def segment_references(references: Sequence[Sequence[str]]) -> list[list[str]]:
    """From a list for each reference file to a list for each segment."""
    segments = zip(*references, strict=True)
    return [[text for text in texts if text.strip()] or [""] for texts in segments]


def sacrebleu_streams(by_segment: Sequence[Sequence[str]]) -> list[list[Any]]:
    """Back to sacreBLEU's layout, in which None marks a missing reference."""
    most = max(map(len, by_segment))
    return [[r[i] if i < len(r) else None for r in by_segment] for i in range(most)]


def check_source_language(
    sources: Sequence[str], references: Sequence[str], lang: str
) -> None:
    """With a foreign source, SARI gives nonsense 33 points and perfect output 67."""
    ours = guess_language(references, lang)
    theirs = guess_language(sources, ours)
    if theirs and ours and theirs != ours:
        raise InputError(
            f"SARI's source must be in the output's language ({ours}), but looks like "
            f"{theirs}; when translating, pass a plain translation"
        )


def _against_references(
    outputs: control.Levels, references: control.Levels, metrics: Collection[str]
) -> dict[str, float | None]:
    pairs = control.comparable(outputs, references)
    figures: dict[str, float | None] = {"excluded": len(outputs) - len(pairs)}
    if "pcc" in metrics:
        figures["pcc"] = control.pcc_from_statistics(control.pcc_statistics(pairs))
    if "adjacency" in metrics:
        figures.update({f"adjacency_{k}": control.adjacency(pairs, k) for k in (1, 2)})
    return figures


def _digest(lines: Sequence[str]) -> str:
    text = "\n".join(" ".join(line.split()) for line in lines)
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _check(
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
    sources: Sequence[str] | None,
    grades: Sequence[int | None] | None,
    metrics: Collection[str],
    sari: str,
) -> None:
    if unknown := [name for name in metrics if name not in METRICS]:
        raise InputError(f"no metric {unknown[0]!r}; choose from {', '.join(METRICS)}")
    if sari not in VARIANTS:
        raise InputError(f"no SARI variant {sari!r}; choose from {', '.join(VARIANTS)}")
    if not outputs:
        raise InputError("there is no output to score")
    if any(isinstance(lines, str) for lines in (outputs, *references)):
        raise InputError("outputs and each reference must be a list of lines")
    lists: dict[str, Any] = {"outputs": outputs, "sources": sources, "grades": grades}
    lists.update({f"reference {i}": lines for i, lines in enumerate(references, 1)})
    check_same_length({name: rows for name, rows in lists.items() if rows is not None})
