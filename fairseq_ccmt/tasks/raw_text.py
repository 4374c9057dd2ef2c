"""A built folder's codec, in the place of fairseq's `--bpe`."""

from typing import ClassVar

from fairseq.data.encoders import register_bpe
from fairseq.dataclass import FairseqDataclass

from ..corpus.folder import BuiltFolder
from ..errors import InputError
from ..text.grades import TAGS, split_tag, with_tag
from .config import CcmtConfig, set_in_run

NAME = "ccmt"


@register_bpe(NAME, dataclass=FairseqDataclass)
class RawText:
    """Encodes and decodes a line, leaving a tag at its start as one token."""

    folder: ClassVar[BuiltFolder | None] = None
    """That of the task just set up. A path saved in a checkpoint could be stale."""

    def __init__(self, cfg: object) -> None:
        if self.folder is None:
            raise InputError("raw text needs --task ccmt and a folder from ccmt-prep")
        self._codec = self.folder.codec()

    def encode(self, line: str) -> str:
        grade, text = split_tag(line)
        return with_tag(grade, self._codec.encode(text))

    def decode(self, line: str) -> str:
        first, _, rest = line.partition(" ")
        if first in TAGS:
            return f"{first} {self._codec.decode(rest)}"
        return self._codec.decode(line)


def install(cfg: CcmtConfig, folder: BuiltFolder | None) -> None:
    """Name the codec in the run's configuration.

    That is where `from_pretrained` looks, for any architecture: it never asks the task.
    """
    RawText.folder = folder
    if folder:
        set_in_run(cfg, {"bpe": {"_name": NAME}, "tokenizer": None})
