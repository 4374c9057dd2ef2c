"""Corpus readers, by the name that a build config gives them."""

from . import lines, records, simple_tico19
from .base import Reader, Source

READERS = {
    "moses": Reader(lines.read_moses),
    "multi-reference": Reader(lines.read_multi_reference, monolingual=True),
    "asset": Reader(lines.read_multi_reference, monolingual=True),
    "turkcorpus": Reader(lines.read_multi_reference, monolingual=True),
    "wikisplit": Reader(records.read_wikisplit, monolingual=True),
    "tsv": Reader(records.read_tsv, keys=("columns",)),
    "jsonl": Reader(records.read_jsonl, keys=("columns",)),
    "simple-tico19": Reader(simple_tico19.read, keys=("split", "from", "to")),
}

__all__ = ["READERS", "Reader", "Source"]
