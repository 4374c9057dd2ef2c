"""The one reader of text files: UTF-8, gzipped or not, with any line ending."""

import gzip
import sys
import zlib
from collections.abc import Iterable, Mapping, Sized
from pathlib import Path

from ..errors import InputError

STDIN = "standard input"


def or_gzipped(path: Path) -> Path:
    """`path`, or `path.gz` where only that exists."""
    packed = Path(f"{path}.gz")
    return packed if not path.exists() and packed.exists() else path


def read_text(path: Path | str | None) -> str:
    """A file's text (standard input for None), without a BOM and with LF for CRLF."""
    name = STDIN if path is None else path
    try:
        data = sys.stdin.buffer.read() if path is None else Path(path).read_bytes()
        if str(name).endswith(".gz"):
            data = gzip.decompress(data)
        text = data.decode("utf-8")
    except UnicodeDecodeError as error:
        cause = f"not UTF-8 (byte 0x{data[error.start]:02X}); save the file as UTF-8"
        raise InputError(cause, name, data.count(b"\n", 0, error.start) + 1) from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"cannot be read: {cause}", name) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError("holds a NUL byte; save the file as UTF-8 text", name, line)
    if "\n" not in text and "\r" in text.strip():
        cause = "lines end in a bare carriage return; save with LF or CRLF endings"
        raise InputError(cause, name, 1)
    # Joined files carry a byte-order mark in the middle too.
    return text.replace("\ufeff", "").replace("\r\n", "\n")


def read_lines(path: Path | str | None) -> list[str]:
    """One string for each line. Only LF ends a line; a stray CR becomes a space."""
    text = read_text(path).replace("\r", " ")
    return text.removesuffix("\n").split("\n") if text else []


def check_same_length(files: Mapping[str, Sized]) -> None:
    """Refuse files that should match line for line and differ in length."""
    by_length = sorted(files, key=lambda name: len(files[name]))
    short, long = by_length[0], by_length[-1]
    few, many = len(files[short]), len(files[long])
    if few != many:
        cause = f"unequal line counts: it has {many} lines, but {short} has {few}"
        raise InputError(cause, long, few + 1)


def write_lines(path: Path, lines: Iterable[object]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
