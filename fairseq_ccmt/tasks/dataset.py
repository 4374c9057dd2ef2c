"""One dataset for all tasks, in mixed batches."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from fairseq.data import LanguagePairDataset

from ..corpus.pairs import TASKS
from ..text.grades import split_tag, with_tag
from .dictionary import GradeDictionary

CONTROLLED = TASKS.index("controlled")


class Sources:
    """Source lines as tensors, with the grade that each one's tag asks for."""

    def __init__(self, lines: Any, sizes: Any, dictionary: GradeDictionary) -> None:
        self._lines = lines
        self._tags = dictionary.tag_ids()
        grade_of = {index: grade for grade, index in self._tags.items()}
        firsts = (int(lines[i][0]) for i in range(len(lines)))
        self._own = np.array([grade_of.get(first, 0) for first in firsts], dtype=int)
        self.grades = self._own.copy()
        """0 for a line without a tag."""
        self._untagged_sizes = np.asarray(sizes) - (self._own > 0)

    def retag(self, grade: int | None) -> None:
        """Replace every line's own tag, or with None remove it."""
        self.grades[:] = grade or 0

    @property
    def sizes(self) -> np.ndarray:
        return self._untagged_sizes + (self.grades > 0)

    def get_original_text(self, row: int) -> str:
        """For --replace-unk."""
        return with_tag(
            self.grades[row] or None, split_tag(self._lines.get_original_text(row))[1]
        )

    def __len__(self) -> int:
        return len(self._own)

    def __getitem__(self, row: int) -> torch.Tensor:
        line, own, grade = self._lines[row], self._own[row], self.grades[row]
        if grade == own:
            return line
        new_tag = line.new_tensor([self._tags[grade]] if grade else [])
        return torch.cat([new_tag, line[1:] if own else line])


class MultitaskDataset(LanguagePairDataset):
    """Some or all rows of a subset. A sample's id is its row in the subset's files.

    Batches gain `task`, each row's index into `TASKS`, and `subset`, the name.
    Held-out batches that mix tasks also gain `lead`, a batch of their `lead_rows`.
    """

    def __init__(
        self,
        name: str,
        sources: Sources,
        *args: Any,
        tasks: np.ndarray,
        rows: np.ndarray,
        temperature: float = 1.0,
        held_out: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(sources, sources.sizes, *args, **kwargs)
        self.name, self.tasks, self.rows = name, tasks, rows
        self.temperature = temperature
        self.epoch = 1
        controlled = tasks[rows] == CONTROLLED
        self._has_lead = held_out and controlled.any() and not controlled.all()

    @property
    def lead_rows(self) -> np.ndarray:
        """The rows that decide when training stops: the controlled ones, if any."""
        controlled = self.rows[self.tasks[self.rows] == CONTROLLED]
        return controlled if len(controlled) else self.rows

    def collater(self, samples: Sequence[dict], pad_to_length: Any = None) -> dict:
        batch = self._collate(samples, pad_to_length)
        if batch and self._has_lead:
            lead = [s for s in samples if self.tasks[s["id"]] == CONTROLLED]
            batch["lead"] = self._collate(lead, pad_to_length)
        return batch

    def _collate(self, samples: Sequence[dict], pad_to_length: Any) -> dict:
        batch = super().collater(samples, pad_to_length)
        if batch:
            batch["task"] = torch.from_numpy(self.tasks[batch["id"].numpy()])
            batch["subset"] = self.name
        return batch

    @property
    def can_reuse_epoch_itr_across_epochs(self) -> bool:
        return not self.shuffle

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def ordered_indices(self) -> np.ndarray:
        """An epoch's rows by length. They depend on the seed and the epoch alone."""
        rows = self.rows
        if self.shuffle:
            seed = np.random.randint(2**31)  # fairseq has seeded numpy for this call
            random = np.random.default_rng([seed, self.epoch])
            rows = random.permutation(self._sample(random))
        keys = [] if self.tgt_sizes is None else [self.tgt_sizes[rows]]
        return rows[np.lexsort([*keys, self.src_sizes[rows]])]

    def _sample(self, random: np.random.Generator) -> np.ndarray:
        """Each row once, or each task in proportion to size ** (1 / temperature)."""
        if self.temperature == 1:
            return self.rows
        tasks = self.tasks[self.rows]
        groups = [self.rows[tasks == task] for task in np.unique(tasks)]
        sizes = np.array([len(group) for group in groups])
        shares = (sizes / sizes.max()) ** (1 / self.temperature)
        counts = np.rint(shares / shares.sum() * len(self.rows)).astype(int)
        drawn = zip(map(random.permutation, groups), counts, strict=True)
        return np.concatenate([np.resize(group, count) for group, count in drawn])
