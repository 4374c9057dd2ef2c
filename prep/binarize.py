"""Encodes subsets, and hands them to `fairseq-preprocess`."""

import logging
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from fairseq_ccmt.corpus.folder import SOURCE, TARGET
from fairseq_ccmt.corpus.pairs import Pair
from fairseq_ccmt.text.codec import Codec
from fairseq_ccmt.text.files import write_lines
from fairseq_ccmt.text.grades import with_tag
from fairseq_ccmt.text.moses import Moses

from .config import BuildConfig
from .parallel import map_chunks

Encoded = Mapping[str, str]
"""Each raw text's encoding."""

DICTIONARY = f"dict.{SOURCE}.txt"


def sides(pairs: Iterable[Pair]) -> Iterable[str]:
    return (text for pair in pairs for text in (pair.source, pair.targets[0]))


def encode(
    config: BuildConfig, subsets: Mapping[str, Sequence[Pair]]
) -> tuple[Codec, Encoded]:
    """The codec, learnt from `train` alone or borrowed, and all subsets' encodings."""
    codec = config.vocabulary_from.codec() if config.vocabulary_from else None
    sources = sorted({pair.source_lang for pair in subsets["train"]} - {config.target})
    languages = codec.languages if codec else [config.target, *sources]
    texts = list(dict.fromkeys(t for pairs in subsets.values() for t in sides(pairs)))
    lines = map_chunks(partial(_tokenize, languages), texts, "tokenising")
    tokenized = dict(zip(texts, lines, strict=True))
    if codec is None:
        segments = [
            tokenized[t].split() for t in dict.fromkeys(sides(subsets["train"]))
        ]
        with config.settings.at("subwords"):
            codec = Codec.train(languages, segments, config.subword_size)
    return codec, {
        text: " ".join(codec.encode_tokens(line.split()))
        for text, line in tokenized.items()
    }


def _tokenize(languages: Sequence[str], texts: Sequence[str]) -> list[str]:
    moses = Moses(languages)
    return [" ".join(moses.tokenize(text)) for text in texts]


def write_dictionary(codec: Codec, lines: Iterable[str], folder: Path) -> None:
    """All subwords, used or not, so that any text can be encoded without `<unk>`."""
    from fairseq_ccmt.tasks.dictionary import GradeDictionary  # loads torch

    counts = Counter(symbol for line in lines for symbol in line.split())
    counts.update(dict.fromkeys(codec.subwords.pieces() if codec.subwords else (), 0))
    GradeDictionary.from_counts(counts).save(str(folder / DICTIONARY))


def binarize(name: str, pairs: Sequence[Pair], encoded: Encoded, folder: Path) -> None:
    """Run `fairseq-preprocess`, in this process so that torch loads only once."""
    from fairseq import options
    from fairseq_cli import preprocess

    preprocess.logger.setLevel(logging.WARNING)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        text, binary = Path(scratch, "text"), Path(scratch, "binary")
        tagged = (with_tag(pair.grade, encoded[pair.source]) for pair in pairs)
        write_lines(text.with_suffix(f".{SOURCE}"), tagged)
        write_lines(
            text.with_suffix(f".{TARGET}"), (encoded[p.targets[0]] for p in pairs)
        )
        flags = {
            "task": "ccmt",
            "source-lang": SOURCE,
            "target-lang": TARGET,
            "trainpref": text,
            "destdir": binary,
            "srcdict": folder / DICTIONARY,
        }
        arguments = ["--joined-dictionary", *(f"--{k}={v}" for k, v in flags.items())]
        try:
            preprocess.main(options.get_preprocessing_parser().parse_args(arguments))
        finally:
            for handler in list(preprocess.logger.handlers):  # it leaves its log open
                preprocess.logger.removeHandler(handler)
                handler.close()
        for file in binary.glob("train.*"):
            file.rename(folder / file.name.replace("train", name, 1))
    shutil.copyfile(folder / DICTIONARY, folder / f"dict.{TARGET}.txt")
