"""`ccmt-prep build`: from a config to a folder that `fairseq-train` reads."""

import logging
import shutil
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from fairseq_ccmt.corpus.folder import CODEC, BuiltFolder, Part
from fairseq_ccmt.corpus.pairs import Pair
from fairseq_ccmt.text.codec import Codec
from fairseq_ccmt.text.files import write_lines

from . import binarize, output, splits
from .config import HELD_OUT, BuildConfig, load_config
from .ledger import Ledger
from .loading import load_corpus, load_test

logger = logging.getLogger(__name__)

DROPPED = "dropped.txt"

Subsets = dict[str, list[Pair]]


def build(config_file: Path | str) -> tuple[BuiltFolder, Ledger]:
    """Build the folder that the config describes, and say what was left out."""
    config = load_config(Path(config_file))
    output.check_replaceable(config.out)
    ledger = Ledger()
    tests = {test.name: load_test(test) for test in config.tests}
    subsets = _split_corpora(config, tests, ledger)
    _check_nothing_is_emptied(config, subsets, ledger)
    codec, encoded = binarize.encode(config, {**subsets, **tests})

    def misfit(pair: Pair) -> str | None:
        lengths = [len(encoded[text].split()) for text in binarize.sides([pair])]
        if max(lengths) > config.max_length:
            return f"longer than {config.max_length} tokens"
        return None if min(lengths) else "with an empty side"

    for name in {"train", "valid"} & set(subsets):
        subsets[name] = ledger.keep(subsets[name], misfit)
    _check_nothing_is_emptied(config, subsets, ledger)
    subsets = {name: pairs for name, pairs in {**subsets, **tests}.items() if pairs}
    if "valid" not in subsets:
        logger.warning("Warning: no valid subset; train with --disable-validation")
    with output.replacing(config.out) as path:
        write_lines(path / DROPPED, sorted(ledger.lines()))
        _write(path, config, subsets, codec, encoded)
    return BuiltFolder.load(config.out), ledger


def _split_corpora(config: BuildConfig, tests: Subsets, ledger: Ledger) -> Subsets:
    pairs = [pair for corpus in config.corpora for pair in load_corpus(corpus, ledger)]
    corpora: Subsets = {corpus.name: [] for corpus in config.corpora}
    for pair in splits.without_tests(pairs, tests, ledger):
        corpora[pair.corpus].append(pair)
    sizes = {corpus.name: corpus.held_out for corpus in config.corpora}
    return splits.split(corpora, sizes, config.seed, ledger)


def _check_nothing_is_emptied(
    config: BuildConfig, subsets: Subsets, ledger: Ledger
) -> None:
    trained = {pair.corpus for pair in subsets.get("train", [])}
    for corpus in config.corpora:
        if corpus.name not in trained:
            why = ledger.summary(corpus.name) or f"all are in {' or '.join(HELD_OUT)}"
            corpus.source.settings.fail(
                f"no pair of {corpus.name!r} is left to train on: {why}"
            )


def _write(
    path: Path,
    config: BuildConfig,
    subsets: Subsets,
    codec: Codec,
    encoded: binarize.Encoded,
) -> None:
    parts = {name: _parts(pairs) for name, pairs in subsets.items()}
    folder = BuiltFolder(path, config.target, codec.subwords is not None, parts)
    codec.save(path / CODEC)
    shutil.copyfile(config.settings.file, path / "config.yaml")
    if borrowed := config.vocabulary_from:
        shutil.copyfile(borrowed.path / binarize.DICTIONARY, path / binarize.DICTIONARY)
    else:
        lines = (encoded[text] for text in binarize.sides(subsets["train"]))
        binarize.write_dictionary(codec, lines, path)
    for name, pairs in subsets.items():
        binarize.binarize(name, pairs, encoded, path)
        if name != "train":
            folder.write_text(name, pairs)
    folder.save()


def _parts(pairs: Sequence[Pair]) -> list[Part]:
    runs = groupby(pairs, lambda pair: (pair.corpus, pair.task, pair.source_lang))
    return [Part(*key, rows=sum(1 for _ in run)) for key, run in runs]
