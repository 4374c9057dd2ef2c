"""`--task ccmt`."""

import logging
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from fairseq.data import LanguagePairDataset
from fairseq.logging import metrics
from fairseq.tasks import FairseqTask, register_task

from ..corpus.pairs import TASKS
from ..errors import InputError, located
from ..scoring import answers, validation
from ..text.grades import TAGS, parse_grade, split_tag, with_tag
from . import config, corpus_files, raw_text
from .config import (
    CcmtConfig,
    names,
)
from .data_folder import DataFolder
from .dataset import MultitaskDataset, Sources
from .dictionary import GradeDictionary
from .outputs import tidy_outputs
from .training_record import TrainingRecord
from .validator import Validator

logger = logging.getLogger(__name__)


@register_task("ccmt", dataclass=CcmtConfig)
class CcmtTask(FairseqTask):
    """Translate at a grade, translate plainly, and simplify, in one model.

    Agrawal & Carpuat 2019, "Controlling Text Complexity in Neural Machine Translation":
    the grade to write for is a tag at the start of the source.
    """

    cfg: CcmtConfig

    def __init__(self, cfg: CcmtConfig) -> None:
        super().__init__(cfg)
        config.check_flags(cfg)
        self.data = DataFolder(str(cfg.data), cfg.source_lang, cfg.target_lang)
        cfg.source_lang, cfg.target_lang = self.data.source, self.data.target
        raw_text.install(cfg, self.data.built)
        self.record = TrainingRecord(self.data)
        self.answers: dict[str, answers.Answers] = {}
        wanted = config.validation_metrics(cfg)
        self.validator = Validator(wanted, cfg, self.data) if wanted else None
        self._request = cfg.target_grade
        self._lines_read = 0

    @classmethod
    def load_dictionary(cls, filename: str) -> GradeDictionary:
        corpus_files.check_command_line(sys.argv[1:])
        return GradeDictionary.load(filename)

    @classmethod
    def build_dictionary(
        cls, filenames: Iterable[str], workers: int = 1, *args: int, **kwargs: int
    ) -> GradeDictionary:
        corpus_files.check_command_line(sys.argv[1:])
        counts = corpus_files.count_symbols(filenames)
        return GradeDictionary.from_counts(counts, *args, **kwargs)

    @property
    def source_dictionary(self) -> GradeDictionary:
        return self.data.src_dict

    @property
    def target_dictionary(self) -> GradeDictionary:
        return self.data.tgt_dict

    def max_positions(self) -> tuple[int, int]:
        return self.cfg.max_source_positions, self.cfg.max_target_positions

    def has_sharded_data(self, split: str) -> bool:
        return False

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> Any:
        config.check_model_settings(cfg)
        return super().build_model(cfg, from_checkpoint)

    def state_dict(self) -> dict[str, Any]:
        return {"ccmt": self.record.save()}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        if "ccmt" in state_dict:  # not in a model of the stock translation task
            self.record.load(state_dict["ccmt"])

    # Data

    def load_dataset(
        self, split: str, task_cfg: Any = None, combine: bool = False, **kwargs: Any
    ) -> None:
        """`task_cfg` comes from fairseq-generate and -validate, never in training."""
        cfg = self.cfg
        training = split == cfg.train_subset and task_cfg is None
        if cfg.disable_validation and not training and task_cfg is None:
            return  # fairseq asks for `valid` all the same, and there may be none
        sources, targets = self.data.load(split, cfg.dataset_impl, combine)
        tasks = self.data.tasks(split, sources)
        if cfg.target_grade is not None and not training:
            sources.retag(parse_grade(cfg.target_grade))
        dataset = self.datasets[split] = MultitaskDataset(
            split,
            sources,
            self.source_dictionary,
            targets,
            None if targets is None else targets.sizes,
            self.target_dictionary,
            left_pad_source=cfg.left_pad_source,
            left_pad_target=cfg.left_pad_target,
            pad_to_multiple=cfg.required_seq_len_multiple,
            shuffle=training,
            held_out=not training,
            tasks=tasks,
            rows=self._chosen_rows(split, tasks),
            temperature=cfg.sampling_temperature,
        )
        grades = np.unique(sources.grades[dataset.rows]).tolist()
        if training:
            self._begin_training(grades)
        else:
            self.record.warn_of_unseen(grades)
        if not training or (self.validator and split in names(cfg.valid_subset)):
            self._prepare_answers(dataset, sources.grades)

    def _begin_training(self, grades: list[int]) -> None:
        # fairseq's trainer saves the task's state, but never gives it back.
        if path := config.starting_checkpoint(self.cfg):
            self.load_state_dict(torch.load(path, "cpu").get("task_state", {}))
        self.record.grades = {*grades, *(self.record.grades or ())}
        # These describe this run's validation, and must not bind the model's users.
        unsaved = dict.fromkeys(["target_grade", "pseudo_source", "references"])
        config.set_in_run(self.cfg, unsaved, "task")

    def _chosen_rows(self, split: str, tasks: np.ndarray) -> np.ndarray:
        wanted = [TASKS.index(name) for name in names(self.cfg.tasks) or TASKS]
        chosen = np.isin(tasks, wanted)
        if self.cfg.corpora:
            chosen &= self.data.in_corpora(split, names(self.cfg.corpora))
        if not chosen.any():
            cause = f"--corpora and --tasks leave nothing of the subset {split!r}"
            raise InputError(cause, self.data.path)
        counts = zip(TASKS, np.bincount(tasks[chosen]), strict=False)
        logger.info(
            "%s: %s", split, ", ".join(f"{n} {task}" for task, n in counts if n)
        )
        return np.flatnonzero(chosen)

    def _prepare_answers(self, dataset: MultitaskDataset, grades: np.ndarray) -> None:
        rows = dataset.lead_rows if self.validator else dataset.rows
        self.answers[dataset.name] = subset = answers.Answers(
            dataset.name,
            self.data.language,
            [grade or None for grade in grades.tolist()],
            partial(self.data.text, dataset.name),
            self.cfg.references,
            self.cfg.pseudo_source,
            rows.tolist(),
            has_targets=dataset.tgt is not None,
        )
        if self.validator:
            self.validator.check(subset, dataset.tgt)
        answers.latest[:] = [subset]

    def filter_indices_by_size(
        self,
        indices: np.ndarray,
        dataset: LanguagePairDataset,
        max_positions: Any = None,
        ignore_invalid_inputs: bool = False,
    ) -> np.ndarray:
        """As fairseq does, but naming the line that is too long."""
        too_long = dataset.filter_indices_by_size(indices, max_positions)[1]
        if too_long and not ignore_invalid_inputs:
            row = min(too_long)
            sizes = " and ".join(str(size) for size in dataset.size(row) if size)
            cause = f"too long: {sizes} tokens with tag and end mark; the limits for "
            cause += f"source and target are {max_positions}"
            if isinstance(dataset, MultitaskDataset):
                raise InputError(cause, self.data.source_file(dataset.name), row + 1)
            raise InputError(cause, "input", self._first_line(len(dataset)) + row)
        return super().filter_indices_by_size(indices, dataset, max_positions, True)

    # Validation

    def valid_step(self, sample: dict, model: Any, criterion: Any) -> tuple:
        """`loss` and the metrics cover the lead rows; a task's figures, its own."""
        loss, sample_size, log = super().valid_step(sample, model, criterion)
        lead = sample.get("lead", sample)
        if lead is not sample:
            part = super().valid_step(lead, model, criterion)[2] if lead else {}
            log.update({k: part.get(k, 0) for k in log if not k.endswith(TASKS)})
        if self.validator:
            generator = self.build_generator([model], self.validator.search_options)
            outputs = super().inference_step(generator, [model], lead) if lead else []
            subset = self.answers[sample["subset"]]
            log.update(self.validator.statistics(subset, lead, outputs))
        return loss, sample_size, log

    def reduce_metrics(self, logging_outputs: Sequence[dict], criterion: Any) -> None:
        if any(log.get("sample_size", 1) for log in logging_outputs):
            super().reduce_metrics(logging_outputs, criterion)
        else:  # a validation batch without lead rows: stock criteria would divide by 0
            metrics.log_scalar("loss", 0, weight=0, round=3)
            if reduce_tasks := getattr(criterion, "reduce_task_metrics", None):
                reduce_tasks(logging_outputs)
        validation.reduce(logging_outputs)

    # Generation

    def build_generator(self, models: list, args: Any, **kwargs: Any) -> Any:
        # The keywords of a hub model's translate() arrive here, just before its lines.
        given = (getattr(args, name, None) for name in ("target_grade", "grade"))
        self._request = next((g for g in given if g is not None), self.cfg.target_grade)
        extra = kwargs.pop("extra_gen_cls_kwargs", None) or {}
        extra = {"tokens_to_suppress": TAGS, **extra}
        return super().build_generator(
            models, args, extra_gen_cls_kwargs=extra, **kwargs
        )

    def get_interactive_tokens_and_lengths(
        self, lines: Sequence[str], encode_fn: Callable[[str], str]
    ) -> tuple[list[torch.Tensor], list[int]]:
        """Keep each line's tag away from the user's --tokenizer and --bpe."""
        tagged = []
        for line in lines:
            self._lines_read += 1
            with located("input", self._lines_read):
                grade, text = split_tag(line)
                tagged.append(with_tag(grade, encode_fn(text)))
        return super().get_interactive_tokens_and_lengths(tagged, str)

    def _first_line(self, buffered: int) -> int:
        return max(self._lines_read - buffered, 0) + 1

    def build_dataset_for_inference(
        self,
        src_tokens: Sequence[torch.Tensor],
        src_lengths: Any,
        constraints: Any = None,
    ) -> LanguagePairDataset:
        sources = Sources(src_tokens, src_lengths, self.source_dictionary)
        if self._request is not None:
            sources.retag(parse_grade(self._request))
        has_text = sources.sizes > 1 + (sources.grades > 0)
        self.record.warn_of_unseen(sources.grades[has_text].tolist())
        return LanguagePairDataset(
            sources,
            sources.sizes,
            self.source_dictionary,
            tgt_dict=self.target_dictionary,
            left_pad_source=self.cfg.left_pad_source,
            constraints=constraints,
        )

    def inference_step(
        self, generator: Any, models: list, sample: dict, *args: Any, **kwargs: Any
    ) -> list[list[dict]]:
        outputs = super().inference_step(generator, models, sample, *args, **kwargs)
        subset = self.answers.get(sample.get("subset", ""))
        if subset and subset.waiting is not None:
            subset.waiting.extend(sample["id"].tolist())
        if hasattr(generator, "max_len_b"):  # not --score-reference
            tidy_outputs(outputs, sample, generator, self.source_dictionary)
        return outputs
