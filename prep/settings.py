"""YAML settings that remember their lines, so that every complaint can name one."""

import difflib
import math
import re
from collections.abc import Collection
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NoReturn

import yaml

from fairseq_ccmt.errors import InputError, located
from fairseq_ccmt.text.files import read_text


class Settings:
    """One mapping of a YAML file. Values stay text until asked for as something else.

    So `source: no` is Norwegian, and not false.
    """

    def __init__(
        self, node: yaml.Node | None, file: Path, name: str, line: int
    ) -> None:
        self.file, self.name, self.line = file, name, line
        self._nodes: dict[str, yaml.Node] = {}
        self._lines: dict[str, int] = {}
        if node is not None and not isinstance(node, yaml.MappingNode):
            self.fail(f"{name} must be a mapping, as in {{key: value}}")
        for key_node, value in node.value if node else []:
            key = str(key_node.value)
            self._lines[key] = key_node.start_mark.line + 1
            if key in self._nodes:
                self.fail(f"{key!r} is given twice in {name}", key)
            self._nodes[key] = value

    @classmethod
    def load(cls, file: Path) -> "Settings":
        try:
            node = yaml.compose(read_text(file), yaml.SafeLoader)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            cause = f"not valid YAML: {getattr(error, 'problem', error)}"
            raise InputError(cause, file, mark.line + 1 if mark else None) from None
        return cls(node, file, "the config", 1)

    def keys(self) -> list[str]:
        return list(self._nodes)

    def __contains__(self, key: str) -> bool:
        return key in self._nodes

    def at(self, key: str = "") -> AbstractContextManager[None]:
        """Blame this key's line for any error inside that names no file."""
        return located(self.file, self._lines.get(key, self.line))

    def fail(self, cause: str, key: str = "") -> NoReturn:
        raise InputError(cause, self.file, self._lines.get(key, self.line))

    def allow(self, keys: Collection[str]) -> None:
        for key in self._nodes:
            if key not in keys:
                self.fail(
                    f"unknown key {key!r} in {self.name}; {_hint(key, keys)}", key
                )

    def section(self, key: str) -> "Settings":
        line = self._lines.get(key, self.line)
        return Settings(self._nodes.get(key), self.file, repr(key), line)

    def text(self, key: str, default: str | None = None) -> str:
        """A single value, which is required unless it has a default."""
        node = self._nodes.get(key)
        if node is None:
            return (
                self.fail(f"{self.name} needs {key!r}") if default is None else default
            )
        if not isinstance(node, yaml.ScalarNode) or not node.value:
            self.fail(f"{key!r} needs a single value", key)
        return node.value

    def choice(
        self, key: str, choices: Collection[str], default: str | None = None
    ) -> str:
        value = self.text(key, default)
        if key in self and value not in choices:
            self.fail(f"{key} cannot be {value!r}; {_hint(value, choices)}", key)
        return value

    def language(self, key: str, default: str | None = None) -> str:
        value = self.text(key, default)
        if not re.fullmatch(r"[a-z]{2,3}([-_][A-Za-z0-9]+)?", value):
            self.fail(f"{key} must be a language code such as es, not {value!r}", key)
        return value

    def number(self, key: str, default: float, most: float = math.inf) -> float:
        text = self.text(key, str(default))
        if not re.fullmatch(r"\d*\.?\d+", text) or float(text) > most:
            limit = "or more" if most == math.inf else f"to {most}"
            self.fail(f"{key} must be a number, 0 {limit}, not {text!r}", key)
        return float(text)

    def count(self, key: str, default: int) -> int:
        text = self.text(key, str(default))
        if not text.isdecimal() or not int(text):
            self.fail(f"{key} must be a whole number above 0, not {text!r}", key)
        return int(text)

    def path(self, key: str) -> Path:
        """A path, from the folder of the settings file."""
        return self.file.parent / Path(self.text(key)).expanduser()


def _hint(value: str, choices: Collection[str]) -> str:
    close = difflib.get_close_matches(value, list(choices), n=1)
    return (
        f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(choices)}"
    )
