"""Writes the quickstart's corpora, from phrases.yaml, into the folder given."""

import itertools
import random
import sys
from pathlib import Path

import yaml

from fairseq_ccmt.text.files import read_text, write_lines

PATTERNS = {
    "es": "{} {} {} porque {}.",
    "11": "{} {} {} because {}.",
    "7": "{} {} {} because {}.",
    "3": "{} {} {}. That is because {}.",
}
GRADES = ("3", "7", "11")


def sentences() -> list[dict[str, str]]:
    """Every sentence in all its versions, in a fixed random order."""
    groups = yaml.safe_load(read_text(Path(__file__).with_name("phrases.yaml")))
    choices = list(itertools.product(*groups.values()))
    random.Random(1).shuffle(choices)
    return [
        {
            name: pattern.format(*(phrase[i] for phrase in choice))
            for i, (name, pattern) in enumerate(PATTERNS.items())
        }
        for choice in choices
    ]


def main(folder: Path) -> None:
    everything = sentences()
    held_out, seen = everything[:20], everything[20:420]
    tables = {
        "controlled": [(s, "es", grade) for s in seen[:300] for grade in GRADES],
        "translate": [(s, "es", "11") for s in seen[200:]],
        "simplify": [(s, "11", grade) for s in seen[300:] for grade in GRADES[:2]],
        "held-out": [(s, "es", grade) for s in held_out for grade in GRADES],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, rows in tables.items():
        lines = (
            f"{s[side]}\t{s[grade]}\t{grade}\t{s['11']}" for s, side, grade in rows
        )
        header = "source\ttarget\tgrade\tpseudo_source"
        write_lines(folder / f"{name}.tsv", [header, *lines])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
