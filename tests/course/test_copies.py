"""Copies are flagged and honest slips are not, in a class of students who work by calculator."""

import random
import sys
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
from handing_in import all_right, answers, marks_by, put, sheet

import pca_tutor
from pca_tutor.homework.record import read_assignment

sys.path.append(str(Path(__file__).parents[1] / "marking"))
from student import Precision, Stuck, Student

CLASS, COPIERS = 60, 5


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copies") / "hw"
    pca_tutor.generate(output=folder, count=CLASS, seed=7, format="markdown")
    return folder


def worked(data, rng, fault=None):
    question = {"data": data, "k": 1, "divisor": "n-1", "standardize": False}
    while True:
        student = Student(rng, question, Precision(rng.randint(2, 4)), False, fault)
        try:
            student.work()
        except (Stuck, ZeroDivisionError):
            continue
        return student.lines


def marked(homework, folder, lines_of, count):
    """`lines_of` is given a student's own data and their neighbour's."""
    tables = [variant.keywords[0]["data"] for variant in read_assignment(homework).variants]
    for i, data in enumerate(tables[:count]):
        lines = lines_of(data, tables[i - 1], random.Random(i))
        text = "".join(f"{name} = {value}\n" for name, value in lines.items())
        put({folder / f"{i}.txt": sheet(f"Student {i:03}x", i + 1, text)})
    return pca_tutor.mark(homework, folder).rows


@pytest.mark.parametrize("own", [(), ("mean",), ("mean", "centered")], ids=len)
def test_a_neighbours_answers_are_traced_to_them(homework, tmp_path, own):
    def copied(data, neighbours, rng):
        mine = worked(data, rng)
        return worked(neighbours, rng) | {name: mine[name] for name in own}

    rows = marked(homework, tmp_path, copied, COPIERS)
    traced = [f"fits variant {i or CLASS:02}" in row["review"] for i, row in enumerate(rows)]
    assert traced == [True] * COPIERS
    assert sum(row["marks"] for row in rows) / COPIERS < len(own) + 1


def test_an_honest_slip_is_not_taken_for_a_copy(homework, tmp_path):
    rows = marked(homework, tmp_path, lambda data, _, rng: worked(data, rng, "carried"), CLASS)
    assert sum(row["marks"] < 10 for row in rows) > 0.9 * CLASS
    assert not [row for row in rows if "fits" in row["review"] or "same" in row["review"]]


def test_invented_data_that_is_worked_through_goes_to_review(mark):
    lines = all_right(1).splitlines(keepends=True)
    invented = worked([[1, 1], [2, 4], [4, 5], [10, 13], [13, 12]], random.Random(1))
    del invented["mean"]
    text = lines[0] + "".join(f"{name} = {value}\n" for name, value in invented.items())
    mark({"a.txt": sheet("A B", "1", text), "b.txt": sheet("C D", "2", text)})
    row = marks_by("file")["a.txt"]
    assert row["marks"] == "1"
    assert (
        row["review"] == "consistent after an unexplained line; same wrong answers as another sheet"
    )


def test_a_copy_that_passes_for_one_slip_is_flagged(homework, tmp_path):
    tables = [variant.keywords[0]["data"] for variant in read_assignment(homework).variants]
    matrices = [np.cov(np.transpose(data)) for data in tables]
    pairs = permutations(range(CLASS), 2)
    own, other = next((i, j) for i, j in pairs if np.isclose(matrices[i], matrices[j]).sum() == 3)
    copied = answers(tables[other]) | {"mean": answers(tables[own])["mean"]}
    text = "".join(f"{k} = {x}\n" for k, x in copied.items() if k not in ("centered", "z1"))
    put({tmp_path / "copy.txt": sheet("Ann Lee", own + 1, text)})
    [row] = pca_tutor.mark(homework, tmp_path).rows
    assert row["marks"] > 4
    assert f"fits variant {other + 1:02}" in row["review"]
