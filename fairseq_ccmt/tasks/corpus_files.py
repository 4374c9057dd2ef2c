"""Checks the text files that `fairseq-preprocess` is about to read."""

import argparse
from collections import Counter
from collections.abc import Iterable, Sequence

from ..errors import InputError, located
from ..text.files import check_same_length, read_text
from ..text.grades import split_tag
from .dictionary import split_line


def count_symbols(paths: Iterable[str]) -> Counter[str]:
    lines = (line for path in sorted(paths) for line in _checked_lines(path))
    return Counter(symbol for line in lines for symbol in split_line(line))


def check_command_line(arguments: Sequence[str]) -> None:
    """Check every corpus that the command names. fairseq shows a task only `train`."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("-s", "--source-lang")
    parser.add_argument("-t", "--target-lang")
    parser.add_argument("--only-source", action="store_true")
    for subset in ("train", "valid", "test"):
        parser.add_argument(f"--{subset}pref", default="")
    args, _ = parser.parse_known_args(arguments)
    sides = [args.source_lang] + ([] if args.only_source else [args.target_lang])
    stems = [args.trainpref, *args.validpref.split(","), *args.testpref.split(",")]
    for stem in filter(None, stems):
        paths = [f"{stem}.{side}" if side else stem for side in sides]
        check_same_length({path: range(len(_checked_lines(path))) for path in paths})


def _checked_lines(path: str) -> list[str]:
    text = read_text(path)
    if not text.strip():
        raise InputError("the corpus is empty", path)
    lines = text.removesuffix("\n").split("\n")
    for number, line in enumerate(lines, 1):
        with located(path, number):
            split_tag(line)
            if "\r" in line:
                raise InputError(
                    "a carriage return inside the line would split it in two; "
                    "remove it, or prepare the data with ccmt-prep build"
                )
    return lines
