"""What there is to say about one marked line."""

from itertools import product
from math import prod

from pca_tutor.derivation.axes import Axis, Index
from pca_tutor.derivation.scheme import sheet_extent
from pca_tutor.document.blocks import Block, Code, Inline, Paragraph, Text
from pca_tutor.document.notation import Name
from pca_tutor.document.shorthand import paragraph, say
from pca_tutor.errors import option
from pca_tutor.marking.advice import matching_conventions
from pca_tutor.marking.verdicts import Cause, Report, Verdict
from pca_tutor.pca.conventions import Conventions
from pca_tutor.reports.feedback import corrections, figures
from pca_tutor.reports.feedback.names import entry_name, title, yours
from pca_tutor.sheets.answers import Note, Unread
from pca_tutor.working.view import View
from pca_tutor.working.wording import counted

MOST_NAMED = 6
_NOTES: dict[Note, str] = {
    "turned": "Read with its rows and columns the other way round.",
    "percentages": "Read as percentages.",
    "squared": "Read as standard deviations, and squared.",
    "sorted": "Put in order, largest eigenvalue first.",
    "repeated": "This is answered more than once, so every version has to be right.",
}
_ONE_FOR_EACH = {
    Axis.SAMPLE: "sample",
    Axis.POINT: "new point",
    Axis.DIRECTION: "direction",
    Axis.ITERATION: "iteration",
    Axis.FEATURE: "feature",
    Axis.COMPONENT: "component",
    Axis.POWER: "power",
}


def remarks(view: View, verdict: Verdict, *, hints_only: bool = False) -> list[Block]:
    """The first block is a paragraph that sums it up. `hints_only` withholds every right value."""
    if verdict.outcome == "wrong":
        told = _wrong(view, verdict, hints_only)
    elif verdict.is_true or verdict.meaning:
        told = [paragraph("Correct.")]
    elif verdict.drifted:
        told = [Paragraph(("Correct, to within rounding. ", *drift(view, verdict, hints_only)))]
    else:
        source = yours(verdict.departures) if verdict.departures else ("your earlier choice",)
        text = ("Not the true value, but it follows from ", *source, ", so it earns the mark.")
        told = [Paragraph(text), *([] if hints_only else corrections.true_value(view, verdict))]
    return [*told, *asides(view, verdict)]


def drift(view: View, verdict: Verdict, hints_only: bool) -> Text:
    """How far honest rounding has carried the entry that is furthest out."""
    line = verdict.line
    if hints_only or line is None:
        return ("It has drifted a little from the true value.",)
    index = max(line.typed, key=lambda at: abs(line.values[at] - verdict.true[at].middle))
    relation, true = figures.true_entry(view, verdict, index)
    where = ("For ", *_in_a_sentence(view, verdict, index), " you") if len(line.typed) > 1 else ()
    due = "#" if relation == "=" else "about #"
    typed = figures.as_typed(line.typed[index])
    return *(where or ("You",)), *say(f" have #, and with no rounding it is {due}.", typed, true)


def asides(view: View, verdict: Verdict) -> list[Paragraph]:
    """How the line was read."""
    version = verdict.version
    if version is None:
        return []
    texts = [view.say(verdict.meaning)] if verdict.meaning else []
    for typed, read in version.choices[:3]:
        texts.append(say("# was read as #.", Code(typed[:60]), Code(read[:70])))
    # Eigenvectors are written in columns as often as in rows, so that needs no remark.
    notes = (
        version.notes - {"turned"} if verdict.accepted and verdict.part.number else version.notes
    )
    texts += [(_NOTES[note],) for note in sorted(notes)]
    if not version.entries.keys() >= set(product(*sheet_extent(view.solution, verdict.part))):
        texts.append(("Only some of the entries are given.",))
    return [Paragraph(text, "quiet") for text in texts]


def tips(report: Report, verdict: Verdict) -> list[Block]:
    """Options under which a wrong line would be right. Finding them marks the sheet again."""
    quantity, found = verdict.part.quantity, []
    if verdict.accepted:
        return []
    if theirs := matching_conventions(report, verdict):
        change = _change(report.solution.conventions, theirs)
        tool = report.answers.tool
        if tool and tool.works_by(theirs):
            found.append(
                f"These are the numbers that {tool.name} gives. To match it, check again {change}."
            )
        else:
            found.append(f"If your course does as you did, check again {change}.")
    if verdict.cause and verdict.cause.mistake.tip:
        found.append(verdict.cause.mistake.tip)
    if quantity.is_count and quantity.supplied_by and not report.solution.is_given(quantity):
        found.append(f"If your question states this number, give it with {quantity.supplied_by}.")
    return [Paragraph((text,), "tip") for text in found]


