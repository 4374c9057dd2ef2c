"""Corpora kept as several files that match line for line."""

import glob
from collections.abc import Iterator, Sequence
from pathlib import Path

from fairseq_ccmt.corpus.pairs import Pair
from fairseq_ccmt.errors import InputError, located
from fairseq_ccmt.text.files import check_same_length, or_gzipped, read_lines
from fairseq_ccmt.text.grades import parse_grade

from .base import Source, make_pair


def read_moses(source: Source) -> Iterator[Pair]:
    """PATH.es and PATH.en, or within one language PATH.src and PATH.tgt.

    PATH.ids (a document id first on each line) and PATH.grades are read if present.
    """
    same = source.language == source.target
    sides = ("src", "tgt") if same else (source.language, source.target)
    files = [_file(source.path, side) for side in sides]
    ids, grades = _file(source.path, "ids"), _file(source.path, "grades")
    columns = _read_together(files + [file for file in (ids, grades) if file.exists()])
    for i, texts in enumerate(zip(*(columns[file] for file in files), strict=True)):
        document = columns[ids][i].split("\t")[0] if ids in columns else ""
        pair = make_pair(files[0], i + 1, *texts, document=document)
        if grades in columns and columns[grades][i].strip():
            with located(grades, i + 1):
                pair.grade = parse_grade(columns[grades][i])
        yield pair


def read_multi_reference(source: Source) -> Iterator[Pair]:
    """PATH.orig with PATH.simp.0, PATH.simp.1 and so on, as in ASSET and TurkCorpus."""
    found = source.path.parent.glob(f"{glob.escape(source.path.name)}.simp.*")
    suffixes = {file.name.removesuffix(".gz").rpartition(".")[2] for file in found}
    numbers = sorted(filter(str.isdecimal, suffixes), key=int)
    if not numbers:
        raise InputError("no such file", f"{source.path}.simp.0")
    files = [_file(source.path, s) for s in ("orig", *(f"simp.{n}" for n in numbers))]
    for i, texts in enumerate(zip(*_read_together(files).values(), strict=True), 1):
        yield make_pair(files[0], i, *texts)


def _file(stem: Path, suffix: str) -> Path:
    return or_gzipped(Path(f"{stem}.{suffix}"))


def _read_together(files: Sequence[Path]) -> dict[Path, list[str]]:
    columns = {file: read_lines(file) for file in files}
    check_same_length({str(file): lines for file, lines in columns.items()})
    return columns
