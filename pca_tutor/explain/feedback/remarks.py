"""What there is to say about one marked line."""

from dataclasses import dataclass, replace
from fractions import Fraction

from pca_tutor.document import build
from pca_tutor.document.blocks import Block, Code, Gap, Paragraph, Row, Table, Text, Working
from pca_tutor.document.notation import Expr, Name, Percent
from pca_tutor.document.shorthand import maths, paragraph, say
from pca_tutor.exact.numbers import Number, Vector
from pca_tutor.exact.rounding import decimal, terminating_places
from pca_tutor.explain import algebra
from pca_tutor.explain.exact_forms import literal
from pca_tutor.explain.feedback.causes import cause
from pca_tutor.explain.feedback.checks import failed_check
from pca_tutor.explain.feedback.formulas import formula
from pca_tutor.explain.feedback.givens import Givens
from pca_tutor.explain.feedback.names import cell_name, joined, noun, yours
from pca_tutor.explain.numerals import IN_FORMULA, Numerals
from pca_tutor.explain.view import View, counted
from pca_tutor.limits import MAX_PLACES
from pca_tutor.reading.answers.entry import Entry
from pca_tutor.tutor.answers import Misfit, Note, Written
from pca_tutor.tutor.matching import Fit, Flaw
from pca_tutor.tutor.nearby import near, slack
from pca_tutor.tutor.scheme import Key, shape
from pca_tutor.tutor.verdicts import Verdict

MOST_CELLS = 6

_MISFITS: dict[Misfit, str] = {
    "no-samples": "This question starts from a matrix, and has no samples to work that out from.",
    "not-centered": "This question doesn’t subtract the mean. If yours does, leave out `--no-center`.",
    "not-standardized": "This question doesn’t standardise. If yours does, add `--standardize`.",
    "no-point": "This question has no such new point. Give each one with `--project`.",
    "out-of-range": "There is no such entry or component: they are numbered from 1 to {p}.",
    "not-single": "A numbered name takes one number. For the whole list, leave the number off.",
}
_NOTES: dict[Note, str] = {
    "features-in-rows": "Read with a row for each feature.",
    "in-columns": "Read from a column of your matrix.",
    "percentages": "Read as percentages.",
    "repeated": "This is answered more than once, so every version has to be right.",
}
_FLAWS: dict[Flaw, str] = {
    "zero": "It is all zeros. Zero solves the equation for any $λ$, so it never counts.",
    "outside": "This eigenvalue is repeated, so there is a choice, but this is not among the options.",
    "again": "This eigenvalue is repeated, and you have already used this direction for it. Each "
    "component needs a new one, at right angles to the others.",
    "length": "The direction is allowed, but the length is wrong.",
    "angle": "This eigenvalue is repeated, and this is one of its directions, but it is not at right "
    "angles to your earlier one. Use Gram–Schmidt.",
}


def remarks(view: View, verdict: Verdict, *, hints_only: bool = False) -> list[Block]:
    """The first block sums it up."""
    key = verdict.answer.key
    if key is None or verdict.written is None or verdict.true is None:
        return [_unreadable(view, verdict)]
    line = _Line(view, verdict, key, verdict.written, verdict.carried or verdict.true, hints_only)
    if verdict.verdict == "correct":
        return [paragraph("Correct."), *asides(view, verdict)]
    return [*(line.followed() if verdict.accepted else line.wrong()), *asides(view, verdict)]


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
        rest = "The rest can be added." if verdict.marks else "The mark needs the rest too."
        texts.append((f"Only some of the entries are given. {rest}",))
    if (
        key.step == "v"
        and verdict.accepted
        and len(view.solution.components[key.number - 1].space.basis) > 1
    ):
        texts.append(
            ("This eigenvalue is repeated, so its unit vectors must be made perpendicular.",)
        )
    return [Paragraph(text, "quiet") for text in texts]


def _unreadable(view: View, verdict: Verdict) -> Paragraph:
    line, misfit = verdict.answer.lines[0], verdict.answer.misfit
    if misfit:
        return paragraph(
            f"Line {line.number} can’t be marked. " + _MISFITS[misfit].format(p=view.solution.p)
        )
    text: list[str | Name] = [f"Line {line.number} can’t be read. "]
    # The user's text stands between curly quotes.
    for i, part in enumerate(line.fault.replace("”", "“").split("“")):
        text += ["“", Name(part), "”"] if i % 2 else [part]
    return Paragraph(tuple(text))


