"""The feedback on a whole sheet: every verdict, each mistake, and what to fix first."""

from pca_tutor.document.blocks import (
    Block,
    Code,
    Document,
    Paragraph,
    Row,
    Section,
    Strong,
    Table,
    Text,
    Tick,
    Working,
)
from pca_tutor.document.notation import Name
from pca_tutor.document.shorthand import paragraph, say
from pca_tutor.explain import opening
from pca_tutor.explain.feedback.causes import mistake_name
from pca_tutor.explain.feedback.names import heading, noun, step_number
from pca_tutor.explain.feedback.remarks import asides, remarks
from pca_tutor.explain.view import View, counted
from pca_tutor.tutor.verdicts import Report, Verdict


def feedback(view: View, report: Report, *, hints_only: bool = False) -> Document:
    source = view.solution.dataset.source
    title = say("Your PCA of #, checked", Name(source)) if source else ("Your PCA, checked",)
    front = [*opening.in_brief(view), *([_summary(view, report)] if report.verdicts else [])]
    sections = [
        Section(_title(view, verdict), tuple(remarks(view, verdict, hints_only=hints_only)))
        for verdict in report.verdicts
        if not verdict.accepted
    ]
    if not hints_only and (true_values := _true_values(view, report)):
        sections.append(Section(("Where you were followed through",), tuple(true_values)))
    if notes := _notes(view, report):
        sections.append(Section(("How it was read",), tuple(notes)))
    sections.append(Section(("Result",), tuple(_result(view, report))))
    return Document(title, tuple(front), tuple(sections))


def _summary(view: View, report: Report) -> Table:
    def row(verdict: Verdict) -> Row:
        key = verdict.answer.key
        number = step_number(view, key) if key else None
        outcome: Text = (Tick(verdict.accepted), " ", *_outcome(verdict))
        return (str(number or ""),), (Code(verdict.step),), outcome, (str(verdict.marks),)

    header = ("Step",), ("Answer",), ("Verdict",), ("Mark",)
    return Table(header, tuple(map(row, report.verdicts)), "llpr")


def _outcome(verdict: Verdict) -> Text:
    if verdict.verdict == "follow-through":
        latest = max(verdict.own, key=lambda key: key.order)
        return say("follows from your #", Code(latest.name))
    if verdict.mistake:
        return (f"wrong: {mistake_name(verdict.mistake).removeprefix('wrong ')}",)
    return (verdict.verdict + ", as far as it goes" * verdict.partial,)


def _title(view: View, verdict: Verdict) -> Text:
    key = verdict.answer.key
    return heading(view, key) if key else (f"Line {verdict.answer.lines[0].number}",)


def _true_values(view: View, report: Report) -> list[Block]:
    followed = report.having("follow-through")
    return [b for verdict in followed for b in remarks(view, verdict) if isinstance(b, Working)]


def _notes(view: View, report: Report) -> list[Block]:
    return [
        Paragraph((Code(verdict.step), ": ", *aside.text))
        for verdict in report.verdicts
        if verdict.accepted
        for aside in asides(view, verdict)
        if isinstance(aside, Paragraph)
    ]


def _result(view: View, report: Report) -> list[Block]:
    wrong, unreadable = report.having("wrong"), report.having("unreadable")
    followed = report.having("follow-through")
    blocks: list[Block] = []
    if wrong:
        blocks.append(_first_fix(view, report, wrong[0]))
    elif followed:
        text = "No mistakes. What isn’t the true value follows from your own rounded figures."
        blocks.append(paragraph(text, tone="right"))
    elif not unreadable:
        blocks.append(paragraph("No mistakes." if report.verdicts else "Nothing was answered."))
    if unreadable:
        count = counted(len(unreadable), "answer")
        blocks.append(
            paragraph(
                f"{count} could not be marked." + view.tip(" Retype and check again."),
                tone="warning",
            )
        )
    carried = f" ({len(followed)} for follow-through)" if followed else ""
    return [*blocks, Paragraph((Strong(f"Marks: {report.marks} out of {report.out_of}"), carried))]


def _first_fix(view: View, report: Report, first: Verdict) -> Paragraph:
    key = first.answer.key
    assert key
    number = step_number(view, key)
    text = f"*Fix first:* the {noun(view, key)}" + (f" in step {number}" if number else "")
    text += f" ({mistake_name(first.mistake)})." if first.mistake else "."
    later = report.verdicts[report.verdicts.index(first) + 1 :]
    if later and all(verdict.accepted for verdict in later):
        follows = any(verdict.verdict == "follow-through" for verdict in later)
        rest = "follows correctly from your numbers" if follows else "is right"
        text += f" Everything after it {rest}."
    return paragraph(text)
