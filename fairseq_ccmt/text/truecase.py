"""Moses-style truecasing, limited to what decoding can undo.

A sentence's first word is lower-cased if that is its usual form elsewhere. The
truecaser in sacremoses is not used: it also recases words in mid-sentence (`US` to
`us`, `May` to `may`), and reads `<` and `|` as markup.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from .moses import JOINER

_FULL_STOP = JOINER + "."
_ENDS = {_FULL_STOP, JOINER + "!", JOINER + "?"}
_PAUSES = {JOINER + mark for mark in ",;:"}


def learn_lower_case_words(segments: Iterable[list[str]]) -> frozenset[str]:
    """The words that, inside sentences, are more often lower-case than capitalised."""
    forms: Counter[str] = Counter()
    for tokens in segments:
        first = set(_first_words(tokens))
        forms.update(token for i, token in enumerate(tokens) if i not in first)
    return frozenset(
        word
        for word, count in forms.items()
        if word.islower() and count > forms[_capitalised(word)]
    )


def truecase(tokens: list[str], lower_case_words: frozenset[str]) -> list[str]:
    tokens = list(tokens)
    for i in _first_words(tokens):
        lower = tokens[i].lower()
        if lower in lower_case_words and _capitalised(lower) == tokens[i]:
            tokens[i] = lower
    return tokens


def detruecase(tokens: list[str]) -> list[str]:
    tokens = list(tokens)
    for i in _first_words(tokens):
        if tokens[i].islower():  # not `pH` or `mRNA`
            tokens[i] = _capitalised(tokens[i])
    return tokens


def _capitalised(word: str) -> str:
    """With a first capital, except where it would mislead: `µg` would read `Mg`."""
    first = word[0]
    if first in "µμ" or len(first.upper()) > 1:
        return word
    return first.upper() + word[1:]


def _first_words(tokens: list[str]) -> Iterator[int]:
    """Where sentences start. `"Run!" he said` has one; `"Run." He ran` has two."""
    end: str | None = _FULL_STOP
    for i, token in enumerate(tokens):
        if token in _ENDS:
            end = token
        elif any(map(str.isalnum, token)):
            if end and not token.startswith(JOINER):
                yield i
            end = None
        elif token in _PAUSES or (token.startswith(JOINER) and end != _FULL_STOP):
            end = None
