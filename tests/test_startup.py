"""The start-up hook, and the order of imports."""

import shutil
import zipfile

import pytest
from helpers import ROOT, ccmt, run, write

REGISTERED = """
from fairseq import criterions, models, scoring, tasks
assert "ccmt" in tasks.TASK_REGISTRY and "ccmt_lstm" in models.ARCH_MODEL_REGISTRY
assert "ccmt_multitask" in criterions.CRITERION_REGISTRY
assert {"sari", "ari_pcc", "ccmt"} <= set(scoring.SCORER_REGISTRY)
"""


@pytest.mark.parametrize(
    "imports",
    [
        "import fairseq, fairseq_ccmt",
        "import fairseq_ccmt, fairseq",
        "from fairseq_ccmt.tasks.dictionary import GradeDictionary",
    ],
)
def test_the_plugin_registers_in_any_order(imports, tmp_path):
    run("python", "-c", imports + REGISTERED, cwd=tmp_path)


def test_light_commands_load_no_torch(tmp_path):
    text = write(tmp_path / "text", "The cat sat.")
    script = """
import sys
from fairseq_ccmt.cli.main import main
f = sys.argv[1]
for args in (["--help"], ["readability", f], ["score", "--hyp", f, "--ref", f]):
    main(args, standalone_mode=False)
assert not {"torch", "fairseq"} & set(sys.modules)
"""
    run("python", "-c", script, text)


def test_the_hook_touches_no_other_package():
    script = """
import sys
assert "fairseq_ccmt_startup" in sys.modules
assert not {"dataclasses", "fairseq_ccmt"} & set(sys.modules)
import dataclasses
before = dict(vars(dataclasses))
import fairseq
assert vars(dataclasses) == before
assert dataclasses.make_dataclass("Mine", ["x"]).__hash__ is None
"""
    run("python", "-c", script)


def test_a_checkpoint_cannot_run_code(tmp_path):
    import pickle

    import torch
    from fairseq import checkpoint_utils

    marker = tmp_path / "marker"

    class Payload:
        def __reduce__(self):
            return open, (str(marker), "w")

    torch.save({"model": Payload()}, tmp_path / "model.pt")
    with pytest.raises(pickle.UnpicklingError):
        checkpoint_utils.load_checkpoint_to_cpu(str(tmp_path / "model.pt"))
    assert not marker.exists()


def test_a_wheel_ships_the_hook_and_both_packages(tmp_path):
    ignored = shutil.ignore_patterns(".*", "runs", "build", "*.egg-info", "tests")
    shutil.copytree(ROOT, tmp_path / "source", ignore=ignored)
    run("pip", "wheel", "--no-deps", "-q", "-w", tmp_path, tmp_path / "source")
    [wheel] = tmp_path.glob("*.whl")
    assert set(zipfile.ZipFile(wheel).namelist()) >= {
        "fairseq_ccmt_startup.pth",
        "fairseq_ccmt_startup.py",
        "fairseq_ccmt/tasks/ccmt.py",
        "ccmt_prep/readers/lines.py",
    }


def test_user_dir():
    assert ccmt("user-dir") == f"{ROOT / 'fairseq_ccmt'}\n"
