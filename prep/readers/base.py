"""What every reader takes and gives."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from fairseq_ccmt.corpus.pairs import Pair
from fairseq_ccmt.errors import located
from fairseq_ccmt.text.grades import parse_grade, split_tag

from ..settings import Settings


@dataclass(frozen=True)
class Source:
    """Where a corpus is, its languages, and its entry in the config."""

    path: Path
    language: str
    target: str
    settings: Settings
    is_test: bool


@dataclass(frozen=True)
class Reader:
    read: Callable[[Source], Iterable[Pair]]
    keys: Sequence[str] = ()
    """The config keys that only this reader has."""
    monolingual: bool = False


def make_pair(
    file: Path,
    line: int,
    source: str,
    *targets: str,
    grade: str = "",
    source_grade: str = "",
    document: str = "",
    pseudo_source: str = "",
) -> Pair:
    """A pair from a file's strings. A tag that starts the source is its grade."""
    with located(file, line):
        tag, source = split_tag(source)
        return Pair(
            source=_tidy(source),
            targets=tuple(filter(None, map(_tidy, targets))),
            origin=(str(file), line),
            grade=parse_grade(grade) if grade.strip() else tag,
            source_grade=parse_grade(source_grade.strip() or None),
            document=_tidy(document) or None,
            pseudo_source=_tidy(pseudo_source) or None,
        )


def _tidy(text: str) -> str:
    return " ".join(text.split())
