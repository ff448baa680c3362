"""One statement to the answers that it gives. Its name, then its shape, then its numbers decide."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import islice

from pca_tutor.derivation.axes import Axis
from pca_tutor.derivation.quantity import Part, Quantity
from pca_tutor.derivation.scheme import scheme
from pca_tutor.derivation.solution import Solution
from pca_tutor.frozen import frozen
from pca_tutor.reading.answers.forms import CONSTANT, Expression, Grid
from pca_tutor.reading.answers.limits import Unreadable
from pca_tutor.reading.answers.statements import Statement
from pca_tutor.sheets.answers import Answer, Entries, Version
from pca_tutor.sheets.expressions import weights
from pca_tutor.sheets.names import Meaning, Names, Naming
from pca_tutor.sheets.nearness import CLOSE, SAME, distance, nearest_first
from pca_tutor.sheets.shapes import Shapes
from pca_tutor.sheets.vocabulary import COMBINATION, NO_ANSWERS

# Decimals with this many figures between them need no name, if they all match a quantity's.
_TELLING_FIGURES = 7


@frozen
class Binding:
    """A statement taken as some entries of one quantity."""

    statement: Statement
    meaning: Meaning
    versions: tuple[Version, ...]

    @property
    def quantity(self) -> Quantity:
        return self.meaning.quantity

    @property
    def entries(self) -> Entries:
        return self.versions[0].entries

    def as_guess(self) -> "Binding":
        return replace(self, meaning=self.meaning.as_guess())

    def as_unnamed(self) -> "Binding":
        return replace(self, meaning=self.meaning._replace(sure=False, naming=Naming.NONE))

    def as_sure(self) -> "Binding":
        return replace(self, meaning=self.meaning._replace(sure=True))

    def answers(self) -> Iterator[Answer]:
        """A matrix of vectors gives one for each vector."""
        quantity, lines, sure = self.quantity, self.statement.lines, self.meaning.sure
        if not quantity.by_parts:
            yield Answer(Part(quantity), lines, self.versions, sure)
            return
        for position in sorted({index[quantity.numbered] for index in self.entries}):
            own = partial(_slice, quantity.numbered, position)
            versions = tuple(v for version in self.versions if (v := version.changed(own)).entries)
            yield Answer(Part(quantity, position + 1), lines, versions, sure)


def _slice(axis: int, position: int, entries: Entries) -> Entries:
    return {index: number for index, number in entries.items() if index[axis] == position}


class Binder:
    """Without a solution, as for a question's givens, any quantity and any size will do."""

    def __init__(self, names: Names, solution: Solution | None = None) -> None:
        self.names, self.solution = names, solution
        self.shapes = Shapes(names, solution.problem.size if solution else lambda axis: None)

    @cached_property
    def asked(self) -> set[Quantity]:
        return {part.quantity for part in scheme(self.solution)} if self.solution else set()

    def has(self, quantity: Quantity) -> bool:
        """Whether it is something that this problem could ask for."""
        if self.solution is None:
            return True
        return quantity.step is not None and self.solution.determines(Part(quantity))

    def distance(self, quantity: Quantity, entries: Entries) -> Fraction:
        return distance(self.solution, quantity, entries)

    def apart(self, binding: Binding) -> Fraction:
        return self.distance(binding.quantity, binding.entries)

    def bind(self, statement: Statement) -> list[Binding]:
        """Nothing if it fits no quantity. A table may hold several."""
        if statement.table and NO_ANSWERS in statement.table.row_names:
            return []
        rows = self._by_rows(statement)
        if len({binding.quantity for binding in rows if not binding.meaning.pointers}) > 1:
            return rows
        guesses = []
        for meanings in self.meanings(statement):
            fits = (self._best(extent, meanings) for extent in statement.extents())
            if best := next(filter(None, fits), None):
                if best.meaning.sure:
                    return [best]
                guesses.append(best)
        if rows and not guesses:
            return rows
        unnamed = next(filter(None, map(self._unnamed, statement.extents())), [])
        return unnamed[:1] or nearest_first(guesses, self.apart)[:1]

    def meanings(self, statement: Statement) -> list[list[Meaning]]:
        """Those of each name that it may go by, likeliest first."""
        names, labels, table = self.names, statement.labels, statement.table
        # The nearer label is likelier, unless it is only a letter: “Covariance: V = …”.
        nearest = labels[::-1]
        spellings = [" ".join(labels), *sorted(nearest, key=lambda label: len(label) == 1)]
        # E₁ = span{(1, 1)} is an eigenspace, which is numbered by its eigenvalue as often as not.
        if statement.is_span:
            spellings.insert(0, "eigenvector")
        # Under “Eigenvalues:”, PC1 only points to an entry.
        if statement.heading and all(map(names.place, labels)) and (labels or table):
            spellings.insert(0, " ".join((*statement.heading.labels, *labels)))
        # A label is taken for a header, if it has as many words as there are columns.
        if table and not any(map(names.place, table.column_names)):
            spellings.append(" ".join(table.column_names))
        found = list(map(names.meanings, dict.fromkeys(spellings)))
        # A sentence may lead up to its symbol: “Solving this, we get λ”.
        if labels and (last := re.search(r" (\w{1,2}|lambda_?\d?)$", labels[-1])):
            found.append(list(map(Meaning.as_guess, names.meanings(last[1]))))
        if statement.is_input:
            found = [list(map(Meaning.as_guess, meanings)) for meanings in found]
        return list(filter(None, found))

    def plain_meaning(self, statement: Statement) -> Meaning | None:
        """What its name says, whatever its value."""
        return next((m for each in self.meanings(statement) for m in each if m.sure), None)

    def _best(self, statement: Statement, meanings: Sequence[Meaning]) -> Binding | None:
        found = list(self._fitting(statement, meanings))
        # σ is the standard deviations where they are asked for, and else the singular values.
        if all(binding.meaning.naming is Naming.SYMBOL for binding in found):
            found.sort(key=lambda binding: binding.quantity not in self.asked)
        # Another sense must be right to be preferred to what the name says.
        if plainest := max(map(self._plainness, found), default=0):
            found = [b for b in found if self._plainness(b) == plainest or self.apart(b) < CLOSE]
        return nearest_first(found, self.apart)[0] if found else None

    def _plainness(self, binding: Binding) -> int:
        """0 for a guess, and 2 for the blank sheet's own name of something that is asked."""
        as_asked = binding.meaning.naming is Naming.SHEET and binding.quantity in self.asked
        return 1 + as_asked if binding.meaning.sure else 0

    def _fitting(self, statement: Statement, meanings: Sequence[Meaning]) -> Iterator[Binding]:
        try:
            readings = statement.readings
        except Unreadable:
            return
        result = readings[0].forms[-1]
        if isinstance(result, Expression) and weights(result, self.names):
            meanings = [self._as_combination(meaning, result) for meaning in meanings]
        # Whether it fits a likelier sense, which is no part of this problem.
        misplaced = False
        for meaning in meanings:
            # λ₁λ₂ = 5 and Σx = 12 have too few numbers to be whole lists.
            fewest = max(2, len(meaning.pointers)) if meaning.pointers else 1
            for fixed, usual in self.shapes.fixings(meaning):
                versions = [v for r in readings for v in self.shapes.versions(meaning, fixed, r)]
                # 3,4 is two numbers where two fit, although 3.4 may start a list.
                most = max((len(version.entries) for version in versions), default=0)
                if most and not self.has(meaning.quantity):
                    misplaced = True
                elif most:
                    fullest = [version for version in versions if len(version.entries) == most]
                    binding = Binding(statement, meaning, self._in_order(meaning.quantity, fullest))
                    too_few = not fixed and most < fewest
                    yield binding.as_guess() if misplaced or too_few or not usual else binding

    def _in_order(self, quantity: Quantity, versions: list[Version]) -> tuple[Version, ...]:
        """The usual way round stays first, unless another is right."""
        if len(versions) > 1:
            versions.sort(key=lambda version: self.distance(quantity, version.entries) >= CLOSE)
        return tuple(versions)

    def _as_combination(self, meaning: Meaning, result: Expression) -> Meaning:
        """z1 = 0.89x1 + 0.45x2 gives a component. With means in it, it may be scaled."""
        if Axis.SAMPLE not in meaning.quantity.axes or not meaning.pointers:
            return meaning
        component = self.names.catalogue[COMBINATION]
        return Meaning(component, meaning.pointers, sure=CONSTANT not in result.terms)

    def _by_rows(self, statement: Statement) -> list[Binding]:
        """A table whose rows or columns have names of their own, as in R's summary."""
        if not statement.table:
            return []
        tables = (statement.table, statement.table.transposed())
        sides = [list(self._rows(statement, table)) for table in tables]
        # “Comp1” names a row of Stata's summary, but says less than “Eigenvalue” does.
        return max(sides, key=lambda side: (sum(not b.meaning.pointers for b in side), len(side)))

    def _rows(self, statement: Statement, table: Grid) -> Iterator[Binding]:
        for name, row in zip(table.row_names, table.rows, strict=False):
            axis, _ = self.names.place(name) or (None, 0)
            if axis in (Axis.FEATURE, Axis.SAMPLE) or table.row_names.count(name) > 1:
                continue
            piece = replace(statement, labels=(name,), table=Grid((row,), (), table.column_names))
            if best := self._best(piece, self.names.meanings(name)):
                # Under a label that isn't known, the column PC1 could hold anything.
                yield best.as_unnamed() if axis and statement.labels else best

    def _unnamed(self, statement: Statement) -> list[Binding]:
        """An equation in the working, or a program's output under no name that is known."""
        try:
            result = statement.readings[0].forms[0]
        except Unreadable:
            return []
        guesses = [Meaning(q, sure=False, naming=Naming.NONE) for q in self.names.catalogue]
        if isinstance(result, Expression):
            polynomials = [guess for guess in guesses if guess.quantity.axes == (Axis.POWER,)]
            return list(self._fitting(statement, polynomials))
        if sum(number.figures for number in result.numbers) < _TELLING_FIGURES:
            return []
        found = self._fitting(statement, [g for g in guesses if g.quantity.freedom != "scale"])
        return list(islice((binding for binding in found if self.apart(binding) < SAME), 1))
