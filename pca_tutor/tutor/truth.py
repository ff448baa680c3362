"""The exact right answers to each line, in the signs and the basis that the student chose."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from pca_tutor.exact.numbers import ONE, ZERO, Number, Vector, dot, sqrt, total
from pca_tutor.exact.vectors import scaled, simplest
from pca_tutor.pca.moments import diagonal
from pca_tutor.pca.solution import Solution
from pca_tutor.reading.answers.entry import Entry
from pca_tutor.tutor.answers import Written
from pca_tutor.tutor.matching import Space, Target, inner_entry
from pca_tutor.tutor.nearby import near, root
from pca_tutor.tutor.scheme import Key, shape


def true_values(solution: Solution, key: Key) -> Vector:
    """A line's entries row by row, as the worked solution has them."""
    return Truth(solution).values(key)


@dataclass(frozen=True)
class Truth:
    solution: Solution
    # The student's right vectors so far: as written, and the exact values behind them.
    chosen: dict[Key, tuple[tuple[Entry, ...], Vector]] = field(default_factory=dict)

    def targets(self, key: Key, written: Written) -> list[Target | Space]:
        """Any one of these is right."""
        solution, step = self.solution, key.step
        width = shape(solution, step)[1]
        values = self.values(key)
        if step in ("v", "e", "loadings", "z"):
            return self._vector_targets(key, values)
        if step == "polynomial":
            return [Target(values, freedom="scale", zeros=solution.eigenvalues, graded=True)]
        if step == "projection":
            free = [Key("e", i + 1) not in self.chosen for i in range(solution.p)]
            return [Target(signed_like(written, values, free))]
        targets: list[Target | Space] = [Target(values, width)]
        if step == "raw_covariance":
            targets.append(Target(_flat(solution.matrix), width))
        return targets

    def values(self, key: Key) -> Vector:
        solution, i = self.solution, key.number - 1
        samples = range(solution.n)
        match key.step:
            case "mean":
                return solution.origin
            case "centered":
                return _flat(map(solution.centered_row, samples))
            case "raw_covariance":
                return _flat(solution.covariance)
            case "sd" if solution.conventions.standardize:
                return solution.deviations
            case "sd":
                return tuple(map(sqrt, diagonal(solution.covariance)))
            case "standardized":
                return _flat(map(solution.analysed_row, samples))
            case "covariance":
                return _flat(solution.matrix)
            case "trace":
                return (solution.trace,)
            case "polynomial":
                return solution.polynomial
            case "eigenvalues":
                return solution.eigenvalues
            case "v":
                return solution.components[i].direction
            case "e":
                return self.unit(i)
            case "loadings":
                return solution.loadings(i)
            case "ratios":
                return solution.ratios
            case "cumulative":
                return solution.cumulative
            case "kept":
                return (Fraction(solution.kept),)
            case "z":
                return self._scores(i, map(solution.dataset.row, samples))
            case "projection":
                point = solution.question.new_points[i]
                return tuple(self._scores(j, [point])[0] for j in range(solution.p))
            case "reconstruction":
                return _flat(map(self._reconstructed, samples))
        return (solution.reconstruction_error,)

    def unit(self, i: int) -> Vector:
        if chosen := self.chosen.get(Key("e", i + 1)):
            return chosen[1]
        return self.solution.components[i].unit

    def sharing(self, i: int) -> list[int]:
        """The components that have the same eigenvalue as this one, itself among them."""
        components = self.solution.components
        return [j for j, other in enumerate(components) if other.space is components[i].space]

    def _vector_targets(self, key: Key, values: Vector) -> list[Target | Space]:
        step, i = key.step, key.number - 1
        component, sharing = self.solution.components[i], self.sharing(i)
        own = self.chosen.get(Key("e", key.number))
        if step == "z":
            size = root(self.solution.trace)
            settled = own and not any(entry.span for entry in own[0])
            if len(sharing) == 1 or settled or component.eigenvalue == 0:
                return [Target(values, freedom="" if own else "sign", size=size)]
            return [self._score_space(i, values)]
        # R calls the unit vector itself the loadings.
        lengths: dict[str, list[tuple[Vector, Number | None]]] = {
            "v": [(values, None)],
            "e": [(values, ONE)],
            "loadings": [(values, component.eigenvalue), (component.unit, ONE)],
        }
        peers = tuple(
            self.chosen[keys[0]][0]
            for j in sharing
            if j < i
            and (keys := [k for s in (step, "e", "v") if (k := Key(s, j + 1)) in self.chosen])
        )
        return [
            Target(vector, freedom="scale" if length is None else "sign")
            if len(sharing) == 1 or length == 0
            else Space(component.space.orthogonal, vector, length, peers)
            for vector, length in lengths[step]
        ]

    def _score_space(self, i: int, values: Vector) -> Space:
        solution, sharing = self.solution, self.sharing(i)
        rows = [[Entry(x) for x in solution.analysed_row(s)] for s in range(solution.n)]
        known = {
            j: tuple(inner_entry(row, chosen[0]) for row in rows)
            for j in sharing
            if (chosen := self.chosen.get(Key("e", j + 1)))
        }
        within = known.pop(i, ())
        known |= {j: z[0] for j in sharing if (z := self.chosen.get(Key("z", j + 1)))}
        basis = tuple(true_values(solution, Key("z", j + 1)) for j in sharing)
        # An exact direction fixes the scores too, unless Gram–Schmidt has still to change it.
        directions = {j: v for j in sharing if (v := self.chosen.get(Key("v", j + 1)))}
        if not within and i in directions and not any(x.span for x in directions[i][0]):
            own = directions.pop(i)[0]
            if all(inner_entry(own, v).may_be(0) for j, (v, _) in directions.items() if j < i):
                basis = (tuple(inner_entry(row, own).value for row in rows),)
        length = solution.eigenvalues[i] * solution.divisor
        return Space(basis, values, length, tuple(known.values()), within)

    def _scores(self, i: int, points: Iterable[tuple[Fraction, ...]]) -> Vector:
        solution = self.solution
        if len(self.sharing(i)) > 1:
            return tuple(simplest(dot(solution.analysed(x), self.unit(i))) for x in points)
        form = solution.score(i)
        scores = [form(solution.deviation_from_origin(x)) for x in points]
        flipped = dot(near(self.unit(i)), near(solution.components[i].unit))
        return scaled(scores, -1 if isinstance(flipped, Fraction) and flipped < 0 else 1)

    def _reconstructed(self, sample: int) -> Vector:
        solution, kept = self.solution, self.solution.kept
        if self.sharing(kept - 1)[-1] < kept:
            return tuple(
                form(solution.centered_row(sample)) for form in solution.reconstruction_forms
            )
        # The cut falls within a repeated eigenvalue, so the answer depends on the basis.
        scores = [self._scores(i, [solution.dataset.row(sample)])[0] for i in range(kept)]
        return tuple(
            mean + s * total(z * self.unit(i)[j] for i, z in enumerate(scores))
            for j, (mean, s) in enumerate(zip(solution.origin, solution.deviations, strict=True))
        )


def signed_like(written: Written, values: Vector, free: Sequence[bool]) -> Vector:
    """The values, with the sign that was written wherever the sign is free."""
    return (
        tuple(
            -value if is_free and cell and cell.near * rough < ZERO else value
            for cell, value, rough, is_free in zip(
                written.cells, values, near(values), free, strict=False
            )
        )
        + values[len(written.cells) :]
    )


def _flat(rows: Iterable[Iterable[Number]]) -> Vector:
    return tuple(entry for row in rows for entry in row)
