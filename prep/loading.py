"""From a corpus's entry in the config to clean pairs, each with its task and grade."""

import logging
import zlib
from collections.abc import Sequence
from dataclasses import replace

from fairseq_ccmt.corpus.pairs import Pair
from fairseq_ccmt.errors import InputError

from . import grading, silver
from .config import CorpusConfig
from .ledger import Ledger

logger = logging.getLogger(__name__)


def load_corpus(config: CorpusConfig, ledger: Ledger) -> list[Pair]:
    """Training pairs, one for each reference."""
    pairs = ledger.keep(_read(config), _lacks_text)
    pairs = [replace(pair, targets=(text,)) for pair in pairs for text in pair.targets]
    if config.silver == "apertium" and pairs:
        with config.source.settings.at("silver"):
            pairs = silver.translate_sources(pairs, config.source.language, ledger)
    elif config.silver == "clauses":
        pairs = silver.split_targets(pairs, ledger)

    method = _set_task(pairs, config)
    if method == "nearest":
        pairs = grading.nearest_versions(pairs, ledger)
    else:
        grading.set_grades(pairs, method)
    if method == "ari":
        pairs = ledger.keep(
            pairs, lambda p: None if p.grade else "with no word to grade"
        )
    pairs = _without_repeats(pairs, ledger)
    for pair in pairs:
        if zlib.crc32(pair.source.encode()) < config.untagged * 2**32:
            pair.grade = None
    return pairs


def load_test(config: CorpusConfig) -> list[Pair]:
    """A test set, whole: leaving out a line would change the benchmark."""
    pairs = _read(config)
    for pair in pairs:
        if fault := _lacks_text(pair):
            raise InputError(f"a test set cannot have a pair {fault}", *pair.origin)
    grading.set_grades(pairs, _set_task(pairs, config))
    return pairs


def _read(config: CorpusConfig) -> list[Pair]:
    source = config.source
    if config.silver == "apertium":  # the files are all in the target's language
        source = replace(source, language=source.target)
    pairs = list(config.reader.read(source))
    if not any(pair.source or pair.targets for pair in pairs):
        source.settings.fail(f"the corpus {config.name!r} is empty: {source.path}")
    for pair in pairs:
        pair.corpus = config.name
        pair.source_lang, pair.target_lang = source.language, source.target
        if source.language == source.target:
            pair.pseudo_source = pair.pseudo_source or pair.source
    return pairs


def _lacks_text(pair: Pair) -> str | None:
    return None if pair.source and any(pair.targets) else "with an empty side"


def _without_repeats(pairs: Sequence[Pair], ledger: Ledger) -> list[Pair]:
    first: dict[tuple, Pair] = {}

    def repeated(pair: Pair) -> str | None:
        key = pair.source, pair.targets, pair.grade
        return None if first.setdefault(key, pair) is pair else "repeated"

    return ledger.keep(pairs, repeated)


def _set_task(pairs: Sequence[Pair], config: CorpusConfig) -> str:
    """Give the pairs their task, and say where their grades are to come from."""
    has_grades = any(pair.grade for pair in pairs)
    simplified = any(p.pseudo_source not in (None, *p.targets) for p in pairs)
    if config.task:
        task = config.task
    elif config.source.language == config.source.target:
        task = "simplify"
    elif config.grades != "none" and (config.grades or has_grades or simplified):
        task = "controlled"
    else:
        task = "translate"
    for pair in pairs:
        pair.task = task
    default = "none" if task == "translate" else "data" if has_grades else "ari"
    if not config.grades and default == "ari":
        logger.info("%s has no grades of its own; they are measured", config.name)
    return config.grades or default