@dataclass(frozen=True)
class _Line:
    view: View
    verdict: Verdict
    key: Key
    written: Written
    # What the line is held against: the student's own working if it rests on that.
    fit: Fit
    hints_only: bool

    @property
    def numerals(self) -> Numerals:
        """As many places as were typed and one more, with decimals kept as decimals."""
        usual = self.view.numerals
        typed = [places + 1 for x in self.written.entries if (places := _places(x)) is not None]
        digits = min(max([usual.digits, *typed]), MAX_PLACES)
        return replace(usual, digits=digits, decimal=usual.decimal or bool(self.verdict.own))

    def followed(self) -> list[Block]:
        text = f"Not the true value, but it follows correctly from {self._source}, so it earns the mark."
        return [paragraph(text), *self._true_value()]

    def wrong(self) -> list[Block]:
        view, verdict, key = self.view, self.verdict, self.key
        if verdict.trivial:
            text = (
                f"This follows from {yours(view, [verdict.trivial])}, but the zeros there leave "
                "nothing to work out, so it earns no follow-through."
            )
            return [paragraph(text), *self._true_value()]
        told: list[Block] = []
        if verdict.slip:
            told.append(Paragraph(cause(view, key, verdict.slip, numbers=not self.hints_only)))
        if self.fit.flaw == "shape":
            return [*told, self._shape()]
        if self.fit.flaw != "cells" or not self.fit.wrong:
            return [
                *(told or [paragraph(_FLAWS.get(self.fit.flaw, "A factor is wrong."))]),
                *self._true_value(),
            ]
        givens = Givens(view.solution, verdict.givens)
        if not told:
            told.append(Paragraph(self._which()))
            if all(self.written.cells):
                cells = self.written.entries
                told += failed_check(
                    view, self.numerals, givens, key, cells, numbers=not self.hints_only
                )
        elif self.hints_only and len(self.fit.wrong) < len(self.written.entries):
            told.append(Paragraph(self._which()))
        if self.hints_only:
            return told
        return [*told, self._table(), *self._working(givens)]

    @property
    def _source(self) -> str:
        """The student's latest lines that this one rests on."""
        own = self.verdict.own
        return yours(self.view, sorted(own, key=lambda key: key.order)[-2:])

    def _which(self) -> Text:
        wrong, count = self.fit.wrong, len(self.written.entries)
        against = f", going by {self._source}" if self.verdict.own else ""
        if self.key.step in ("v", "e") and self.view.solution.p <= 2:
            return say(f"This is not the direction of PC{self.key.number}{against}.")
        if len(wrong) == count:
            return say(f"{'Every entry' if count > 1 else 'This'} is wrong{against}.")
        names = joined(cell_name(self.view, self.key, cell) for cell in wrong[:MOST_CELLS])
        lead = "One entry is" if len(wrong) == 1 else "Some entries are"
        return (*say(f"{lead} wrong{against}: "), *names, "; …" if len(wrong) > MOST_CELLS else ".")

    def _shape(self) -> Paragraph:
        size, width = shape(self.view.solution, self.key.step)
        count, typed_width = self.written.shape
        if self.key.step == "polynomial":
            return paragraph(
                f"Its degree is {count - 1}, and it should be {size - 1}: one for each feature."
            )
        if width:
            has = f"is {count // typed_width} × {typed_width}" if typed_width else "has uneven rows"
            each = "feature" if size == width**2 and "cov" in self.key.step else "sample"
            return paragraph(
                f"Your matrix {has}, and it should be {size // width} × {width}, with a row for "
                f"each {each}. End each row with `;`."
            )
        each = {"z": "sample", "eigenvalues": "feature, with any repeats and zeros"}
        reason = f": one for each {each.get(self.key.step, 'feature')}" if size > 1 else ""
        alone = " To check one alone, type `lambda1 =`." if self.key.step == "eigenvalues" else ""
        return paragraph(
            f"You gave {counted(count, 'number')}, and there should be {size}{reason}."
            + alone * (count < size)
        )

    def _table(self) -> Table:
        wrong, true = self.fit.wrong, self.verdict.true
        rows: list[Row | Gap] = []
        also = self.verdict.carried and true and len(true.values) == len(self.fit.values)
        for cell in wrong[:MOST_CELLS]:
            entry = self.written.cells[cell]
            assert entry and true
            values = [self.fit.values[cell], *([true.values[cell]] if also else [])]
            name = cell_name(self.view, self.key, cell)
            rows.append((name, (self._typed(entry),), *map(self._number, values)))
        headers = [
            "Where",
            "You wrote",
            *(["From your work", "True value"] if also else ["Should be"]),
        ]
        rows += [Gap()] * (len(wrong) > MOST_CELLS)
        return Table(
            tuple((text,) for text in headers), tuple(rows), "l" + "r" * (len(headers) - 1)
        )

    def _working(self, givens: Givens) -> list[Block]:
        """The first wrong entry's working, provided that it does lead to the value shown."""
        cell = self.fit.wrong[0]
        if self.key.step == "polynomial":
            right = self._whole(self.fit.values)
            found = formula(self.view, givens, self.key, cell)
            lines = (
                [self.numerals.worked(found.statement, found.filled, result=found.result)]
                if found
                else []
            )
            return [
                *map(Working, lines),
                Working(right, ("So it is a multiple of" if found else "It is",)),
            ]
        found = formula(self.view, givens, self.key, cell)
        if found is None:
            return []
        result, due = near([found.result, self.fit.values[cell]])
        if abs(result - due) > slack(near(self.fit.values)):
            return []
        per_sample = self.key.step in ("z", "centered", "standardized", "reconstruction")
        sample = cell if self.key.step == "z" else cell // self.view.solution.p
        label = (*self.view.sample(sample), ":") if per_sample else ()
        return [
            Working(self.numerals.worked(found.statement, found.filled, result=found.result), label)
        ]

    def _true_value(self) -> list[Block]:
        true, numerals = self.verdict.true, self.view.numerals
        assert true
        if self.hints_only or not 0 < len(true.values) <= 2 * MOST_CELLS:
            return []
        label = say(f"The true {noun(self.view, self.key)}:")
        if self.key.step == "polynomial":
            return [Working(self._whole(self.view.solution.polynomial), label)]
        if width := self.written.width:
            links = numerals.matrix(
                [true.values[i : i + width] for i in range(0, len(true.values), width)]
            )
        elif len(true.values) == 1:
            links = numerals.links(true.values[0])
        else:
            count = len(self.written.entries) if self.key.step == "projection" else None
            links = numerals.vector(true.values[:count])
        (relation, first), *rest = links
        about = (" about",) if relation == "≈" else ()
        return [Working(build.chain(first, *rest), (*label, *about))]

    def _whole(self, coefficients: Vector) -> Expr:
        return self.numerals.filled(lambda put: algebra.polynomial(put, coefficients))[1]

    def _number(self, value: Number) -> Text:
        (relation, first), *rest = self.numerals.links(value, IN_FORMULA)
        if self.key.step in ("ratios", "cumulative"):
            relation, first, rest = *self.numerals.percent(value), []
        shown = build.chain(first, *rest)
        return (shown,) if relation == "=" else ("≈ ", shown)

    def _typed(self, entry: Entry) -> Expr:
        places = _places(entry)
        if places is None or places > MAX_PLACES:
            exact = replace(self.numerals, decimal=entry.figures is not None).exact(
                entry.value, 2 * IN_FORMULA
            )
            return exact or maths("#", self.numerals.rounded(entry.near))
        if self.key.step in ("ratios", "cumulative") and places >= 2:
            return Percent(literal(decimal(entry.near * 100, places - 2)))
        return literal(decimal(entry.near, places))


def _places(entry: Entry) -> int | None:
    """The places to which a plain decimal was typed."""
    if entry.span is None or entry.worked or not isinstance(entry.value, Fraction):
        return None
    return terminating_places(max(map(abs, entry.span)) - abs(entry.value))
