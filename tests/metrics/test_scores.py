import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairseq_ccmt.errors import InputError
from fairseq_ccmt.metrics import control
from fairseq_ccmt.metrics.sari import VARIANTS, corpus_sari
from fairseq_ccmt.metrics.scores import score

FOX = "the big red fox ran far away"
VERY = "the big red fox ran very far away"


@pytest.mark.parametrize(
    ("source", "output", "reference", "variant", "expected"),
    [
        (FOX, "the red fox ran far away", "the red fox ran far away", "easse", 91.67),
        (FOX, FOX, FOX, "easse", 33.33),
        (VERY, "the red fox ran very far away", "the fox ran off", "easse", 23.65),
        (VERY, "the red fox ran very far away", "the fox ran off", "precision", 41.11),
        (VERY, VERY, "the fox ran off", "easse", 6.63),
        (f"<4> {VERY}", VERY, "the fox ran off", "easse", 6.63),
        (f"<4> {VERY}", VERY.upper(), "The fox ran off", "precision", 6.63),
        (FOX[4:], FOX[8:], FOX[8:], "paper", 66.67),
    ],
)
def test_sari(source, output, reference, variant, expected):
    result = score([output], [[reference]], [source], sari=variant)
    assert result["sari"] == pytest.approx(expected, abs=0.005)
    assert f"sari:{variant}|source:" in result["signature"]


def test_sari_refuses_a_source_in_another_language():
    with pytest.raises(
        InputError, match=r"output's language \(en\), but looks like es"
    ):
        score(
            ["bananas are yellow"],
            [["the red fox ran off"]],
            ["el zorro rojo se fue corriendo"],
        )


def test_related_languages_are_not_mistaken():
    source = "Le entrega un ejemplar de la obra."
    assert score(["Da el libro."], [["Da el libro."]], [source], lang="es")["sari"] > 0


def test_references_must_match_outputs_line_for_line():
    outputs = ["the cat sat on the mat", "dogs bark all night long"]
    references = [outputs[0], "birds sing in the morning"]
    assert score(outputs, [references])["bleu"] == pytest.approx(56.77, abs=0.005)
    with pytest.raises(InputError, match="unequal line counts"):
        score(outputs, [[line] for line in references])
    with pytest.raises(InputError, match="list of lines"):
        score(outputs, references)


def test_a_blank_reference_line_is_no_reference():
    one = score([FOX[4:]], [[FOX[8:]]], [FOX])
    assert score([FOX[4:]], [[FOX[8:]], [""]], [FOX]) == one


def test_outputs_without_words_are_counted_and_constant_levels_have_no_pcc():
    result = score(
        ["", "...", "A cat.", "A dog."], [[FOX, VERY, "A cat.", "Cats ran."]]
    )
    assert (result["segments"], result["excluded"], result["pcc"]) == (4, 2, None)
    assert (result["adjacency_1"], result["adjacency_2"]) == (0.5, 0.5)


def test_levels_are_compared_unrounded_and_unclamped():
    assert control.adjacency([(13, 20), (4.4, 5.45), (3.6, 4.6), (-5, 2)], 1) == 0.25


def test_grade_rates():
    rates = control.grade_rates(
        outputs=[5.4, 5.5, 1.0, None, 30.0, 9.0],
        grades=[4, 4, 4, 4, 12, None],
        plain=[9.0, 9.0, 2.4, 9.0, 30.0, 9.0],
    )
    assert rates == {"on_grade": 1 / 4, "at_or_below": 2 / 5, "already_easy": 1 / 5}


def test_signature_follows_the_source():
    signatures = [
        score([FOX], [[FOX]], [s])["signature"] for s in (FOX, f"<3> {FOX}", VERY)
    ]
    assert signatures[0] == signatures[1] != signatures[2]


SENTENCE = st.lists(st.sampled_from(VERY.split()), max_size=9).map(" ".join)
SEGMENTS = st.lists(
    st.tuples(SENTENCE, SENTENCE, st.lists(SENTENCE, min_size=1, max_size=3)),
    min_size=1,
    max_size=4,
)


@given(SEGMENTS, st.sampled_from(VARIANTS))
def test_sari_is_bounded_and_ignores_order_and_repetition(segments, variant):
    value = corpus_sari(*zip(*segments, strict=True), variant)
    other = [(s, o, refs[::-1]) for s, o, refs in segments[::-1] * 2]
    assert 0 <= value <= 100
    assert corpus_sari(*zip(*other, strict=True), variant) == pytest.approx(value)


@given(SENTENCE, SENTENCE, SENTENCE)
def test_no_output_beats_the_only_reference(source, output, reference):
    best = corpus_sari([source], [reference], [[reference]])
    assert corpus_sari([source], [output], [[reference]]) <= best + 1e-9


LEVEL = st.integers(-1000, 4000).map(lambda n: n / 100)


@given(st.lists(st.tuples(LEVEL, LEVEL), min_size=1), st.integers(0, 9))
def test_pcc_from_batches_is_pearson(pairs, cut):
    sums = np.add(*map(control.pcc_statistics, (pairs[:cut], pairs[cut:])))
    xs, ys = zip(*pairs, strict=True)
    varies = len(set(xs)) > 1 and len(set(ys)) > 1
    expected = pytest.approx(np.corrcoef(xs, ys)[0, 1], abs=1e-6) if varies else None
    assert control.pcc_from_statistics(sums) == expected
