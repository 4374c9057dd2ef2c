"""SARI (Xu et al. 2016): how well words were added, kept and deleted.

Three variants are in use, and they differ by several points:

- `easse`: counts summed over the corpus, deletion scored by F1;
- `precision`: the same, deletion scored by precision;
- `paper`: Xu et al.'s script, which scores each sentence, by n-gram type, and averages.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

VARIANTS = ("easse", "precision", "paper")
ORDERS = range(1, 5)

_tokenize = Tokenizer13a()

Ngrams = Counter[tuple[str, ...]]


def sari_statistics(
    source: str, output: str, references: Sequence[str], variant: str = "easse"
) -> list[float]:
    """One segment's figures, which add up over a corpus for `sari_from_statistics`."""
    texts = [_tokenize(text.lower()).split() for text in (source, output, *references)]
    operations = []  # for each order and operation: (done rightly, done, due)
    for n in ORDERS:
        # Source and output count once for each reference, so that the three compare.
        before = _ngrams(texts[:1] * len(references), n)
        after = _ngrams(texts[1:2] * len(references), n)
        wanted = _ngrams(texts[2:], n)
        added, to_add = (
            Counter(side.keys() - before.keys()) for side in (after, wanted)
        )
        kept, deleted, to_delete = before & after, before - after, before - wanted
        well_deleted = deleted - wanted if variant == "paper" else deleted & to_delete
        operations += [
            (added & to_add, added, to_add),
            (kept & wanted, kept, before & wanted),
            (well_deleted, deleted, to_delete),
        ]
    if variant == "paper":
        rates = np.array([_rates_by_type(*operation) for operation in operations])
        return [_combine(rates[:, 0], rates[:, 1], deletion_f1=False), 1.0]
    return [ngrams.total() for operation in operations for ngrams in operation]


def sari_from_statistics(sums: Sequence[float], variant: str = "easse") -> float:
    if variant == "paper":
        return sums[0] / sums[1]
    right, made, due = np.reshape(sums, (-1, 3)).T
    return _combine(_ratio(right, made), _ratio(right, due), variant == "easse")


def corpus_sari(
    sources: Sequence[str],
    outputs: Sequence[str],
    references: Sequence[Sequence[str]],
    variant: str = "easse",
) -> float:
    """SARI from 0 to 100. `references` holds each segment's references."""
    segments = zip(sources, outputs, references, strict=True)
    sums = np.sum([sari_statistics(*segment, variant) for segment in segments], axis=0)
    return sari_from_statistics(sums.tolist(), variant)


def _ngrams(texts: Sequence[list[str]], n: int) -> Ngrams:
    return Counter(
        ngram
        for tokens in texts
        for ngram in zip(*(tokens[i:] for i in range(n)), strict=False)
    )


def _rates_by_type(right: Ngrams, made: Ngrams, due: Ngrams) -> tuple[float, float]:
    precision, recall = (
        sum(count / whole[ngram] for ngram, count in right.items()) / max(len(whole), 1)
        for whole in (made, due)
    )
    return precision, recall


def _ratio(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.divide(a, b, out=np.zeros(len(a)), where=b > 0)


def _combine(precision: np.ndarray, recall: np.ndarray, deletion_f1: bool) -> float:
    """The mean over orders and operations; deletion is every third entry."""
    scores = _ratio(2 * precision * recall, precision + recall)
    if not deletion_f1:
        scores[2::3] = precision[2::3]
    return 100 * float(scores.mean())
