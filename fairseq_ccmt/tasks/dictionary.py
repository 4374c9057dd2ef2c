"""A dictionary that always holds the grade tags, and in which text stays text."""

import html
import io
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from fairseq.data import Dictionary

from ..errors import InputError
from ..text.files import read_lines
from ..text.grades import GRADES, TAGS, split_tag, tag

_RESERVED = frozenset(("<s>", "</s>", "<pad>", *TAGS))


def split_line(line: str) -> list[str]:
    """A line's symbols. Only a tag at its start is special; others are escaped."""
    grade, text = split_tag(line.replace("\ufeff", ""))
    words = [html.escape(word) if word in _RESERVED else word for word in text.split()]
    return words if grade is None else [tag(grade), *words]


class GradeDictionary(Dictionary):
    @classmethod
    def from_counts(
        cls,
        counts: Counter[str],
        threshold: int = -1,
        nwords: int = -1,
        padding_factor: int = 8,
    ) -> "GradeDictionary":
        """The tags come first, where no pruning reaches them."""
        dictionary = cls(extra_special_symbols=TAGS)
        for word, count in counts.items():
            dictionary.add_symbol(word, count)
        if nwords > 0:
            nwords = max(nwords, dictionary.nspecial)
        dictionary.finalize(threshold, nwords, padding_factor)
        dictionary.nspecial -= len(TAGS)  # special symbols are not saved; these must be
        return dictionary

    @classmethod
    def load(cls, f: str | Path) -> "GradeDictionary":
        dictionary = cls()
        for number, line in enumerate(read_lines(f), 1):
            try:
                dictionary.add_from_file(io.StringIO(line))
            except RuntimeError:
                cause = f"{line.split()[0]} is listed twice, or is a built-in symbol"
                raise InputError(cause, f, number) from None
            except ValueError:
                raise InputError("expected a symbol and a count", f, number) from None
        if missing := [symbol for symbol in TAGS if symbol not in dictionary]:
            raise InputError(
                f"the dictionary lacks the grade tags {' '.join(missing)}; make it "
                "with fairseq-preprocess --user-dir fairseq_ccmt --task ccmt",
                f,
            )
        return dictionary

    def tag_ids(self) -> dict[int, int]:
        """The id of each grade's tag."""
        return {grade: self.index(tag(grade)) for grade in GRADES}

    def encode_line(
        self,
        line: str,
        line_tokenizer: Any = None,
        add_if_not_exist: bool = True,
        consumer: Callable[[str, int], object] | None = None,
        append_eos: bool = True,
        reverse_order: bool = False,
    ) -> torch.Tensor:
        """As in fairseq, with `split_line`, and no tensor write for each word."""
        words = split_line(line)[:: -1 if reverse_order else 1]
        ids = list(map(self.add_symbol if add_if_not_exist else self.index, words))
        if consumer:
            for word, index in zip(words, ids, strict=True):
                consumer(word, index)
        return torch.IntTensor([*ids, self.eos()] if append_eos else ids)
