"""For every form of question: true answers are right, and whatever is typed gets true feedback."""

import re
from random import Random

import pytest
from examiner import prove_arithmetic
from marked import EXAM, MARKS, SURD, report, solved

from pca_tutor.derivation.quantity import Part
from pca_tutor.derivation.ranges import as_float
from pca_tutor.derivation.scheme import lines_of
from pca_tutor.errors import as_flag
from pca_tutor.marking.calculator import NO_RESULT, Budget, Calculator
from pca_tutor.marking.hands import Hand
from pca_tutor.marking.key import Key
from pca_tutor.marking.ways import method, methods
from pca_tutor.marking.work import Work
from pca_tutor.reports.feedback.document import feedback
from pca_tutor.working.model_answers import model_answer
from pca_tutor.working.view import View
from pca_tutor.writers.terminal import as_text
from pca_tutor.writers.verdicts import report_data

POINTS = ("1,2", "3,5")
QUESTIONS = [
    (SURD, {"divisor": "n", "flip": "1", "project": POINTS, "along": ("2,1",), "rebuild": "3"}),
    (SURD, {"standardize": True, "sd_divisor": "n", "project": POINTS}),
    (SURD, {"center": False, "divisor": "1"}),
    (SURD, {"method": "svd"}),
    ("1,2,4; 4,8,7", {"method": "svd"}),
    (SURD, {"method": "power", "iterations": 2}),
    (MARKS, {"variance": "95%"}),
    ("5,2; 2,2", {"covariance": True, "mean": "1,1", "project": POINTS}),
    ("1,4; 4,100", {"covariance": True, "standardize": True}),
    ("2,1,1; 1,2,1; 1,1,2", {"covariance": True}),
    ("1,0; -1,0; 0,1; 0,-1", {}),
    ("1,5; 2,5; 4,5", {}),
    ("1; 2; 4", {}),
    ("1e20,2e20; 3e20,1e20; 8e20,7e20", {}),
    (None, {"given": ("eigenvalues = 6, 3, 1", "n = 5")}),
    (None, {"given": ("v1 = 3, 4", "mean = 1, 2"), "project": POINTS}),
]
NUMBER = re.compile(r"(?<![\d^.])\d+(?:\.\d+)?(?![\de])")


def answerable(solution):
    return [q for q in solution.catalogue if q.step and solution.determines(Part(q))]


def model(solution):
    """A line for every quantity that the question determines."""
    parts = [part for q in answerable(solution) for part in lines_of(solution, Part(q))]
    lines = {part.name: model_answer(View(solution), part) for part in parts}
    return {name: text for name, text in lines.items() if "undefined" not in text}


def spoilt(lines, rng):
    """Some of the lines, with numbers changed, dropped or zeroed."""

    def changed(match):
        options = ["0", "0.0", "1", "2.5", f"(-{match[0]})", "√2", f"{match[0]}1"]
        return rng.choice(options) if rng.random() < 0.3 else match[0]

    chosen = rng.sample(sorted(lines), min(len(lines), 6))
    return "\n".join(f"{name} = {NUMBER.sub(changed, lines[name])}" for name in chosen)


@pytest.mark.parametrize(("data", "options"), QUESTIONS)
def test_every_quantity_can_be_answered(data, options):
    lines = model(solved(data, **options))
    marked = report("\n".join(map(" = ".join, lines.items())), data, **options)
    assert {v.part.name: v.outcome for v in marked.verdicts if v.outcome != "correct"} == {}
    assert marked.marks == marked.out_of > 0


@pytest.mark.parametrize(("data", "options"), QUESTIONS)
def test_every_way_gives_the_true_value_and_every_mistake_can_be_read(data, options):
    solution = solved(data, **options)
    calculator = Calculator(Work(Key(solution, {}), {}), Budget(), Hand())
    for quantity in answerable(solution):
        for mistake in quantity.marking.mistakes:
            method(solution, quantity, mistake.way)
        indices = solution.indices(Part(quantity))
        for way in methods(solution, quantity) if quantity.freedom != "scale" else ():
            try:
                found = calculator.line(quantity, indices, way).value
            except NO_RESULT:
                continue
            true = [as_float(solution.value(quantity, index)) for index in indices]
            close = pytest.approx(true, abs=1e-7 * max(1, *map(abs, true)))
            assert [x.middle for x in found.values()] == close, (quantity, way)


@pytest.mark.parametrize(("data", "options"), QUESTIONS)
def test_spoilt_sheets_get_true_feedback(data, options):
    view = View(solved(data, **options))
    for seed in range(3):
        marked = report(spoilt(model(view.solution), Random(seed)), data, **options)
        document = feedback(view, marked)
        assert f"Marks: {marked.marks} out of {marked.out_of}" in as_text(document)
        assert len(report_data(view, marked, as_flag)["steps"]) == marked.out_of
        prove_arithmetic(document)


def test_the_arithmetic_in_feedback_is_really_put_to_the_test():
    marked = report("mean = 3, 5\ncov = 8/3 4/3; 4/3 5\neigenvalues = 5, 1", EXAM)
    assert prove_arithmetic(feedback(View(marked.solution), marked)) >= 3


@pytest.mark.parametrize("seed", range(10))
def test_hints_only_gives_no_value_away(seed):
    data = "104,211; 38,47; 135,59; 71,143; 12,90"
    view = View(solved(data))
    marked = report(spoilt(model(view.solution), Random(seed)), data)
    text = as_text(feedback(view, marked, hints_only=True))
    text += str(report_data(view, marked, as_flag, hints_only=True))
    # Every right value has a decimal point, a root, a fraction bar or three digits.
    text = re.sub(r"“.*?”|\S+ was read as \S+", "", text)
    assert not re.search(r"\d\.\d|√\d|\d/\d|\d{3}|\d%", text)
