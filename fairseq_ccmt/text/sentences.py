"""Sentences of English and Spanish text, found by pySBD."""

import re
from bisect import bisect_left
from functools import cache
from itertools import accumulate

import pysbd

from .language import FUNCTION_WORDS

_QUOTES = str.maketrans("", "", '"“”«»()[]')
_MAY_END = re.compile(r"[.!?…]\W*$")
_INITIAL = re.compile(r"[A-Z]\.")
_WORD = re.compile(r"[^\W_]+")


def split_sentences(text: str, lang: str) -> list[str]:
    """The text's sentences, cut at white space only and with nothing left out."""
    tokens = text.split()
    starts = [0, *_sentence_starts(tokens, lang)] if tokens else []
    ends = [*starts[1:], len(tokens)]
    return [" ".join(tokens[i:j]) for i, j in zip(starts, ends, strict=False)]


@cache
def _segmenter(lang: str) -> pysbd.Segmenter:
    return pysbd.Segmenter(language=lang, char_span=True)


def _sentence_starts(tokens: list[str], lang: str) -> list[int]:
    possible = {i + 1 for i, token in enumerate(tokens[:-1]) if _MAY_END.search(token)}
    if not possible:
        return []
    # pySBD never splits inside quotes or brackets, so that a quoted speech would count
    # as one long sentence. It is shown the text without them.
    shown = [token.translate(_QUOTES).replace("…", "...") for token in tokens]
    offsets = [0, *accumulate(len(token) + 1 if token else 0 for token in shown)]
    spans = _segmenter(lang).segment(" ".join(filter(None, shown)))
    found = {bisect_left(offsets, span.start) for span in spans}
    # It also takes every single capital for an initial, as in `vitamin D. It helps`.
    openers = FUNCTION_WORDS[lang].title().split()
    found |= {
        i for i in possible if _INITIAL.fullmatch(tokens[i - 1]) and shown[i] in openers
    }
    # In cased text, a lower-case word continues its sentence: `p. ej.`, `"Go!" he`.
    cased = not _is_lower(tokens[0])
    return [i for i in sorted(found & possible) if not (cased and _is_lower(tokens[i]))]


def _is_lower(token: str) -> bool:
    word = _WORD.search(token)
    return word is not None and word[0].islower() and word[0][0].isalpha()
