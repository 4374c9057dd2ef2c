"""Corpora kept as one record for each pair."""

import json
import logging
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from pathlib import Path

from sacremoses import MosesDetokenizer

from fairseq_ccmt.corpus.pairs import Pair
from fairseq_ccmt.errors import InputError, located
from fairseq_ccmt.text.files import or_gzipped, read_lines
from fairseq_ccmt.text.tables import column_key, read_table

from .base import Source, make_pair

logger = logging.getLogger(__name__)

FIELDS = ("source", "target", "grade", "source_grade", "document", "pseudo_source")


def read_tsv(source: Source) -> Iterator[Pair]:
    """A table with a header, or tab-separated source, target and optionally grade."""
    file, columns = or_gzipped(source.path), _columns(source)
    required = _required(source)
    headerless = () if "columns" in source.settings else FIELDS[:3]
    rows = read_table(file, required, headerless)
    _note_unused(file, rows[0][1] if rows else (), columns.values())
    for line, cells in rows:
        values = {field: cells.get(column, "") for field, column in columns.items()}
        yield make_pair(
            file, line, values.pop("source"), values.pop("target"), **values
        )


def read_jsonl(source: Source) -> Iterator[Pair]:
    """One JSON object a line. `target` may be a list of references."""
    file, columns = or_gzipped(source.path), _columns(source)
    required = _required(source)
    keys: dict[str, object] = {}
    for line, text in _filled_lines(file):
        with located(file, line):
            record = _parse_object(text)
            if missing := [key for key in required if key not in record]:
                raise InputError(f"the object has no {missing[0]!r}")
            keys.update(record)
            found = {field: record.get(column) for field, column in columns.items()}
            target = found.pop("target")
            targets = target if isinstance(target, list) else [target]
            texts = [_as_text(value) for value in (found.pop("source"), *targets)]
            values = {field: _as_text(value) for field, value in found.items()}
        yield make_pair(file, line, *texts, **values)
    _note_unused(file, keys, columns.values())


def read_wikisplit(source: Source) -> Iterator[Pair]:
    """WikiSplit (Botha et al. 2018): tokenised, with `<::::>` between sentences."""
    file = or_gzipped(source.path)
    for line, text in _filled_lines(file):
        sides = text.rstrip().split("\t")
        if len(sides) != 2:
            raise InputError(f"{len(sides)} tab-separated cells, not 2", file, line)
        yield make_pair(file, line, *map(_detokenize, sides))


def _columns(source: Source) -> dict[str, str]:
    """The file's name for each field."""
    renamed = source.settings.section("columns")
    renamed.allow(FIELDS)
    return {field: column_key(renamed.text(field, field)) for field in FIELDS}


def _required(source: Source) -> list[str]:
    """The columns of source and target, and any others that the config names."""
    renamed = source.settings.section("columns")
    fields = (f for f in FIELDS if f in FIELDS[:2] or f in renamed)
    return list(map(_columns(source).__getitem__, fields))


def _note_unused(file: Path, found: Iterable[str], used: Collection[str]) -> None:
    if unused := [name for name in found if name and name not in used]:
        logger.warning("%s: not used: %s (see 'columns')", file, ", ".join(unused))


def _filled_lines(file: Path) -> Iterator[tuple[int, str]]:
    return ((i, text) for i, text in enumerate(read_lines(file), 1) if text.strip())


def _parse_object(text: str) -> dict[str, object]:
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON: {error.msg} at column {error.colno}") from None
    if not isinstance(record, dict):
        raise InputError("not a JSON object")
    return {column_key(key): value for key, value in record.items()}


def _as_text(value: object) -> str:
    if isinstance(value, list | dict | bool):
        raise InputError(f"expected text or a number, not {json.dumps(value)[:40]}")
    text = "" if value is None else str(value)
    if re.search("[\0\ud800-\udfff]", text):
        raise InputError("a \\u escape does not stand for a character of text")
    return text


@cache
def _detokenizer() -> MosesDetokenizer:
    return MosesDetokenizer("en")


def _detokenize(text: str) -> str:
    """Undo WikiSplit's tokenising, which would add words and so lower ARI."""
    text = text.replace("<::::>", " ").replace("''", '"').replace("``", '"')
    text = re.sub(r"(?<=\w) ([-/]) (?=\w)", r"\1", text).replace(" n't", "n't")
    return _detokenizer().detokenize(text.split(), unescape=False)
