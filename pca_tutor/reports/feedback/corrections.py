"""Working that puts a wrong line right: the formula, the student's numbers, and the result.

A symbol stands for the true value in every document, so the student's numbers go under a label
and are never set equal to one.
"""

from dataclasses import replace
from functools import partial

from pca_tutor.derivation.axes import Axis, Index
from pca_tutor.derivation.formulas import Formula
from pca_tutor.derivation.quantity import Entry
from pca_tutor.derivation.ranges import Range
from pca_tutor.derivation.terms import Reference
from pca_tutor.document import build
from pca_tutor.document.blocks import Block, Gap, Row, Table, Text, Working
from pca_tutor.document.notation import Expr, Relation
from pca_tutor.marking.calculator import NO_RESULT
from pca_tutor.marking.checks import sides
from pca_tutor.marking.matching import Line
from pca_tutor.marking.reworking import Fit
from pca_tutor.marking.verdicts import Failure, Verdict
from pca_tutor.marking.work import Own, Work
from pca_tutor.reports.feedback import figures
from pca_tutor.reports.feedback.names import entry_name
from pca_tutor.working import algebra
from pca_tutor.working.numerals import IN_TABLE, Link, Numerals, is_exact
from pca_tutor.working.substitution import general, with_numbers
from pca_tutor.working.view import View

MOST_WORKED, MOST_LISTED = 2, 8
_OPPOSITES: dict[str, Relation] = {"=": "≠", "≥": "<", "≤": ">"}


def corrections(view: View, verdict: Verdict) -> list[Block]:
    line, fit = verdict.line, verdict.fit
    if line is None or fit is None:
        return []
    if is_direction(verdict):
        return [*_from_own(view, verdict, fit), *true_value(view, verdict)]
    worked = _worked(view, verdict, fit)
    # The first block of the working is its formula.
    all_worked = len(worked) > len(verdict.wrong) and not verdict.departures
    return worked if all_worked else [*worked, _table(view, verdict, line, fit)]


def is_direction(verdict: Verdict) -> bool:
    """Then no one entry is the wrong one."""
    quantity = verdict.part.quantity
    return quantity.freedom == "scale" and Axis.FEATURE in quantity.axes


def true_value(view: View, verdict: Verdict) -> list[Block]:
    """Nothing for a line too long to show."""
    indices, quantity = sorted(verdict.true), verdict.part.quantity
    if not 0 < len(indices) <= 2 * MOST_LISTED:
        return []
    if is_direction(verdict):
        return [_stated("The true direction is", figures.direction(view.numerals, verdict.true))]
    if Axis.POWER in quantity.axes:
        coefficients = view.solution.row(quantity)
        numerals = figures.numerals_for(view, verdict)
        link = numerals.filled(lambda put: algebra.polynomial(put, coefficients))
        if numerals.decimal and not all(map(numerals.is_short, coefficients)):
            link = "≈", algebra.polynomial(numerals.for_coefficients.short, coefficients)
        return [_stated("The true one is", link)]
    links = {index: figures.true_entry(view, verdict, index) for index in indices}
    relation, shown = figures.together(list(links.values()))
    if len(quantity.axes) == 2 and not verdict.part.number:
        numbers = sorted({at[0] for at in indices})
        rows = [[x for at, (_, x) in links.items() if at[0] == i] for i in numbers]
        shown = build.matrix(rows) if len(set(map(len, rows))) == 1 else shown
    return [_stated("The true value is", (relation, shown))]


def failed_check(view: View, verdict: Verdict, failure: Failure) -> list[Block]:
    """29 + 6.615 = 35.615 ≠ 37."""
    line, fit = verdict.line, verdict.fit
    assert line is not None and fit is not None
    inputs = _inputs(view, verdict, _with_line(fit.work, line))
    numerals = figures.numerals_for(view, verdict)
    left, right = sides(view.solution, verdict.part.quantity, failure.check)
    try:
        found = _evaluated(numerals, inputs, left, failure.at)
        due = numerals.brief(inputs.work(right, failure.at))[1]
    except NO_RESULT:
        return []
    chain = build.chain(found[0][1], *found[1:], (_OPPOSITES[failure.check.relation], due))
    return [Working(chain, ("Yours:",))] if found[-1][1] != due else []


