"""A sheet's lines laid against one problem: which step each answers, and in what shape."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from pca_tutor.pca.solution import Solution
from pca_tutor.reading.answers.entry import Entry, as_percentage
from pca_tutor.reading.answers.names import FAMILIES, LISTS, compact
from pca_tutor.reading.answers.readings import Form, Reading
from pca_tutor.reading.answers.sheet import Line, Sheet
from pca_tutor.tutor.scheme import SAMPLE_MATRICES, SQUARE_MATRICES, Key, scored, shape

Rows: TypeAlias = Sequence[Sequence[Entry]]
# Why a line can't be marked against this problem.
Misfit: TypeAlias = Literal[
    "",
    "no-samples",
    "not-centered",
    "not-standardized",
    "no-point",
    "out-of-range",
    "not-single",
    "vague",
]
# What was assumed in reading it.
Note: TypeAlias = Literal["features-in-rows", "in-columns", "percentages", "repeated"]


@dataclass(frozen=True)
class Written:
    """Entries row by row. None stands for one that was not given."""

    cells: tuple[Entry | None, ...]
    # Entries in a row of a matrix, or 0 for a list.
    width: int = 0
    zeros: tuple[Entry, ...] = ()

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.cells), self.width

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(cell for cell in self.cells if cell is not None)


@dataclass(frozen=True)
class Version:
    """One way to read an answer. Every form in it has to be right."""

    forms: tuple[Written, ...]
    choices: tuple[tuple[str, str], ...] = ()
    notes: frozenset[Note] = frozenset()


@dataclass(frozen=True)
class Answer:
    # None if the line has no name that is known.
    key: Key | None
    lines: tuple[Line, ...]
    versions: tuple[Version, ...] = ()
    misfit: Misfit = ""


def answers(solution: Solution, sheet: Sheet, *, in_columns: bool = False) -> list[Answer]:
    """In the order of the working. `in_columns` is how to read a square matrix of vectors."""
    steps = {line.step for line in sheet.lines}
    grouped: dict[Key, list[Answer]] = defaultdict(list)
    for line in _numbered(sheet.lines, solution):
        if line.step:
            line = _by_feature(solution, line)
            line = replace(line, step=_step(solution, line, steps))
            for answer in _placed(solution, line, in_columns):
                assert answer.key
                grouped[answer.key].append(answer)
    known = [_mirrored(_merged(grouped[key])) for key in sorted(grouped, key=lambda key: key.order)]
    return known + [Answer(None, (line,)) for line in sheet.lines if not line.step]


def _numbered(lines: Sequence[Line], solution: Solution) -> list[Line]:
    """λ = 4/3 and λ = 4 are the two eigenvalues, in no order. Projections follow their points."""
    lone = [
        line
        for line in lines
        if (line.step, line.index) == ("eigenvalues", None)
        and line.readings
        and len(line.readings[0].forms[0].entries) == 1
    ]
    lone.sort(key=lambda line: -line.readings[0].forms[0].entries[0].near)
    points = [line for line in lines if (line.step, line.index) == ("projection", None)]
    numbers = {
        id(line): i
        for group, count in ((lone, solution.p), (points, len(solution.question.new_points)))
        if len(group) == count > 1
        for i, line in enumerate(group, start=1)
    }
    return [replace(line, index=numbers.get(id(line), line.index)) for line in lines]


def _by_feature(solution: Solution, line: Line) -> Line:
    """mean(y) and cov(x, y) are single entries. Those of a matrix are numbered row by row."""
    p, square = solution.p, line.step in ("covariance", "correlation")
    if not (line.unexplained and line.readings and (square or line.step in ("mean", "sd"))):
        return line
    known = {name: j for j in range(p) for name in (f"{j + 1}", f"x{j + 1}", "xyz"[j : j + 1])}
    known |= {compact(name): j for j, name in enumerate(solution.dataset.features)}
    found = [known.get(name, -1) if name else -1 for name in line.unexplained]
    if len(line.readings[0].forms[-1].entries) == p ** (1 + square):
        # cov(X) may also head the whole line.
        return replace(line, unexplained=()) if found in ([0], [*range(p)]) else line
    single = tuple(r for r in line.readings if all(len(form.entries) == 1 for form in r.forms))
    if not single or -1 in found or len(found) != 1 + square:
        return line
    index = found[0] * p * square + found[-1] + 1
    return replace(line, index=index, readings=single, unexplained=())


def _step(solution: Solution, line: Line, steps: set[str]) -> str:
    """Some names mean one thing or another, by what else is known."""
    rows = line.readings[0].forms[0].rows if line.readings else ((),)
    count, letter = sum(map(len, rows)), line.label.lower()
    if letter == "s" and count == solution.p > 1:
        return "sd"
    if letter == "z" and solution.conventions.standardize and "standardized" not in steps:
        every = count == solution.n * solution.p
        return "standardized" if every and scored(solution) < solution.p else "z"
    if line.step in ("pc", "e") and "%" in line.text and (count == 1 or line.index is None):
        return "ratios"
    if line.step == "pc":
        sizes = {len(rows), len(rows[0])}
        return "z" if solution.has_samples and solution.n in sizes - {solution.p} else "e"
    # One entry, such as var(x), means just what it says.
    both = {"covariance", "correlation"} <= steps or line.index is not None
    if line.step == "covariance" and both and solution.conventions.standardize:
        return "raw_covariance"
    if line.step == "correlation" and (solution.conventions.standardize or not both):
        return "covariance"
    return line.step


def _placed(solution: Solution, line: Line, in_columns: bool) -> Iterator[Answer]:
    step = "standardized" if line.step == "correlation" else line.step
    if step in FAMILIES and line.index is None and line.readings:
        pieces = _vectors(solution, line, in_columns)
    else:
        number = line.index if line.index is not None else 1
        pieces = [(number if step in FAMILIES else 0, line.readings, frozenset())]
    for number, readings, notes in pieces:
        key = Key(step, number)
        if misfit := _misfit(solution, key, line):
            yield Answer(key, (line,), misfit=misfit)
            continue
        versions = [
            replace(version, notes=version.notes | notes)
            for reading in readings
            for version in _versions(solution, key, line.index, reading)
        ]
        fitting = [v for v in versions if v.forms[-1].shape == shape(solution, step)]
        # A matrix that fits only when turned may instead come of taking rows for columns.
        if fitting and "features-in-rows" in fitting[0].notes:
            fitting.insert(0, versions[versions.index(fitting[0]) - 1])
        yield Answer(key, (line,), tuple(fitting or versions))


def _misfit(solution: Solution, key: Key, line: Line) -> Misfit:
    step, rules = key.step, solution.conventions
    points = len(solution.question.new_points)
    needs_samples = step in (*SAMPLE_MATRICES, "z", "reconstruction_error") or (
        step == "mean" and solution.question.mean is None
    )
    number = key.number if step in FAMILIES else line.index if step in LISTS else None
    lone = line.readings and all(len(r.forms[-1].entries) == 1 for r in line.readings)
    several = line.readings and all(len(r.forms[-1].entries) > 1 for r in line.readings)
    misfits: dict[Misfit, object] = {
        "not-standardized": step == "standardized" and not rules.standardize,
        "no-samples": needs_samples and not solution.has_samples,
        "not-centered": step in ("mean", "centered", "sd") and not rules.center,
        "no-point": step == "projection" and not 1 <= key.number <= points,
        "out-of-range": step != "projection"
        and number is not None
        and not 0 < number <= solution.p,
        "not-single": step in LISTS and number is not None and several,
        "vague": compact(line.label).startswith("pc") and step == "e" and lone and solution.p > 1,
    }
    return next((misfit for misfit, applies in misfits.items() if applies), "")


def _vectors(
    solution: Solution, line: Line, in_columns: bool
) -> list[tuple[int, tuple[Reading, ...], frozenset[Note]]]:
    """A matrix such as `scores` or `eigenvectors`, as one answer for each of its vectors."""
    size, _ = shape(solution, line.step)
    for reading in line.readings:
        rows = reading.forms[-1].rows
        if len(rows) == 1 or len(set(map(len, rows))) > 1 or (len(rows[0]), len(rows)) == (1, size):
            continue
        usual = line.step == "z"
        turn = line.step != "projection" and len(rows) == size
        if len(rows[0]) == size:
            turn = turn and usual != in_columns
        elif not turn and line.step != "projection":
            continue
        notes: frozenset[Note] = frozenset(["in-columns"] if turn and not usual else [])
        return [
            (i, (replace(reading, forms=(Form((tuple(vector),)),)),), notes)
            for i, vector in enumerate(zip(*rows, strict=True) if turn else rows, start=1)
        ]
    return [(1, line.readings, frozenset())]


def _versions(solution: Solution, key: Key, index: int | None, reading: Reading) -> list[Version]:
    size, width = shape(solution, key.step)
    forms, choices = reading.forms, reading.choices
    if width and index is None:
        grids = [_grid(form, size, width, key.step in SQUARE_MATRICES) for form in forms]
        versions = [Version(tuple(map(_matrix, grids)), choices)]
        if key.step in SAMPLE_MATRICES and all(len(set(map(len, g))) == 1 for g in grids):
            turned = tuple(_matrix(list(zip(*grid, strict=True))) for grid in grids)
            versions.append(Version(turned, choices, frozenset(["features-in-rows"])))
        return versions
    before: tuple[None, ...] = (None,) * (index - 1 if index and key.step not in FAMILIES else 0)
    shares = key.step in ("ratios", "cumulative")
    may_stop = (
        shares or key.step == "projection" or (index is not None and key.step not in FAMILIES)
    )

    def listed(entries: Sequence[Entry], zeros: tuple[Entry, ...] = ()) -> Written:
        cells = (*before, *entries)
        return Written(cells + (None,) * (size - len(cells) if may_stop else 0), width, zeros)

    lists = [_diagonal(form) if key.step == "eigenvalues" else form.entries for form in forms]
    plain = [listed(entries, form.zeros) for entries, form in zip(lists, forms, strict=True)]
    versions = [Version(tuple(plain), choices)]
    if shares and max(entry.near for entry in lists[-1]) > 1:
        percents = (listed(list(map(as_percentage, lists[-1]))),)
        versions.append(Version(percents, choices, frozenset(["percentages"])))
    return versions


def _grid(form: Form, size: int, width: int, symmetric: bool) -> Rows:
    rows, entries = form.rows, form.entries
    lengths = [len(row) for row in rows]
    if symmetric and lengths == list(range(1, width + 1)):
        return [[rows[max(i, j)][min(i, j)] for j in range(width)] for i in range(width)]
    if symmetric and lengths == list(range(width, 0, -1)):
        return [[rows[min(i, j)][abs(i - j)] for j in range(width)] for i in range(width)]
    if len(entries) == size and (len(rows) == 1 or width == 1):
        return [entries[i : i + width] for i in range(0, size, width)]
    return rows


def _matrix(rows: Rows) -> Written:
    """Rows of different lengths are only a list."""
    width = len(rows[0]) if len(set(map(len, rows))) == 1 else 0
    return Written(tuple(entry for row in rows for entry in row), width)


def _diagonal(form: Form) -> Sequence[Entry]:
    """Eigenvalues may be given as the diagonal matrix Λ."""
    rows = form.rows
    square = all(len(row) == len(rows) for row in rows)
    if square and all(x.value == 0 for i, row in enumerate(rows) for x in row[:i] + row[i + 1 :]):
        return [row[i] for i, row in enumerate(rows)]
    return form.entries


def _merged(parts: Sequence[Answer]) -> Answer:
    """λ1 and λ2 fill one list, and a line given twice has to be right twice."""
    if len(parts) == 1:
        return parts[0]
    if broken := [part for part in parts if not part.versions]:
        return broken[0]
    versions = []
    for choice in range(max(len(part.versions) for part in parts)):
        merged, *rest = (part.versions[min(choice, len(part.versions) - 1)] for part in parts)
        for version in rest:
            merged = _joined(merged, version)
        versions.append(merged)
    return Answer(parts[0].key, tuple(part.lines[0] for part in parts), tuple(versions))


def _mirrored(answer: Answer) -> Answer:
    """c12 stands for c21 too, unless that is given."""

    def filled(form: Written) -> Written:
        cells, p = form.cells, form.width
        if not p or all(cells):
            return form
        return replace(
            form, cells=tuple(x or cells[i % p * p + i // p] for i, x in enumerate(cells))
        )

    versions = (replace(v, forms=tuple(map(filled, v.forms))) for v in answer.versions)
    return replace(answer, versions=tuple(versions))


def _joined(first: Version, second: Version) -> Version:
    choices, notes = first.choices + second.choices, first.notes | second.notes
    a, b = first.forms[-1], second.forms[-1]
    if a.shape != b.shape or any(x and y for x, y in zip(a.cells, b.cells, strict=True)):
        return Version(first.forms + second.forms, choices, notes | {"repeated"})

    def overlaid(one: Written, other: Written) -> Written:
        cells = tuple(x or y for x, y in zip(one.cells, other.cells, strict=False))
        return Written(cells, one.width)

    forms = [overlaid(form, second.forms[0]) for form in first.forms]
    if len(second.forms) > 1:
        forms.append(overlaid(a, b))
    return Version(tuple(forms), choices, notes)
