"""Many documents in one file, each starting a page."""

import io
from collections.abc import Sequence

from pca_tutor.document.blocks import Document, Section
from pca_tutor.writers.formats import Paper, write

# Typst needs over a megabyte of memory for each page, so a long PDF is set in parts and joined.
# The parts are short because Typst goes on caching its last several documents.
MOST_AT_ONCE, PART = 100, 10


def bind(documents: Sequence[Document], format: str, paper: Paper) -> bytes:
    if format != "pdf" or len(documents) <= MOST_AT_ONCE:
        return write(_stacked(documents), format, stem=None, paper=paper).content
    from pypdf import PdfWriter

    joined, content = PdfWriter(), io.BytesIO()
    for start in range(0, len(documents), PART):
        joined.append(io.BytesIO(bind(documents[start : start + PART], format, paper)))
    joined.write(content)
    return content.getvalue()


def _stacked(documents: Sequence[Document]) -> Document:
    sections: list[Section] = []
    for document in documents:
        sections += [Section(document.title, document.opening, new_page=True), *document.sections]
    return Document((), (), tuple(sections))
