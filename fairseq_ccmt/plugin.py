"""Registers the task, criterion, architecture and scorers with fairseq."""

import sys
from types import TracebackType

from .criterions import multitask  # noqa: F401
from .errors import InputError
from .models import lstm  # noqa: F401
from .scoring import scorers  # noqa: F401
from .tasks import ccmt  # noqa: F401

_previous_hook = sys.excepthook


def _report_briefly(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """fairseq's commands catch nothing, and bad input needs no traceback."""
    if isinstance(error, InputError):
        print(f"Error: {error}", file=sys.stderr)
    else:
        _previous_hook(kind, error, trace)


sys.excepthook = _report_briefly
