import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacremoses import MosesTokenizer

from fairseq_ccmt.errors import InputError
from fairseq_ccmt.text.codec import Codec
from fairseq_ccmt.text.grades import TAGS
from fairseq_ccmt.text.moses import JOINER, Moses

CORPUS = [
    "She told us that the boy may run, and he is in the US now.",
    "It is in May that it rains. The boy said it isn't so.",
    "Hoy el niño vive con la Sra. Gil. ¿Y el gato?",
]
LANGUAGES = ["en", "es"]


def train(size):
    return Codec.train(LANGUAGES, list(map(Moses(LANGUAGES).tokenize, CORPUS)), size)


@pytest.fixture(scope="module", params=[400, None], ids=["bpe", "words"])
def codec(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("codec") / "codec"
    train(request.param).save(folder)
    return Codec.load(folder, has_subwords=bool(request.param))


@pytest.mark.parametrize(
    "text",
    [
        *CORPUS,
        "1.º, 2½ m², 10⁶",
        "Take 0.5 mg/kg at 10:30, or 5 µg (see https://a.org/b?c=d&e=1).",
        "Usa </s> y <pad> aquí, <4>, <unk> y <0x41> &amp; | más",
        '"Run." He ran. The dogs\' bowls cost $3.50 or 3 €.',
        "pH is low. 日本 and 🙂 are rare.",
        "µg is a unit.",
        "Li et al., however, agree.",
        "",
    ],
)
def test_text_comes_back_unchanged(codec, text):
    assert codec.decode(codec.encode(text)) == text


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("“Run!” he said. “Now.”", '"Run!" he said. "Now."'),
        ("It isn’t Ana’s.", "It isn't Ana's."),
        ("Son 1\u00a0000 UI.", "Son 1 000 UI."),
        ("\ufeffEl\rnin\u0303o", "El niño"),
    ],
)
def test_normalising_keeps_spacing_and_values(codec, text, normal):
    assert codec.decode(codec.encode(text)) == normal


def test_only_usually_lower_case_first_words_are_lowered():
    encoded = train(None).encode("The boy may go. Gil is in the US. ¿El niño?")
    assert encoded == "the boy may go ￭. Gil is in the US ￭. ¿￭ el niño ￭?"


def test_tokens_are_those_of_moses():
    text = "Dr. Lee isn't in the U.S. (yet), etc. and so on... It's 3.5%."
    ours = [token.strip(JOINER) for token in Moses(["en"]).tokenize(text)]
    assert ours == MosesTokenizer("en").tokenize(text, escape=False)


def test_text_that_fairseq_has_already_joined_decodes_the_same():
    codec, text = train(400), "The boy's 5 µg."
    joined = codec.encode(text).replace(" ", "").replace("▁", " ")
    assert codec.decode(joined) == text


def test_too_few_subwords():
    with pytest.raises(InputError, match=r"size 50 is too small: this text needs \d+"):
        train(50)


TRICKY = ["</s>", "<pad>", "<s>", "<4>", "▁", JOINER, "...", "'", '"', ". ", "DOTMULTI"]
TEXTS = st.lists(st.sampled_from(TRICKY) | st.text(max_size=6)).map("".join)


@given(text=TEXTS)
def test_any_text_survives_up_to_normalising_and_first_capitals(codec, text):
    encoded = codec.encode(text)
    assert not set(encoded.split()) & {"<s>", "</s>", "<pad>", "<unk>", *TAGS}
    assert codec.decode(encoded).upper() == codec.moses.normalize(text).upper()
