"""`--arch ccmt_lstm`."""

from argparse import ArgumentParser, Namespace
from copy import copy
from typing import Any

import torch
from fairseq.models import lstm, register_model, register_model_architecture
from torch import Tensor, nn

from ..errors import InputError
from .grade_signal import GradeSignalEncoder

_WIDE_ENOUGH = 256


class DotAttention(nn.Module):
    """Luong's attention with dot-product scores. fairseq's own is bilinear."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.output_proj = lstm.Linear(2 * size, size, bias=False)

    def forward(
        self, state: Tensor, source: Tensor, padding: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`state` is B x C, `source` S x B x C and `padding` S x B."""
        source = source.transpose(0, 1)  # B x S x C
        scores = torch.bmm(state.unsqueeze(1), source.transpose(1, 2))  # B x 1 x S
        scores = scores.float().masked_fill(padding.t().unsqueeze(1), -torch.inf)
        weights = scores.softmax(dim=-1).type_as(source)
        context = torch.bmm(weights, source).squeeze(1)  # B x C
        output = torch.tanh(self.output_proj(torch.cat((context, state), dim=1)))
        return output, weights.squeeze(1).t()


@register_model("ccmt_lstm")
class CcmtLstm(lstm.LSTMModel):
    """The attentional LSTM of Agrawal & Carpuat 2019.

    The encoder is bidirectional, and --encoder-hidden-size counts both directions.
    """

    @staticmethod
    def add_args(parser: ArgumentParser) -> None:
        lstm.LSTMModel.add_args(parser)
        parser.add_argument(
            "--grade-signal",
            action="store_true",
            help="show the decoder the grade at every step (not in the paper)",
        )

    @classmethod
    def build_model(cls, args: Namespace, task: Any) -> "CcmtLstm":
        ccmt_lstm(args)
        size = args.encoder_hidden_size
        if size % 2 or size != args.decoder_hidden_size:
            raise InputError(
                "dot-product attention needs --encoder-hidden-size (both directions "
                "together) even and equal to --decoder-hidden-size, not "
                f"{size} and {args.decoder_hidden_size}"
            )
        stock = copy(args)
        stock.encoder_hidden_size, stock.encoder_bidirectional = size // 2, True
        try:
            model = super().build_model(stock, task)
        except ValueError as error:  # flags that contradict each other
            raise InputError(str(error)) from None
        if model.decoder.attention is not None:
            model.decoder.attention = DotAttention(size)
        if args.grade_signal:
            model.encoder = GradeSignalEncoder(model.encoder)
        _widen_initial_weights(model, args)
        return model


@torch.no_grad()
def _widen_initial_weights(model: nn.Module, args: Namespace) -> None:
    """fairseq draws all weights from ±0.1, where a narrow model's signal dies."""
    pretrained = args.encoder_embed_path or args.decoder_embed_path
    for name, weights in model.named_parameters():
        if "embed_tokens" in name:
            weights.mul_(1 if pretrained else max(1, _WIDE_ENOUGH / weights.size(1)))
        elif "weight" in name:
            weights.mul_(max(1, _WIDE_ENOUGH / args.decoder_hidden_size) ** 0.5)


@register_model_architecture("ccmt_lstm", "ccmt_lstm")
def ccmt_lstm(args: Namespace) -> None:
    """The paper's settings. A size given for one side holds for the other too."""
    given = vars(args)
    given.setdefault("dropout", 0.3)
    given.setdefault("grade_signal", False)
    for name, default in (("embed_dim", 500), ("hidden_size", 500), ("layers", 2)):
        encoder = given.setdefault(
            f"encoder_{name}", given.get(f"decoder_{name}", default)
        )
        given.setdefault(f"decoder_{name}", encoder)
    given.setdefault("decoder_out_embed_dim", args.decoder_embed_dim)
    lstm.base_architecture(args)