def unreadable(line: Unread) -> Paragraph:
    """Its reason, in which the user's own text stands between curly quotes."""
    text: list[Inline] = []
    for i, piece in enumerate(line.reason.replace("”", "“").split("“")):
        text += ["“", Name(piece), "”"] if i % 2 else [piece]
    return Paragraph(tuple(text))


def _wrong(view: View, verdict: Verdict, hints_only: bool) -> list[Block]:
    if verdict.unanchored:
        values = [] if hints_only else corrections.true_value(view, verdict)
        return [_carries_nothing(verdict), *values]
    told: list[Block] = [_cause(view, verdict, verdict.cause)] if verdict.cause else []
    if verdict.line is None:
        return [*told, _shape(view, verdict)]
    if not verdict.cause or (hints_only and len(verdict.wrong) < len(verdict.line.typed)):
        told.append(Paragraph(_which(view, verdict)))
    failure = verdict.failure
    # Beside a cause, only the impossible is worth pointing out.
    if failure and (not verdict.cause or failure.check.relation != "="):
        told.append(Paragraph(view.say(failure.check.says)))
        told += [] if hints_only else corrections.failed_check(view, verdict, failure)
    return told if hints_only else told + corrections.corrections(view, verdict)


def _cause(view: View, verdict: Verdict, cause: Cause) -> Paragraph:
    says = view.say(cause.mistake.says)
    if cause.quantity is verdict.part.quantity:
        return Paragraph(says)
    return Paragraph((f"This goes back to {title(view, cause.quantity)}. ", *says))


def _carries_nothing(verdict: Verdict) -> Paragraph:
    trivial = [each for each in verdict.follows if each.standing == "trivial"]
    loose = [each for each in verdict.follows if each.standing == "loose"]
    why = (
        "the zeros there leave nothing to work out"
        if trivial
        else "that can’t be traced to this problem’s numbers"
    )
    source = yours(trivial or loose or verdict.follows)
    return Paragraph(("This follows from ", *source, f", but {why}, so it earns no mark."))


def _which(view: View, verdict: Verdict) -> Text:
    wrong, line = verdict.wrong, verdict.line
    assert line is not None
    claim: Text
    if not line.size and verdict.part.quantity.freedom == "scale":
        claim = ("zeros fit the equation whatever the answer is, so they never count.",)
    elif corrections.is_direction(verdict):
        claim = (f"this is not the direction of PC{verdict.part.number}.",)
    elif len(wrong) == len(line.typed):
        claim = ("this is not right." if len(wrong) == 1 else "none of the entries is right.",)
    else:
        names: list[Inline] = []
        for index in wrong[:MOST_NAMED]:
            names += [", ", *_in_a_sentence(view, verdict, index)]
        count = "one entry is" if len(wrong) == 1 else f"{len(wrong)} entries are"
        claim = (f"{count} wrong: ", *names[1:], ", and more." if wrong[MOST_NAMED:] else ".")
    if verdict.departures:
        return "Going by ", *yours(verdict.departures), ", ", *claim
    return str(claim[0])[0].upper() + str(claim[0])[1:], *claim[1:]


def _in_a_sentence(view: View, verdict: Verdict, index: Index) -> Text:
    name = entry_name(view, verdict.part, index)
    return ("the ", *name) if Axis.POWER in verdict.part.quantity.axes else name


def _shape(view: View, verdict: Verdict) -> Paragraph:
    part, rows = verdict.part, verdict.answer.misshapen
    extent = zip(part.quantity.axes, sheet_extent(view.solution, part), strict=True)
    due = [(_ONE_FOR_EACH[axis], len(each)) for axis, each in extent]
    if part.number:
        del due[part.quantity.numbered]
    count = sum(map(len, rows))
    if Axis.POWER in part.quantity.axes:
        return paragraph(f"Its degree is {count - 1}, and it should be the number of features.")
    if len(due) == 2:
        (row, height), (_, width) = due
        even = len(set(map(len, rows))) == 1
        has = f"is {len(rows)} × {len(rows[0])}" if even else "has uneven rows"
        return paragraph(
            f"Your matrix {has}, and it should be {height} × {width}, with a row for each {row}. "
            "Put `;` between rows."
        )
    each = f"one for each {due[0][0]}" if prod(size for _, size in due) > 1 else "only one"
    return paragraph(f"You gave {counted(count, 'number')}, and there should be {each}.")


def _change(ours: Conventions, theirs: Conventions) -> str:
    if ours.center != theirs.center:
        return f"{'without' if theirs.center else 'with'} {option('center', False)}"
    if ours.standardize != theirs.standardize:
        return f"{'with' if theirs.standardize else 'without'} {option('standardize', True)}"
    inside = f" and {option('sd_divisor', theirs.sd_divisor)}" if theirs.standardize else ""
    return f"with {option('divisor', theirs.divisor)}{inside}"
