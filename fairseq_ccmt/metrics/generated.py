"""Reads what `fairseq-generate` and `fairseq-interactive` print."""

import re
from pathlib import Path

from ..errors import InputError
from ..text.files import read_lines

_HYPOTHESIS = re.compile(r"D-(\d+)\t[^\t]*(?:\t(.*))?", re.DOTALL)
_SUBWORD_MARK = re.compile(r"▁|￭|[^\s@]@@(?: |$)")


def read_generated(path: Path | str) -> list[str]:
    """The best detokenised output for each input line, in the input's order."""
    outputs: dict[int, str] = {}
    previous = None
    for number, line in enumerate(read_lines(path), 1):
        if match := _HYPOTHESIS.fullmatch(line):
            row = int(match[1])
            if row in outputs and row != previous:  # --nbest repeats a row at once
                cause = f"sentence {row} occurs twice; give each run its own file"
                raise InputError(cause, path, number)
            outputs.setdefault(row, match[2] or "")
            previous = row
    if not outputs:
        raise InputError(
            "no D- lines: not fairseq's output, or made with --quiet", path
        )
    for row in range(len(outputs)):
        if row not in outputs:
            raise InputError(
                f"no output for sentence {row} (input line {row + 1})", path
            )
    return [outputs[row] for row in range(len(outputs))]


def check_not_subwords(text: str) -> None:
    if _SUBWORD_MARK.search(text):
        raise InputError(
            f"{text[:40]!r} is still in subwords; generate with --post-process "
            "(in training, --eval-bleu-remove-bpe) sentencepiece or subword_nmt"
        )