def _stated(words: str, link: Link) -> Working:
    relation, value = link
    return Working(value, (words if relation == "=" else f"{words} about",))


def _from_own(view: View, verdict: Verdict, fit: Fit) -> list[Block]:
    if not verdict.departures:
        return []
    return [_stated("Your numbers give", figures.direction(view.numerals, fit.expected))]


def _worked(view: View, verdict: Verdict, fit: Fit) -> list[Block]:
    formula = fit.way if verdict.departures else view.solution.path.chosen[verdict.part.quantity]
    if not isinstance(formula, Formula) or not formula.term or isinstance(formula.term, Reference):
        return []
    # It means nothing to put in a vector of some arbitrary length that the student never wrote.
    unwritten = {each.quantity for each in formula.inputs} - fit.work.quantities
    if any(quantity.freedom == "scale" for quantity in unwritten):
        return []
    blocks: list[Block] = [Working(general(view.solution, formula))]
    signs = {**fit.work.signs, **{i: -fit.work.signs.get(i, 1) for i in fit.flipped}}
    start = fit.work if verdict.departures else Work(fit.work.key, {})
    inputs = _inputs(view, verdict, replace(start, signs=signs))
    numerals = figures.numerals_for(view, verdict)
    for index in _distinct(verdict)[:MOST_WORKED]:
        try:
            (_, first), *rest = _evaluated(numerals, inputs, formula, index)
        except NO_RESULT:
            break
        label = (*entry_name(view, verdict.part, index), ":")
        blocks.append(Working(build.chain(first, *rest), label))
    return blocks


def _evaluated(
    numerals: Numerals, inputs: figures.Inputs, formula: Formula, index: Index
) -> list[Link]:
    """The formula with its numbers put in, then its value."""
    numerals = replace(numerals, decimal=numerals.decimal or inputs.is_rounded(formula, index))
    filled = numerals.steps([partial(with_numbers, inputs, formula, index)])
    result = inputs.work(formula, index)
    if is_exact(filled):
        return [*filled, *numerals.links(result, IN_TABLE)]
    return [*filled, ("≈", numerals.short(result))]


def _distinct(verdict: Verdict) -> list[Index]:
    """The wrong entries, less the mirror images in a symmetric matrix."""
    axes, wrong = verdict.part.quantity.axes, verdict.wrong
    if len(axes) == 2 and axes[0] is axes[1]:
        return [at for at in wrong if at[0] <= at[1] or at[::-1] not in wrong]
    return wrong


def _table(view: View, verdict: Verdict, line: Line, fit: Fit) -> Table:
    own = bool(verdict.departures)

    def row(index: Index) -> Row:
        links = [figures.beside_typed(view, verdict, index, fit.expected[index])] if own else []
        links.append(figures.true_entry(view, verdict, index))
        typed = figures.as_typed(line.typed[index])
        return entry_name(view, verdict.part, index), (typed,), *map(_cell, links)

    due = [("From yours",), ("True value",)] if own else [("Should be",)]
    rows: list[Row | Gap] = [row(index) for index in verdict.wrong[:MOST_LISTED]]
    if len(verdict.wrong) > MOST_LISTED:
        rows.append(Gap())
    return Table((("Entry",), ("You wrote",), *due), tuple(rows), "lr" + "r" * len(due))


def _cell(link: tuple[Relation, Expr]) -> Text:
    relation, value = link
    return (value,) if relation == "=" else ("≈ ", value)


def _with_line(work: Work, line: Line) -> Work:
    own = {
        Entry(line.part.quantity, index): Own(line.part, Range(x), "anchored", True)
        for index, x in line.values.items()
    }
    return replace(work, own={**work.own, **own})


def _inputs(view: View, verdict: Verdict, work: Work) -> figures.Inputs:
    typed = {
        Entry(each.part.quantity, index): x
        for each in (*verdict.follows, verdict)
        for index, x in (each.line.typed.items() if each.line else ())
        if Entry(each.part.quantity, index) in work.own
    }
    return figures.Inputs(work, view.style.digits, typed)
