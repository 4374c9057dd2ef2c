"""fairseq-generate, fairseq-interactive and from_pretrained, on the toy model."""

import logging
import shutil

import pytest
import torch
from helpers import ccmt_score, fairseq, printed, refusal, scored, write
from toy import OUTPUTS, PLAIN, TEST

from fairseq_ccmt.errors import InputError


@pytest.fixture(scope="module")
def model(built, checkpoint):
    return [built, "--path", checkpoint]


@pytest.fixture(scope="module")
def pseudo_source(built):
    lines = (PLAIN + " It is calm." * (i % 3) for i in range(len(TEST)))
    return write(built.parent / "plain.en", *lines)


@pytest.fixture(scope="module")
def generated(model, pseudo_source):
    flags = ["--scoring", "ccmt", "--pseudo-source", pseudo_source, "--batch-size", 8]
    return fairseq("generate", *model, *flags).stdout


@pytest.fixture(scope="module")
def load(built, checkpoint):
    from fairseq.models import BaseFairseqModel

    def load(data=built, path=checkpoint, **kwargs):
        return BaseFairseqModel.from_pretrained(
            str(path.parent), path.name, str(data), **kwargs
        )

    return load


def test_the_tag_decides_the_output(generated):
    assert printed(generated, "D") == {i: OUTPUTS[row[1]] for i, row in enumerate(TEST)}
    assert printed(generated, "S")[1] == f"<7> {TEST[1][0]}"


@pytest.mark.parametrize("grade", [12, None])
def test_target_grade_replaces_the_tags(model, grade):
    flags = [
        "--target-grade",
        grade,
        "--scoring",
        "ari_pcc",
        "--remove-bpe=sentencepiece",
    ]
    stdout = fairseq("generate", *model, *flags).stdout
    assert set(printed(stdout, "D").values()) == {OUTPUTS[grade]}
    assert printed(stdout, "S")[0] == ("<12> " if grade else "") + TEST[0][0]
    assert "PCC = undefined (12 segments, 0 excluded)" in stdout


def test_scores_are_the_same_at_batch_sizes_1_and_8(model, pseudo_source, generated):
    flags = ["--scoring", "ccmt", "--pseudo-source", pseudo_source, "--batch-size", 1]
    assert list(printed(generated, "D")) != sorted(printed(generated, "D"))
    assert scored(fairseq("generate", *model, *flags).stdout) == scored(generated)


def test_scorers_agree_with_ccmt_score_on_raw_text(
    built, model, pseudo_source, generated
):
    text = built / "text"
    files = ["--generated", write(built.parent / "generated", generated)]
    files += ["--ref", text / "test.ref0", "--src", pseudo_source]
    expected = ccmt_score(*files, "--grades", text / "test.grades")
    del expected["system"]
    assert scored(generated) == expected
    assert 0 < expected["sari"] < 100 and 0 < expected["pcc"] < 1

    flags = ["--scoring", "sari", "--sari", "paper", "--pseudo-source", pseudo_source]
    sari = ccmt_score(*files, "--sari", "paper")["sari"]
    assert f"SARI = {sari:.2f} " in fairseq("generate", *model, *flags).stdout


def test_interactive_takes_and_gives_raw_text(model):
    lines = "\ufeff<2> El gato duerme.\n\nEl gato\rduerme.\n<12>El sol hoy.\n<5> El.\n"
    done = fairseq("interactive", *model, "--buffer-size", 8, stdin=lines)
    outputs, log = printed(done.stdout, "D"), done.stdout + done.stderr
    assert [outputs[i] for i in range(4)] == [OUTPUTS[2], "", PLAIN, OUTPUTS[12]]
    assert len(outputs) == 5
    assert log.count("training never saw grade") == 1
    assert "grade 5, so expect no control; it saw none, 2, 7, 12" in log


