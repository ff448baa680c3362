"""The options and the progress bar of the commands that write a folder of documents."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from pca_tutor.cli.output import output_option, refuse_unless_format
from pca_tutor.cli.progress import progress

if TYPE_CHECKING:
    from pca_tutor.document.blocks import Document

Item = TypeVar("Item")


@dataclass(frozen=True)
class PageOptions:
    format: Annotated[
        Literal["pdf", "latex", "html", "markdown"] | None,
        output_option(
            "--format", metavar="NAME", help="pdf (the default), latex, html or markdown."
        ),
    ] = None
    paper: Annotated[
        Literal["a4", "letter"] | None,
        output_option("--paper", metavar="a4|letter", help="For PDF and LaTeX. Default: a4."),
    ] = None
    force: Annotated[
        bool,
        output_option("--force", help="Replace what an earlier run wrote. Other files are kept."),
    ] = False

    def __post_init__(self) -> None:
        refuse_unless_format(self.format or "pdf", {"--paper": (self.paper, ("pdf", "latex"))})

    @property
    def suffix(self) -> str:
        from pca_tutor.writers.formats import FORMATS

        return FORMATS[self.format or "pdf"].extension

    def content(self, document: "Document") -> bytes:
        """These documents have no figures, so each is a single file."""
        from pca_tutor.writers.formats import write

        return write(document, self.format or "pdf", stem=None, paper=self.paper or "a4").content

    def bound(self, documents: Sequence["Document"]) -> bytes:
        from pca_tutor.writers.binding import bind

        return bind(documents, self.format or "pdf", self.paper or "a4")


@contextmanager
def counting(items: Sequence[Item], doing: str) -> Iterator[Iterator[Item]]:
    """The items in turn, with a bar on a terminal."""
    if not sys.stderr.isatty():
        with progress(doing):
            yield iter(items)
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        yield iter(bar.track(items, description=doing))
