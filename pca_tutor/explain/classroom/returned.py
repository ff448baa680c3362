"""The feedback that goes back to a student: that of `check`, as homework needs it."""

from collections.abc import Iterable, Iterator

from pca_tutor.document.blocks import (
    Block,
    Code,
    Document,
    Paragraph,
    Strong,
    Text,
)
from pca_tutor.document.notation import Name
from pca_tutor.explain.classroom.paper import variant_title
from pca_tutor.explain.feedback import feedback
from pca_tutor.explain.feedback.names import joined
from pca_tutor.explain.view import Style, View
from pca_tutor.reading.text import plain
from pca_tutor.tutor.classroom.grading import HomeworkReport, Marked, Result


def returned(title: str, result: Result, marked: Marked) -> Document:
    report = marked.report
    checked = feedback(View(marked.solution, Style(plots=False, tips=False)), report)
    score = Strong(f"{report.marks} out of {report.out_of}")
    student = Name(result.name or plain(result.file.as_posix()))
    return Document(
        (*variant_title(title, result.variant), " · Feedback"),
        (Paragraph((student, ": ", score)), *checked.opening, *_against_the_paper(report)),
        checked.sections,
    )


def _against_the_paper(report: HomeworkReport) -> Iterator[Block]:
    asked = [item.name for item in report.items]
    answered = [verdict.step for verdict in report.verdicts if verdict.answer.key]
    if blank := [name for name in asked if name not in answered]:
        yield Paragraph(("Not answered, so no mark: ", *_names(blank), "."), "warning")
    if extra := [name for name in answered if name not in asked]:
        yield Paragraph(("Checked, but not asked for, so no mark: ", *_names(extra), "."), "quiet")


def _names(names: Iterable[str]) -> Text:
    return joined(((Code(name),) for name in names), ", ")
