"""What `ccmt` and `ccmt-prep` share: errors, warnings and tables."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any

import click
from tabulate import tabulate

from ..errors import InputError
from ..text.readability import LEVEL_FORMULAS

lang_option = click.option(
    "--lang",
    type=click.Choice(list(LEVEL_FORMULAS)),
    default="en",
    help="The language of the text to measure.",
)


class Commands(click.Group):
    """Turns bad input into one line on standard error and exit status 1."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        settings = {"help_option_names": ["-h", "--help"], "show_default": True}
        super().__init__(*args, **{**kwargs, "context_settings": settings})

    def invoke(self, ctx: click.Context) -> Any:
        logging.basicConfig(format="%(message)s")
        for package in ("fairseq_ccmt", "ccmt_prep"):
            logging.getLogger(package).setLevel(logging.INFO)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except (InputError, OSError) as error:
            raise click.ClickException(str(error)) from None


def print_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], decimals: Any = ".2f"
) -> None:
    click.echo(tabulate(rows, header, floatfmt=decimals, missingval="-"))
