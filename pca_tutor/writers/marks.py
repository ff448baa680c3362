"""A class's marks as CSV for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from pca_tutor.reading.text import plain
from pca_tutor.tutor.classroom.grading import Result
from pca_tutor.tutor.scheme import Item
from pca_tutor.writers.csv import BYTE_ORDER_MARK, text_cell


def marks_csv(results: Sequence[Result], items: Sequence[Item]) -> str:
    steps = [item.name for item in items]
    out_of = sum(item.marks for item in items)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["file", "name", "variant", *steps, "marks", "out_of", "note"])
    for result in results:
        who = (result.file.as_posix(), result.name, result.variant)
        note = " ".join(result.notes)
        writer.writerow([*map(_cell, who), *_marks(result, steps), out_of, _cell(note)])
    # Without the mark, Excel reads accents in the machine's code page.
    return BYTE_ORDER_MARK + text.getvalue()


def _cell(text: str) -> str:
    return text_cell(plain(text))


def _marks(result: Result, steps: Sequence[str]) -> Sequence[int | str]:
    """A file that could not be marked has blanks, since zeros would pass for a student's marks."""
    if result.steps is None:
        return [""] * (len(steps) + 1)
    return [*(result.steps[s].marks if s in result.steps else 0 for s in steps), result.marks]
