"""The scores as CSV: every sample, then any new points."""

import csv
import io
from collections.abc import Iterator
from itertools import repeat

from pca_tutor.exact.rounding import decimal, with_point
from pca_tutor.pca.solution import Solution
from pca_tutor.reading.numbers import read_number

BYTE_ORDER_MARK = "\N{ZERO WIDTH NO-BREAK SPACE}"


def text_cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula, unless an apostrophe leads."""
    starts_formula = text.lstrip().startswith(("=", "+", "-", "@")) and read_number(text) is None
    return "'" + text if starts_formula else text


def scores_csv(solution: Solution, digits: int, *, for_excel: bool) -> Iterator[str]:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["sample", *(f"PC{i + 1}" for i in range(solution.kept))])
    if solution.has_samples:
        columns = (
            map(with_point, form.rounded(solution.centered, digits), repeat(digits))
            for form in solution.score_forms
        )
        writer.writerows(zip(map(text_cell, solution.dataset.samples), *columns, strict=True))
    for number, point in enumerate(solution.question.new_points, start=1):
        writer.writerow(
            [f"new point {number}", *(decimal(z, digits) for z in solution.project(point))]
        )
    content = text.getvalue()
    # Without the mark, Excel reads accents in the machine's code page.
    yield BYTE_ORDER_MARK + content if for_excel and not content.isascii() else content
