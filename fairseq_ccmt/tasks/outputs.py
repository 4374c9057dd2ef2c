"""Two things that fairseq's search gets wrong in silence."""

import logging
from typing import Any

import torch

from .dictionary import GradeDictionary

logger = logging.getLogger(__name__)


def tidy_outputs(
    outputs: list[list[dict]], sample: dict, generator: Any, source: GradeDictionary
) -> None:
    """Give blank lines blank output, and warn of output cut at the length limit."""
    tokens = sample["net_input"]["src_tokens"]
    marks = tokens.new_tensor([source.pad(), source.eos(), *source.tag_ids().values()])
    blank = torch.isin(tokens, marks).all(dim=1).tolist()
    limit = int(generator.max_len_a * tokens.size(1) + generator.max_len_b)
    limit = min(limit, generator.max_len - 1)
    for i, hypotheses in enumerate(outputs):
        if blank[i]:
            for hypothesis in hypotheses:
                hypothesis["tokens"] = hypothesis["tokens"][-1:]
                hypothesis["positional_scores"] = hypothesis["positional_scores"][-1:]
        elif len(hypotheses[0]["tokens"]) > limit:
            which = (
                f"sentence {int(sample['id'][i])}" if "id" in sample else "an output"
            )
            logger.warning("%s was cut at %d tokens; see --max-len-b", which, limit)
