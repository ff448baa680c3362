"""The feedback that goes back to a student: that of `check`, as homework needs it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from pca_tutor.document.blocks import (
    Block,
    Code,
    Document,
    Paragraph,
    Section,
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

# What ends a paragraph for someone at the keyboard, such as "If your course does, add --divisor n".
# Here the paper has fixed the conventions, and the sheet has been handed in.
_ADVICE = re.compile(r" (?:If your(?:s| course| table) |Retype and check|--template )")


def returned(title: str, result: Result, marked: Marked) -> Document:
    report = marked.report
    checked = feedback(View(marked.solution, Style(plots=False)), report)
    score = Strong(f"{report.marks} out of {report.out_of}")
    student = Name(result.name or plain(result.file.as_posix()))
    return Document(
        (*variant_title(title, result.variant), " · Feedback"),
        (Paragraph((student, ": ", score)), *checked.opening, *_against_the_paper(report)),
        tuple(map(_without_advice, checked.sections)),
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


def _without_advice(section: Section) -> Section:
    blocks = (
        replace(block, text=_before_advice(block.text)) if isinstance(block, Paragraph) else block
        for block in section.blocks
    )
    return replace(section, blocks=tuple(blocks))


def _before_advice(text: Text) -> Text:
    for i, part in enumerate(text):
        if isinstance(part, str) and (advice := _ADVICE.search(part)):
            return (*text[:i], part[: advice.start()])
    return text
