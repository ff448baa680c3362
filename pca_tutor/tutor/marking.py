"""Marks a sheet as a fair examiner would: the true value first, then the student's own working."""

from dataclasses import replace
from functools import partial

from pca_tutor.pca.solution import Solution
from pca_tutor.reading.answers.names import FAMILIES
from pca_tutor.reading.answers.sheet import Sheet
from pca_tutor.tutor.answers import Answer, Version, Written, answers
from pca_tutor.tutor.diagnosis import Attempt, Examiner
from pca_tutor.tutor.matching import Fit, fit
from pca_tutor.tutor.nearby import Values, near, settled, slack
from pca_tutor.tutor.routes import Route, Routes, folded
from pca_tutor.tutor.rules import rules
from pca_tutor.tutor.rules.setting import Setting
from pca_tutor.tutor.scheme import Key, scored, shape
from pca_tutor.tutor.truth import Truth
from pca_tutor.tutor.verdicts import Report, Verdict

_WORST_FIRST = ("wrong", "follow-through", "correct")


def mark(solution: Solution, sheet: Sheet, *, in_full: bool = False) -> Report:
    """With `in_full`, a line that gives only some of its entries earns no mark."""
    usual = answers(solution, sheet)
    report = _Marker(solution, usual, in_full).report()
    if report.having("wrong") and any(x.step in FAMILIES and x.index is None for x in sheet.lines):
        # A square matrix of eigenvectors may hold them in its rows or in its columns.
        turned = answers(solution, sheet, in_columns=True)
        if turned != usual:
            other = _Marker(solution, turned, in_full).report()
            return max(report, other, key=lambda each: each.marks)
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
        found = next(filter(None, right), None) or max(
            (self._examined(answer, key, version) for version in answer.versions),
            key=lambda found: (_WORST_FIRST.index(found[0].verdict), found[0].slip is not None),
        )
        verdict, behind = found
        assert verdict.version
        self._carry(key, verdict, behind)
        given = min(
            len(verdict.version.forms[-1].cells),
            len({i for form in verdict.version.forms for i, x in enumerate(form.cells) if x}),
        )
        due = (
            scored(self.solution) if key.step == "projection" else shape(self.solution, key.step)[0]
        )
        partial = verdict.accepted and given < min(due, len(verdict.version.forms[-1].cells))
        earned = verdict.accepted and not (partial and self.in_full)
        return replace(verdict, marks=int(earned), partial=partial)

    def _true_fit(self, key: Key, written: Written) -> Fit:
        if written.shape != shape(self.solution, key.step):
            return Fit((), "shape")
        fits = []
        for target in self.truth.targets(key, written):
            fits.append(fit(written, target))
            if not fits[-1].flaw:
                return fits[-1]
        return fits[0]

    def _if_correct(
        self, answer: Answer, key: Key, version: Version
    ) -> tuple[Verdict, list[Attempt]] | None:
        for written in version.forms:
            if (true := self._true_fit(key, written)).flaw:
                return None
        verdict = Verdict(answer, "correct", version=version, written=written, true=true)
        return verdict, [Attempt(Route(None), true)]

    def _examined(
        self, answer: Answer, key: Key, version: Version
    ) -> tuple[Verdict, list[Attempt]]:
        """The verdict on the worst form, and the unrounded values that may lie behind it."""
        found = []
        for written in version.forms:
            true = self._true_fit(key, written)
            if true.flaw:
                verdict = Verdict(answer, "wrong", version=version, written=written, true=true)
                found.append(
                    self._follow(verdict, Examiner(self.setting, self.routes, key, written))
                )
        return min(reversed(found), key=lambda each: _WORST_FIRST.index(each[0].verdict))

    def _follow(self, verdict: Verdict, examiner: Examiner) -> tuple[Verdict, list[Attempt]]:
        assert verdict.true
        sound = examiner.attempts()
        following = [a for a in sound if a.route.own and not a.fit.flaw and any(near(a.fit.values))]
        following += [a for a in sound if a.route.trivial and not a.fit.flaw]
        if earning := [a for a in following if not a.route.trivial and not examiner.repeats()]:
            return replace(_resting_on(verdict, earning[0]), verdict="follow-through"), earning
        if following and following[0].route.trivial:
            return replace(verdict, trivial=following[0].route.trivial), following
        sound = [attempt for attempt in sound if not attempt.route.trivial]
        cause = examiner.diagnose(sound)
        verdict = replace(verdict, slip=cause.route.slip if cause else None, givens=self._vectors())
        # Point to the cells that are wrong by the student's own lights.
        rivals = [
            attempt
            for attempt in sound
            if attempt.route.own
            and attempt.fit.flaw == "cells"
            and (not cause or attempt.route.own <= cause.route.own)
        ]
        count = len(verdict.true.wrong) or len(examiner.written.cells)
        best = min(rivals, key=lambda attempt: len(attempt.fit.wrong), default=None)
        if best and len(best.fit.wrong) - bool(best.route.own & self.unsound) < count:
            verdict = _resting_on(verdict, best)
        return verdict, [cause] if cause else []

    def _vectors(self) -> dict[Key, object]:
        return {key: values for key, (_, values) in self.truth.chosen.items()}

    def _carry(self, key: Key, verdict: Verdict, behind: list[Attempt]) -> None:
        """Record what later lines may have used: the figures written, or the unrounded ones."""
        assert verdict.version and verdict.written and verdict.true
        written, correct = verdict.written, verdict.verdict == "correct"
        self.setting.written[key] = written
        if verdict.accepted:
            self.setting.accepted.add(key)
        if not correct:
            self.unsound.add(key)
        elif key.step in ("v", "e", "loadings", "z"):
            self.truth.chosen[key] = written.entries, verdict.true.values
        if verdict.slip and behind:
            self.routes.adopt(behind[0].route, key)
        unrounded = [near(attempt.fit.values) for attempt in behind]
        filler = unrounded[0] if unrounded else near(verdict.true.values)
        typed = [
            tuple(x.near if x else filler[i] for i, x in enumerate(form.cells))
            for form in verdict.version.forms
            if form.shape == written.shape and (filler or all(form.cells))
        ]
        routes = []
        for values in dict.fromkeys([*typed, *unrounded]):
            if written.width or not shape(self.solution, key.step)[1]:
                value = folded(key.step, values, written.width)
                trivial = verdict.trivial or (
                    key if not correct and self._trivial(key, values) else None
                )
                # The unrounded vector of a repeated eigenvalue is a guess, so it is the student's.
                sure = key.step != "e" or len(self.truth.sharing(key.number - 1)) == 1
                true = correct and sure and _same(values, unrounded[0])
                own, trail = (frozenset(), {}) if true else (frozenset([key]), {key: value})
                routes.append(Route(value, own, None, trivial, trail))
        self.routes.hand_in(key, routes, wrong=not verdict.accepted)

    def _trivial(self, key: Key, values: Values) -> bool:
        """Zeros, a diagonal matrix or a vector along an axis, where the true one is not."""
        matrix, p = self.solution.matrix, self.solution.p
        filled = [i for i, value in enumerate(values) if value]
        linked = {i for i in range(p) for j in range(p) if i != j and matrix[i][j] != 0}
        if key.step in ("covariance", "raw_covariance"):
            return not filled or (bool(linked) and all(i % (p + 1) == 0 for i in filled))
        if key.step in ("v", "e"):
            return not filled or (len(filled) == 1 and filled[0] in linked)
        if key.step == "polynomial":
            return len(filled) <= 1
        return key.step != "mean" and not filled


def _resting_on(verdict: Verdict, attempt: Attempt) -> Verdict:
    carried = replace(attempt.fit, values=settled(near(attempt.fit.values)))
    givens = {**verdict.givens, **attempt.route.trail}
    return replace(verdict, carried=carried, own=attempt.route.own, givens=givens)


def _same(left: Values, right: Values) -> bool:
    room = slack(right)
    return all(abs(a - b) <= room for a, b in zip(left, right, strict=True))
