"""The `ccmt-prep` command."""

from pathlib import Path

import click

from fairseq_ccmt import __version__
from fairseq_ccmt.cli.common import Commands, print_table


@click.group(cls=Commands)
@click.version_option(__version__)
def main() -> None:
    """Prepare corpora for fairseq-ccmt."""


@main.command()
@click.argument("config", type=click.Path(path_type=Path))
def build(config: Path) -> None:
    """Build the binarised multi-task folder that the YAML file CONFIG describes."""
    from .build import DROPPED, build

    folder, ledger = build(config)
    print_table(
        ["subset", "corpus", "task", "source", "pairs"],
        (
            [name, part.corpus, part.task, part.source, part.rows]
            for name, parts in folder.subsets.items()
            for part in parts
        ),
    )
    if ledger.dropped:
        click.echo()
        print_table(
            ["corpus", "dropped", "because they are pairs"],
            (
                [name, len(rows), why]
                for (name, why), rows in sorted(ledger.dropped.items())
            ),
        )
        click.echo(f"\nEach dropped line is listed in {folder.path / DROPPED}.")
    click.echo(f"\nBuilt {folder.path}")
