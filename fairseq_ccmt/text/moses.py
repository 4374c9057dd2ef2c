"""Moses normalising and tokenising, with the original spacing kept.

Moses's detokeniser guesses where spaces were, and guesses wrong for `10:30`, `mg/kg`,
`m²` and addresses, which changes both facts and word counts. So wherever the
tokeniser cuts inside a word, the token on the punctuation side gets a joiner mark, and
detokenising only follows the marks.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from sacremoses import MosesPunctNormalizer, MosesTokenizer

JOINER = "￭"

# The joiner and SentencePiece's space mark become look-alikes when they are text.
_RESERVED = str.maketrans({JOINER: "■", "▁": "_"})
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff]")
_JOINT = re.compile(f" ?{JOINER} ?")


class _Tokenizer(MosesTokenizer):
    """The same decisions, without rebuilding a set of all letters for each word."""

    _LOWER = frozenset(MosesTokenizer.IsLower)
    _ALPHA = frozenset(MosesTokenizer.IsAlpha)

    def islower(self, text: str) -> bool:
        return self._LOWER.issuperset(text)

    def isanyalpha(self, text: str) -> bool:
        return not self._ALPHA.isdisjoint(text)


class Moses:
    """One set of rules for all of a model's languages, since input names no language.

    The rules are the first language's, with the abbreviations of all.
    """

    def __init__(self, languages: Sequence[str]) -> None:
        # The number rule would turn `1 000` into `1.000`; the other one moves commas.
        self._normalizer = MosesPunctNormalizer(
            languages[0], norm_numbers=False, norm_quote_commas=False
        )
        self._tokenizer = _Tokenizer(languages[0])
        for other in map(MosesTokenizer, languages[1:]):
            self._tokenizer.NONBREAKING_PREFIXES += other.NONBREAKING_PREFIXES
            self._tokenizer.NUMERIC_ONLY_PREFIXES += other.NUMERIC_ONLY_PREFIXES

    def normalize(self, text: str) -> str:
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        text = " ".join(text.translate(_RESERVED).split())
        return " ".join(self._normalizer.normalize(text).split())

    def tokenize(self, text: str) -> list[str]:
        text = self.normalize(text)
        shown = text.replace("MULTI", "MULTX")  # Moses takes DOTMULTI for its own mark
        tokens: list[str] = []
        end = 0
        for found in self._tokenizer.tokenize(shown, escape=False):
            start = shown.index(found, end)
            glued = bool(tokens) and start == end
            end = start + len(found)
            token = text[start:end]
            if glued and token[0].isalnum():
                tokens[-1] += JOINER
            elif glued:
                token = JOINER + token
            tokens.append(token)
        return tokens


def detokenize(tokens: Iterable[str]) -> str:
    return _JOINT.sub("", " ".join(tokens))
