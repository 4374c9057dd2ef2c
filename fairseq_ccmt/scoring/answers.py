"""What a subset's outputs are scored against, looked up by row."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..corpus.folder import HeldOutText
from ..errors import InputError, located
from ..metrics.generated import check_not_subwords
from ..metrics.scores import check_source_language, segment_references
from ..text.files import check_same_length, read_lines
from ..text.grades import split_tag
from ..text.readability import LEVEL_FORMULAS


@dataclass
class Answers:
    """Raw text from the built folder, unless the user's own files replace it."""

    subset: str
    language: str
    grades: Sequence[int | None]
    kept_text: Callable[[], HeldOutText | None]
    reference_files: str | None
    pseudo_source_file: str | None
    rows: Sequence[int]
    """The rows that will be scored."""
    has_targets: bool
    waiting: deque[int] | None = None
    """Rows that are decoded and not yet scored, once a scorer listens.

    fairseq gives a scorer two strings and no id, in the order of each batch's rows.
    """

    @cached_property
    def _kept(self) -> HeldOutText | None:
        return self.kept_text()

    @cached_property
    def _references(self) -> list[list[str]] | None:
        if self.reference_files:
            paths = self.reference_files.split(os.pathsep)
            return segment_references([self._read(path) for path in paths])
        return segment_references(self._kept.references) if self._kept else None

    def references(self, row: int, rebuilt: str) -> list[str]:
        """A row's raw references, or else the one that fairseq `rebuilt` from ids."""
        if self._references:
            return self._references[row]
        with located(f"subset {self.subset}", row + 1):
            if "<<unk>>" in rebuilt:
                raise InputError(
                    "the reference has a word that is not in the dictionary; pass the "
                    "raw references with --references FILE"
                )
            check_not_subwords(rebuilt)
        return [rebuilt]

    @cached_property
    def sari_sources(self) -> list[str] | None:
        """None unless every row to be scored has one."""
        if self.pseudo_source_file:
            lines = self._read(self.pseudo_source_file)
            with located(self.pseudo_source_file):
                lines = [split_tag(line)[1] for line in lines]
                references = [texts[0] for texts in self._references or []]
                check_source_language(
                    [lines[row] for row in self.rows], references, self.language
                )
            return lines
        kept = self._kept.pseudo_sources if self._kept else None
        return kept if kept and all(kept[row] for row in self.rows) else None

    def require_sari_sources(self) -> list[str]:
        if self.sari_sources is None:
            raise InputError(
                f"SARI needs the sources of {self.subset!r} in the output's language; "
                "pass a plain translation of them with --pseudo-source FILE"
            )
        return self.sari_sources

    def require_level_formula(self) -> None:
        if self.language not in LEVEL_FORMULAS:
            raise InputError(
                f"no readability formula for the target language {self.language!r}; "
                f"preprocess with --target-lang {' or '.join(LEVEL_FORMULAS)}"
            )

    def _read(self, path: str) -> list[str]:
        lines = read_lines(path)
        check_same_length({path: lines, f"the subset {self.subset}": self.grades})
        return lines


latest: list[Answers] = []
"""The last held-out subset loaded. fairseq builds scorers without the task."""
