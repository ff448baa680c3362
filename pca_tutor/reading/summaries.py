"""Rows of totals, means and the like, which are not samples."""

import re
from collections.abc import Sequence
from math import prod

from pca_tutor.errors import InputError
from pca_tutor.pca.dataset import Column
from pca_tutor.reading.cells import Kind, column_kind, filled, kind
from pca_tutor.reading.grid import Table, listed, sentence
from pca_tutor.reading.numbers import read_number
from pca_tutor.reading.text import plain, quoted

_SUMMARY = re.compile(
    r"(?:(?:grand|column|overall|class|sample) |sub[ -]?)?"
    r"(?:totals?|sums?|means?|averages?|avg|median|variance|std|st(?:andar)?d?\.? ?dev(?:iation)?"
    r"|minimum|maximum|[Σ∑μµ]|x̄|summe|gesamt|mittelwert|somme|moyenne|totale|totaal|suma|promedio"
    r"|итого|合计|合計|平均)\.?(?: ?\(.*\))? ?[:=]?",
    re.IGNORECASE,
)
# These are also people and places: Max, Min, SD, Var.
_PERHAPS_SUMMARY = re.compile(
    r"(?:max|min|s\.?d|s\.?e|var|count|n|range|mode|all|overall|σ)\.?:?", re.IGNORECASE
)


def without_summaries(table: Table) -> Table:
    count = len(table.row_numbers)
    foot = count
    while foot > max(1, count - 20) and _is_summary(_label(table, foot - 1), perhaps=True):
        foot -= 1
    samples = foot
    while foot < count and not (_is_summary(_label(table, foot)) or _sums_up(table, foot, samples)):
        foot += 1
    if foot == count > 2 and _lacks_label(table) and _sums_up(table, count - 1, count - 1):
        foot -= 1
    if foot == count:
        return table
    titles = [
        table.row_title(i)
        + (f" ({quoted(label)})" if _is_summary(label := _label(table, i), perhaps=True) else "")
        for i in range(foot, count)
    ]
    note = f"Set aside as a summary of the samples: {listed(titles)}."
    return table.without_rows(range(foot, count)).noting(note)


def refuse_stray_totals(table: Table, labels: Sequence[str], columns: Sequence[Column]) -> None:
    """Ask about a total that is not at the foot, or has no label but can hardly be chance."""
    for i, label in enumerate(labels):
        if label[-5:].lower() == "total" and _is_summary(label):
            raise InputError(
                f"{sentence(table.row_title(i))} is labelled {quoted(label)}, but samples follow "
                "it. Delete it if it is a total, or rename it if it is a sample."
            )
    if labels or table.grid.typed or len(columns) < 2 or len(columns[0]) < 6:
        return
    lasts = [column.numerators[-1] for column in columns]
    if prod(map(abs, lasts)) > 1000 and all(
        sum(c.numerators) == 2 * c.numerators[-1] for c in columns
    ):
        raise InputError(
            f"{sentence(table.row_title(-1))} is the sum of all the others. "
            "Delete it if it is a total, or move it up if it is a sample."
        )


def _label(table: Table, i: int) -> str:
    cells = filled([column[i] for column in table.columns[:60]])
    return plain(next((cell for cell in cells if kind(cell) is Kind.TEXT), "")).strip()


def _is_summary(label: str, perhaps: bool = False) -> bool:
    return bool(_SUMMARY.fullmatch(label) or (perhaps and _PERHAPS_SUMMARY.fullmatch(label)))


def _lacks_label(table: Table) -> bool:
    """Whether the last row alone has nothing in the first column."""
    first = table.columns[0]
    return (
        not first[-1].strip()
        and all(map(str.strip, first[:-1]))
        and (column_kind(first) is Kind.TEXT or first[0].strip() in ("0", "1"))
    )


def _sums_up(table: Table, i: int, samples: int) -> bool:
    """Whether row i is one statistic of the samples in every column, to the places typed."""
    from statistics import fmean, pstdev, stdev, variance

    matching = {sum, fmean, min, max, stdev, pstdev, variance} if samples > 2 else set()
    if not _label(table, i):
        matching &= {sum, fmean}
    checked = 0
    for column in table.columns[:6]:
        cells = [cell.strip().replace(",", ".") for cell in (*column[:samples], column[i])]
        exact = [read_number(cell) for cell in cells] if kind(column[i]) is Kind.NUMBER else [None]
        values = [float(value) for value in exact if value is not None and abs(value) < 10**100]
        if len(values) == len(cells):
            places = len(cells[-1].partition(".")[2])
            slack = (0.5 * 10.0**-places if places else 0) + 1e-9 * abs(values[-1])
            matching = {f for f in matching if abs(f(values[:-1]) - values[-1]) <= slack}
            checked += 1
    return bool(matching) and checked > 1
