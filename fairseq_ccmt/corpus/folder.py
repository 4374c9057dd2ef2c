"""The built folder that `ccmt-prep build` writes and the `ccmt` task reads.

The format is described in docs/data.md.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from ..errors import InputError
from ..text.codec import Codec
from ..text.files import check_same_length, read_lines, read_text, write_lines
from .pairs import Pair

FORMAT_VERSION = 1
MANIFEST = "ccmt.json"
CODEC = "codec"
TEXT = "text"
SOURCE, TARGET = "src", "tgt"
"""fairseq's names for the two sides, since the source side mixes languages."""


@dataclass(frozen=True)
class Part:
    """A run of a subset's rows that share corpus, task and source language."""

    corpus: str
    task: str
    source: str
    rows: int


@dataclass(frozen=True)
class HeldOutText:
    """A held-out subset's raw text, by row. An empty string is a missing value."""

    references: list[list[str]]
    """One list for each reference file."""
    pseudo_sources: list[str]


@dataclass
class BuiltFolder:
    path: Path
    target: str
    subwords: bool
    subsets: dict[str, list[Part]]
    files: Sequence[str] = ()
    """All that the build wrote: a rebuild must delete nothing else."""

    @staticmethod
    def is_at(path: Path) -> bool:
        return (path / MANIFEST).is_file()

    @classmethod
    def load(cls, path: Path) -> "BuiltFolder":
        manifest = path / MANIFEST
        text = read_text(manifest)
        try:
            data = json.loads(text)
            if (version := data["format_version"]) <= FORMAT_VERSION:
                subsets = {
                    name: [Part(**part) for part in parts]
                    for name, parts in data["subsets"].items()
                }
                return cls(
                    path, data["target"], data["subwords"], subsets, data["files"]
                )
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            line = getattr(error, "lineno", None)
            raise InputError(
                f"damaged ({error}); build again", manifest, line
            ) from None
        cause = f"format {version} needs a newer fairseq-ccmt than this one"
        raise InputError(cause, manifest)

    def save(self) -> None:
        """Write the manifest, last of all."""
        data = {
            "format_version": FORMAT_VERSION,
            "target": self.target,
            "subwords": self.subwords,
            "subsets": {
                name: [asdict(part) for part in parts]
                for name, parts in self.subsets.items()
            },
            "files": sorted({*self.files_present(), MANIFEST}),
        }
        write_lines(self.path / MANIFEST, [json.dumps(data, indent=1)])

    def files_present(self) -> list[str]:
        files = (path for path in self.path.rglob("*") if not path.is_dir())
        return [path.relative_to(self.path).as_posix() for path in files]

    def codec(self) -> Codec:
        return Codec.load(self.path / CODEC, self.subwords)

    def text_file(self, subset: str, suffix: str) -> Path:
        return self.path / TEXT / f"{subset}.{suffix}"

    def write_text(self, subset: str, pairs: Sequence[Pair]) -> None:
        columns = {
            "src": [pair.source for pair in pairs],
            "grades": [str(pair.grade or "none") for pair in pairs],
        }
        for i in range(max(len(pair.targets) for pair in pairs)):
            columns[f"ref{i}"] = ["".join(pair.targets[i : i + 1]) for pair in pairs]
        if any(pair.source_grade for pair in pairs):
            columns["source-grades"] = [str(p.source_grade or "none") for p in pairs]
        if any(pair.pseudo_source for pair in pairs):
            columns["pseudo-source"] = [pair.pseudo_source or "" for pair in pairs]
        (self.path / TEXT).mkdir(exist_ok=True)
        for suffix, lines in columns.items():
            write_lines(self.text_file(subset, suffix), lines)

    def read_text(self, subset: str) -> HeldOutText | None:
        """None for a subset that keeps no raw text, such as `train`."""
        prefix = f"{TEXT}/{subset}."
        columns = {
            name.removeprefix(prefix): read_lines(self.path / name)
            for name in self.files
            if name.startswith(prefix)
        }
        if not columns:
            return None
        rows = sum(part.rows for part in self.subsets[subset])
        named = {f"{self.path / prefix}{key}": lines for key, lines in columns.items()}
        check_same_length({f"the subset {subset}": range(rows), **named})
        references = [lines for key, lines in columns.items() if key.startswith("ref")]
        return HeldOutText(references, columns.get("pseudo-source", [""] * rows))
