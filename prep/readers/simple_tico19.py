"""Simple TICO-19, in any direction and between any two of its versions."""

from fairseq_ccmt.corpus.pairs import Pair
from fairseq_ccmt.corpus.simple_tico19 import COLUMNS, read_simple_tico19

from .base import Source


def read(source: Source) -> list[Pair]:
    settings = source.settings
    return read_simple_tico19(
        source.path,
        settings.choice("split", ["dev", "test"], "test" if source.is_test else "dev"),
        (source.language, settings.choice("from", COLUMNS, "original")),
        (source.target, settings.choice("to", COLUMNS, "simplified")),
    )
