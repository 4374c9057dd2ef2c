"""How hard a text is: the one `level` that tags, scores and steers."""

import math
import unicodedata
from functools import cached_property

from ..errors import InputError
from .grades import grade_of_level
from .sentences import split_sentences
from .syllables import count_syllables

LEVEL_FORMULAS = {"en": "ari", "es": "sol"}
"""The languages that can be measured, and the formula behind each one's level."""

# name: (constant, weight of syllables per word, weight of words per sentence)
_FLESCH_FAMILY = {
    "en": {
        "flesch": (206.835, -84.6, -1.015),
        "flesch_kincaid": (-15.59, 11.8, 0.39),
    },
    "es": {
        "szigriszt_pazos": (206.835, -62.3, -1.0),
        "fernandez_huerta": (206.84, -60.0, -1.02),
    },
}


class Readability:
    """A text's counts and formulas. Formulas are None for a text without words."""

    def __init__(self, text: str, lang: str = "en") -> None:
        if lang not in LEVEL_FORMULAS:
            known = " and ".join(LEVEL_FORMULAS)
            raise InputError(f"no readability formula for {lang!r}, only for {known}")
        text = unicodedata.normalize("NFC", text)
        self.lang = lang
        self._words = [token for token in text.split() if _has_word(token)]
        self.words = len(self._words)
        self.characters = sum(map(str.isalnum, text))
        self.sentences = sum(map(_has_word, split_sentences(text, lang)))

    @cached_property
    def _syllables(self) -> list[int]:
        return [count_syllables(word, self.lang) for word in self._words]

    @property
    def syllables(self) -> int:
        return sum(self._syllables)

    @property
    def ari(self) -> float | None:
        if not self.words:
            return None
        word_length = self.characters / self.words
        return 4.71 * word_length + 0.5 * self.words / self.sentences - 21.43

    @property
    def level(self) -> float | None:
        """English: ARI. Spanish: SOL (Contreras et al. 1999), a rescaled SMOG."""
        if self.lang == "en" or not self.words:
            return self.ari
        long_words = sum(count >= 3 for count in self._syllables)
        smog = 3.1291 + 1.043 * math.sqrt(30 * long_words / self.sentences)
        return 0.74 * smog - 2.51

    @property
    def grade(self) -> int | None:
        level = self.level
        return None if level is None else grade_of_level(level)

    def as_dict(self) -> dict[str, float | None]:
        names = ("words", "sentences", "characters", "syllables", "ari", "level")
        figures = {name: getattr(self, name) for name in (*names, "grade")}
        for name, (constant, a, b) in _FLESCH_FAMILY[self.lang].items():
            figures[name] = None
            if self.words:
                per_word = self.syllables / self.words
                figures[name] = (
                    constant + a * per_word + b * self.words / self.sentences
                )
        return figures


def level(text: str, lang: str = "en") -> float | None:
    """The text's reading level in school years, neither rounded nor clamped."""
    return Readability(text, lang).level


def grade(text: str, lang: str = "en") -> int | None:
    """The text's level, rounded and held to 2..12."""
    return Readability(text, lang).grade


def _has_word(text: str) -> bool:
    return any(map(str.isalnum, text))
