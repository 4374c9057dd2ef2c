"""`--criterion ccmt_multitask`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import torch
from fairseq import utils
from fairseq.criterions import FairseqCriterion, register_criterion
from fairseq.criterions.label_smoothed_cross_entropy import (
    LabelSmoothedCrossEntropyCriterion,
    label_smoothed_nll_loss,
)
from fairseq.dataclass import FairseqDataclass
from fairseq.logging import metrics
from omegaconf import II

from ..corpus.pairs import TASKS
from ..errors import InputError
from ..tasks.ccmt import CcmtTask
from ..tasks.config import names


@dataclass
class MultitaskConfig(FairseqDataclass):
    task_weights: str = field(
        default="",
        metadata={"help": "as in controlled=1,translate=0.5; a task not named has 1"},
    )
    label_smoothing: float = field(
        default=0.0, metadata={"help": "epsilon for label smoothing; 0 means none"}
    )
    sentence_avg: bool = II("optimization.sentence_avg")


def parse_weights(flag: str) -> list[float]:
    """One weight for each of `TASKS`."""
    weights = dict.fromkeys(TASKS, 1.0)
    for item in names(flag):
        task, _, number = (part.strip() for part in item.partition("="))
        try:
            weight = float(number)
        except ValueError:
            weight = math.nan
        if task not in TASKS or not 0 <= weight < math.inf:
            raise InputError(
                f"--task-weights: {item!r} is not TASK=NUMBER, with a number of 0 or "
                f"more and one of {', '.join(TASKS)}"
            )
        weights[task] = weight
    return list(weights.values())


@register_criterion("ccmt_multitask", dataclass=MultitaskConfig)
class MultitaskCriterion(FairseqCriterion):
    """The sum over tasks of weight times summed loss (Agrawal & Carpuat 2019).

    fairseq then divides the gradient by the update's tokens, whatever their tasks.
    Weights apply in training only, so that validation losses compare across runs.
    """

    def __init__(
        self,
        task: Any,
        task_weights: str = "",
        label_smoothing: float = 0.0,
        sentence_avg: bool = False,
    ) -> None:
        super().__init__(task)
        if not isinstance(task, CcmtTask):
            raise InputError("--criterion ccmt_multitask needs --task ccmt")
        self.weights = parse_weights(task_weights)
        self.epsilon = label_smoothing
        self.sentence_avg = sentence_avg

    def forward(
        self, model: Any, sample: dict, reduce: bool = True
    ) -> tuple[torch.Tensor, int, dict[str, Any]]:
        output = model(**sample["net_input"])
        log_probs = model.get_normalized_probs(output, log_probs=True)  # B x T x V
        target = model.get_targets(sample, output)  # B x T
        losses, nlls = label_smoothed_nll_loss(
            log_probs, target, self.epsilon, self.padding_idx, reduce=False
        )
        by_row = [
            losses.sum((1, 2)),
            nlls.sum((1, 2)),
            target.ne(self.padding_idx).sum(1),
        ]
        in_task = torch.nn.functional.one_hot(sample["task"], len(TASKS))  # B x 3
        loss, nll, tokens = ((row[:, None] * in_task).sum(0) for row in by_row)  # 3

        weights = loss.new_tensor(self.weights) if self.training else 1
        total = (weights * loss).sum()
        sample_size = len(target) if self.sentence_avg else sample["ntokens"]
        log = {
            "loss": total.detach(),
            "nll_loss": nll.sum().detach(),
            "ntokens": sample["ntokens"],
            "nsentences": len(target),
            "sample_size": sample_size,
        }
        # Absent tasks are logged too, as zeros: all workers must send the same keys.
        for name, sums in (("loss", loss), ("nll", nll), ("ntokens", tokens)):
            log.update(
                zip((f"{name}_{task}" for task in TASKS), sums.detach(), strict=True)
            )
        return total, sample_size, log

    @classmethod
    def reduce_metrics(cls, logging_outputs: Sequence[Mapping[str, Any]]) -> None:
        LabelSmoothedCrossEntropyCriterion.reduce_metrics(logging_outputs)
        cls.reduce_task_metrics(logging_outputs)

    @staticmethod
    def reduce_task_metrics(logging_outputs: Sequence[Mapping[str, Any]]) -> None:
        """Each task's unweighted loss, in bits a token, and its perplexity."""
        for task in TASKS:
            loss, nll, tokens = (
                float(sum(log.get(f"{name}_{task}", 0) for log in logging_outputs))
                for name in ("loss", "nll", "ntokens")
            )
            if tokens:
                bits = tokens * math.log(2)
                metrics.log_scalar(f"loss_{task}", loss / bits, tokens, 25, round=3)
                metrics.log_scalar(f"_nll_{task}", nll / bits, tokens)
                metrics.log_derived(f"ppl_{task}", partial(_perplexity, task), 30)

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True


def _perplexity(task: str, meters: Mapping[str, Any]) -> float:
    return utils.get_perplexity(meters[f"_nll_{task}"].avg)
