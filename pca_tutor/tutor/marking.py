"""Marks a sheet as a fair examiner would: the true value first, then the student's own working."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from pca_tutor.pca.solution import Solution
from pca_tutor.reading.answers.names import FAMILIES
from pca_tutor.reading.answers.sheet import Sheet, set_aside
from pca_tutor.tutor.answers import Answer, Version, Written, answers
from pca_tutor.tutor.carrying import carried
from pca_tutor.tutor.diagnosis import Attempt, Examiner
from pca_tutor.tutor.matching import Fit, fit
from pca_tutor.tutor.nearby import near, same, settled
from pca_tutor.tutor.routes import Route, Routes, flat
from pca_tutor.tutor.rules import rules
from pca_tutor.tutor.rules.setting import Setting
from pca_tutor.tutor.scheme import Key, scored, shape
from pca_tutor.tutor.truth import Truth
from pca_tutor.tutor.verdicts import Report, Verdict

# A verdict, and the unrounded values that may lie behind what was written.
Finding: TypeAlias = tuple[Verdict, list[Attempt]]

_WORST_FIRST = ("wrong", "follow-through", "correct")
_ASTRAY = Fraction(1, 200)


def mark(solution: Solution, sheet: Sheet, *, in_full: bool = False) -> Report:
    """With `in_full`, a line that gives only some of its entries earns no mark."""
    usual = answers(solution, sheet)
    report = _Marker(solution, usual, in_full).report()
    if report.having("wrong") and any(x.step in FAMILIES and x.index is None for x in sheet.lines):
        # A square matrix of eigenvectors may hold them in its rows or in its columns.
        turned = answers(solution, sheet, in_columns=True)
        if turned != usual:
            other = _Marker(solution, turned, in_full).report()
            report = max(report, other, key=lambda each: each.marks)
    # Words that were passed over may have made the line right, so it is set aside instead.
    wrong = (line for verdict in report.having("wrong") for line in verdict.answer.lines)
    if doubtful := {(line.label, line.text) for line in wrong if line.unexplained}:
        lines = (set_aside(x) if (x.label, x.text) in doubtful else x for x in sheet.lines)
        return mark(solution, replace(sheet, lines=tuple(lines)), in_full=in_full)
    return report


class _Marker:
    def __init__(self, solution: Solution, answers: list[Answer], in_full: bool) -> None:
        self.solution, self.answers, self.in_full = solution, answers, in_full
        written = {a.key: a.versions[0].forms[-1] for a in answers if a.key and a.versions}
        self.setting = Setting(solution, written)
        self.truth = Truth(solution)
        self.routes = Routes(partial(rules, self.setting))
        self.unsound: set[Key] = set()

    def report(self) -> Report:
        return Report(tuple(map(self._mark, self.answers)))

    def _mark(self, answer: Answer) -> Verdict:
        key = answer.key
        if key is None or not answer.versions:
            return Verdict(answer, "unreadable")
        # An answer that can be read in two ways gets the benefit of the doubt.
        right = (self._if_correct(answer, key, version) for version in answer.versions)
        verdict, behind = next(filter(None, right), None) or max(
            (self._examined(answer, key, version) for version in answer.versions),
            key=_merit,
        )
        self._record(key, verdict, behind)
        part = verdict.accepted and self._is_partial(key, verdict)
        earned = verdict.accepted and not (part and self.in_full)
        return replace(verdict, marks=int(earned), partial=part)

    def _is_partial(self, key: Key, verdict: Verdict) -> bool:
        assert verdict.version
        forms = verdict.version.forms
        given = {i for form in forms for i, cell in enumerate(form.cells) if cell}
        return len(given) < (
            scored(self.solution) if key.step == "projection" else len(forms[-1].cells)
        )

    def _true_fit(self, key: Key, written: Written) -> Fit:
        if written.shape != shape(self.solution, key.step):
            return Fit((), "shape")
        fits = [fit(written, target) for target in self.truth.targets(key, written)]
        return next((each for each in fits if not each.flaw), fits[0])

    def _if_correct(self, answer: Answer, key: Key, version: Version) -> Finding | None:
        for written in version.forms:
            if (true := self._true_fit(key, written)).flaw:
                return None
        verdict = Verdict(answer, "correct", version=version, written=written, true=true)
        return verdict, [Attempt(Route(None), true)]

    def _examined(self, answer: Answer, key: Key, version: Version) -> Finding:
        """The finding on the worst of an answer's forms."""
        found = [
            self._follow(
                Verdict(answer, "wrong", version=version, written=written, true=true),
                Examiner(self.setting, self.routes, key, written),
            )
            for written in reversed(version.forms)
            if (true := self._true_fit(key, written)).flaw
        ]
        return min(found, key=lambda each: _WORST_FIRST.index(each[0].verdict))

    def _follow(self, verdict: Verdict, examiner: Examiner) -> Finding:
        # Only taking rows for columns explains a line of the wrong shape.
        if verdict.true and verdict.true.flaw == "shape" and not self.setting.may_be_transposed:
            return verdict, []
        sound = examiner.attempts()
        following = [attempt for attempt in sound if attempt.route.own and not attempt.fit.flaw]
        earning = [attempt for attempt in following if not attempt.route.trivial]
        if earning and not examiner.repeats():
            return replace(_resting_on(verdict, earning[0]), verdict="follow-through"), earning
        if following and not earning:
            return replace(verdict, trivial=following[0].route.trivial), following
        sound = [attempt for attempt in sound if not attempt.route.trivial]
        causes = examiner.diagnose(sound)
        cause = causes[0] if causes else None
        vectors = {key: values for key, (_, values) in self.truth.chosen.items()}
        verdict = replace(verdict, slip=cause.route.slip if cause else None, givens=vectors)
        basis = [a for a in sound if not cause or a.route.own <= cause.route.own]
        return self._by_own_lights(verdict, basis), causes

    def _by_own_lights(self, verdict: Verdict, sound: list[Attempt]) -> Verdict:
        """Point to the cells that are wrong given the student's own work, where that differs."""
        assert verdict.true and verdict.written
        if verdict.true.flaw != "cells":
            return verdict
        true, cells = near(verdict.true.values), verdict.written.cells

        def distance(attempt: Attempt) -> tuple[int, Fraction]:
            pairs = zip(cells, near(attempt.fit.values), strict=True)
            gaps = (abs(cell.near - value) for cell, value in pairs if cell)
            return len(attempt.fit.wrong), max(gaps)

        rivals = [
            attempt
            for attempt in sound
            if attempt.route.own
            and attempt.fit.wrong
            and not same(near(attempt.fit.values), true)
            and all(self._has_shape(key, value) for key, value in attempt.route.trail.items())
        ]
        best = min(rivals, key=distance, default=None)
        count = len(verdict.true.wrong) or len(verdict.written.cells)
        if best is None:
            return verdict
        # Their own work wins a tie if an earlier mistake has taken it well away from the truth.
        astray = best.route.own & self.unsound and not same(near(best.fit.values), true, _ASTRAY)
        return _resting_on(verdict, best) if len(best.fit.wrong) - bool(astray) < count else verdict

    def _has_shape(self, key: Key, value: object) -> bool:
        values, width = flat(key.step, value)
        return (len(values), width) == shape(self.solution, key.step)

    def _record(self, key: Key, verdict: Verdict, behind: list[Attempt]) -> None:
        assert verdict.written and verdict.true
        self.setting.written[key] = verdict.written
        if verdict.accepted:
            self.setting.accepted.add(key)
        if verdict.verdict != "correct":
            self.unsound.add(key)
        elif key.step in ("v", "e", "loadings", "z"):
            self.truth.chosen[key] = verdict.written.entries, verdict.true.values
        if verdict.slip:
            self.routes.adopt(behind[0].route, key)
        routes = carried(self.solution, key, verdict, [near(a.fit.values) for a in behind])
        self.routes.hand_in(key, routes, partial(self._also_behind, key, verdict))

    def _also_behind(self, key: Key, verdict: Verdict) -> list[Route]:
        assert verdict.written
        if verdict.verdict == "correct" and any(entry.span for entry in verdict.written.entries):
            # A right decimal may also be the rounding of what their own rounded lines gave.
            return Examiner(self.setting, self.routes, key, verdict.written).agreeing()
        # A line with a small slip in it may only have been miscopied onto the sheet.
        slight = verdict.mistake in (None, "sign", "rounding") and not verdict.trivial
        return self.routes.to(key, "sound") if slight and not verdict.accepted else []


def _merit(finding: Finding) -> tuple[int, bool, bool]:
    verdict, _ = finding
    fits = verdict.true is not None and verdict.true.flaw != "shape"
    return _WORST_FIRST.index(verdict.verdict), verdict.slip is not None, fits


def _resting_on(verdict: Verdict, attempt: Attempt) -> Verdict:
    carried = replace(attempt.fit, values=settled(near(attempt.fit.values)))
    givens = {**verdict.givens, **attempt.route.trail}
    return replace(verdict, carried=carried, own=attempt.route.own, givens=givens)
