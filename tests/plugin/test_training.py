"""fairseq-train and fairseq-validate."""

import pytest
import torch
import toy
from helpers import fairseq, refusal

from fairseq_ccmt.corpus.pairs import TASKS


def test_the_log_has_each_tasks_loss_and_perplexity(training):
    for kind in ("train", "valid"):
        last = training[kind][-1]
        for task in TASKS:
            loss, ppl = (float(last[f"{kind}_{key}_{task}"]) for key in ("loss", "ppl"))
            assert ppl == pytest.approx(2**loss, abs=0.01)


def test_validation_reports_metrics_and_tracks_the_best(training):
    last = training["valid"][-1]
    assert float(last["valid_best_bleu"]) == float(last["valid_bleu"]) == 100
    assert float(last["valid_pcc"]) == 1


def test_validate_repeats_the_figures_of_training(built, checkpoint, training):
    flags = ["--path", checkpoint, "--batch-size", 1, "--log-format", "json"]
    found = toy.records(fairseq("validate", built, *flags).stdout)["valid"][-1]
    for name in ("loss", "loss_simplify", "bleu", "sari", "pcc"):
        expected = float(training["valid"][-1][f"valid_{name}"])
        assert float(found[f"valid_{name}"]) == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("temperature", [1, 3])
def test_a_run_resumed_mid_epoch_ends_with_the_same_weights(
    built, tmp_path, temperature
):
    def train(name, updates):
        flags = ["--max-update", updates, "--sampling-temperature", temperature]
        toy.train(built, tmp_path / name, *toy.LSTM, *flags)
        return torch.load(tmp_path / name / "checkpoint_last.pt")

    whole, stopped, resumed = train("a", 50), train("b", 27), train("b", 50)
    position = stopped["extra_state"]["train_iterator"]
    assert position["epoch"] == 2 and position["iterations_in_epoch"] > 0
    assert whole["extra_state"]["train_iterator"]["epoch"] == 3
    for name, weights in whole["model"].items():
        assert torch.equal(weights, resumed["model"][name]), name
        assert not torch.equal(weights, stopped["model"][name]), name


TRANSFORMER = ["--arch", "transformer", "--share-all-embeddings"] + [
    f"--{side}-{flag}"
    for side in ("encoder", "decoder")
    for flag in ("layers=1", "embed-dim=16", "ffn-embed-dim=16", "attention-heads=2")
]


@pytest.mark.parametrize(
    "flags",
    [
        [*TRANSFORMER, "--criterion", "label_smoothed_cross_entropy"],
        [*TRANSFORMER, "--criterion", "ccmt_multitask", "--corpora", "plain,easy"],
        [*toy.LSTM, "--criterion", "cross_entropy", "--batch-size-valid", 1],
    ],
    ids=["transformer", "without controlled", "cross entropy"],
)
def test_stock_models_and_criteria_learn(built, tmp_path, flags):
    log = toy.train(built, tmp_path, *flags, "--max-epoch", 3)
    losses = [float(record["valid_loss"]) for record in log["valid"]]
    assert 0 < losses[-1] < losses[0]


def test_validation_settings_do_not_bind_the_model(built, tmp_path):
    flags = ["--target-grade", 2, "--disable-validation", "--valid-subset", "absent"]
    toy.train(built, tmp_path, *toy.LSTM, *flags, "--max-update", 1)
    state = torch.load(tmp_path / "checkpoint_last.pt")
    assert state["cfg"]["task"]["target_grade"] is None
    assert state["task_state"]["ccmt"]["grades"] == [0, 2, 7, 12]


def test_keeping_the_worst_checkpoint_is_refused(built, tmp_path):
    flags = [
        "--best-checkpoint-metric",
        "sari",
        "--batch-size",
        8,
        "--save-dir",
        tmp_path,
    ]
    message = refusal("train", built, *toy.LSTM, *flags)
    assert "add --maximize-best-checkpoint-metric" in message
