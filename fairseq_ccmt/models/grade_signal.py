"""`--grade-signal`: the tag's grade, in view at every step of the decoder."""

from typing import Any

import torch
from fairseq.models.lstm import LSTMEncoder
from torch import Tensor, nn

from ..text.grades import GRADES


class GradeSignalEncoder(LSTMEncoder):
    """Adds a learnt vector for the line's grade to all of the encoder's outputs.

    The attention weights do not change, and every context vector carries the grade, so
    the LSTM need not remember the tag until the clause at which to split.
    """

    def __init__(self, stock: LSTMEncoder) -> None:
        super().__init__(
            stock.dictionary,
            stock.embed_tokens.embedding_dim,
            stock.hidden_size,
            stock.num_layers,
            stock.dropout_in_module.p,
            stock.dropout_out_module.p,
            stock.bidirectional,
            pretrained_embed=stock.embed_tokens,
            max_source_positions=stock.max_source_positions,
        )
        self.grade_vectors = nn.Parameter(torch.zeros(len(GRADES), self.output_units))
        # A tag's code has 1 for the grades up to its own and -1 above, so that near
        # grades share what they learn. Any other symbol's code is all 0.
        codes = torch.zeros(len(self.dictionary), len(GRADES))
        for grade, index in self.dictionary.tag_ids().items():
            codes[index] = torch.tensor([1 if g <= grade else -1 for g in GRADES])
        self.register_buffer("codes", codes, persistent=False)

    def forward(self, src_tokens: Tensor, *args: Any, **kwargs: Any) -> tuple:
        outputs, *rest = super().forward(src_tokens, *args, **kwargs)  # S x B x C
        code = self.codes[src_tokens].sum(dim=1)  # B x grades: a line has one tag
        return outputs + code @ self.grade_vectors, *rest

    def upgrade_state_dict_named(self, state_dict: dict, name: str) -> None:
        """A model trained without the signal can be fine-tuned with it."""
        zeros = torch.zeros_like(self.grade_vectors)
        state_dict.setdefault(f"{name}.grade_vectors", zeros)
