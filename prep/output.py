"""Replaces a built folder whole or not at all, and nothing that is not ours."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fairseq_ccmt.corpus.folder import BuiltFolder
from fairseq_ccmt.errors import InputError


def check_replaceable(out: Path) -> None:
    if BuiltFolder.is_at(out):
        old = BuiltFolder.load(out)
        foreign = sorted(set(old.files_present()) - set(old.files))
    elif out.is_dir():
        foreign = sorted(path.name for path in out.iterdir())
    else:
        foreign = [out.name] if out.exists() else []
    if foreign:
        cause = (
            f"building here would delete {foreign[0]}; move it, or set another 'out'"
        )
        raise InputError(cause, out)


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """An empty folder that takes the place of `out` if the block succeeds."""
    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{out.name}.", dir=out.parent))
    try:
        (scratch / "new").mkdir()
        yield scratch / "new"
        check_replaceable(out)
        if out.exists():
            out.rename(scratch / "old")
        (scratch / "new").rename(out)
    finally:
        shutil.rmtree(scratch)
