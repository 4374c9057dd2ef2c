"""DATA made by fairseq-preprocess alone, from lines that the user tagged."""

import pytest
import toy
from fairseq import options
from fairseq_cli import preprocess
from helpers import ccmt_score, fairseq, printed, refusal, scored, write

from fairseq_ccmt.errors import InputError
from fairseq_ccmt.tasks.data_folder import DataFolder
from fairseq_ccmt.text.grades import TAGS

OUTPUTS = {3: "the cat na@@ ps now", 9: "the fe@@ line is dor@@ mant"}
REFERENCES = ["the quokka naps now", "the feline is dormant"]


def arguments(folder):
    return [
        "-s",
        "es",
        "-t",
        "en",
        "--trainpref",
        folder / "train",
        "--destdir",
        folder / "bin",
    ]


def preprocess_here(folder, sources, targets, *flags):
    write(folder / "train.es", *sources)
    write(folder / "train.en", *targets)
    args = map(str, ["--task", "ccmt", *arguments(folder), *flags])
    preprocess.main(options.get_preprocessing_parser().parse_args(list(args)))
    return DataFolder(str(folder / "bin"), None, None)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ordinary")
    write(folder / "train.es", *(f"<{g}> {s}" for s in toy.SOURCES for g in OUTPUTS))
    write(folder / "train.en", *[*OUTPUTS.values()] * len(toy.SOURCES))
    write(folder / "test.es", "<3> El gato duerme.", "<9> El sol.")
    write(folder / "test.en", "the quokka na@@ ps now", OUTPUTS[9])
    held_out = ["--validpref", folder / "train", "--testpref", folder / "test"]
    fairseq("preprocess", *arguments(folder), *held_out)
    flags = ["--max-update", 150, "--validate-interval", 99, "--save-interval", 99]
    flags += ["--eval-bleu", "--eval-bleu-remove-bpe"]
    assert (
        toy.train(folder / "bin", folder, *toy.LSTM, *flags)["valid"][-1]["valid_bleu"]
        == "100"
    )
    return [folder / "bin", "--path", folder / "checkpoint_last.pt"]


def test_raw_references_are_scored_in_place_of_unknown_words(model, tmp_path):
    references = write(tmp_path / "ref", *REFERENCES)
    flags = ["--scoring", "ccmt", "--remove-bpe", "--references", references]
    stdout = fairseq("generate", *model, *flags).stdout
    assert "<<unk>>" in printed(stdout, "T")[0]
    outputs = write(tmp_path / "hyp", "the cat naps now", "the feline is dormant")
    assert (
        scored(stdout)["bleu"]
        == ccmt_score("--hyp", outputs, "--ref", references)["bleu"]
    )


@pytest.mark.parametrize(
    ("flags", "advice"),
    [([], "--post-process"), (["--remove-bpe"], "--references FILE")],
)
def test_scorers_say_what_to_pass(model, flags, advice):
    assert advice in refusal("generate", *model, "--scoring", "ari_pcc", *flags)


def test_a_tag_survives_the_users_tokenizer(model):
    stdout = fairseq(
        "interactive",
        *model,
        "--tokenizer=moses",
        "-s=es",
        "-t=en",
        stdin="<9> El gato\n",
    ).stdout
    assert printed(stdout, "S") == {0: "<9> El gato"}
    assert printed(stdout, "H") == {0: OUTPUTS[9]}


def test_held_out_files_are_checked_too(tmp_path):
    for name, text in {
        "train.es": "a",
        "train.en": "x",
        "va.es": "a\nb\rc",
        "va.en": "x\ny",
    }.items():
        write(tmp_path / name, text)
    message = refusal(
        "preprocess", *arguments(tmp_path), "--validpref", tmp_path / "va"
    )
    assert "va.es, line 2: a carriage return" in message


def test_unusable_references_stop_training_before_it_starts(model, tmp_path):
    flags = [
        "--eval-bleu",
        "--valid-subset",
        "test",
        "--batch-size",
        8,
        "--max-update",
        1,
    ]
    message = refusal("train", model[0], *toy.LSTM, *flags, "--save-dir", tmp_path)
    assert "subset test, line 1" in message and "--references FILE" in message


def test_tags_survive_pruning_on_both_sides(tmp_path):
    flags = ["--thresholdsrc", 2, "--nwordstgt", 5]
    data = preprocess_here(tmp_path, ["\ufeff<4> a a b"], ["c"], *flags)
    assert data.src_dict.symbols[4:15] == data.tgt_dict.symbols[4:15] == list(TAGS)
    assert data.src_dict.string(data.load("train", None)[0][0]) == "<4> a a <unk>"


def test_special_symbols_in_text_are_not_special(tmp_path):
    data = preprocess_here(tmp_path, ["<4> usa </s> y <pad> <5> <unk>"], ["c"])
    line = data.src_dict.string(data.load("train", None)[0][0])
    assert line == "<4> usa &lt;/s&gt; y &lt;pad&gt; &lt;5&gt; <unk>"


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        (["<4> a", "<13> b"], "train.es, line 2: grade '13'"),
        (["Hola\ramigo.", "Adiós."], "train.es, line 1: a carriage return"),
        ([], "train.es: the corpus is empty"),
        (["a", "b", "c"], "train.es-en.es, line 3: unequal line counts"),
    ],
)
def test_bad_corpora(tmp_path, sources, message):
    with pytest.raises(InputError, match=message):
        preprocess_here(tmp_path, sources, ["x", "y"]).load("train", None)
