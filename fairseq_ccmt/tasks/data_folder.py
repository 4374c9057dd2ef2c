"""DATA: a folder from `ccmt-prep build`, or an ordinary `fairseq-preprocess` one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from fairseq.data import data_utils

from ..corpus.folder import SOURCE, TARGET, BuiltFolder, HeldOutText
from ..corpus.pairs import TASKS
from ..errors import InputError
from ..text.files import check_same_length
from .dataset import Sources
from .dictionary import GradeDictionary


class DataFolder:
    def __init__(self, data: str, source: str | None, target: str | None) -> None:
        self.path = Path(data)
        if not self.path.is_dir():
            shards = " (DATA is one folder, not shards)" if ":" in data else ""
            raise InputError(f"no such folder{shards}", data)
        self.built = (
            BuiltFolder.load(self.path) if BuiltFolder.is_at(self.path) else None
        )
        if self.built:
            source, target = SOURCE, TARGET
        elif not (source and target):
            source, target = data_utils.infer_language_pair(data)
        if not (source and target):
            raise InputError(
                "holds no binarised data; make some with ccmt-prep build or "
                "fairseq-preprocess, or give --source-lang and --target-lang",
                data,
            )
        self.source, self.target = source, target
        self.src_dict = GradeDictionary.load(self.path / f"dict.{source}.txt")
        self.tgt_dict = GradeDictionary.load(self.path / f"dict.{target}.txt")

    @property
    def language(self) -> str:
        """The output's language."""
        return self.built.target if self.built else self.target

    def text(self, subset: str) -> HeldOutText | None:
        return self.built.read_text(subset) if self.built else None

    def source_file(self, subset: str) -> str:
        """What to call a subset's source lines in a message."""
        raw = self.built and self.built.text_file(subset, "src")
        return str(raw if raw and raw.exists() else self._stem(subset, self.source))

    def load(
        self, subset: str, impl: str | None, combine: bool = False
    ) -> tuple[Sources, Any]:
        """A subset's sources and, unless it has none, its targets.

        `combine` appends an ordinary folder's `train1`, `train2` and so on to `train`.
        """
        combine = combine and not self.built
        sources = self._side(subset, self.source, self.src_dict, impl, combine)
        targets = self._side(subset, self.target, self.tgt_dict, impl, combine)
        if sources is None:
            names = {p.name.partition(".")[0] for p in self.path.glob("*.idx")}
            cause = (
                f"no subset {subset!r}; it has: {', '.join(sorted(names)) or 'none'}"
            )
            raise InputError(cause, self.path)
        sides = {str(self._stem(subset, self.source)): sources}
        if targets is not None:
            sides[str(self._stem(subset, self.target))] = targets
        check_same_length(sides)
        return Sources(sources, sources.sizes, self.src_dict), targets

    def tasks(self, subset: str, sources: Sources) -> np.ndarray:
        """Each row's index into `TASKS`. In an ordinary folder, the tag tells."""
        if self.built:
            return self._by_row(
                subset, [TASKS.index(p.task) for p in self._parts(subset)]
            )
        tagged, plain = TASKS.index("controlled"), TASKS.index("translate")
        return np.where(sources.grades > 0, tagged, plain)

    def in_corpora(self, subset: str, names: Sequence[str]) -> np.ndarray:
        """Whether each row belongs to one of the named corpora."""
        if not self.built:
            raise InputError("--corpora needs a folder from ccmt-prep build", self.path)
        known = dict.fromkeys(part.corpus for part in self._parts("train"))
        if unknown := [name for name in names if name not in known]:
            cause = f"no corpus {unknown[0]!r}; it has: {', '.join(known)}"
            raise InputError(cause, self.path)
        parts = self._parts(subset)  # a test set belongs to no corpus, and stays whole
        chosen = [part.corpus in names or part.corpus not in known for part in parts]
        return self._by_row(subset, chosen)

    def _parts(self, subset: str) -> list:
        assert self.built
        return self.built.subsets[subset]

    def _by_row(self, subset: str, values: Sequence[int]) -> np.ndarray:
        return np.repeat(values, [part.rows for part in self._parts(subset)])

    def _stem(self, subset: str, side: str) -> Path:
        return self.path / f"{subset}.{self.source}-{self.target}.{side}"

    def _side(
        self,
        subset: str,
        side: str,
        dictionary: GradeDictionary,
        impl: str | None,
        combine: bool,
    ) -> Any:
        stem = self._stem(subset, side)
        data = Path(f"{stem}.bin")
        if data.exists() and data.stat().st_size == 0:
            raise InputError("the corpus is empty", data)
        lines = data_utils.load_indexed_dataset(str(stem), dictionary, impl, combine)
        if getattr(lines, "supports_prefetch", False):  # --dataset-impl cached
            lines.prefetch(range(len(lines)))
        return lines
