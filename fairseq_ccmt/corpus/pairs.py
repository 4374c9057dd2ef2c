"""The one record that every corpus reader gives."""

from dataclasses import dataclass

TASKS = ("controlled", "translate", "simplify")


@dataclass(slots=True)
class Pair:
    """A source segment and what to write for it."""

    source: str
    targets: tuple[str, ...]
    """Several for a multi-reference set. A training pair has one."""
    origin: tuple[str, int]
    """The file and line that it was read from."""
    grade: int | None = None
    """The grade of the target, which becomes the tag."""
    source_grade: int | None = None
    document: str | None = None
    pseudo_source: str | None = None
    """The source in the target's language, not simplified: what SARI compares with."""
    corpus: str = ""
    task: str = ""
    source_lang: str = ""
    target_lang: str = ""
