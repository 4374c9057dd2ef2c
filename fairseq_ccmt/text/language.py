"""A rough guess at a corpus's language, to catch files passed in the wrong place."""

import re
from collections import Counter
from collections.abc import Iterable

FUNCTION_WORDS = {
    "en": "the of and to is that it was with for are this you he she they not have",
    "es": "el la los las de que y en un una es se por con del para fue su lo está",
    "fr": "le la les des de que et en un une est du dans pour il elle qui pas au sur",
    "pt": "o os de que e em um uma é se por com da para foi não dos na ao está",
    "it": "il la gli di che e un una è si per con del della non sono nel le lo alla",
    "de": "der die das und ist nicht ein eine zu den mit von sich auf für dem im sie",
}


def guess_language(lines: Iterable[str], expected: str | None = None) -> str | None:
    """The language whose function words are commonest, or None without evidence.

    Related languages share many, so the `expected` one wins unless it is far behind.
    """
    words = Counter(word for line in lines for word in re.findall(r"\w+", line.lower()))
    hits = {
        lang: sum(words[word] for word in common.split())
        for lang, common in FUNCTION_WORDS.items()
    }
    best = max(hits, key=lambda lang: hits[lang])
    if expected in hits and hits[best] <= 2 * hits[expected]:
        best = expected
    return best if hits[best] >= max(1, 0.1 * words.total()) else None