def test_all_three_ways_in_see_the_same_source(model, load):
    text = TEST[1][0]
    lines = f"{text}\n<2> {text}\n"
    stdout = fairseq("interactive", *model, "--target-grade", 7, stdin=lines).stdout
    hub = load()
    binarised = hub.task.data.load("test", None)[0][1]
    assert hub.encode(f"<7> {text}").tolist() == binarised.tolist()
    assert set(printed(stdout, "S").values()) == {hub.src_dict.string(binarised)}
    assert hub.src_dict.string(binarised).startswith("<7> ▁")
    assert hub.src_dict.string(binarised).count("<") == 1


def test_from_pretrained(load):
    text = "El gato duerme."
    hub = load()
    assert hub.translate([f"<12> {text}", text]) == [OUTPUTS[12], PLAIN]
    assert hub.translate(f"<12> {text}", target_grade=2) == OUTPUTS[2]
    assert hub.translate(text, grade=7) == OUTPUTS[7]
    assert hub.translate(text) == PLAIN
    with pytest.raises(InputError, match="grade '99'"):
        hub.translate(text, target_grade=99)
    hub = load(target_grade=7)
    assert hub.translate(text) == OUTPUTS[7]
    assert hub.translate(text, target_grade="none") == PLAIN


def test_an_ensemble_runs_from_a_moved_folder(built, checkpoint, load, tmp_path):
    both = checkpoint.with_name("checkpoint_best.pt:checkpoint_last.pt")
    moved = built.rename(tmp_path / "moved")
    try:
        assert load(moved, both).translate("<2> El gato duerme.") == OUTPUTS[2]
    finally:
        moved.rename(built)


def test_special_symbols_in_text_stay_text(load):
    hub = load()
    tokens = hub.encode("Usa </s> y <pad> aquí <4>")
    assert hub.decode(tokens) == "Usa </s> y <pad> aquí <4>"
    assert tokens[:-1].min() > hub.src_dict.index("<12>")


def test_output_cut_at_the_limit_gets_a_warning(load, caplog):
    with caplog.at_level(logging.WARNING):
        load().translate("El gato duerme.", max_len_b=3)
    assert "was cut at 3 tokens" in caplog.text


def test_a_checkpoint_refuses_other_dictionaries(built, load, tmp_path):
    other = shutil.copytree(built, tmp_path / "other")
    for path in other.glob("dict.*"):
        write(path, *path.read_text(encoding="utf-8").splitlines()[::-1])
    with pytest.raises(InputError, match="other: its dictionaries are not the ones"):
        load(other)


def test_saved_settings_are_not_run_as_code(checkpoint, load, tmp_path):
    state = torch.load(checkpoint)
    state["cfg"]["model"].decoder_attention = "1 + 1"
    torch.save(state, tmp_path / "odd.pt")
    with pytest.raises(InputError, match="decoder_attention is not a plain value"):
        load(path=tmp_path / "odd.pt")


def test_a_newer_checkpoint_is_refused(checkpoint, load, tmp_path):
    state = torch.load(checkpoint)
    state["task_state"]["ccmt"]["format_version"] += 1
    torch.save(state, tmp_path / "new.pt")
    with pytest.raises(InputError, match="needs a newer fairseq-ccmt"):
        load(path=tmp_path / "new.pt")


@pytest.mark.parametrize(
    ("command", "flags", "stdin", "message"),
    [
        ("generate", ["--target-grade", 99], "", "--target-grade: grade '99' is not"),
        ("generate", ["--scoring", "sari"], "", "with --pseudo-source FILE"),
        (
            "generate",
            ["--max-source-positions", 7],
            "",
            "test.src, line 2: too long: 8",
        ),
        ("interactive", [], "Hola.\n<99> Hola.\n", "input, line 2: grade '99' is not"),
        (
            "interactive",
            ["--target-grade", 2],
            f"Hola.\n{'casa ' * 1023}\nAdiós.\n",
            "input, line 2: too long: 1025 tokens",
        ),
    ],
    ids=["grade", "no source", "long row", "inline grade", "long line"],
)
def test_bad_input(model, command, flags, stdin, message):
    assert message in refusal(command, *model, *flags, stdin=stdin)
