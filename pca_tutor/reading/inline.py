"""Tables and points as they are typed on a command line."""

import re
from fractions import Fraction

from pca_tutor.errors import InputError
from pca_tutor.reading.aligned import words
from pca_tutor.reading.cells import filled
from pca_tutor.reading.delimited import read_delimiter, split_text
from pca_tutor.reading.grid import Grid, check_size
from pca_tutor.reading.numbers import LITERAL, fault, read_number
from pca_tutor.reading.options import ReadOptions
from pca_tutor.reading.text import quoted

# What may stand round a matrix or a point: X = np.array(…).
_WRAPPER = re.compile(
    r"\s*(?:\w{1,20} *= *)?(?:(?:np\.|numpy\.)?array|[Mm]atrix|c)?[(\[{](.*)[)\]}][\s;]*", re.DOTALL
)
# One row in brackets, perhaps with a name: (1, 2) or A(1, 2) or A = [1 2].
_GROUP = re.compile(r"(?:\b([^\W\d]\w{0,30}) ?[=:]? ?)?[(\[{]([^()\[\]{}]*)[)\]}]")


def split_inline(text: str, options: ReadOptions) -> Grid:
    text = text.replace("\\n", "\n").strip()
    if grid := split_bracketed(text, options):
        return grid
    delimiter = None if options.delimiter is None else read_delimiter(options.delimiter)
    if "\n" in text or delimiter == ";":
        return split_text(re.sub(r";[ \r]*$", "", text, flags=re.MULTILINE), delimiter)
    return _grid([_split_row(row, delimiter) for row in text.split(";") if row.strip()])


def split_bracketed(text: str, options: ReadOptions) -> Grid | None:
    """The rows of [1 2; 3 4], [[1, 2], [3, 4]] or (1, 2), (3, 4); None for any other text."""
    if options.delimiter is not None or not text.rstrip(" \t\r\n,;.").endswith((")", "]", "}")):
        return None
    if (wrapped := _WRAPPER.fullmatch(text)) and not re.search(r"[()\[\]{}]", wrapped[1]):
        return _grid([_split_row(row) for row in re.split("[;\n]", wrapped[1]) if row.strip()])
    if wrapped and wrapped[1].lstrip().startswith(("(", "[", "{")):
        text = wrapped[1]
    if not re.fullmatch(r"(?:[\s,;.()\[\]{}]|and)*+", _GROUP.sub("", text)):
        return None
    groups = _GROUP.findall(text)
    names = [name for name, _ in groups]
    if "".join(names).lower() in ("xy", "xyz") and not (options.transpose or options.covariance):
        raise InputError(
            "Each bracket is read as one sample, but x and y look like features. Add --transpose, "
            "or type the points, as in (1, 2), (3, 4)."
        )
    named = len(set(names)) > 1
    return _grid([[name] * named + _split_row(cells.replace(";", ",")) for name, cells in groups])


def split_point(text: str, option: str) -> tuple[Fraction, ...]:
    inside = wrapped[1] if (wrapped := _WRAPPER.fullmatch(text)) else text
    if ";" in inside.strip("; "):
        if re.search(r",\s|,\d{3}\b", inside):
            raise InputError(f'{option} takes one point, as in {option} "13, 5.5, 7".')
        cells = inside.replace(",", ".").split(";")
    else:
        cells = _split_row(inside.strip("; "))
    values = []
    for position, cell in enumerate(cells or [""], 1):
        if (value := read_number(cell)) is None:
            why = (
                fault(cell.strip())
                if LITERAL["."].fullmatch(cell.strip()) and "," not in cell
                else None
            )
            why = why or f'is not a number. Type the values as in {option} "13, 5.5, 7/2".'
            raise InputError(f"{option}, value {position}: {quoted(cell)} {why}")
        values.append(value)
    return tuple(values)


def _split_row(row: str, delimiter: str | None = None) -> list[str]:
    row = row.strip().removesuffix(",")
    if delimiter not in (None, " "):
        return row.split(delimiter)
    if delimiter == " " or "," not in row:
        return [cell.strip("'") for cell in words(row)]
    # Commas do two jobs in “1,5 2,5”, “1,5, 2,5” and “1,200, 35”.
    spaced = filled(re.split(r",?\s+", row))
    tight = [cell for cell in spaced if re.search(r"\d,[-\d]", cell)]
    if re.search(r"\d,0\d\d\b", row) or (
        len(spaced) > 1
        and tight
        and (
            tight == spaced
            or re.search(r"^[^a-zA-Z]*\d\s+[-\d]|(?:^|\s)-?\d{1,3},\d{3}(?:, |$)", row)
        )
    ):
        raise InputError(
            f"It is not clear which commas part the numbers in {quoted(row)}. Use decimal points, "
            'no thousands separators, and semicolons between rows, as in "1.5, 1200; 2.5, 980".'
        )
    return [cell.strip().strip("'\"") for cell in row.split(",")]


def _grid(rows: list[list[str]]) -> Grid:
    check_size(len(rows), sum(map(len, rows)))
    return Grid(rows, range(1, len(rows) + 1), typed=True)
