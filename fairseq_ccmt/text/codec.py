"""Raw text to model tokens and back: Moses, truecasing, then subwords."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError, located
from .files import read_lines, write_lines
from .moses import Moses, detokenize
from .subwords import Subwords, train_bpe
from .truecase import detruecase, learn_lower_case_words, truecase

_LANGUAGES = "languages.txt"
_LOWER_CASE_WORDS = "truecase.txt"
_SUBWORDS = "subwords.model"


@dataclass
class Codec:
    """One codec serves both sides and all languages of a model.

    It never makes a grade tag or one of fairseq's special symbols: `<4>` and `</s>` in
    the text stay text. A tag is put before the encoded line.
    """

    languages: Sequence[str]
    """The output language first."""
    lower_case_words: frozenset[str] = frozenset()
    subwords: Subwords | None = None
    moses: Moses = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.moses = Moses(self.languages)

    @classmethod
    def train(
        cls, languages: Sequence[str], segments: Sequence[list[str]], size: int | None
    ) -> "Codec":
        """Learn from Moses-tokenised segments. Without a `size`, words stay whole."""
        words = learn_lower_case_words(segments)
        lines = (" ".join(truecase(tokens, words)) for tokens in segments)
        return cls(languages, words, Subwords(train_bpe(lines, size)) if size else None)

    def encode(self, text: str) -> str:
        return " ".join(self.encode_tokens(self.moses.tokenize(text)))

    def encode_tokens(self, tokens: list[str]) -> list[str]:
        tokens = truecase(tokens, self.lower_case_words)
        return self.subwords.split(tokens) if self.subwords else tokens

    def decode(self, encoded: str) -> str:
        tokens = encoded.split()
        if self.subwords:
            tokens = self.subwords.merge(tokens)
        return detokenize(detruecase(tokens))

    def save(self, folder: Path) -> None:
        folder.mkdir()
        write_lines(folder / _LANGUAGES, self.languages)
        write_lines(folder / _LOWER_CASE_WORDS, sorted(self.lower_case_words))
        if self.subwords:
            (folder / _SUBWORDS).write_bytes(self.subwords.model)

    @classmethod
    def load(cls, folder: Path, has_subwords: bool) -> "Codec":
        languages = read_lines(folder / _LANGUAGES)
        words = frozenset(read_lines(folder / _LOWER_CASE_WORDS))
        if not has_subwords:
            return cls(languages, words)
        with located(folder / _SUBWORDS):
            if not (folder / _SUBWORDS).is_file():
                raise InputError("the subword model is missing")
            return cls(languages, words, Subwords((folder / _SUBWORDS).read_bytes()))
