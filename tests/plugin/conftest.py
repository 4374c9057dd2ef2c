"""One toy corpus and one trained model, shared by the tests of the real commands."""

import pytest
import toy


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    return toy.build_folder(tmp_path_factory.mktemp("toy data"))


@pytest.fixture(scope="session")
def training(built):
    flags = [
        "--max-update",
        300,
        "--eval-sari",
        "--eval-pcc",
        "--validate-interval",
        10,
    ]
    flags += ["--best-checkpoint-metric", "bleu", "--maximize-best-checkpoint-metric"]
    flags += ["--save-interval", 10, "--eval-bleu-args", '{"beam": 1, "max_len_b": 30}']
    return toy.train(built, built.parent / "model", *toy.LSTM, *flags)


@pytest.fixture(scope="session")
def checkpoint(built, training):
    return built.parent / "model" / "checkpoint_best.pt"
