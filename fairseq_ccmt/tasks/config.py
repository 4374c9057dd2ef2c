"""The flags of `--task ccmt`."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

from fairseq.tasks.translation import TranslationConfig
from omegaconf import II, DictConfig, open_dict

from ..corpus.pairs import TASKS
from ..errors import InputError, located
from ..scoring.validation import METRICS
from ..text.grades import parse_grade

# Flags of the stock translation task that would otherwise be ignored in silence.
_UNSUPPORTED = (
    "load_alignments",
    "truncate_source",
    "num_batch_buckets",
    "eval_tokenized_bleu",
    "eval_bleu_print_samples",
)


@dataclass
class CcmtConfig(TranslationConfig):
    data: Optional[str] = field(
        default=None,
        metadata={"help": "a folder from ccmt-prep build or fairseq-preprocess"},
    )
    target_grade: Optional[str] = field(
        default=None,
        metadata={
            "help": "the grade to write for, 2 to 12, or none for plain translation; "
            "replaces each line's own tag, except in the training subset"
        },
    )
    corpora: Optional[str] = field(
        default=None,
        metadata={"help": "use only these corpora of a built folder, as in a,b"},
    )
    tasks: Optional[str] = field(
        default=None,
        metadata={"help": "use only some of controlled,translate,simplify"},
    )
    sampling_temperature: float = field(
        default=1.0,
        metadata={
            "help": "at 1 an epoch sees each example once; higher values even out the "
            "tasks' shares of it"
        },
    )
    pseudo_source: Optional[str] = field(
        default=None,
        metadata={
            "help": "SARI's source: a plain translation of the subset, line for line"
        },
    )
    references: Optional[str] = field(
        default=None,
        metadata={
            "help": "raw references for the subset, for a folder that keeps none; "
            "part several files with colons"
        },
    )
    eval_bleu: bool = field(default=False, metadata={"help": "validate with BLEU"})
    eval_sari: bool = field(default=False, metadata={"help": "validate with SARI"})
    eval_pcc: bool = field(default=False, metadata={"help": "validate with PCC"})
    valid_subset: str = II("dataset.valid_subset")
    disable_validation: bool = II("dataset.disable_validation")
    save_dir: str = II("checkpoint.save_dir")
    restore_file: str = II("checkpoint.restore_file")
    finetune_from_model: Optional[str] = II("checkpoint.finetune_from_model")
    best_checkpoint_metric: str = II("checkpoint.best_checkpoint_metric")
    maximize_best_checkpoint_metric: bool = II(
        "checkpoint.maximize_best_checkpoint_metric"
    )


def names(flag: str | None) -> list[str]:
    """The items of a comma-separated flag."""
    return [name.strip() for name in (flag or "").split(",") if name.strip()]


def set_in_run(cfg: CcmtConfig, values: dict[str, Any], section: str = "") -> None:
    """Change the whole run's configuration, which is what a checkpoint saves."""
    root = cfg._get_root() if isinstance(cfg, DictConfig) else None
    if root is not None and "task" in root:
        with open_dict(root):
            for key, value in values.items():
                (root[section] if section else root)[key] = value


def starting_checkpoint(cfg: CcmtConfig) -> Path | None:
    """The checkpoint from which fairseq-train resumes or fine-tunes."""
    default = cfg.restore_file == "checkpoint_last.pt"
    restored = Path(cfg.save_dir if default else "", cfg.restore_file)
    paths = (restored, Path(cfg.finetune_from_model or ""))
    return next((path for path in paths if path.is_file()), None)


def check_flags(cfg: CcmtConfig) -> None:
    with located("--target-grade"):
        parse_grade(cfg.target_grade)
    if unknown := [name for name in names(cfg.tasks) if name not in TASKS]:
        raise InputError(f"--tasks: {unknown[0]!r} is not one of {', '.join(TASKS)}")
    if not cfg.sampling_temperature > 0:
        raise InputError("--sampling-temperature must be above 0")
    if cfg.upsample_primary > 1:
        raise InputError(
            "--task ccmt has --sampling-temperature, not --upsample-primary"
        )
    for name in _UNSUPPORTED:
        if getattr(cfg, name):
            raise InputError(f"--task ccmt has no --{name.replace('_', '-')}")


def check_model_settings(model_cfg: object) -> None:
    """fairseq hands these to `eval`, so a stranger's checkpoint could run code."""
    for name in ("decoder_attention", "adaptive_softmax_cutoff"):
        value = str(getattr(model_cfg, name, None))
        if not re.fullmatch(r"True|False|None|[\d\s,\[\]]+", value):
            raise InputError(
                f"the model's setting {name} is not a plain value: {value!r}"
            )


def validation_metrics(cfg: CcmtConfig) -> list[str]:
    """The metrics that are asked for, or that choose the best checkpoint."""
    best = cfg.best_checkpoint_metric
    if best in METRICS and not cfg.maximize_best_checkpoint_metric:
        raise InputError(
            f"--best-checkpoint-metric {best} would keep the worst checkpoint; "
            "add --maximize-best-checkpoint-metric"
        )
    return [name for name in METRICS if name == best or getattr(cfg, f"eval_{name}")]
