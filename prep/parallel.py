"""Work over many items on all cores, in order, with a progress bar."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from joblib import Parallel, delayed
from tqdm import tqdm

A = TypeVar("A")
B = TypeVar("B")


def map_chunks(
    function: Callable[[Sequence[A]], list[B]],
    items: Sequence[A],
    label: str,
    chunk: int = 5000,
) -> list[B]:
    """Apply `function` to runs of items. One run's worth starts no processes."""
    runs = [items[i : i + chunk] for i in range(0, len(items), chunk)]
    pool = Parallel(n_jobs=-1 if len(runs) > 1 else 1, return_as="generator")
    results: list[B] = []
    with tqdm(desc=label, total=len(items), disable=None, leave=False) as bar:
        for done in pool(delayed(function)(run) for run in runs):
            results += done
            bar.update(len(done))
    return results
