"""A build config, checked in full before any corpus is read."""

import re
from dataclasses import dataclass
from pathlib import Path

from fairseq_ccmt.corpus.folder import BuiltFolder
from fairseq_ccmt.corpus.pairs import TASKS
from fairseq_ccmt.text.grades import GRADES
from fairseq_ccmt.text.readability import LEVEL_FORMULAS

from .readers import READERS, Reader, Source
from .settings import Settings

HELD_OUT = {"valid": 0.02, "test": 0.0}
"""The subsets taken out of each corpus, and their default shares."""

_GRADE_SOURCES = ("data", "ari", "none", *map(str, GRADES))


@dataclass(frozen=True)
class CorpusConfig:
    name: str
    reader: Reader
    source: Source
    task: str
    """Empty if it is to follow from the languages and grades."""
    grades: str
    """`data`, `ari`, `nearest`, `none` or one grade for all; empty for the default."""
    silver: str
    untagged: float
    held_out: dict[str, float]


@dataclass(frozen=True)
class BuildConfig:
    settings: Settings
    target: str
    out: Path
    seed: int
    max_length: int
    subword_size: int | None
    vocabulary_from: BuiltFolder | None
    corpora: list[CorpusConfig]
    tests: list[CorpusConfig]


def load_config(path: Path) -> BuildConfig:
    top = Settings.load(path)
    top.allow(
        [
            "target",
            "out",
            "subwords",
            "corpora",
            "tests",
            "seed",
            "max_length",
            *HELD_OUT,
        ]
    )
    target = top.choice("target", LEVEL_FORMULAS)
    corpora, tests = (_corpora(top, key, target) for key in ("corpora", "tests"))
    if not corpora:
        top.fail("the config names no corpora", "corpora")
    taken = {corpus.name for corpus in corpora}
    taken.update(name for c in corpora for name, size in c.held_out.items() if size)
    for test in tests:
        if test.name in taken or re.match(r"(train|valid\d*)$|valid\d", test.name):
            test.source.settings.fail(
                f"the name {test.name!r} is taken; choose another"
            )
    size, folder = _subwords(top.section("subwords"), target)
    return BuildConfig(
        settings=top,
        target=target,
        out=top.path("out"),
        seed=int(top.number("seed", 1)),
        max_length=top.count("max_length", 200),
        subword_size=size,
        vocabulary_from=folder,
        corpora=corpora,
        tests=tests,
    )


def _subwords(settings: Settings, target: str) -> tuple[int | None, BuiltFolder | None]:
    settings.allow(["type", "size", "from"])
    if "from" in settings:
        if len(settings.keys()) > 1:
            settings.fail("'from' takes the other folder's type and size")
        folder = BuiltFolder.load(settings.path("from"))
        if folder.target != target:
            settings.fail(
                f"that folder's target is {folder.target}, not {target}", "from"
            )
        return None, folder
    if settings.choice("type", ["bpe", "none"], "bpe") == "bpe":
        return settings.count("size", 32000), None
    if "size" in settings:
        settings.fail("whole words have no size", "size")
    return None, None


def _corpora(top: Settings, key: str, target: str) -> list[CorpusConfig]:
    section, is_test = top.section(key), key == "tests"
    own_keys = [] if is_test else ["silver", "untagged", *HELD_OUT]
    grade_sources = _GRADE_SOURCES if is_test else ("nearest", *_GRADE_SOURCES)
    configs = []
    for name in section.keys():  # noqa: SIM118 (not a dict)
        if not re.fullmatch(r"\w[\w-]*", name):
            section.fail(
                f"a name has only letters, digits, - and _, not {name!r}", name
            )
        entry = section.section(name)
        reader = READERS[entry.choice("reader", READERS)]
        entry.allow(
            ["reader", "path", "source", "task", "grades", *own_keys, *reader.keys]
        )
        language = entry.language("source", target if reader.monolingual else None)
        task = entry.choice("task", TASKS, "")
        if task and (task == "simplify") != (language == target):
            entry.fail(
                f"the task {task} does not go from {language} to {target}", "task"
            )
        silver = entry.choice("silver", ["apertium", "clauses"], "")
        if silver and language == target:
            entry.fail(f"silver pairs need a source other than {target}", "silver")
        if silver == "clauses" and target != "en":
            entry.fail("clauses can be split in English targets only", "silver")
        shares = {
            s: entry.number(s, top.number(s, share)) for s, share in HELD_OUT.items()
        }
        configs.append(
            CorpusConfig(
                name=name,
                reader=reader,
                source=Source(entry.path("path"), language, target, entry, is_test),
                task=task,
                grades=entry.choice("grades", grade_sources, ""),
                silver=silver,
                untagged=entry.number("untagged", 0, most=1),
                held_out=shares,
            )
        )
    return configs
