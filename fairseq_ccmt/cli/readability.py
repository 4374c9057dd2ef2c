"""`ccmt readability`."""

import json

import click

from ..errors import located
from ..text.files import STDIN, read_lines
from ..text.grades import split_tag
from ..text.readability import Readability
from .common import lang_option, print_table


@click.command()
@click.argument("file", required=False)
@lang_option
@click.option(
    "--format", "layout", type=click.Choice(["table", "jsonl"]), default="table"
)
def readability(file: str | None, lang: str, layout: str) -> None:
    """Measure each line of FILE, or of standard input.

    A grade tag at the start of a line is not counted.
    """
    path = None if file == "-" else file
    rows = []
    for number, line in enumerate(read_lines(path), 1):
        with located(path or STDIN, number):
            rows.append(Readability(split_tag(line)[1], lang).as_dict())
    if layout == "jsonl":
        for row in rows:
            click.echo(json.dumps(row))
    else:
        header = ["line", *Readability("", lang).as_dict()]
        print_table(header, ([i, *row.values()] for i, row in enumerate(rows, 1)))
