"""Rows of totals, means and the like, which are not samples."""

import re
from collections.abc import Callable, Sequence
from math import prod

from pca_tutor.errors import InputError
from pca_tutor.pca.dataset import Column
from pca_tutor.reading.cells import Kind, column_kind, kind
from pca_tutor.reading.grid import Table, listed, sentence
from pca_tutor.reading.text import plain, quoted

_SUMMARY = re.compile(
    r"(?:(?:grand|column|overall|class|sample) |sub[ -]?)?"
    r"(?:totals?|sums?|means?|averages?|avg|median|variance|std|st(?:andar)?d?\.? ?dev(?:iation)?"
    r"|minimum|maximum|[Σ∑μµ]|x̄|summe|gesamt|mittelwert|somme|moyenne|totale|totaal|suma|promedio"
    r"|итого|合计|合計|平均)\.?(?: ?\(.*\))? ?[:=]?",
    re.IGNORECASE,
)
# These are also people, places and titles: Max, Min, SD, Var, Mean Girls.
_PERHAPS_SUMMARY = re.compile(
    r"(?:max|min|s\.?d|s\.?e|var|count|n|range|mode|all|overall|σ)\.?:?"
    r"|(?:total|sum|mean|average) .*",
    re.IGNORECASE,
)
# Beside these, “Average” is a rating.
_RATINGS = {"good", "poor", "bad", "excellent", "high", "low", "weak", "strong"}


def without_summaries(table: Table) -> Table:
    count = len(table.row_numbers)
    samples = count
    while samples > max(1, count - 20) and _may_be_summary(_label(table, samples - 1)[0]):
        samples -= 1
    if samples == count > 2 and _lacks_label(table):
        samples -= 1
    # Whatever follows the first sure summary is one too.
    foot = next((i for i in range(samples, count) if _is_summary(table, i, samples)), count)
    if foot == count:
        return table
    labels = {i: _label(table, i)[0] for i in range(foot, count)}
    titles = [
        table.row_title(i) + bool(label) * f" ({quoted(label)})" for i, label in labels.items()
    ]
    return table.without_rows(labels).noting(f"Set aside as a summary: {listed(titles)}.")


def refuse_stray_totals(table: Table, labels: Sequence[str], columns: Sequence[Column]) -> None:
    """Ask about a total that is not at the foot, or has no label but can hardly be chance."""
    for i, label in enumerate(labels):
        total = label[-5:].lower() == "total" and _SUMMARY.fullmatch(label)
        if total or (i == 0 and label.lower() in ("sum", "mean") and labels.count(label) == 1):
            raise InputError(
                f"{sentence(table.row_title(i))} is labelled {quoted(label)}, but samples follow "
                "it. Delete it if it is a summary, or rename it if it is a sample."
            )
    if labels or table.grid.typed or len(columns) < 2 or len(columns[0]) < 6:
        return
    lasts = [column.numerators[-1] for column in columns]
    adds_up = all(sum(column.numerators) == 2 * column.numerators[-1] for column in columns)
    if adds_up and prod(map(abs, lasts)) > 1000:
        raise InputError(
            f"{sentence(table.row_title(-1))} is the sum of all the others. "
            "Delete it if it is a total, or move it up if it is a sample."
        )


def _label(table: Table, i: int) -> tuple[str, Sequence[str]]:
    """A row's first cell of text, and the column that holds it."""
    column = next((column for column in table.columns[:60] if kind(column[i]) is Kind.TEXT), ())
    return plain(column[i]).strip() if column else "", column


def _may_be_summary(label: str) -> bool:
    return bool(_SUMMARY.fullmatch(label) or _PERHAPS_SUMMARY.fullmatch(label))


def _is_summary(table: Table, i: int, samples: int) -> bool:
    """The label decides, or the numbers do if the label could be a sample's."""
    label, column = _label(table, i)
    others = {cell.strip().lower() for cell in column[:samples]}
    category = label.lower() in others or (label.lower() == "average" and others & _RATINGS)
    if _SUMMARY.fullmatch(label) and not category:
        return True
    return samples > (1 if " " in label else 2) and _sums_up(table, i, samples, label)


def _lacks_label(table: Table) -> bool:
    """Whether the last row alone has nothing in the first column."""
    first = table.columns[0]
    return (
        not first[-1].strip()
        and all(map(str.strip, first[:-1]))
        and (column_kind(first) is Kind.TEXT or first[0].strip() in ("0", "1"))
    )


def _sums_up(table: Table, i: int, samples: int, label: str) -> bool:
    """Whether row i is one statistic of the samples in every column, to the places typed."""
    from statistics import fmean, pstdev, pvariance, stdev, variance

    by_word: dict[str, list[Callable[[list[float]], float]]] = {
        "max": [max],
        "min": [min],
        "sd": [stdev, pstdev],
        "σ": [stdev, pstdev],
        "var": [variance, pvariance],
    }
    statistics = by_word.get(label.lower().replace(".", "").rstrip(":"), [sum, fmean])
    checked = 0
    for column in table.columns[:6]:
        cells = [cell.strip().replace(",", ".") for cell in (*column[:samples], column[i])]
        if statistics and all(re.fullmatch(r"-?[0-9]{1,50}\.?[0-9]*", cell) for cell in cells):
            *values, typed = map(float, cells)
            places = len(cells[-1].partition(".")[2])
            slack = (0.5 * 10.0**-places if places else 0) + 1e-9 * abs(typed)
            statistics = [f for f in statistics if abs(f(values) - typed) <= slack]
            checked += 1
    return bool(statistics) and checked > 1
