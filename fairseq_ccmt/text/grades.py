"""Grades, and the tags `<2>` to `<12>` that ask for them."""

import math
import re

from ..errors import InputError

GRADES = range(2, 13)

_LEADING_TAG = re.compile(r"[\s\ufeff]*<(-?\d+(?:[.,]\d+)?)>\s*")
_WHOLE_NUMBER = re.compile(r"(\d{1,9})(?:[.,]0+)?")


def tag(grade: int) -> str:
    return f"<{grade}>"


TAGS = tuple(tag(grade) for grade in GRADES)


def rounded(level: float) -> int:
    """Halves go up, where Python's `round` would go to the even number."""
    return math.floor(level + 0.5)


def grade_of_level(level: float) -> int:
    return min(max(rounded(level), GRADES[0]), GRADES[-1])


def parse_grade(value: object) -> int | None:
    """The grade in `4`, `4.0` or `<4>`; None for `none`, which is plain translation."""
    text = str(value).strip()
    if text.lower() == "none":
        return None
    number = _WHOLE_NUMBER.fullmatch(text.removeprefix("<").removesuffix(">"))
    if not number or int(number[1]) not in GRADES:
        raise InputError(f"grade {text!r} is not a whole number from 2 to 12")
    return int(number[1])


def split_tag(line: str) -> tuple[int | None, str]:
    """A line's grade, if it starts with a tag, and the rest of the line."""
    match = _LEADING_TAG.match(line)
    return (parse_grade(match[1]), line[match.end() :]) if match else (None, line)


def with_tag(grade: int | None, line: str) -> str:
    return line if grade is None else f"{tag(grade)} {line}"
