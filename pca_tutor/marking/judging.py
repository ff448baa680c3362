"""The verdict on one answer, given the work before it."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from pca_tutor.derivation.axes import Index
from pca_tutor.derivation.quantity import Entry, Quantity
from pca_tutor.marking.calculator import is_hand_sized
from pca_tutor.marking.following import likeliest
from pca_tutor.marking.matching import Line, Ranges
from pca_tutor.marking.reworking import Fit
from pca_tutor.marking.rounding import FEWEST_DIGITS
from pca_tutor.marking.style import Retraced, Style
from pca_tutor.marking.survey import Survey, true_values
from pca_tutor.marking.verdicts import Outcome, Verdict
from pca_tutor.marking.ways import method, methods, on_the_way, upstream
from pca_tutor.marking.work import Work, component
from pca_tutor.sheets.answers import Answer, Entries, Version

# The first few ways to any quantity are those that differ in more than their rounding.
MOST_WAYS_LEFT_OUT = 5
# The most lines that may be left out between a loose line and one that follows from it.
MOST_SKIPPED_AFTER_LOOSE = 1


class Judge:
    def __init__(self, survey: Survey, work: Work) -> None:
        self.survey, self.work = survey, work
        self.solution, self.places = survey.solution, survey.places
        # What took too many look-ups for one part of a quantity will for the others too.
        self._out_of_reach: set[tuple[Quantity, int]] = set()
        # On the lines so far.
        self.verdicts: list[Verdict] = []
        self._retraced = cache(self._retrace)

    def verdict(self, answer: Answer) -> Verdict:
        """By its best reading, in which every form must be right."""
        verdicts = []
        for version in answer.versions:
            forms = (self._on_form(answer, version, form) for form in reversed(version.forms))
            result = next(forms)
            if result.accepted:
                result = next((form for form in forms if not form.accepted), result)
            if result.is_true:
                return result
            verdicts.append(result)
        misshapen = Verdict(answer, "wrong", standing="loose")
        return min(verdicts, key=lambda v: (not v.accepted, len(v.wrong)), default=misshapen)

    def _on_form(self, answer: Answer, version: Version, form: Entries) -> Verdict:
        true = true_values(self.work, answer.part, form)
        free = {component(answer.part.quantity, index) for index in true} - self.work.fixed
        line = Line(
            answer.part,
            {index: form[index] for index in true},
            frozenset(free if answer.part.quantity.freedom == "sign" else ()),
            self.places,
        )
        by_key = Fit(self.work, None, *line.match(true))
        verdict = Verdict(answer, "wrong", version, line, by_key, by_key.expected)
        if not line.size and not all(x.low <= 0 <= x.high for x in true.values()):
            return self._on_zeros(verdict, line, replace(by_key, wrong=frozenset(true)))
        if not by_key.wrong and (inexact := self._inexact(line)):
            return replace(verdict, fit=replace(by_key, wrong=inexact))
        fit = self._follow(line, by_key) if by_key.wrong else self._by_luck(line)
        if fit is None:
            return replace(
                verdict, outcome="correct", is_true=True, behind=partial(self._behind, line, by_key)
            )
        follows = self._sources(fit)
        if line.is_too_short and any(each.mistake == "rounding" for each in follows):
            # Rounding every line too far is not one slip, carried.
            return verdict
        verdict = replace(
            verdict, fit=fit, behind=partial(self._behind, line, fit), follows=follows
        )
        if not fit.wrong and fit.anchored:
            outcome: Outcome = "follow-through" if follows or fit.work.mistakes else "correct"
            return replace(verdict, outcome=outcome)
        return self._in_another_sense(verdict, line) or verdict

    def _on_zeros(self, verdict: Verdict, line: Line, by_key: Fit) -> Verdict:
        """They would pass for any small values, and as a multiple of any vector.

        But a lone zero may be just what the student's own rounded lines leave.
        """
        if not line.part.quantity.axes:
            fit = self._follow(replace(line, places=max(line.places, FEWEST_DIGITS)), by_key)
            if fit.anchored and fit.sources and not fit.wrong:
                return replace(
                    verdict, outcome="follow-through", fit=fit, follows=self._sources(fit)
                )
        return replace(verdict, fit=by_key)

    def _sources(self, fit: Fit) -> tuple[Verdict, ...]:
        return tuple(v for v in self.verdicts if v.part in fit.sources and v.differs)

    def _inexact(self, line: Line) -> frozenset[Index]:
        """Fractions that differ from the true ones by less than a float can show."""
        quantity = line.part.quantity
        if quantity.freedom != "none" or not self.work.key.is_exact(quantity):
            return frozenset()
        pairs = ((i, x, self.solution.value(quantity, i)) for i, x in line.typed.items() if x.exact)
        return frozenset(
            index
            for index, x, true in pairs
            if isinstance(x.value, Fraction) and isinstance(true, Fraction) and x.value != true
        )

    def _follow(self, line: Line, by_key: Fit) -> Fit:
        """The nearest that any usual way comes, with the student's slips or without them."""
        quantity, works = line.part.quantity, [self.work]
        entries = [Entry(quantity, index) for index in line.typed]
        chosen = not self.work.slipped and all(entry in self.work.key.chosen for entry in entries)
        if chosen or all(self.solution.is_given(*entry) for entry in entries):
            return by_key
        if self.work.slipped:
            works.append(self.work.without_slips())
        if any(each.is_wrong and each.standing == "anchored" for each in self.work.own.values()):
            works += [replace(self.work, way_number=n) for n in range(1, self._ways_left_out(line))]
        right = frozenset(line.typed if quantity.freedom == "none" else ()) - by_key.wrong
        fits = []
        for number, work in enumerate(works):
            if (quantity, number) in self._out_of_reach:
                continue
            reworking = self.survey.reworking(line, work)
            if fit := likeliest(reworking, methods(self.solution, quantity), self._style(), right):
                carries = all(self._can_carry(source, line) for source in self._sources(fit))
                fits.append(replace(fit, anchored=fit.anchored and carries))
                if not fit.wrong:
                    return fits[-1]
            elif reworking.budget.left < 0:
                self._out_of_reach.add((quantity, number))
        # It is told from the student's own numbers, unless most of it fits something else.
        mostly = (fit for fit in [*fits, by_key] if 2 * len(fit.wrong) < len(line.typed))
        nearest = min([(*fits, by_key)[0], *mostly], key=lambda fit: len(fit.wrong))
        from_true_lines = not (self._sources(nearest) or nearest.work.mistakes)
        return replace(nearest, expected=by_key.expected) if from_true_lines else nearest

    def _can_carry(self, source: Verdict, line: Line) -> bool:
        """A loose line with no working after it would only give a guess a second chance."""
        if source.standing != "loose":
            return source.standing == "anchored"
        left_out = self.work.left_out(line.part.quantity)
        # A paper's numbers are small, so a short line often fits a guess by chance.
        guessable = self.places and len(line.typed) <= self.solution.p
        if guessable and left_out and not self.work.shows_work:
            return False
        between = (x for x in left_out if source.part.quantity in on_the_way(self.solution, x))
        return len(list(between)) <= MOST_SKIPPED_AFTER_LOOSE

    def _ways_left_out(self, line: Line) -> int:
        """How many ways are worth trying at the lines left out between a slip and this one."""
        solution, work = self.solution, self.work
        counts = (
            len(methods(solution, quantity))
            for quantity in upstream(solution, line.part.quantity)
            if quantity not in work.quantities
            and not work.slipped.isdisjoint(upstream(solution, quantity))
        )
        return min(max(counts, default=1), MOST_WAYS_LEFT_OUT) if is_hand_sized(solution) else 1

    def _by_luck(self, line: Line) -> Fit | None:
        """Working on other data altogether can chance on a true line, such as an eigenvector."""
        foreign = {verdict.part for verdict in self.verdicts if verdict.unanchored}
        if not foreign:
            return None
        fit = likeliest(
            self.survey.reworking(line, self.work), methods(self.solution, line.part.quantity)[:1]
        )
        lucky = fit and not fit.wrong and not fit.anchored and fit.sources <= foreign
        return fit if lucky else None

    def _in_another_sense(self, verdict: Verdict, line: Line) -> Verdict | None:
        for rule, meaning in line.part.quantity.marking.other_meanings:
            way = method(self.solution, line.part.quantity, rule)
            fit = likeliest(self.survey.reworking(line, self.work), [way] if way else [])
            if fit and not fit.wrong and fit.anchored:
                return replace(verdict, outcome="correct", fit=fit, follows=(), meaning=meaning)
        return None

    def _behind(self, line: Line, fit: Fit) -> Iterator[Ranges]:
        """What may have stayed in the calculator: each unrounded result that the line shows."""
        quantity = line.part.quantity
        if not fit.way:
            yield fit.expected
        if fit.anchored and is_hand_sized(self.solution):
            usual = methods(self.solution, quantity)[:MOST_WAYS_LEFT_OUT]
            reworking = self.survey.reworking(line, fit.work)
            for way in dict.fromkeys([fit.way, *usual] if fit.way else usual):
                yield from reworking.remembered(way, fit.wrong)
        elif fit.way:
            yield fit.expected

    def _style(self) -> Style:
        lines = map(self._retraced, self.verdicts if is_hand_sized(self.solution) else ())
        return Style(self.solution, list(filter(None, lines)))

    def _retrace(self, verdict: Verdict) -> Retraced | None:
        """Only a line that is mostly right, with all that leads to it, shows how it was worked."""
        if not (verdict.line and verdict.fit) or 2 * len(verdict.wrong) >= len(verdict.line.typed):
            return None
        reworking = self.survey.reworking(verdict.line, verdict.fit.work)
        return None if reworking.gaps else Retraced(reworking, verdict.fit)
