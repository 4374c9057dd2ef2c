"""Joint SentencePiece BPE that changes no character and has no unknown ones."""

import io
import re
from collections.abc import Iterable

import sentencepiece

from ..errors import InputError

SPACE_MARK = "▁"
_BYTES = re.compile(r"(?:<0x[0-9A-F]{2}>)+")


def train_bpe(lines: Iterable[str], size: int) -> bytes:
    """A model of at most `size` pieces; 256 are bytes, to spell rare characters."""
    model = io.BytesIO()
    try:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(lines),
            model_writer=model,
            model_type="bpe",
            vocab_size=size,
            hard_vocab_limit=False,
            normalization_rule_name="identity",  # the default writes 10⁶ as 106
            byte_fallback=True,
            character_coverage=0.9999,
            max_sentence_length=1 << 20,
            bos_id=-1,
            eos_id=-1,
            minloglevel=2,
        )
    except RuntimeError as error:
        least = re.search(r"required_chars\. \d+ vs (\d+)", str(error))
        if not least:
            raise
        cause = f"subword size {size} is too small: this text needs {least[1]} or more"
        raise InputError(cause) from None
    return model.getvalue()


class Subwords:
    def __init__(self, model: bytes) -> None:
        self.model = model
        try:
            self._processor = sentencepiece.SentencePieceProcessor(model_proto=model)
        except RuntimeError:
            raise InputError("not a SentencePiece model") from None

    def pieces(self) -> list[str]:
        """Every piece that `split` can give."""
        sp = self._processor
        return [sp.id_to_piece(i) for i in range(len(sp)) if not sp.is_unknown(i)]

    def split(self, tokens: list[str]) -> list[str]:
        return self._processor.encode(" ".join(tokens), out_type=str)

    @staticmethod
    def merge(pieces: list[str]) -> list[str]:
        """Tokens again, also where fairseq's `--post-process` has joined them first."""
        text = " ".join(pieces)
        if SPACE_MARK in text:
            text = text.replace(" ", "").replace(SPACE_MARK, " ")
        return _BYTES.sub(_from_bytes, text).split()


def _from_bytes(match: re.Match[str]) -> str:
    data = bytes.fromhex(match[0].replace("<0x", "").replace(">", ""))
    return data.decode("utf-8", errors="replace")
