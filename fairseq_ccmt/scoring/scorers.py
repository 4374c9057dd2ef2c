"""`fairseq-generate --scoring sari|ari_pcc|ccmt`."""

import json
import logging
from collections import deque
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fairseq.dataclass import ChoiceEnum, FairseqDataclass
from fairseq.scoring import BaseScorer, register_scorer

from ..errors import InputError, located
from ..metrics import scores
from ..metrics.generated import check_not_subwords
from ..metrics.sari import VARIANTS
from . import answers

logger = logging.getLogger(__name__)

SariVariant: Any = ChoiceEnum(list(VARIANTS))


@dataclass
class ScorerConfig(FairseqDataclass):
    sari: SariVariant = field(default="easse", metadata={"help": "SARI's variant"})


class _RowScorer(BaseScorer):
    """Puts outputs back in their rows, and scores them as `ccmt score` does."""

    metrics: tuple[str, ...]
    headline: str

    def __init__(self, cfg: ScorerConfig) -> None:
        super().__init__(cfg)
        if not answers.latest:
            raise InputError("this scorer needs --task ccmt")
        self.answers = answers.latest[0]
        if not self.answers.has_targets:
            raise InputError(
                f"fairseq cannot score {self.answers.subset!r}, which has no target "
                "side; generate without --scoring, and use ccmt score --generated"
            )
        # fairseq takes any --bpe to mean that BLEU sees subwords. Here it does not.
        logging.getLogger("fairseq_cli.generate").addFilter(
            lambda record: "Use --sacrebleu" not in str(record.msg)
        )
        self.answers.require_level_formula()
        self.sources = self.answers.sari_sources if "sari" in self.metrics else None
        self.waiting = self.answers.waiting = deque()
        self.rows: dict[int, tuple[str, list[str]]] = {}

    def add_string(self, ref: str, pred: str) -> None:
        row = self.waiting.popleft()
        with located(f"subset {self.answers.subset}", row + 1):
            check_not_subwords(pred)
        self.rows[row] = pred, self.answers.references(row, ref)

    @cached_property
    def result(self) -> dict[str, Any]:
        assert not self.waiting, "fairseq decoded rows that it did not score"
        rows = sorted(self.rows)
        if left_out := len(self.answers.rows) - len(rows):
            logger.warning("%d rows were not decoded here and are not scored", left_out)
        grades = [self.answers.grades[row] for row in rows]
        references = scores.sacrebleu_streams([self.rows[row][1] for row in rows])
        return scores.score(
            [self.rows[row][0] for row in rows],
            [[text or "" for text in stream] for stream in references],
            [self.sources[row] for row in rows] if self.sources else None,
            grades if any(grades) else None,
            lang=self.answers.language,
            metrics=self.metrics,
            sari=str(self.cfg.sari),
        )

    def score(self) -> float:
        value = self.result[self.headline]
        return float("nan") if value is None else value


@register_scorer("sari", dataclass=ScorerConfig)
class SariScorer(_RowScorer):
    metrics, headline = ("sari",), "sari"

    def __init__(self, cfg: ScorerConfig) -> None:
        super().__init__(cfg)
        self.answers.require_sari_sources()

    def result_string(self) -> str:
        return f"SARI = {self.score():.2f} {self.result['signature']}"


@register_scorer("ari_pcc", dataclass=ScorerConfig)
class AriPccScorer(_RowScorer):
    metrics, headline = ("pcc",), "pcc"

    def result_string(self) -> str:
        result = self.result
        pcc = "undefined" if result["pcc"] is None else f"{result['pcc']:.4f}"
        counts = f"{result['segments']} segments, {result['excluded']} excluded"
        return f"PCC = {pcc} ({counts}) {result['signature']}"


@register_scorer("ccmt", dataclass=ScorerConfig)
class CcmtScorer(_RowScorer):
    """All figures, as the JSON object that `ccmt score` prints."""

    metrics, headline = scores.METRICS, "bleu"

    def __init__(self, cfg: ScorerConfig) -> None:
        super().__init__(cfg)
        try:
            self.answers.require_sari_sources()
        except InputError as error:
            logger.warning("%s", error)

    def result_string(self) -> str:
        return json.dumps(self.result)
