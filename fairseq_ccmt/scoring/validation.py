"""BLEU, SARI and PCC during validation, from statistics that add up over batches."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from fairseq.logging import metrics
from sacrebleu.metrics import BLEU

from ..metrics import control
from ..metrics.sari import sari_from_statistics, sari_statistics
from ..metrics.scores import sacrebleu_streams
from ..text.readability import level
from .answers import Answers


def _bleu(sums: Sequence[float]) -> float:
    *ngrams, length, due = map(int, sums)
    return BLEU.compute_bleu(ngrams[:4], ngrams[4:], length, due, "exp").score


def _pcc(sums: Sequence[float]) -> float:
    """0 where undefined: a NaN would erase fairseq's memory of the best checkpoint."""
    return control.pcc_from_statistics(sums) or 0.0


# name: (how many statistics, the score from their sums)
METRICS: dict[str, tuple[int, Callable[[Sequence[float]], float]]] = {
    "bleu": (10, _bleu),
    "sari": (36, sari_from_statistics),
    "pcc": (6, _pcc),
}


def statistics(
    names: Sequence[str], answers: Answers, decoded: Mapping[int, tuple[str, str]]
) -> dict[str, float]:
    """Log entries for a batch, given each row's output and rebuilt reference.

    Every batch has the same keys and plain floats, as workers' sums require.
    """
    outputs = [output for output, _ in decoded.values()]
    wanted = [answers.references(row, texts[1]) for row, texts in decoded.items()]
    values: dict[str, Sequence[float]] = {
        name: [0] * METRICS[name][0] for name in names
    }
    if "bleu" in names and outputs:
        bleu = BLEU().corpus_score(outputs, sacrebleu_streams(wanted))
        values["bleu"] = [*bleu.counts, *bleu.totals, bleu.sys_len, bleu.ref_len]
    if "sari" in names and outputs:
        sources = [answers.require_sari_sources()[row] for row in decoded]
        rows = map(sari_statistics, sources, outputs, wanted)
        values["sari"] = [sum(column) for column in zip(*rows, strict=True)]
    if "pcc" in names:
        ours = [level(output, answers.language) for output in outputs]
        theirs = [control.reference_level(texts, answers.language) for texts in wanted]
        values["pcc"] = control.pcc_statistics(control.comparable(ours, theirs))
    return {
        key: float(value)
        for name in names
        for key, value in zip(_keys(name), values[name], strict=True)
    }


def reduce(logs: Sequence[Mapping[str, Any]]) -> None:
    for name in METRICS:
        keys = _keys(name)
        if any(keys[0] in log for log in logs):
            for key in keys:
                metrics.log_scalar_sum(key, float(sum(log.get(key, 0) for log in logs)))
            metrics.log_derived(name, partial(_derive, name))


def _keys(name: str) -> list[str]:
    return [f"_{name}_{i}" for i in range(METRICS[name][0])]


def _derive(name: str, meters: Mapping[str, Any]) -> float:
    return round(METRICS[name][1]([meters[key].sum for key in _keys(name)]), 4)
