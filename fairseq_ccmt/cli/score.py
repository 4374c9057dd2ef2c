"""`ccmt score`."""

import json
import logging
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from ..errors import InputError, located
from ..metrics import scores
from ..metrics.generated import check_not_subwords, read_generated
from ..metrics.sari import VARIANTS
from ..text.files import check_same_length, read_lines
from ..text.grades import parse_grade, split_tag
from ..text.language import guess_language
from .common import lang_option, print_table

logger = logging.getLogger(__name__)

T = TypeVar("T")
_POINTS = ("bleu", "chrf", "sari", "mean_level")


@click.command()
@click.option("--hyp", multiple=True, metavar="F", help="Output, a segment a line.")
@click.option(
    "--generated", multiple=True, metavar="F", help="What fairseq-generate printed."
)
@click.option("--ref", multiple=True, metavar="F", help="References; may be repeated.")
@click.option(
    "--src",
    metavar="F",
    help="SARI's source, in the output's language: the original when simplifying, "
    "a plain translation when translating.",
)
@click.option("--grades", metavar="F", help="The grade asked for on each line.")
@click.option(
    "--metrics",
    metavar="A,B",
    help=f"Some of {', '.join(scores.METRICS)}.  [default: all that the files allow]",
)
@click.option("--sari", type=click.Choice(VARIANTS), default="easse")
@lang_option
@click.option(
    "--format", "layout", type=click.Choice(["table", "json"]), default="table"
)
def score(
    hyp: Sequence[str],
    generated: Sequence[str],
    ref: Sequence[str],
    src: str | None,
    grades: str | None,
    metrics: str | None,
    sari: str,
    lang: str,
    layout: str,
) -> None:
    """Score one or more systems' raw, detokenised output."""
    if not hyp and not generated:
        raise click.UsageError("Give the output to score with --hyp or --generated.")
    chosen = [name.strip().lower() for name in metrics.split(",")] if metrics else []
    if not ref and (chosen or not grades):
        raise click.UsageError("Give references with --ref.")
    if "sari" in chosen and not src:
        raise click.UsageError("SARI needs its source: give --src.")

    systems = {path: read_lines(path) for path in hyp}
    systems.update({path: read_generated(path) for path in generated})
    references = {path: read_lines(path) for path in ref}
    sources = _parsed(src, lambda line: split_tag(line)[1]) if src else None
    requested = _parsed(grades, parse_grade) if grades else None
    files: dict[Any, Any] = {**systems, **references, src: sources, grades: requested}
    check_same_length({path: lines for path, lines in files.items() if path})
    for path, lines in {**systems, **references}.items():
        _check_text(path, lines, lang, numbered=path not in generated)
    if src and sources:
        with located(src):
            scores.check_source_language(sources, files[(ref or [*systems])[0]], lang)

    results = {
        path: scores.score(
            outputs,
            [references[path] for path in ref],
            sources,
            requested,
            lang=lang,
            metrics=chosen or scores.METRICS,
            sari=sari,
        )
        for path, outputs in systems.items()
    }
    (_print_json if layout == "json" else _print_table)(results)


def _parsed(path: str, parse: Callable[[str], T]) -> list[T]:
    values = []
    for number, line in enumerate(read_lines(path), 1):
        with located(path, number):
            values.append(parse(line))
    return values


def _check_text(path: str, lines: list[str], lang: str, numbered: bool) -> None:
    if not lines:
        raise InputError("the file is empty", path)
    for number, line in enumerate(lines, 1):
        with located(path, number if numbered else None):
            check_not_subwords(line)
    if (guess := guess_language(lines, lang)) not in (None, lang):
        logger.warning("Warning: %s looks like %s, but --lang is %s", path, guess, lang)


def _print_json(results: dict[str, dict[str, Any]]) -> None:
    systems = [{"system": path, **result} for path, result in results.items()]
    document = systems[0] if len(systems) == 1 else {"systems": systems}
    click.echo(json.dumps(document, indent=2))


def _print_table(results: dict[str, dict[str, Any]]) -> None:
    first = next(iter(results.values()))
    names = [name for name in first if name != "signature"]
    print_table(
        ["system", *names],
        ([path, *(result[name] for name in names)] for path, result in results.items()),
        ["g", *(".2f" if name in _POINTS else ".3f" for name in names)],
    )
    click.echo(f"\n{first['signature']}")
