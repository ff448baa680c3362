"""pca-tutor mark."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pca_tutor.cli import groups
from pca_tutor.cli.groups import with_groups
from pca_tutor.cli.pages import PageOptions, counting
from pca_tutor.errors import as_flag


@with_groups
def mark(
    homework: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder that generate wrote.")
    ],
    submissions: Annotated[
        Path,
        typer.Argument(
            metavar="SUBMISSIONS",
            help="The zip from Moodle or Canvas, a folder, or a table of form responses.",
        ),
    ],
    *,
    output: Annotated[
        Path,
        groups.saving("--output", "-o", metavar="OUT", help="The folder for marks and feedback."),
    ],
    gradebook: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Moodle's grading worksheet or Canvas's export, to fill in."
        ),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The gradebook's column, if the title doesn't tell."),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Of the text files that aren't Unicode, such as gbk."),
    ] = None,
    pages: PageOptions,
    ascii: Annotated[bool, groups.more("--ascii", help="Print only ASCII characters.")] = False,
) -> None:
    """Mark a class's answer sheets, and write the marks and each student's feedback.

    \b
    Examples:
      pca-tutor mark homework submissions -o marked
      pca-tutor mark homework submissions.zip --gradebook grades.csv -o marked
    """
    from pca_tutor.app import cores
    from pca_tutor.app import mark as use_case
    from pca_tutor.cli.screen import show
    from pca_tutor.reports.classroom.summary import summary

    request = use_case.Request(
        homework,
        submissions,
        output,
        gradebook,
        column,
        encoding,
        pages.format or "pdf",
        pages.paper or "a4",
        pages.force,
    )
    marked = use_case.mark(request, counting, as_flag, cores.available())
    show(summary(marked.assignment, marked.results), ascii=ascii)
    print(*marked.written, sep="\n", file=sys.stderr)
