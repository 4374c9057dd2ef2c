"""Splits that leak nothing: by document, by source, and clear of the test sets."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from fairseq_ccmt.corpus.pairs import Pair

from .ledger import Ledger

Unit = tuple[str, str]
"""What moves to a subset as a whole: a document, or failing that a source."""

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing and punctuation."""
    folded = unicodedata.normalize("NFC", text).casefold()
    return _NOT_ALPHANUMERIC.sub("", folded) or folded


def without_tests(
    pairs: Iterable[Pair], tests: Mapping[str, Sequence[Pair]], ledger: Ledger
) -> list[Pair]:
    """Drop the pairs of which either side is a source or reference of a test."""
    known = {
        text_key(text): f"in the test set {name}"
        for name, test in tests.items()
        for pair in test
        for text in (pair.source, *pair.targets, pair.pseudo_source)
        if text
    }

    def in_a_test(pair: Pair) -> str | None:
        keys = [*_source_keys(pair), text_key(pair.targets[0])]
        return next(filter(None, map(known.get, keys)), None)

    return ledger.keep(pairs, in_a_test)


def split(
    corpora: Mapping[str, Sequence[Pair]],
    sizes: Mapping[str, Mapping[str, float]],
    seed: int,
    ledger: Ledger,
) -> dict[str, list[Pair]]:
    """Share the pairs among `train`, `valid` and `test`.

    `sizes` gives each corpus's wish for each held-out subset: a share if below 1, and
    otherwise a number of pairs. A unit has one home, in whichever corpora it occurs.
    """
    homes: dict[Unit, str] = {}
    for name, pairs in corpora.items():
        _choose_homes(Counter(map(_unit, pairs)), sizes[name], seed, homes)
    subsets: dict[str, list[Pair]] = {"test": [], "valid": [], "train": []}
    for name, pairs in corpora.items():
        for pair in pairs:
            home = homes.get(_unit(pair), "train")
            if home == "train" or sizes[name][home]:
                subsets[home].append(pair)
            else:
                ledger.drop(pair, f"held out for {home} by another corpus")

    taken: dict[str, str] = {}  # different documents can still share a sentence

    def held_out(pair: Pair) -> str | None:
        return next(filter(None, map(taken.get, _source_keys(pair))), None)

    for home, pairs in subsets.items():
        subsets[home] = ledger.keep(pairs, held_out)
        if home != "train":
            keys = (key for pair in subsets[home] for key in _source_keys(pair))
            taken.update(dict.fromkeys(keys, f"with a source that is in {home}"))
    return {home: pairs for home, pairs in reversed(subsets.items()) if pairs}


def _source_keys(pair: Pair) -> list[str]:
    """The source in each language in which it is known."""
    return [text_key(text) for text in (pair.source, pair.pseudo_source) if text]


def _unit(pair: Pair) -> Unit:
    if pair.document:
        return "document", pair.document
    return "source", _source_keys(pair)[-1]


def _choose_homes(
    units: Counter[Unit], sizes: Mapping[str, float], seed: int, homes: dict[Unit, str]
) -> None:
    def rank(unit: Unit) -> bytes:
        return hashlib.sha256(f"{seed} {unit[1]}".encode()).digest()

    for home, size in sizes.items():
        if not size:
            continue
        wanted = size if size >= 1 else size * units.total()
        have = sum(count for unit, count in units.items() if homes.get(unit) == home)
        free = sorted((unit for unit in units if unit not in homes), key=rank)
        for unit in free[:-1]:  # one always stays to train on
            if have + units[unit] <= wanted:
                homes[unit] = home
                have += units[unit]
        if not have and len(free) > 1:
            homes[min(free, key=units.__getitem__)] = home
