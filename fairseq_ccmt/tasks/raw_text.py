"""A built folder's codec, in the place of fairseq's `--bpe`."""

from dataclasses import dataclass, field
from pathlib import Path

from fairseq.data.encoders import register_bpe
from fairseq.dataclass import FairseqDataclass
from omegaconf import DictConfig, open_dict

from ..corpus.folder import BuiltFolder
from ..text.grades import TAGS, split_tag, with_tag

NAME = "ccmt"


@dataclass
class RawTextConfig(FairseqDataclass):
    ccmt_folder: str = field(default="", metadata={"help": "set by --task ccmt"})


@register_bpe(NAME, dataclass=RawTextConfig)
class RawText:
    """Encodes and decodes a line, leaving a tag at its start as one token."""

    def __init__(self, cfg: RawTextConfig) -> None:
        self._codec = BuiltFolder.load(Path(cfg.ccmt_folder)).codec()

    def encode(self, line: str) -> str:
        grade, text = split_tag(line)
        return with_tag(grade, self._codec.encode(text))

    def decode(self, line: str) -> str:
        first, _, rest = line.partition(" ")
        if first in TAGS:
            return f"{first} {self._codec.decode(rest)}"
        return self._codec.decode(line)


def install(task_cfg: DictConfig, folder: Path) -> None:
    """Put the codec into the run's whole configuration.

    That is where `from_pretrained` looks, for any architecture: it never asks the task.
    """
    root = task_cfg._get_root() if isinstance(task_cfg, DictConfig) else None
    if root is not None and "bpe" in root.keys():  # noqa: SIM118 (`in` skips None)
        with open_dict(root):
            root.bpe = {"_name": NAME, "ccmt_folder": str(folder)}
            root.tokenizer = None
