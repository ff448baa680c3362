"""Whether a table's first row names its columns, and whether the next gives their units."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from pca_tutor.errors import InputError
from pca_tutor.reading.cells import NUMERIC, UNIT, Kind, column_kind, filled, is_run, kind
from pca_tutor.reading.grid import Row
from pca_tutor.reading.numbers import read_number, undress
from pca_tutor.reading.text import quoted

# Words that head a column of names, and would hardly be a sample's own name.
_CORNER = re.compile(
    r"|#|id|no\.?|index|unnamed: 0|(?:name|label|sample|feature|variable|student|subject|item"
    r"|observation|point|year|date|time|region|state|product|wavelength)s?|country|city",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:18|19|20)\d\d")


def has_header(rows: Sequence[Row], typed: bool) -> bool:
    """Judged on the top left of a rectangle of cells. Asks when the cells can't settle it."""
    first = [cell.strip() for cell in rows[0][:60]]
    columns = list(zip(*(row[:60] for row in rows[1:200]), strict=True))
    numeric = [j for j, column in enumerate(columns) if column_kind(column) is Kind.NUMBER]
    if not numeric:
        return not any(kind(cell) in NUMERIC for cell in first)
    tops = [first[j] for j in numeric]
    texts = {top for top in tops if kind(top) is Kind.TEXT or top == "Na"}
    # “100m” over plain numbers counts neither way, and nor does “1b”.
    numbers = [
        j
        for j in numeric
        if kind(first[j]) is Kind.NUMBER and _unit(first[j]) == _unit(columns[j][0])
    ]
    spoilt = [
        top for top in filled(tops) if kind(top) in (Kind.FAULTY, Kind.MISSING) and top != "Na"
    ]
    if len(texts) > len(numbers) + len(spoilt):
        return True
    if not numbers:
        doubtful = {
            first[j] for j in numeric if kind(first[j]) is Kind.DOUBTFUL is not kind(columns[j][0])
        }
        return len(doubtful) > 1 or any(re.fullmatch(r"[OIl]\d", top) for top in doubtful)
    if spoilt:
        return False
    names, below = [first[j] for j in numbers], [columns[j] for j in numbers]
    if (
        texts
        and all(map(_YEAR.fullmatch, names))
        and not any(_YEAR.fullmatch(c[0].strip()) for c in below)
    ):
        return True
    labelled = numbers[0] > 0 and (0 not in numeric or is_run(columns[0]))
    cornered = labelled and bool(_CORNER.fullmatch(first[0])) and first[0] not in columns[0]
    if any(j not in numbers for j in numeric if j > 0 or not cornered):
        return False
    verdict = _numbers_are_names(names, below, cornered, typed)
    if verdict is None:
        raise InputError(
            f"The first row, {quoted(', '.join(first))}, may be names or a sample. "
            "Add --header if it names the columns, or --no-header if it is data."
        )
    return verdict


def is_units_row(row: Row, numeric: Sequence[int]) -> bool:
    """Whether a row under the header reads like “, cm, (kg), -”."""
    labels = filled([cell for j, cell in enumerate(row[:60]) if j not in numeric])
    units = filled([row[j] for j in numeric if j < len(row)])
    if not units or any(
        not re.fullmatch(r"(?i)units?:?|-|[(\[].*[)\]]", label) for label in labels
    ):
        return False
    if any(kind(unit) in NUMERIC or (kind(unit) is Kind.MISSING and unit != "-") for unit in units):
        return False
    known = any(UNIT.fullmatch(unit) or re.fullmatch(r"[(\[]\D.*[)\]]", unit) for unit in units)
    return known or (set(units) == {"-"} and len(units) > 1)


def _numbers_are_names(
    names: Row, below: Sequence[Row], cornered: bool, typed: bool
) -> bool | None:
    """Years, or pandas' 0, 1, 2, against data that only looks like them. None if it can't be told."""
    values = [value for name in names if (value := _value(name)) is not None]
    steps = {b - a for a, b in pairwise(values)}
    ordered = all(step > 0 for step in steps) or all(step < 0 for step in steps)
    years = ordered and all(map(_YEAR.fullmatch, names))
    if cornered and (years or is_run(names) or (ordered and len(steps) == 1 and len(names) > 2)):
        return True
    columns = [[v for cell in column if (v := _value(cell)) is not None] for column in below]
    body = [value for column in columns for value in column]
    if len(values) < max(2, len(names)) or len(body) < 2 * len(names):
        return False
    if years:
        if not any(1000 <= value <= 3000 for value in body):
            return True if len(steps) == 1 else None
        regular = len(steps) == 1 and abs(min(steps)) in (1, 5, 10)
        return None if regular and not typed and not all(1800 <= v <= 2100 for v in body) else False
    if cornered:
        return None if ordered else False
    if typed or not is_run(names):
        return False
    decimals = sum(value.denominator > 1 for value in body) > 0.6 * len(body)
    outlying = all(
        len(column) > 2
        and not 2 * min(column) - max(column) <= value <= 2 * max(column) - min(column)
        for value, column in zip(values, columns, strict=True)
    )
    if values[0] == 1:
        return None if len(names) > 3 and (decimals or outlying) else False
    if decimals or outlying:
        return True if len(names) > 2 else None
    counting = is_run([*names, *(column[0] for column in below)])
    return None if len(names) > 3 and not counting else False


def _unit(cell: str) -> str:
    return number[1] if (number := undress(cell)) else ""


def _value(cell: str) -> Fraction | None:
    """Near enough to compare sizes, before the decimal mark is settled."""
    return read_number(cell.replace(",", "."))
