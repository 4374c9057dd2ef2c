"""From a corpus's entry in the config to clean pairs, each with its task and grade."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fairseq_ccmt.corpus.pairs import Pair
from fairseq_ccmt.errors import InputError
from fairseq_ccmt.metrics.control import reference_level
from fairseq_ccmt.text.grades import grade_of_level

from .config import CorpusConfig
from .ledger import Ledger
from .parallel import map_chunks


def load_corpus(config: CorpusConfig, ledger: Ledger) -> list[Pair]:
    """Training pairs, one for each reference."""
    pairs = ledger.keep(_read(config), _lacks_text)
    pairs = [replace(pair, targets=(text,)) for pair in pairs for text in pair.targets]
    pairs = _graded(pairs, config, ledger)
    seen: set[tuple] = set()

    def repeated(pair: Pair) -> str | None:
        before = len(seen)
        seen.add((pair.source, pair.targets, pair.grade))
        return "repeated" if len(seen) == before else None

    pairs = ledger.keep(pairs, repeated)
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
    return _graded(pairs, config, None)


def _read(config: CorpusConfig) -> list[Pair]:
    source = config.source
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


def _graded(
    pairs: list[Pair], config: CorpusConfig, ledger: Ledger | None
) -> list[Pair]:
    has_grades = any(pair.grade for pair in pairs)
    task = config.task or _default_task(config, pairs, has_grades)
    default = "none" if task == "translate" else "data" if has_grades else "ari"
    grades = config.grades or default
    for pair in pairs:
        pair.task = task
    if grades == "ari":
        measure = partial(_measured_grades, config.source.target)
        found = map_chunks(
            measure, [p.targets for p in pairs], f"grading {config.name}"
        )
        for pair, grade in zip(pairs, found, strict=True):
            pair.grade = grade
        if ledger:
            return ledger.keep(
                pairs, lambda p: None if p.grade else "with no word to grade"
            )
    elif grades != "data":
        for pair in pairs:
            pair.grade = None if grades == "none" else int(grades)
    elif missing := [pair for pair in pairs if not pair.grade]:
        cause = "no grade; give every pair one, or set grades: ari"
        raise InputError(cause, *missing[0].origin)
    return pairs


def _default_task(config: CorpusConfig, pairs: Sequence[Pair], has_grades: bool) -> str:
    if config.source.language == config.source.target:
        return "simplify"
    simplified = any(p.pseudo_source not in (None, *p.targets) for p in pairs)
    graded = config.grades != "none" and (config.grades or has_grades or simplified)
    return "controlled" if graded else "translate"


def _measured_grades(lang: str, targets: Sequence[Sequence[str]]) -> list[int | None]:
    levels = (reference_level(texts, lang) for texts in targets)
    return [None if level is None else grade_of_level(level) for level in levels]
