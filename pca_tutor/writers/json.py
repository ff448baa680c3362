"""A solution as JSON, written a row at a time so that memory stays flat."""

import json
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from pca_tutor.errors import InputError
from pca_tutor.exact.forms import LinearForm
from pca_tutor.exact.numbers import Number
from pca_tutor.exact.rounding import decimal, with_point
from pca_tutor.pca.solution import Solution
from pca_tutor.writers.exact_text import ExactText

SCHEMA = 1
# Each reconstructed value has a term for each feature: samples × features² terms in all.
MOST_TERMS = 4_000_000


def solution_json(solution: Solution, digits: int) -> Iterator[str]:
    most = MOST_TERMS // solution.p**2
    if solution.n > most:
        raise InputError(
            f"JSON holds every sample’s exact reconstruction, and with {solution.p} features its "
            f"limit is {most:,} samples; this table has {solution.n:,}. Use --format csv for the "
            "scores, or choose fewer features with --columns."
        )
    return _object(_Writer(solution, digits).members())


class _Writer:
    def __init__(self, solution: Solution, digits: int) -> None:
        self.solution, self.digits = solution, digits
        self.text = ExactText()
        for i, component in enumerate(solution.components, start=1):
            if component.space.eigenvalue.factor.degree > 2:
                self.text.define(f"lambda{i}", component.eigenvalue)
                for j, entry in enumerate(component.found, start=1):
                    self.text.define(f"u{i}_{j}", entry)
                self.text.define(f"norm{i}", component.norm)

    def members(self) -> dict[str, Iterable[str]]:
        solution, question = self.solution, self.solution.question
        samples, rules, kept = solution.has_samples, solution.conventions, range(solution.kept)
        identity = [
            LinearForm(tuple(Fraction(i == j) for i in range(solution.p)))
            for j in range(solution.p)
        ]
        # These three add definitions, so they are set up before the definitions are written.
        centered = self._samples("b", identity) if samples else None
        scores = self._samples("w", solution.score_forms) if samples else None
        rebuilt = self._samples("p", solution.reconstruction_forms) if samples else None
        conventions = {
            "divisor": rules.divisor if samples else None,
            "center": rules.center,
            "standardize": rules.standardize,
            "sd_divisor": rules.sd_divisor if samples else None,
        }
        members: dict[str, str | Iterable[str] | None] = {
            "schema": _plain(SCHEMA),
            "features": _plain(solution.dataset.features),
            "samples": _plain(solution.dataset.samples) if samples else None,
            "notes": _plain(solution.dataset.notes),
            "conventions": _plain(conventions),
            "definitions": json.dumps(self.text.definitions, indent=2).replace("\n", "\n  "),
            "mean": self._vector(solution.origin) if samples or question.mean else None,
            "centered": centered,
            "deviations": self._vector(solution.deviations) if rules.standardize else None,
            "covariance": self._matrix(solution.matrix),
            "polynomial": self._vector(solution.polynomial),
            "eigenvalues": self._vector(solution.eigenvalues),
            "ratios": self._vector(solution.ratios),
            "cumulative": self._vector(solution.cumulative),
            "components": self._matrix(component.unit for component in solution.components),
            "kept": _plain(solution.kept),
            "loadings": self._matrix(map(solution.loadings, kept)),
            "correlations": self._matrix(map(solution.correlations, kept))
            if rules.center
            else None,
            "scores": scores,
            "reconstruction": rebuilt,
            "reconstruction_error": self._number(solution.reconstruction_error)
            if samples
            else None,
            "projections": self._matrix(map(solution.project, question.new_points))
            if question.new_points
            else None,
        }
        return {
            key: [value or "null"] if value is None or isinstance(value, str) else value
            for key, value in members.items()
        }

    def _number(self, number: Number | None) -> str:
        return "null" if number is None else _pair(self.text(number), decimal(number, self.digits))

    def _vector(self, numbers: Iterable[Number | None]) -> str:
        return _list(map(self._number, numbers))

    def _matrix(self, rows: Iterable[Sequence[Number | None]]) -> Iterator[str]:
        return _rows(map(self._vector, rows))

    def _samples(self, letter: str, forms: Sequence[LinearForm]) -> Iterator[str]:
        columns, digits = self.solution.centered, self.digits
        denominators = [column.denominator for column in columns]
        writers = [
            self.text.of_rows(f"{letter}{i + 1}", form, denominators)
            for i, form in enumerate(forms)
        ]
        rows = zip(*(column.numerators for column in columns), strict=True)
        decimals = zip(*(form.rounded(columns, digits) for form in forms), strict=True)
        return _rows(
            _list(
                _pair(write(row), with_point(units, digits))
                for write, units in zip(writers, rounded, strict=True)
            )
            for row, rounded in zip(rows, decimals, strict=True)
        )


def _plain(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _pair(exact: str, rounded: str) -> str:
    """Neither string has a character that JSON would escape."""
    return f'{{"exact": "{exact}", "decimal": "{rounded}"}}'


def _list(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _rows(rows: Iterable[str]) -> Iterator[str]:
    for i, row in enumerate(rows):
        yield (",\n    " if i else "[\n    ") + row
    yield "\n  ]"


def _object(members: dict[str, Iterable[str]]) -> Iterator[str]:
    for i, (key, value) in enumerate(members.items()):
        yield f'{"," if i else "{"}\n  "{key}": '
        yield from value
    yield "\n}\n"
