"""The `ccmt` command. Nothing here may import torch at start-up."""

from pathlib import Path

import click

from .. import __version__
from .common import Commands
from .readability import readability
from .score import score


@click.group(cls=Commands, commands=[readability, score])
@click.version_option(__version__)
def main() -> None:
    """Machine translation for a chosen reading grade."""


@main.command("user-dir")
def user_dir() -> None:
    """Print the path to give to fairseq's --user-dir."""
    click.echo(Path(__file__).parents[1])
