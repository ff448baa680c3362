"""What there is to say about one marked line."""

from pca_tutor.document.blocks import Block, Code, Inline, Paragraph, Text
from pca_tutor.document.notation import Name
from pca_tutor.document.shorthand import paragraph, say
from pca_tutor.explain.feedback.causes import cause
from pca_tutor.explain.feedback.checks import failed_check
from pca_tutor.explain.feedback.comparison import MOST_CELLS, Comparison
from pca_tutor.explain.feedback.names import cell_name, joined, yours
from pca_tutor.explain.view import View, counted
from pca_tutor.pca.question import DEFAULT_SHARE
from pca_tutor.tutor.answers import Misfit, Note
from pca_tutor.tutor.matching import Flaw
from pca_tutor.tutor.scheme import SAMPLE_MATRICES, SQUARE_MATRICES, shape
from pca_tutor.tutor.verdicts import Verdict

_MISFITS: dict[Misfit, str] = {
    "no-samples": "This question starts from a matrix, and has no samples to work that out from.",
    "not-centered": "This question doesn’t centre.",
    "not-standardized": "This question doesn’t standardise.",
    "no-point": "This question has no such new point.",
    "out-of-range": "There is no such entry or component: they count from 1, one for each feature.",
    "not-single": "A numbered name takes one number. For the whole list, leave the number off.",
    "vague": "One number could be its eigenvalue or its share. Name it, as in `lambda1` or "
    "`ratio1`.",
}
_MISFIT_TIPS: dict[Misfit, str] = {
    "not-centered": " If yours does, leave out `--no-center`.",
    "not-standardized": " If yours does, add `--standardize`.",
    "no-point": " Give each one with `--project`.",
}
_NOTES: dict[Note, str] = {
    "features-in-rows": "Read with a row for each feature.",
    "in-columns": "Read from a column of your matrix.",
    "percentages": "Read as percentages.",
    "repeated": "This is answered more than once, so every version has to be right.",
}
_FLAWS: dict[Flaw, str] = {
    "cells": "One of the factors is wrong.",
    "zero": "It is all zeros. That fits the equation whatever $λ$ is, so it never counts.",
    "outside": "This eigenvalue is repeated, so there is a choice of answers, but this is not one "
    "of them.",
    "again": "This eigenvalue is repeated, and you have used this direction for it already. Each "
    "component needs a new one, at right angles to the others.",
    "length": "The direction is allowed, but the length is wrong.",
    "angle": "This eigenvalue is repeated, and this is one of its directions, but it is not at "
    "right angles to your earlier one. Use Gram–Schmidt.",
}


def remarks(
    view: View, verdict: Verdict, *, hints_only: bool = False, numbered: bool = True
) -> list[Block]:
    """The first block is a paragraph that sums it up. `numbered` cites the sheet's line number."""
    key = verdict.answer.key
    if key is None or verdict.written is None or verdict.true is None:
        return [_unreadable(view, verdict, numbered)]
    comparison = Comparison(view, verdict, key, verdict.written, verdict.true)
    told: list[Block]
    if verdict.verdict == "correct":
        told = [paragraph("Correct.")]
    elif verdict.accepted:
        text = f"Not the true value, but it follows from {_source(comparison)}, so it is accepted."
        told = [paragraph(text), *([] if hints_only else comparison.true_value())]
    else:
        told = _wrong(comparison, hints_only)
    return told + asides(view, verdict)


def asides(view: View, verdict: Verdict) -> list[Block]:
    """How the line was read, and anything that a right answer still leaves to do."""
    key, version = verdict.answer.key, verdict.version
    if key is None or version is None:
        return []
    texts = [
        say("# was read as #.", Code(typed[:60]), Code(read[:70]))
        for typed, read in version.choices[:3]
    ]
    texts += [say(_NOTES[note]) for note in sorted(version.notes)]
    if verdict.partial:
        rest = "" if verdict.marks else " The mark needs the rest too."
        texts.append((f"Only some of the entries are given.{rest}",))
    if key.step == "v" and verdict.accepted:
        repeated = len(view.solution.components[key.number - 1].space.basis) > 1
        advice = "The eigenvalue is repeated, so see that its unit vectors are at right angles."
        texts += [(advice,)] * repeated
    return [Paragraph(text, "quiet") for text in texts]


