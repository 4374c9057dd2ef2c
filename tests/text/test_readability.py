import json
import unicodedata

import pytest
from helpers import ccmt
from hypothesis import given
from hypothesis import strategies as st

from fairseq_ccmt.errors import InputError
from fairseq_ccmt.text.grades import grade_of_level, parse_grade, split_tag
from fairseq_ccmt.text.readability import Readability
from fairseq_ccmt.text.sentences import split_sentences
from fairseq_ccmt.text.syllables import count_syllables


@pytest.mark.parametrize(
    ("text", "sentences", "words", "characters", "ari"),
    [
        ("The cat sat on the mat.", 1, 6, 17, -5.085),
        ("Dr. Lee paid $3.50 in the U.S. today.", 1, 8, 24, -3.30),
        ("I saw the casino. Go. Now.", 3, 6, 18, -6.30),
        ("My mother-in-law isn’t here.", 1, 4, 21, 5.30),
        ("My mother-in-law isn't here.", 1, 4, 21, 5.30),
        ("The government announced important changes.", 1, 5, 38, 16.87),
        ("The government announced important changes .", 1, 5, 38, 16.87),
        ("cafe\u0301 ole\u0301", 1, 2, 7, -3.945),
        ("", 0, 0, 0, None),
        ("...", 0, 0, 0, None),
    ],
)
def test_ari(text, sentences, words, characters, ari):
    found = Readability(text)
    assert (found.sentences, found.words) == (sentences, words)
    assert found.characters == characters
    assert found.ari == found.level == pytest.approx(ari, abs=0.005)


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("es", ["La Sra. Gil vive en EE. UU. desde mayo.", "¿Y tú?"]),
        ("es", ["Tome 0,5 mg, p. ej. el lunes.", "¡Hola!", "Bien."]),
        ("en", ["“Run!” he said.", "“Now.”"]),
        ("en", ['She said, "We are late.', 'We must go."', "(They went.)", "Good."]),
        ("en", ["Take vitamin D.", "It helps John F. Smith."]),
        ("en", ["it rains .", "she reads ."]),
        ("en", ["J. K. Rowling wrote it, e.g. in 1997.", "20 people came."]),
    ],
)
def test_sentences(lang, sentences):
    assert split_sentences(" ".join(sentences), lang) == sentences


PIECES = [
    "Dr.",
    "U.S.",
    "no.",
    "Go!",
    '"Yes."',
    "(a)",
    "1.",
    "2.",
    "...",
    "¿Y?",
    "∯",
    "é",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4)),
    st.sampled_from(["en", "es"]),
)
def test_sentences_lose_nothing_and_every_text_is_measured(pieces, lang):
    text = " ".join(pieces)
    assert " ".join(split_sentences(text, lang)).split() == text.split()
    found = Readability(text, lang)
    assert (found.level is None) == (found.words == 0) == (found.sentences == 0)


SPANISH = {
    "día": 2, "país": 2, "aéreo": 4, "oído": 3, "ciudad": 2, "queso": 2, "guitarra": 3,
    "pingüino": 3, "buey": 1, "y": 1, "reyes": 2, "Uruguay": 3, "búho": 2, "leer": 2,
    "prohibir": 2, "cacahuete": 4, "chiita": 3, "construí": 2, "veíamos": 4, "aquí": 2,
    "¿averiguáis?": 4, "teórico-práctico": 7, "ahora": 3,
}  # fmt: skip


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_spanish_syllables(form):
    found = {w: count_syllables(unicodedata.normalize(form, w), "es") for w in SPANISH}
    assert found == SPANISH


def test_english_syllables():
    words = {
        "area": 3,
        "isn’t": 2,
        "mother-in-law": 4,
        "Fire!": 2,
        "blorkate": 2,
        "7": 1,
    }
    assert {word: count_syllables(word, "en") for word in words} == words


def test_spanish_level_rises_with_long_words_a_sentence():
    easy = Readability("El gato duerme.", "es")
    hard = Readability(
        "La médica examinó cuidadosamente los resultados clínicos.", "es"
    )
    assert (easy.level, easy.grade) == (pytest.approx(-0.194, abs=0.001), 2)
    assert (hard.level, hard.grade) == (pytest.approx(9.258, abs=0.001), 9)


def test_grades():
    assert [grade_of_level(x) for x in (-5, 2.5, 4.49, 4.5, 30)] == [2, 3, 4, 5, 12]
    assert [parse_grade(x) for x in (4, "7.0", "7,0", "<12>", "None")] == [
        4,
        7,
        7,
        12,
        None,
    ]
    assert split_tag("\ufeff<4> Hola.") == (4, "Hola.")
    assert split_tag("<b>Hola</b> <4>") == (None, "<b>Hola</b> <4>")


@pytest.mark.parametrize("value", [1, 13, 99, -4, "4.5", "", "four"])
def test_bad_grades(value):
    with pytest.raises(InputError, match="not a whole number from 2 to 12"):
        parse_grade(value)


def test_command_gives_one_object_a_line():
    text = "\ufeffThe cat sat on the mat.\r\n\n<4> The cat sat on the mat.\n"
    lines = ccmt("readability", "--format", "jsonl", stdin=text.encode()).splitlines()
    first, blank, tagged = map(json.loads, lines)
    assert first == tagged
    assert first == pytest.approx(
        {
            "words": 6, "sentences": 1, "characters": 17, "syllables": 6, "ari": -5.085,
            "level": -5.085, "grade": 2, "flesch": 116.145, "flesch_kincaid": -1.45,
        }
    )  # fmt: skip
    assert (blank["words"], blank["ari"], blank["grade"]) == (0, None, None)


def test_command_table_and_errors():
    table = ccmt("readability", "--lang", "es", stdin="El gato duerme.\n").splitlines()
    row = dict(zip(table[0].split(), table[2].split(), strict=True))
    assert (row["szigriszt_pazos"], row["fernandez_huerta"]) == ("100.00", "103.78")
    message = ccmt("readability", stdin=b"ok\nadi\xf3s\n", ok=False)
    assert "standard input, line 2: not UTF-8" in message
    assert "nowhere: cannot be read" in ccmt("readability", "nowhere", ok=False)
