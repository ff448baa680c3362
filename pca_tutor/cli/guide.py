"""pca-tutor guide."""

from typing import Annotated

import typer

from pca_tutor.cli.groups import with_groups
from pca_tutor.cli.output import DOCUMENTS, OutputOptions


@with_groups
def guide(
    topic: Annotated[
        str | None,
        typer.Argument(
            metavar="TOPIC",
            help="formulae, rules, when, methods, software or all.",
            show_default=False,
        ),
    ] = None,
    *,
    output: OutputOptions,
) -> None:
    """Show the revision sheet: formulae, golden rules and how other tools differ.

    \b
    Examples:
      pca-tutor guide
      pca-tutor guide software
      pca-tutor guide all -o revision.pdf
    """
    from pca_tutor.explain import guide as revision

    output.destination(DOCUMENTS).send_document(revision.guide(topic))
