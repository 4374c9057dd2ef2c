"""Tables as spreadsheets and corpus builders save them."""

import csv
import io
import logging
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path

from ..errors import InputError
from .files import read_text

logger = logging.getLogger(__name__)

Row = tuple[int, dict[str, str]]
"""A row's first line in the file, and its cells by column name."""

_HEADER_WITHIN = 20  # rows
_USUAL_COLUMN_NAMES = [
    "source",
    "target",
    "src",
    "tgt",
    "trg",
    "es",
    "en",
    "spanish",
    "english",
    "español",
    "inglés",
    "complex",
    "simple",
    "original",
    "simplified",
    "simplification",
    "translation",
    "input",
    "output",
]
_QUOTED_TSV_CELL = re.compile(r'(?<![^\t\n])"(?:[^"\t]|"")*"(?![^\t\n])')


def column_key(name: str) -> str:
    """`Source Grade ` and `source_grade` name the same column."""
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def read_table(
    path: Path, required: Collection[str], headerless: Sequence[str] = ()
) -> list[Row]:
    """The rows under the header that names the `required` columns.

    Tabs, commas or semicolons may part the cells. Empty rows and title rows are passed
    over. Given `headerless` names, a tab-separated file needs no header.
    """
    text = read_text(path).replace("\r", " ")
    for delimiter in "\t,;":
        rows = _rows(text, delimiter, path)
        for above, (line, cells) in enumerate(_first_rows(rows)):
            names = [column_key(cell) for cell in cells]
            if set(required) <= set(names):
                if above:
                    logger.info("%s: the table starts at line %d", path, line)
                if twice := [n for n in names if n and names.count(n) > 1]:
                    raise InputError(f"two columns are named {twice[0]!r}", path, line)
                return _named(rows, names, path)
    if not text.strip():
        return []
    if headerless and "\t" in text.strip():
        return _without_header(_named(_rows(text, "\t", path), headerless, path), path)
    cause = f"no header row with the columns {', '.join(required)}"
    raise InputError(cause + (", and no tabs" if headerless else ""), path, 1)


def _without_header(table: list[Row], path: Path) -> list[Row]:
    line, cells = table[0]
    first = [cell for cell in cells.values() if cell]
    if any(column_key(cell) in _USUAL_COLUMN_NAMES for cell in first):
        cause = f"this looks like a header; name its columns {', '.join(cells)}"
        raise InputError(cause, path, line)
    logger.info(
        "%s has no header, so line %d is data: %.60s", path, line, " | ".join(first)
    )
    return table


def _first_rows(rows: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, list]]:
    try:
        yield from islice(rows, _HEADER_WITHIN)
    except InputError:  # broken quoting, under a delimiter that is not the file's
        return


def _rows(text: str, delimiter: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    # Corpora leave quotation marks bare between tabs; spreadsheets quote whole cells.
    bare = delimiter == "\t" and '"' in _QUOTED_TSV_CELL.sub("", text)
    reader = csv.reader(
        io.StringIO(text, newline="\n"),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"a cell is badly quoted or too long: {error}", path, line
        ) from None


def _named(
    rows: Iterator[tuple[int, list[str]]], names: Sequence[str], path: Path
) -> list[Row]:
    table = []
    for line, cells in rows:
        if len(cells) < 2 or "".join(cells[len(names) :]).strip():
            cause = f"{len(cells)} cells for the columns {', '.join(names)}"
            raise InputError(cause, path, line)
        padded = [" ".join(cell.split()) for cell in cells] + [""] * len(names)
        table.append((line, dict(zip(names, padded, strict=False))))
    return table
