"""The account of every pair that a build leaves out."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from fairseq_ccmt.corpus.pairs import Pair


class Ledger:
    def __init__(self) -> None:
        self.dropped: dict[tuple[str, str], list[tuple[str, int]]] = defaultdict(list)
        """The files and lines, by corpus and reason."""

    def drop(self, pair: Pair, reason: str) -> None:
        self.dropped[pair.corpus, reason].append(pair.origin)

    def keep(
        self, pairs: Iterable[Pair], fault: Callable[[Pair], str | None]
    ) -> list[Pair]:
        """The pairs in which `fault` finds no reason to drop them."""
        kept = []
        for pair in pairs:
            if reason := fault(pair):
                self.drop(pair, reason)
            else:
                kept.append(pair)
        return kept

    def summary(self, corpus: str) -> str:
        counts = (
            (why, len(v)) for (name, why), v in self.dropped.items() if name == corpus
        )
        return "; ".join(f"{count} {why}" for why, count in counts)

    def lines(self) -> Iterable[str]:
        for (corpus, reason), origins in self.dropped.items():
            yield from (f"{corpus}: {file}, line {n}: {reason}" for file, n in origins)
