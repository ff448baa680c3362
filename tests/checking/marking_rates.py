"""Measures the marker on synthetic sheets: python tests/checking/marking_rates.py [PROBLEMS]."""

import sys
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import synthetic_sheets as student

from pca_tutor.pca.solution import solve
from pca_tutor.reading.answers.sheet import read_sheet
from pca_tutor.tutor.marking import mark

RIGHT, ALTERED = "right sheet: every line correct", "altered entry: marked wrong"
NAMED = "one mistake, whole sheet: its step and cause named"
FOLLOWED = "one mistake, whole sheet: no later line loses its mark"
HIDDEN = "one mistake, only a later line handed in: cause named"
UNNAMED = "altered entry: no cause named"


@dataclass(frozen=True)
class Trial:
    measure: str
    passed: bool
    details: str


def trials(seed: int, hidden: bool) -> list[Trial]:
    rng = Random(seed)
    made = student.problem(rng)
    solution = solve(made.question)
    true = student.work(made, rng=rng)
    found = []

    def marked(text):
        return mark(solution, read_sheet(text)).verdicts

    def record(measure, passed, text, verdicts, mistake=""):
        outcome = [(v.step, v.verdict, v.slip) for v in verdicts if v.verdict != "correct"]
        found.append(Trial(measure, passed, f"seed {seed} {mistake} {made}\n{text}\n{outcome}"))

    names = [name for name in true if rng.random() < 0.7] or list(true)
    text = student.sheet(true, names, rng, places=(1, 6), cut=rng.random() < 0.3)
    verdicts = marked(text)
    right = len(verdicts) == len(names) and all(v.verdict == "correct" for v in verdicts)
    record(RIGHT, right, text, verdicts)

    # The other lines have more places than the altered one, so no rounding of theirs explains it.
    name = rng.choice(list(true))
    values = list(true[name])
    change = Fraction(rng.choice([3, 17, 260, 4100]), 1000) * rng.choice([1, -1])
    values[rng.randrange(name == "polynomial", len(values))] += change
    cells = [student.decimal(value, 3) for value in values]
    cells[0] = "1" if name == "polynomial" else cells[0]
    text = student.sheet(true, [other for other in true if other != name], rng, places=(7, 8))
    text += "\n" + student.typed(name, cells, len(true["mean"]), rng)
    verdicts = marked(text)
    (verdict,) = (v for v in verdicts if v.step == name)
    record(ALTERED, verdict.verdict == "wrong", text, verdicts)
    if abs(change) > Fraction(1, 10):
        record(UNNAMED, verdict.mistake is None, text, verdicts)

    while True:
        mistake = rng.choice(list(student.MISTAKES))
        lines = student.work(made, mistake, rng) or {}
        if changed := [name for name in lines if student.differs(name, lines[name], true[name])]:
            break
    cause = student.MISTAKES[mistake]
    text = student.sheet(lines, lines, rng)
    verdicts = marked(text)
    first, *later = [v for v in verdicts if not v.accepted] or verdicts
    earlier = list(lines)[: list(lines).index(changed[0]) + 1]
    record(NAMED, first.step in earlier and first.mistake == cause, text, verdicts, mistake)
    # Two swapped vectors are both wrong.
    lost = [v for v in later if (mistake, v.step) != ("wrongly paired", "e2")]
    record(FOLLOWED, not lost, text, verdicts, mistake)
    if hidden and changed[1:]:
        text = student.sheet(lines, [rng.choice(changed[1:])], rng)
        verdicts = marked(text)
        record(HIDDEN, verdicts[0].mistake == cause, text, verdicts, mistake)
    return found


def measured(seeds, hidden: bool = True) -> dict[str, list[Trial]]:
    results = defaultdict(list)
    for seed in seeds:
        for trial in trials(seed, hidden):
            results[trial.measure].append(trial)
    return results


if __name__ == "__main__":
    for measure, each in measured(range(int(sys.argv[1]) if sys.argv[1:] else 2000)).items():
        print(f"{measure}: {sum(trial.passed for trial in each)} of {len(each)}")
