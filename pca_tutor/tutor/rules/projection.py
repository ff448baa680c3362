"""From the eigenvectors to the scores and the reconstruction."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from operator import mul

from pca_tutor.exact.column import Column
from pca_tutor.exact.numbers import ONE, ZERO
from pca_tutor.tutor.nearby import Values, inner, near, times, trimmed
from pca_tutor.tutor.routes import Rule, frozen
from pca_tutor.tutor.rules.moments import over
from pca_tutor.tutor.rules.setting import (
    CENTERED,
    DATA,
    EIGENVALUES,
    MEAN,
    SD,
    STANDARDIZED,
    Columns,
    Maker,
    Setting,
)
from pca_tutor.tutor.scheme import Key
from pca_tutor.tutor.slips import Slip

RECONSTRUCTION, KEPT = Key("reconstruction"), Key("kept")
# The mistakes that a reconstruction is traced back to.
_SHARED = ("not-centered", "not-standardized", "standardized", "not-normalized", "rounding")


def _scores(setting: Setting, key: Key) -> Iterator[Rule]:
    vector = Key("e", key.number)
    yield Rule([STANDARDIZED, vector], _along)
    # The rows may be prepared rightly for the covariance, and wrongly here.
    uncentred = Slip("not-centered", key.step)
    yield Rule([DATA, vector], _along, uncentred)
    if setting.solution.conventions.standardize:
        yield Rule([DATA, SD, vector], lambda x, sd, e: _along(over(x, sd), e), uncentred)
        yield Rule([CENTERED, vector], _along, Slip("not-standardized", key.step))


def _projection(setting: Setting, key: Key) -> Iterator[Rule]:
    solution = setting.solution
    point, p = solution.question.new_points[key.number - 1], solution.p
    vectors = _family("e", min(len(setting.written[key].entries), p))

    def project(es: Sequence[Values], mean: Values, sd: Values = (ONE,) * p) -> Values:
        row = [(x - m) / s for x, m, s in zip(point, mean, sd, strict=True)]
        return tuple(inner(row, e) for e in es) + (ZERO,) * (p - len(es))

    scale = [SD] if solution.conventions.standardize else []
    yield Rule([vectors, MEAN, *scale], project)
    uncentred = Slip("not-centered", key.step)
    yield Rule([vectors, *scale], lambda es, *sd: project(es, (ZERO,) * p, *sd), uncentred)
    if scale:
        yield Rule([vectors, MEAN], project, Slip("not-standardized", key.step))


def _reconstruction(setting: Setting, key: Key) -> Iterator[Rule]:
    solution, p = setting.solution, setting.solution.p
    vectors, scores = _family("e", _count(setting)), _family("z", _count(setting))
    truth = [near(solution.analysed_row(i)) for i in range(solution.n)]

    def rebuild(
        es: Sequence[Values], zs: Sequence[Values], mean: Values, sd: Values = (ONE,) * p
    ) -> Columns:
        # A vector that was not handed in takes the sign that goes with the scores.
        signed = [
            e if name in setting.written else times(e, _way(z, [inner(b, e) for b in truth]))
            for name, e, z in zip(vectors, es, zs, strict=True)
        ]
        rows = list(zip(*zs, strict=True))
        return frozen(
            Column.of([m + s * inner(row, weights) for row in rows])
            for m, s, weights in zip(mean, sd, zip(*signed, strict=True), strict=True)
        )

    scale = [SD] if solution.conventions.standardize else []
    yield Rule(
        [vectors, scores, MEAN, *scale],
        rebuild,
        own=_choice(setting),
        follows=lambda slip: slip.cause in _SHARED,
    )
    yield Rule(
        [vectors, scores, *scale],
        lambda es, zs, *sd: rebuild(es, zs, (ZERO,) * p, *sd),
        Slip("mean-not-restored", key.step),
    )
    if scale:
        unscaled = Slip("scale-not-restored", key.step)
        yield Rule([vectors, scores, MEAN], rebuild, unscaled)
        yield Rule([vectors, scores], lambda es, zs: rebuild(es, zs, (ZERO,) * p), unscaled)


def _error(setting: Setting, key: Key) -> Iterator[Rule]:
    solution, k = setting.solution, _count(setting)
    chosen = _choice(setting)

    def dropped(factor: Fraction | int, values: Values) -> Values:
        return _sum_of_squares(sum(values[k:], ZERO) * factor)

    def residuals(columns: Columns, sd: Values = (ONE,) * solution.p) -> Values:
        triples = zip(solution.dataset.columns, columns, sd, strict=True)
        gaps = [(x[i] - fit[i]) / s for x, fit, s in triples for i in range(solution.n)]
        return (inner(gaps, gaps),)

    def left_over(rows: Columns, zs: Sequence[Values]) -> Values:
        squares = setting.products(rows)
        whole = sum((row[j] for j, row in enumerate(squares)), ZERO)
        return _sum_of_squares(whole - sum(inner(z, z) for z in zs))

    def never(slip: Slip) -> bool:
        return False

    yield Rule([EIGENVALUES], partial(dropped, solution.divisor), own=chosen)
    if RECONSTRUCTION in setting.written or setting.by_hand:
        scale = [SD] if solution.conventions.standardize else []
        yield Rule([RECONSTRUCTION, *scale], residuals, follows=never)
        yield Rule([STANDARDIZED, _family("z", k)], left_over, own=chosen, follows=never)
    if k < solution.p and all(z in setting.written for z in _family("z", solution.p)[k:]):
        lost = _family("z", solution.p)[k:]
        yield Rule([lost], lambda zs: (sum(inner(z, z) for z in zs),), follows=never)
    factors = {"1": ONE, "mean": Fraction(solution.divisor, solution.n)}
    for detail, factor in (factors | {"n": solution.n, "n-1": solution.n - 1}).items():
        yield Rule([EIGENVALUES], partial(dropped, factor), Slip("error-divisor", key.step, detail))
    swapped = Slip("kept-for-dropped", key.step)
    yield Rule([EIGENVALUES], lambda values: (sum(values[:k]) * solution.divisor,), swapped)


def _count(setting: Setting) -> int:
    """How many components the student kept."""
    solution = setting.solution
    own = setting.written[KEPT].entries[0].near if KEPT in setting.written else ZERO
    return int(own) if own in range(1, solution.p + 1) else solution.kept


def _choice(setting: Setting) -> frozenset[Key]:
    return frozenset([KEPT] if _count(setting) != setting.solution.kept else [])


def _sum_of_squares(value: Fraction) -> Values:
    if value < 0:
        raise ValueError("no working leads to a negative sum of squares")
    return (value,)


def _family(step: str, count: int) -> list[Key]:
    return [Key(step, i + 1) for i in range(count)]


def _along(columns: Columns, vector: Values) -> Values:
    weights = Column.of([x / column.denominator for x, column in zip(vector, columns, strict=True)])
    rows = zip(*(column.numerators for column in columns), strict=True)
    sums = (sum(map(mul, row, weights.numerators)) for row in rows)
    return trimmed(tuple(Fraction(total, weights.denominator) for total in sums))


def _way(left: Sequence[Fraction], right: Sequence[Fraction]) -> int:
    return 1 if inner(left, right) >= 0 else -1


RULES: dict[str, Maker] = {
    "z": _scores,
    "projection": _projection,
    "reconstruction": _reconstruction,
    "reconstruction_error": _error,
}
