"""The one exception for anything that the user can put right."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class InputError(ValueError):
    """Bad input: a cause, and where known the file and line (from 1) that hold it."""

    def __init__(
        self, cause: str, path: Path | str | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause, path, line)
        self.cause, self.path, self.line = cause, path, line

    def __str__(self) -> str:
        place = [str(self.path)] if self.path is not None else []
        place += [f"line {self.line}"] if self.line is not None else []
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


@contextmanager
def located(path: Path | str, line: int | None = None) -> Iterator[None]:
    """Give this place to any `InputError` raised inside that has none of its own."""
    try:
        yield
    except InputError as error:
        if error.path is not None:
            raise
        raise InputError(error.cause, path, line) from None
