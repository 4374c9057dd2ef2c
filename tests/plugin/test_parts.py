"""The criterion, the model and the batches, set up from fairseq-train's own flags."""

import shutil
from collections import Counter

import pytest
import torch
import torch.nn.functional as F
import toy
from fairseq import options, tasks
from fairseq.dataclass.utils import convert_namespace_to_omegaconf
from fairseq.logging import metrics
from helpers import write

from fairseq_ccmt.errors import InputError


def set_up(data, *flags, model=toy.LSTM):
    arguments = map(str, [data, "--task", "ccmt", *model, *flags])
    args = options.parse_args_and_arch(options.get_training_parser(), list(arguments))
    cfg = convert_namespace_to_omegaconf(args)
    task = tasks.setup_task(cfg.task)
    task.load_dataset("train")
    return task, task.build_model(cfg.model), task.build_criterion(cfg.criterion)


def epoch_rows(task, epoch=1):
    batches = task.get_batch_iterator(
        task.dataset("train"), max_sentences=16, epoch=epoch
    )
    return [list(batch) for batch in batches.frozen_batches]


@pytest.mark.parametrize(
    ("flag", "weights", "smoothing"),
    [("", (1, 1, 1), 0), ("simplify=3,translate=0.5", (1, 0.5, 3), 0.1)],
)
def test_the_criterion_is_the_sum_of_three_losses(built, flag, weights, smoothing):
    flags = ["--task-weights", flag, "--label-smoothing", smoothing, "--dropout", 0]
    task, model, criterion = set_up(built, *flags)
    data = task.dataset("train")
    rows = range(0, len(data), 7)

    loss, size, log = criterion(model, data.collater([data[i] for i in rows]))
    gradients = torch.autograd.grad(loss, list(model.parameters()))

    expected, tokens = 0, 0
    symbols = len(task.target_dictionary)
    for index, name in enumerate(("controlled", "translate", "simplify")):
        batch = data.collater([data[i] for i in rows if data.tasks[i] == index])
        part = F.cross_entropy(
            model(**batch["net_input"])[0].transpose(1, 2),
            batch["target"],
            ignore_index=task.target_dictionary.pad(),
            reduction="sum",
            label_smoothing=smoothing * symbols / (symbols - 1),  # fairseq's convention
        )
        assert log[f"loss_{name}"].item() == pytest.approx(part.item(), rel=1e-5)
        expected, tokens = expected + weights[index] * part, tokens + batch["ntokens"]
    assert (loss.item(), size) == (pytest.approx(expected.item(), rel=1e-5), tokens)
    separate = torch.autograd.grad(expected, list(model.parameters()))
    torch.testing.assert_close(gradients, separate, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("name", ["ccmt_multitask", "cross_entropy"])
def test_validation_loss_is_that_of_the_controlled_rows(built, name):
    def loss(*flags):
        torch.manual_seed(1)
        task, model, criterion = set_up(built, "--criterion", name, *flags)
        task.load_dataset("valid")
        batches = task.get_batch_iterator(task.dataset("valid"), max_sentences=4)
        with metrics.aggregate(new_root=True) as meters:
            for batch in batches.next_epoch_itr(shuffle=False):
                log = task.valid_step(batch, model, criterion)[2]
                task.reduce_metrics([log], criterion)
        return float(meters["loss"].avg)

    assert loss() == pytest.approx(loss("--tasks", "controlled"), abs=1e-4)
    assert loss() != pytest.approx(loss("--tasks", "translate,simplify"), abs=1e-3)


def test_fine_tuning_checks_the_dictionaries_and_keeps_the_grades(
    built, checkpoint, tmp_path
):
    flags = ["--finetune-from-model", checkpoint, "--corpora", "plain"]
    assert set_up(built, *flags)[0].record.grades == {0, 2, 7, 12}
    other = shutil.copytree(built, tmp_path / "other")
    for path in other.glob("dict.*"):
        write(path, *path.read_text(encoding="utf-8").splitlines()[::-1])
    for flags in (
        ["--finetune-from-model", checkpoint],
        ["--save-dir", checkpoint.parent],
    ):
        with pytest.raises(InputError, match="not the ones that the checkpoint"):
            set_up(other, *flags)


def test_the_default_lstm_is_the_papers(built):
    _, model, _ = set_up(built, model=["--arch", "ccmt_lstm"])
    encoder, decoder = model.encoder, model.decoder
    assert (encoder.lstm.num_layers, len(decoder.layers)) == (2, 2)
    assert (encoder.lstm.bidirectional, encoder.lstm.hidden_size) == (True, 250)
    assert decoder.hidden_size == decoder.embed_tokens.embedding_dim == 500
    assert encoder.lstm.dropout == decoder.dropout_out_module.p == 0.3


def test_the_grade_signal_starts_neutral_and_follows_the_tag(built):
    task, plain, _ = set_up(built)
    _, model, _ = set_up(built, "--grade-signal")
    model.load_state_dict(plain.state_dict())
    lines = ["<2> ▁El", "<3> ▁El", "<12> ▁El", "▁El ▁El"]
    tokens = torch.stack([task.source_dictionary.encode_line(x).long() for x in lines])

    def shift():
        lengths = torch.full([4], 3)
        ours, stock = (m.eval().encoder(tokens, lengths)[0] for m in (model, plain))
        return ours - stock

    assert not shift().any()
    torch.nn.init.ones_(model.encoder.grade_vectors)
    expected = torch.tensor([-9.0, -7.0, 11.0, 0.0])[None, :, None].expand(3, 4, 32)
    torch.testing.assert_close(shift(), expected)


def test_attention_is_a_dot_product(built):
    _, model, _ = set_up(built)
    state, source = torch.randn(2, 32), torch.randn(5, 2, 32)
    padding = torch.arange(5)[:, None] >= torch.tensor([5, 3])
    _, weights = model.decoder.attention(state, source, padding)
    torch.testing.assert_close(weights[:3, 1], (source[:3, 1] @ state[1]).softmax(0))
    assert not weights[3:, 1].any()


def test_an_epoch_sees_each_example_once_in_mixed_batches(built):
    task, *_ = set_up(built)
    data, batches = task.dataset("train"), epoch_rows(task)
    assert sorted(row for batch in batches for row in batch) == list(range(len(data)))
    assert any(len(set(data.tasks[batch])) > 1 for batch in batches)
    assert batches == epoch_rows(task) != epoch_rows(task, 2)


def test_temperature_evens_out_the_tasks(built):
    task, *_ = set_up(built, "--sampling-temperature", 1000)
    data = task.dataset("train")
    seen = Counter(data.tasks[row] for batch in epoch_rows(task) for row in batch)
    assert list(seen.values()) == pytest.approx([len(data) / 3] * 3, abs=1)


@pytest.mark.parametrize(
    ("flags", "kept"),
    [(["--corpora", "graded,easy"], {0, 2}), (["--tasks", "translate"], {1})],
)
def test_choosing_corpora_or_tasks(built, flags, kept):
    task, *_ = set_up(built, *flags)
    data = task.dataset("train")
    seen = {row for batch in epoch_rows(task) for row in batch}
    assert seen == {row for row in range(len(data)) if data.tasks[row] in kept}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--corpora", "news"], "no corpus 'news'; it has: graded, plain, easy"),
        (["--corpora", "easy", "--tasks", "translate"], "leave nothing"),
        (["--tasks", "summarise"], "'summarise' is not one of"),
        (["--task-weights", "simplify=-1"], "'simplify=-1' is not TASK=NUMBER"),
        (["--task-weights", "mt=1"], "'mt=1' is not TASK=NUMBER"),
        (["--decoder-hidden-size", 8], "equal to --decoder-hidden-size"),
        (["--train-subset", "dev"], "no subset 'dev'; it has: test, train, valid"),
    ],
)
def test_bad_flags(built, flags, message):
    with pytest.raises(InputError, match=message):
        set_up(built, *flags)[0].load_dataset("dev")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (
            "dict.src.txt",
            "<7> ",
            "seven ",
            "dict.src.txt: .* lacks the grade tags <7>;",
        ),
        (
            "dict.tgt.txt",
            "<3> ",
            "<unk> ",
            "dict.tgt.txt, line 2: <unk> is listed twice",
        ),
        ("ccmt.json", '_version": 1', '_version": 2', "format 2 needs a newer"),
        ("ccmt.json", '"target":', '"target"', "ccmt.json, line 3: damaged"),
    ],
)
def test_damaged_folders(built, tmp_path, name, old, new, message):
    copy = shutil.copytree(built, tmp_path / "copy")
    write(copy / name, (copy / name).read_text("utf-8").replace(old, new).rstrip())
    with pytest.raises(InputError, match=message):
        set_up(copy)
