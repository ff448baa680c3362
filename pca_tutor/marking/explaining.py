"""What a wrong line is told, and what it can carry."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from pca_tutor.marking import anchors, checks
from pca_tutor.marking.calculator import Budget, is_hand_sized
from pca_tutor.marking.diagnosis import diagnose, other_shape
from pca_tutor.marking.following import likeliest
from pca_tutor.marking.matching import Line
from pca_tutor.marking.reworking import Fit
from pca_tutor.marking.survey import Survey
from pca_tutor.marking.verdicts import Cause, Verdict
from pca_tutor.marking.ways import methods, on_the_way
from pca_tutor.marking.work import Work

# With a large table, the wrong lines share these look-ups, and each then has only a few.
LOOK_UPS_FOR_CAUSES, LEAST_FOR_A_CAUSE = 20_000, 200


class Explainer:
    def __init__(self, survey: Survey, earlier: Sequence[Verdict]) -> None:
        """`earlier` grows as the sheet is marked."""
        self.survey, self.earlier, self.solution = survey, earlier, survey.solution
        self._budget = Budget(inf if is_hand_sized(self.solution) else LOOK_UPS_FOR_CAUSES)

    def explained(self, verdict: Verdict, work: Work) -> Verdict:
        """With its cause, the check that it fails, and its standing."""
        line, fit = verdict.line, verdict.fit
        if verdict.accepted:
            return verdict
        if line is None or fit is None:
            return replace(verdict, cause=other_shape(verdict.answer, work))
        if verdict.unanchored:
            return replace(verdict, standing="loose")
        self._budget.left = max(self._budget.left, LEAST_FOR_A_CAUSE)
        # A cause gets none of the benefit of the doubt that lines left out give to a student.
        strictly = self.survey.reworking(line, fit.work, self._budget).without_gaps()
        found = diagnose(strictly, fit, self._allows)
        if found:
            verdict = replace(verdict, cause=found.cause, behind=lambda: [found.values])
            if fit.anchored and self._is_charged(found.cause):
                return replace(verdict, outcome="follow-through")
        results = list(checks.results(line, fit.work))
        invariant = any(check.anchors and not failure for check, failure in results)
        evidence = anchors.Evidence(bool(found), invariant, self._is_led_up_to(line, fit))
        return replace(
            verdict,
            failure=next((failure for _, failure in results if failure), None),
            standing=anchors.standing(line, fit, evidence),
        )

    def _is_led_up_to(self, line: Line, fit: Fit) -> bool:
        """Exact lines aren't always among its sources, as the key can stand in for them."""
        quantity = line.part.quantity
        before = () if fit.work.left_out(quantity) else on_the_way(self.solution, quantity)
        return any(
            each.standing == "anchored"
            and (each.part in fit.sources or each.part.quantity in before)
            for each in self.earlier
        )

    def _is_charged(self, cause: Cause) -> bool:
        """Keeping to another course's convention is one mistake, however often it shows."""
        convention = cause.mistake.conventions
        return convention is not None and any(
            each.cause and each.cause.mistake.conventions is convention for each in self.earlier
        )

    def _allows(self, mistaken: Work) -> bool:
        """Whether each line that was accepted could have been worked with this mistake made."""
        for verdict in self.earlier:
            if verdict.accepted and verdict.line and verdict.fit:
                work = replace(verdict.fit.work, mistakes=mistaken.mistakes)
                way = verdict.fit.way
                ways = [way] if way else methods(self.solution, verdict.part.quantity)[:1]
                fit = likeliest(self.survey.reworking(verdict.line, work), ways)
                if fit and fit.wrong:
                    return False
        return True
