"""Controlled pairs made by machine from a corpus of another task."""

from functools import partial

from fairseq_ccmt.corpus.pairs import Pair

from . import apertium
from .clauses import split_clauses
from .ledger import Ledger
from .parallel import map_chunks


def translate_sources(pairs: list[Pair], language: str, ledger: Ledger) -> list[Pair]:
    """From simplification pairs: the complex side is translated into `language`."""
    sources = list(dict.fromkeys(pair.source for pair in pairs))
    translate = partial(
        apertium.translate, source=pairs[0].target_lang, target=language
    )
    found = dict(
        zip(sources, map_chunks(translate, sources, "translating"), strict=True)
    )
    for pair in pairs:
        pair.pseudo_source, pair.source = pair.source, found[pair.source]
        pair.source_lang = language
    return ledger.keep(pairs, lambda p: None if p.source else "with no translation")


def split_targets(pairs: list[Pair], ledger: Ledger) -> list[Pair]:
    """From translation pairs: the English side is cut into shorter sentences."""
    for pair in pairs:
        pair.pseudo_source = pair.targets[0]
        pair.targets = (split_clauses(pair.pseudo_source),)
    return ledger.keep(
        pairs,
        lambda p: "with no clause to split" if p.pseudo_source in p.targets else None,
    )
