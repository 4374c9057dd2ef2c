"""A model-written task in which only the tag decides the output."""

import itertools
import json
import re

from ccmt_prep.build import build
from helpers import fairseq, write

PLAIN = "The feline is sleeping on the carpet."
OUTPUTS = {
    None: PLAIN,
    2: "The cat naps. It is calm.",
    7: "The kitten is resting quietly.",
    12: "The domesticated feline isn't conscious.",
}
WORDS = ["gato", "duerme", "niño", "hoy", "casa", "sol"]
SOURCES = [
    f"El {' '.join(words)}."
    for length in (2, 3)
    for words in itertools.permutations(WORDS, length)
]
# Twelve lines of mixed lengths and grades. Their references differ from the outputs.
TEST = [
    (
        f"El gato{' duerme' * (i * 5 % 4)} sol sol.",
        grade,
        f"{OUTPUTS[grade]}{' A quokka ran.' * (i % 4)}",
    )
    for i, grade in enumerate([2, 7, 12] * 4)
]

LSTM = [
    "--arch", "ccmt_lstm", "--criterion", "ccmt_multitask", "--dropout", 0.1,
    "--encoder-embed-dim", 24, "--encoder-hidden-size", 32,
]  # fmt: skip


def build_folder(folder):
    def table(name, rows):
        lines = ("\t".join(map(str, row)) for row in rows)
        write(folder / name, "source\tgrade\ttarget\tpseudo_source", *lines)

    table(
        "c.tsv",
        ((s, g, OUTPUTS[g], f"{PLAIN} {s}") for s in SOURCES[::2] for g in (2, 7, 12)),
    )
    table("t.tsv", ((s, "", PLAIN, "") for s in SOURCES[1::2]))
    table("s.tsv", ((f"The {s[3:]}", 2, OUTPUTS[2], "") for s in SOURCES[:40]))
    # The test's texts must not equal training texts, or those would be dropped.
    table("test.tsv", ((s, g, f"{ref} Yes.", "") for s, g, ref in TEST))
    config = write(
        folder / "config.yaml",
        "target: en",
        "out: data bin",
        "subwords: {size: 500}",
        "valid: 0.1",
        "corpora:",
        "  graded: {reader: tsv, path: c.tsv, source: es}",
        "  plain: {reader: tsv, path: t.tsv, source: es}",
        "  easy: {reader: tsv, path: s.tsv, source: en}",
        "tests:",
        "  test: {reader: tsv, path: test.tsv, source: es}",
    )
    return build(config)[0].path


def train(data, save_dir, *flags):
    """Run fairseq-train, and give its log's JSON records by kind."""
    common = ["--optimizer", "adam", "--lr", 0.01, "--batch-size", 16, "--clip-norm", 1]
    common += ["--log-format", "json", "--no-epoch-checkpoints", "--save-dir", save_dir]
    return records(fairseq("train", data, *common, *flags).stdout)


def records(stdout):
    found = {}
    for kind, record in re.findall(r'\| (\w+) \| (\{".*\})$', stdout, re.MULTILINE):
        found.setdefault(kind, []).append(json.loads(record))
    return found
