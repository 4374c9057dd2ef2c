"""Simple TICO-19 (Shardlow & Alva-Manchego 2022): health text, simplified twice.

Translators simplified the English and the Spanish separately. The two languages' files
share ids but not row order, and 34 ids of the test set occur twice.
"""

from pathlib import Path

from ..errors import InputError
from ..text.files import or_gzipped
from ..text.tables import Row, read_table
from .pairs import Pair

COLUMNS = {"original": "original", "simplified": "simplification"}


def read_simple_tico19(
    folder: Path,
    split: str,
    source: tuple[str, str],
    target: tuple[str, str],
) -> list[Pair]:
    """One pair for each distinct id, in the target file's order.

    `source` and `target` are a language and a key of `COLUMNS`. Of an id that occurs
    twice, the first row counts.
    """
    if (folder / "dataset").is_dir():
        folder /= "dataset"
    source_file, target_file = (
        or_gzipped(folder / f"simpletico19.{split}.{lang}.csv")
        for lang, _ in (source, target)
    )
    sources, targets = _by_id(source_file), _by_id(target_file)
    for rows, file, others, other_file in (
        (sources, source_file, targets, target_file),
        (targets, target_file, sources, source_file),
    ):
        for key in sorted(rows.keys() - others.keys()):
            raise InputError(f"id {key} is not in {other_file}", file, rows[key][0])
    return [
        Pair(
            source=sources[key][1][COLUMNS[source[1]]],
            targets=(cells[COLUMNS[target[1]]],),
            origin=(str(target_file), line),
            document=key.rpartition(":")[0],
            pseudo_source=cells["original"],
        )
        for key, (line, cells) in targets.items()
    ]


def _by_id(path: Path) -> dict[str, Row]:
    rows: dict[str, Row] = {}
    for line, cells in read_table(path, ["stringid", *COLUMNS.values()]):
        rows.setdefault(cells["stringid"], (line, cells))
    return rows
