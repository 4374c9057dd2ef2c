"""Decodes validation batches, for the metrics that need text."""

import json
from argparse import Namespace
from typing import Any

import torch
from fairseq import utils
from fairseq.data import encoders

from ..scoring import validation
from ..scoring.answers import Answers
from .config import CcmtConfig
from .data_folder import DataFolder


class Validator:
    def __init__(self, metrics: list[str], cfg: CcmtConfig, data: DataFolder) -> None:
        self.metrics = metrics
        self.search_options = Namespace(**json.loads(cfg.eval_bleu_args))
        self._dictionary = data.tgt_dict
        self._remove_bpe = cfg.eval_bleu_remove_bpe
        if data.built:
            self._detokenizer = data.built.codec()
        else:
            options = json.loads(cfg.eval_bleu_detok_args)
            self._detokenizer = encoders.build_tokenizer(
                Namespace(tokenizer=cfg.eval_bleu_detok, **options)
            )

    def check(self, answers: Answers, targets: Any) -> None:
        """Fail before training starts, and not at its first validation."""
        if "sari" in self.metrics:
            answers.require_sari_sources()
        if "pcc" in self.metrics:
            answers.require_level_formula()
        for row in answers.rows:
            answers.references(row, self._as_text(targets[row], True))

    def statistics(
        self, answers: Answers, sample: dict, outputs: list[list[dict]]
    ) -> dict[str, float]:
        decoded = {
            int(sample["id"][i]): (
                self._as_text(best["tokens"], False),
                self._as_text(sample["target"][i], True),
            )
            for i, (best, *_) in enumerate(outputs)
        }
        return validation.statistics(self.metrics, answers, decoded)

    def _as_text(self, tokens: torch.Tensor, is_reference: bool) -> str:
        tokens = utils.strip_pad(tokens, self._dictionary.pad()).int().cpu()
        line = self._dictionary.string(tokens, self._remove_bpe, is_reference)
        return self._detokenizer.decode(line)
