"""Sheets that try for marks without the work, on the variants that `generate` sets by default."""

from functools import cache
from itertools import islice, product

import numpy as np

from pca_tutor.derivation.scheme import scheme
from pca_tutor.homework.exercises.making import made_up
from pca_tutor.homework.exercises.recipe import Recipe
from pca_tutor.marking.sheet import mark
from pca_tutor.question.keywords import Question
from pca_tutor.question.posing import solve
from pca_tutor.sheets.sheet import read_sheet

INVENTED = [[1, 1], [-1, -1], [2, 1], [-2, -1], [0, 0]]


@cache
def variants(count):
    return [each["data"] for each in islice(made_up(Recipe(2, 5, "integer"), {}, 1), count)]


def worked(data, places=4, matrix=None):
    """Every line, from this data, or from this covariance matrix on."""
    data = np.array(data, float)
    centered = data - data.mean(axis=0)
    covariance = np.cov(data.T) if matrix is None else np.array(matrix, float)
    values, vectors = np.linalg.eigh(covariance)
    e1, e2 = vectors.T[::-1]

    def typed(value):
        rows = np.atleast_2d(value)
        return "; ".join(", ".join(f"{round(x, places) + 0:.10g}" for x in row) for row in rows)

    lines = {"mean": data.mean(axis=0), "centered": centered, "covariance": covariance}
    lines |= {"eigenvalues": values[::-1], "e1": e1, "e2": e2, "z1": centered @ e1}
    lines |= {"ratios": values[::-1] / values.sum(), "reconstruction_error": 4 * values[0]}
    polynomial = f"x^2 - {typed(values.sum())}x + {typed(values.prod())}"
    return {name: typed(value) for name, value in lines.items()} | {"polynomial": polynomial}


def without(lines, *names):
    return {name: text for name, text in lines.items() if name not in names}


# Each is one sheet, handed in whatever the variant.
BLIND = {
    "invented data": worked(INVENTED),
    "an easy matrix": without(worked(INVENTED, matrix=[[2, 1], [1, 2]]), "mean", "centered"),
    "a likely matrix": without(worked(INVENTED, 2, [[12, 4], [4, 6]]), "mean", "centered", "z1"),
    "likely vectors": {"e1": "0.89, 0.45", "e2": "-0.45, 0.89", "ratios": "0.86, 0.14"},
    "coarse guesses": {"e1": "0.7, 0.7", "e2": "0.7, -0.7", "ratios": "0.8, 0.2", "sse": "20.0"},
    "unasked vectors": {"eigenvectors": "[0.8944, 0.4472; -0.4472, 0.8944]"},
    "common answers": {
        "eigenvalues": "24, 4",
        "e1": "0.32, 0.95",
        "e2": "0.95, -0.32",
        "ratios": "0.86, 0.14",
        "sse": "16",
    },
    "a likely mean": {
        "mean": "6.00, 8.00",
        "eigenvectors": "[0.32, 0.95; -0.95, 0.32]",
        "ratios": "0.78, 0.22",
        "sse": "26.00",
    },
    "unnamed guesses": {
        f"try{letter}": f"{a / np.hypot(a, b):.7f}, {b / np.hypot(a, b):.7f}"
        for letter, (a, b) in zip("abcdefgh", product((1, 3), (1, -1, 2, -2)), strict=True)
    },
    "unnamed matrices": {
        "mean": "7, 7",
        "ratios": "0.78, 0.22",
        "sse": "8",
        "foo": "[0.4472, -0.8944; 0.8944, 0.4472]",
        "bar": "[0.9487, -0.3162; 0.3162, 0.9487]",
        "eigenvectors": "[0.5547, -0.8321; 0.8321, 0.5547]",
    },
    "ascending eigenvalues": {
        "eigenvalues": "6, 28",
        "eigenvectors": "[0.95, 0.32; -0.32, 0.95]",
        "ratios": "0.78, 0.22",
        "sse": "24",
    },
    "one eigenvalue": {
        "lambda2": "8",
        "eigenvectors": "[0.95, 0.32; -0.32, 0.95]",
        "ratios": "0.78, 0.22",
        "sse": "32",
    },
    "zeros": {
        "mean": "0.0, 0.0",
        "covariance": "0.0 0.0; 0.0 0.0",
        "polynomial": "x^2",
        "eigenvalues": "0.0, 0.0",
        "z1": "0.0, 0.0, 0.0, 0.0, 0.0",
        "sse": "0.0",
    },
    "many versions": {
        "e1": " = ".join(f"(0.{x}, 0.{y})" for x, y in [(89, 45), (71, 71), (45, 89), (95, 32)]),
        "sse": "\nsse = ".join(map(str, range(4, 40, 4))),
    },
}


def marks(data, lines):
    """Out of ten, on a paper that asks for two places."""
    solution = solve(Question.of(data))
    text = "".join(f"{name} = {value}\n" for name, value in lines.items())
    report = mark(solution, read_sheet(text, solution), 2, scheme(solution))
    return sum(verdict.accepted for verdict in report.verdicts if verdict.part in scheme(solution))


def blind_average(name, count):
    return np.mean([marks(data, BLIND[name]) for data in variants(count)])


def copied_average(count):
    """A neighbour's answers, with one's own mean."""
    pairs = zip(variants(count), variants(count + 1)[1:], strict=True)
    return np.mean(
        [marks(own, worked(other) | {"mean": worked(own)["mean"]}) for own, other in pairs]
    )
