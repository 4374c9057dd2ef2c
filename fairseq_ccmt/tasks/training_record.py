"""What a checkpoint remembers of its training, beside fairseq's own state."""

import hashlib
import logging
from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import InputError
from .data_folder import DataFolder

logger = logging.getLogger(__name__)

FORMAT_VERSION = 1


class TrainingRecord:
    def __init__(self, data: DataFolder) -> None:
        self._folder = data.path
        symbols = "\n".join([*data.src_dict.symbols, *data.tgt_dict.symbols])
        self._vocabulary = hashlib.sha256(symbols.encode()).hexdigest()
        self.grades: set[int] | None = None
        """The grades of the training lines, with 0 for lines without a tag."""
        self._warned: set[int] = set()

    def save(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "vocabulary": self._vocabulary,
            "grades": sorted(self.grades or ()),
        }

    def load(self, saved: Mapping[str, Any]) -> None:
        if (version := saved["format_version"]) > FORMAT_VERSION:
            raise InputError(f"checkpoint format {version} needs a newer fairseq-ccmt")
        if saved["vocabulary"] != self._vocabulary:
            cause = (
                "its dictionaries are not the ones that the checkpoint was trained on"
            )
            raise InputError(cause, self._folder)
        self.grades = set(saved["grades"])

    def warn_of_unseen(self, grades: Iterable[int]) -> None:
        if self.grades is None:
            return
        seen = ", ".join(str(grade or "none") for grade in sorted(self.grades))
        for grade in sorted(set(grades) - self.grades - self._warned):
            logger.warning(
                "training never saw grade %s, so expect no control; it saw %s",
                grade or "none (plain translation)",
                seen,
            )
            self._warned.add(grade)
