"""A marked sheet as JSON."""

import json
from collections.abc import Iterable, Iterator

from pca_tutor.document.blocks import Block, Gap, Paragraph, Table, Working
from pca_tutor.explain.feedback.remarks import remarks
from pca_tutor.explain.view import View
from pca_tutor.tutor.verdicts import Report
from pca_tutor.writers.terminal import plain_text


def report_json(
    view: View, report: Report, *, hints_only: bool = False, ascii: bool = False
) -> str:
    steps = [
        {
            "step": verdict.step,
            "verdict": verdict.verdict,
            "mistake": verdict.mistake,
            "message": message(remarks(view, verdict, hints_only=hints_only)),
            "marks": verdict.marks,
            "line": verdict.answer.lines[0].number,
        }
        for verdict in report.verdicts
    ]
    whole = {"schema": 1, "marks": report.marks, "out_of": report.out_of, "steps": steps}
    return json.dumps(whole, indent=2, ensure_ascii=ascii) + "\n"


def message(blocks: Iterable[Block]) -> str:
    """The remarks on one line, as running text."""
    return " ".join(sentence for block in blocks for sentence in _sentences(block))


def _sentences(block: Block) -> Iterator[str]:
    match block:
        case Paragraph(text, _):
            yield plain_text(text)
        case Working(math, label, _):
            yield plain_text((*label, " ", math, ".")).strip()
        case Table(header, rows):
            names = [plain_text(text).lower() for text in header[1:]]
            for row in rows:
                if not isinstance(row, Gap):
                    key, *cells = map(plain_text, row)
                    yield f"{key}: {', '.join(map(' '.join, zip(names, cells, strict=True)))}."
