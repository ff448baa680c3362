"""The problem, each question, the reply to each answer, and the closing score."""

from dataclasses import replace

from pca_tutor.document import build
from pca_tutor.document.blocks import (
    Block,
    Bullets,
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
from pca_tutor.document.shorthand import maths, paragraph, say
from pca_tutor.explain.feedback import mistake_name
from pca_tutor.explain.feedback.names import heading, noun
from pca_tutor.explain.feedback.remarks import asides, remarks
from pca_tutor.explain.feedback.template import wanted
from pca_tutor.explain.opening import in_brief
from pca_tutor.explain.steps.centering import data_columns
from pca_tutor.explain.tables import rows_left_out, sample_table, square_matrix
from pca_tutor.explain.view import View, counted
from pca_tutor.tutor.practice import Progress, Session
from pca_tutor.tutor.scheme import Key, shape
from pca_tutor.tutor.verdicts import Verdict

COMMANDS = paragraph(
    "Type each answer exactly or in decimals, with commas between entries and `;` between rows. "
    "Or type `hint`, `show` for the working, `skip` or `quit`.",
    tone="quiet",
)


def introduction(view: View) -> Document:
    solution, question = view.solution, view.solution.question
    blocks = in_brief(view)
    if solution.has_samples:
        blocks.append(sample_table(view, [replace(c, total=()) for c in data_columns(view)]))
        blocks += rows_left_out(view, "They are part of the problem all the same.")
    else:
        blocks += square_matrix(view, maths("C"), solution.covariance)
    points = [("Mean:", "μ", question.mean)] if question.mean else []
    for label, letter, point in [*points, *(("New point:", "x", x) for x in question.new_points)]:
        blocks.append(Working(build.chain(maths(letter), view.numerals.vector(point)[0]), (label,)))
    if question.variance is not None:
        share = view.numerals.percent(question.variance)[1]
        blocks.append(paragraph("Keep enough components for # of the variance.", share))
    source = solution.dataset.source
    title = say("Practice: PCA of #", Name(source)) if source else ("Practice: PCA by hand",)
    return Document(title, (*blocks, COMMANDS), ())


def question(view: View, session: Session, key: Key) -> Section:
    size, width = shape(view.solution, key.step)
    form = f"{size // width} × {width}" if width else counted(size, "number")
    counts = "" if key.step in ("polynomial", "projection") or size == 1 else f" ({form})"
    place = f" ({list(session.progress).index(key) + 1} of {len(session.progress)})"
    return Section((*heading(view, key), place), (Paragraph((f"{wanted(view, key)}{counts}.",)),))


def reply(view: View, session: Session, asked: Key, verdict: Verdict) -> list[Block]:
    """A wrong try is told what is wrong, but never the right value."""
    key = verdict.answer.key
    name: Text = (Code(verdict.step), ": ") if key and key != asked else ()
    first, *rest = remarks(view, verdict, hints_only=True, numbered=False)
    assert isinstance(first, Paragraph)
    if verdict.verdict == "unreadable":
        return [Paragraph((*name, *first.text), "warning")]
    if verdict.accepted:
        return [Paragraph((Tick(True), " ", *name, *first.text), "right"), *asides(view, verdict)]
    tries = len(session.progress[key].mistakes) if key in session.progress else 0
    again = "Try again, or type `hint` or `show`." if tries > 1 else "Try again."
    lead = Paragraph((Tick(False), " ", *name, Strong("Not right. "), *first.text))
    return [lead, *rest, paragraph(again, tone="quiet")]


def skipped(session: Session, key: Key) -> Paragraph:
    carried = " If you carry on from your last try, it will be followed through."
    return paragraph("Skipped." + carried * (key in session.verdicts), tone="quiet")


def summary(view: View, session: Session) -> Section:
    every = session.progress
    met = {key: each for key, each in every.items() if each.ending or each.mistakes or each.hints}
    right = sum(each.ending == "right" for each in every.values())
    unaided = sum(each.unaided for each in every.values())
    detail = f", {unaided} at the first try with no hint" if unaided < right else ""
    left = f" {counted(len(every) - len(met), 'question')} not attempted." * (len(met) < len(every))
    blocks: list[Block] = []
    if met:
        rows = tuple(_row(key, each) for key, each in met.items())
        blocks.append(Table((("Answer",), ("Result",), ("Wrong tries",), ("Hints",)), rows, "llrr"))
    blocks.append(Paragraph((Strong(f"Score: {right} out of {len(every)}"), f"{detail}.{left}")))
    if weak := [_advice(view, key, each) for key, each in met.items() if not each.unaided]:
        blocks += [paragraph("*To revise:*"), Bullets(tuple(weak))]
        blocks.append(paragraph("`pca-tutor guide` has the formulae.", tone="quiet"))
    elif right == len(every):
        blocks.append(paragraph("Nothing to revise: every step was right at the first try."))
    return Section(("Result",), tuple(blocks))


def _row(key: Key, progress: Progress) -> Row:
    result = Tick(progress.ending == "right"), " ", progress.ending or "unfinished"
    return (Code(key.name),), result, (str(len(progress.mistakes)),), (str(progress.hints),)


def _advice(view: View, key: Key, progress: Progress) -> Text:
    causes = ", ".join(dict.fromkeys(map(mistake_name, filter(None, progress.mistakes))))
    return say(f"The {noun(view, key)}" + (f": {causes}" if causes else ""))