def _unreadable(view: View, verdict: Verdict, numbered: bool) -> Paragraph:
    line, misfit = verdict.answer.lines[0], verdict.answer.misfit
    subject = f"Line {line.number}" if numbered else "That"
    if misfit:
        tip = view.tip(_MISFIT_TIPS.get(misfit, ""))
        return paragraph(f"{subject} can’t be marked. {_MISFITS[misfit]}{tip}")
    text: list[Inline] = [f"{subject} can’t be read. "]
    # The user's text stands between curly quotes.
    for i, part in enumerate(line.fault.replace("”", "“").split("“")):
        text += ["“", Name(part), "”"] if i % 2 else [part]
    return Paragraph(tuple(text))


def _wrong(line: Comparison, hints_only: bool) -> list[Block]:
    view, verdict, fit = line.view, line.verdict, line.fit
    true_value = [] if hints_only else line.true_value()
    if verdict.trivial:
        text = (
            f"This follows from {yours(view, [verdict.trivial])}, but the zeros there leave "
            "nothing to work out, so it earns no follow-through."
        )
        return [paragraph(text), *true_value]
    told: list[Block] = []
    if verdict.slip:
        told.append(Paragraph(cause(view, line.key, verdict.slip, numbers=not hints_only)))
    if fit.flaw == "shape":
        return [*told, _shape(line)]
    if not fit.wrong:
        return [*(told or [paragraph(_FLAWS[fit.flaw])]), *true_value]
    if not verdict.slip:
        told.append(Paragraph(_which(line)))
        told += failed_check(line, numbers=not hints_only)
    elif hints_only and len(fit.wrong) < len(line.written.entries) and not line.is_whole:
        told.append(Paragraph(_which(line)))
    return told if hints_only else told + line.corrections()


def _source(line: Comparison) -> str:
    """The latest of the student's lines that this one rests on."""
    return yours(line.view, sorted(line.verdict.own, key=lambda key: key.order)[-2:])


def _which(line: Comparison) -> Text:
    wrong, count = line.fit.wrong, len(line.written.entries)
    lead = f"Going by {_source(line)}, " if line.verdict.own else ""
    if line.is_whole:
        claim = f"this is not the {'unit vector' if line.key.step == 'e' else 'direction'} of "
        claim += f"PC{line.key.number}."
    elif line.key.step == "kept":
        claim = f"this is not the number to keep. {_keeping(line)}"
    elif len(wrong) == count and (count == 1 or all(line.written.cells)):
        claim = f"{'every entry' if count > 1 else 'this'} is wrong."
    else:
        claim = f"{'one entry is' if len(wrong) == 1 else 'some entries are'} wrong: "
    text = say(lead + claim if lead else claim[0].upper() + claim[1:])
    if claim.endswith("."):
        return text
    # A sample's entry has a comma in its own name.
    between = "; " if line.key.step in SAMPLE_MATRICES else ", "
    names = joined((cell_name(line.view, line.key, cell) for cell in wrong[:MOST_CELLS]), between)
    return (*text, *names, f"{between}and others." if len(wrong) > MOST_CELLS else ".")


def _keeping(line: Comparison) -> str:
    solution, k = line.view.solution, line.written.entries[0].near
    if solution.question.components:
        return "The question says how many."
    if solution.question.variance is not None:
        return "Keep the fewest components that reach the share asked for."
    tip = f" If your question keeps {k}, add `-k {k}`." * (k in range(1, solution.p + 1))
    return (
        f"The rule here is the fewest components that reach {DEFAULT_SHARE * 100}% of the "
        f"variance, but always dropping at least one.{line.view.tip(tip)}"
    )


def _shape(line: Comparison) -> Paragraph:
    step = line.key.step
    size, width = shape(line.view.solution, step)
    count, typed_width = line.written.shape
    if step == "polynomial":
        return paragraph(f"Its degree is {count - 1}, and it should be the number of features.")
    if width:
        has = f"is {count // typed_width} × {typed_width}" if typed_width else "has uneven rows"
        return paragraph(
            f"Your matrix {has}, and it should be {size // width} × {width}, with a row for each "
            f"{'feature' if step in SQUARE_MATRICES else 'sample'}. Put `;` between rows."
        )
    each = {"z": "sample", "eigenvalues": "feature, counting repeats and zeros"}
    due = f"one for each {each.get(step, 'feature')}" if size > 1 else "only one"
    alone = " To check one alone, name it, as in `lambda1`." * (
        step == "eigenvalues" and count < size
    )
    return paragraph(f"You gave {counted(count, 'number')}, and there should be {due}.{alone}")
