"""Measures the marker on simulated students: python tests/marking/rates.py [SHEETS [SEED]]."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cheaters
import fourth_student
import second_student
import student
import third_student

from pca_tutor.marking.sheet import mark
from pca_tutor.question.keywords import Question
from pca_tutor.question.posing import solve
from pca_tutor.sheets.sheet import read_sheet

# Each was written without sight of the marker or of the others. The last is never tuned on.
STUDENTS = {
    "first": student,
    "second": second_student,
    "third": third_student,
    "fourth": fourth_student,
}


def marked(sheet):
    solution = solve(Question.of(**sheet.question))
    return mark(solution, read_sheet(sheet.text, solution))


def outcomes(name, seed):
    """Of three sheets: one with no slip, one with a slip carried, and one with a random entry."""
    writer = STUDENTS[name]
    honest, slipped = writer.honest(seed), writer.one_slip(seed, every_line=True)
    wrong = [verdict.part.name for verdict in marked(slipped).having("wrong")]
    return {
        "keeps every mark": marked(honest).marks == len(honest.lines),
        "is caught": slipped.slip.line in wrong,
        "loses one mark": len(wrong) == 1,
        "is given a cause": any(v.mistake for v in marked(writer.one_wrong_entry(seed)).verdicts),
    }


def rates(name, seeds, each=map):
    found = list(each(partial(outcomes, name), seeds))
    return {measure: sum(one[measure] for one in found) / len(found) for measure in found[0]}


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 1000
    first = int(sys.argv[2]) if sys.argv[2:] else 0
    with ProcessPoolExecutor() as pool:
        for name in STUDENTS:
            for measure, rate in rates(name, range(first, first + count), pool.map).items():
                print(f"{name} student, {measure}: {rate:.1%}", flush=True)
    for name in cheaters.BLIND:
        print(f"{name}: {cheaters.blind_average(name, 100):.2f} of 10")
    print(f"copied: {cheaters.copied_average(100):.2f} of 10")
