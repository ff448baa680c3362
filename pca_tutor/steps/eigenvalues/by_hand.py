"""The usual ways to a polynomial and its roots, from a student's own rounded numbers."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import combinations
from math import acos, atan2, cos, hypot, sin, tau
from operator import mul
from typing import TypeAlias

from pca_tutor.derivation.marking import ByHand, Calculator
from pca_tutor.derivation.quantity import Condition
from pca_tutor.derivation.ranges import Range, through, total
from pca_tutor.derivation.scheme import MOST_FEATURES_BY_HAND
from pca_tutor.derivation.terms import Undefined

Rounded: TypeAlias = Callable[[Range], Range]
Rows: TypeAlias = Sequence[Sequence[Range]]
# The roots of λ² − sum·λ + product, larger first.
Quadratic: TypeAlias = Callable[[Rounded, Range, Range], list[Range]]
MOST_NEWTON_STEPS = 20


def with_features(*counts: int) -> Condition:
    return lambda problem: problem.has_table and problem.p in counts


def determinant(r: Rounded, rows: Rows) -> Range:
    """By cofactors along the first row."""
    if len(rows) == 1:
        return rows[0][0]
    minors = ([[*row[:j], *row[j + 1 :]] for row in rows[1:]] for j in range(len(rows)))
    terms = (r(rows[0][j] * determinant(r, minor)) * (-1) ** j for j, minor in enumerate(minors))
    return r(total(terms))


def _by_minors(calculator: Calculator) -> list[Range]:
    r, c, features = calculator.rounded, calculator.matrix("c"), range(calculator.solution.p)
    coefficients = [Range(1)]
    for size in range(1, len(features) + 1):
        minors = ([[c[i][j] for j in some] for i in some] for some in combinations(features, size))
        coefficients.append(total(determinant(r, minor) for minor in minors) * (-1) ** size)
    return coefficients


def _by_sarrus(calculator: Calculator) -> list[Range]:
    r, (top, middle, bottom) = calculator.rounded, calculator.matrix("c")
    diagonals = (
        r(r(top[j] * middle[(j + side) % 3]) * bottom[(j - side) % 3]) * side
        for j in range(3)
        for side in (1, -1)
    )
    return [*calculator.once(_by_minors)[:3], -total(diagonals)]


def _from_roots(calculator: Calculator) -> list[Range]:
    coefficients = [Range(1)]
    for root in _by_software(calculator):
        pairs = zip([*coefficients, Range(0)], [Range(0), *coefficients], strict=True)
        coefficients = [a - b * root for a, b in pairs]
    return coefficients


def monic(calculator: Calculator) -> list[Range]:
    leading, *rest = calculator.vector("a")
    return [Range(1), *(x / leading for x in rest)]


def by_formula(r: Rounded, both: Range, product: Range) -> list[Range]:
    root = r(r(r(both.squared()) - r(product * 4)).root())
    return [r(both + root) * 0.5, r(both - root) * 0.5]


def _completing_the_square(r: Rounded, both: Range, product: Range) -> list[Range]:
    half = r(both * 0.5)
    root = r(r(r(half.squared()) - product).root())
    return [half + root, half - root]


def _second_by_product(r: Rounded, both: Range, product: Range) -> list[Range]:
    first = r(by_formula(r, both, product)[0])
    return [first, product / first]


def _as_quadratic(solve: Quadratic, calculator: Calculator, found: int = 0) -> list[Range]:
    """A cubic has one root found by trial, and divided out."""
    r, (_, linear, constant, *cubic) = calculator.rounded, monic(calculator)
    if not cubic:
        return solve(r, -linear, constant)
    return _with_root(solve, calculator, r(calculator.once(_by_solver)[found]))


def _with_root(solve: Quadratic, calculator: Calculator, root: Range) -> list[Range]:
    r, (_, linear, constant, _) = calculator.rounded, monic(calculator)
    rest = r(-linear - root)
    return _descending([root, *solve(r, rest, r(constant - r(root * rest)))])


def _from_the_entries(whole: Callable[[Calculator], Range], calculator: Calculator) -> list[Range]:
    """(a + d)/2 ± √(((a − d)/2)² + bc)."""
    r, ((a, b), (c, d)) = calculator.rounded, calculator.matrix("c")
    half, gap = r(whole(calculator) * 0.5), r(r(a - d) * 0.5)
    root = r(r(r(gap.squared()) + r(b * c)).root())
    return [half + root, half - root]


def _by_cosines(calculator: Calculator) -> list[Range]:
    """Viète's roots of t³ + pt + q, where λ = t − a/3."""
    r, (_, a, b, c) = calculator.rounded, monic(calculator)
    p = r(b - r(r(a.squared()) * (1 / 3)))
    q = r(r(r(a.squared() * a) * (2 / 27)) - r(r(a * b) * (1 / 3)) + c)
    size = r(r(r(p * (-1 / 3)).root()) * 2)
    angle = r(r(through(acos, r(r(q * 3) / r(p * size)).within(Range(-1, 1)))) * (1 / 3))
    turned = (r(angle - r(Range(tau * i / 3))) for i in range(3))
    return _descending(r(size * r(through(cos, each))) - r(a * (1 / 3)) for each in turned)


def _by_cosines_of_thirds(calculator: Calculator) -> list[Range]:
    """The same in its other usual form, with Q = (a² − 3b)/9 and R = (2a³ − 9ab + 27c)/54."""
    r, (_, a, b, c) = calculator.rounded, monic(calculator)
    q = r(r(r(a.squared()) - r(b * 3)) * (1 / 9))
    s = r(r(r(a * 2 * r(a.squared())) - r(a * 9 * b) + r(c * 27)) * (1 / 54))
    root = r(q.root())
    angle = r(through(acos, r(-s / r(q * root)).within(Range(-1, 1))))
    turned = (r(r(angle + r(Range(tau * i))) * (1 / 3)) for i in range(3))
    return _descending(r(r(root * 2) * r(through(cos, each))) - r(a * (1 / 3)) for each in turned)


def _by_newton(calculator: Calculator) -> list[Range]:
    """The largest root, approached from the trace until it settles, and then divided out."""
    r, (_, a, b, c) = calculator.rounded, monic(calculator)
    x, seen = -a, set[float]()
    while x.middle not in seen and len(seen) < MOST_NEWTON_STEPS:
        # Each step starts afresh, so the doubt in the last one is not carried.
        x = Range(x.middle)
        seen.add(x.middle)
        linear = r(x + a)
        constant = r(r(linear * x) + b)
        x = r(x - r(r(r(constant * x) + c) / r(r(r(x + linear) * x) + constant)))
    return _with_root(by_formula, calculator, x)


def _descending(roots: Iterable[Range]) -> list[Range]:
    return sorted(roots, key=lambda root: -root.middle)


def trace(calculator: Calculator) -> Range:
    return total(calculator.at("c", j, j) for j in range(calculator.solution.p))


def _sum_of_roots(calculator: Calculator) -> Range:
    return -monic(calculator)[1]


def _last_by_subtraction(whole: Callable[[Calculator], Range], way: ByHand) -> ByHand:
    def work(calculator: Calculator) -> list[Range]:
        others = [calculator.rounded(root) for root in calculator.once(way.work)[:-1]]
        return _descending([*others, calculator.rounded(whole(calculator)) - total(others)])

    return ByHand(work, way.when)


def _by_solver(calculator: Calculator) -> list[Range]:
    """Each root, give or take how far the doubt in the coefficients can move it."""
    coefficients = monic(calculator)
    middles = [x.middle for x in coefficients]
    roots = []
    for root in _real_roots(middles):
        doubt = _horner([x.radius for x in coefficients], abs(root))[-1]
        slope = abs(_horner(_horner(middles, root)[:-1], root)[-1])
        roots.append(Range(root).widened(doubt / slope if doubt else 0))
    return roots


def _horner(coefficients: Sequence[float], x: float) -> list[float]:
    """The quotient by (λ − x), and last the value at x."""
    values = [0.0]
    for coefficient in coefficients:
        values.append(values[-1] * x + coefficient)
    return values[1:]


def _real_roots(coefficients: list[float]) -> list[float]:
    """Newton's method falls steadily to the largest root from above, if all the roots are real."""
    if len(coefficients) == 1:
        return []
    start = x = 2 * max(abs(a) ** (1 / i) for i, a in enumerate(coefficients) if i)
    for _ in range(200):
        *quotient, value = _horner(coefficients, x)
        slope = _horner(quotient, x)[-1]
        if abs(value) <= 1e-15 * _horner(list(map(abs, coefficients)), abs(x))[-1]:
            break
        if slope <= 0 or abs(x) > start:
            raise Undefined
        x -= value / slope
    return [x, *_real_roots(_horner(coefficients, x)[:-1])]


def decomposed(calculator: Calculator) -> tuple[list[Range], list[list[float]]]:
    """The eigenvalues and unit eigenvectors of the student's matrix, as a program gives them."""
    c = calculator.matrix("c")
    symmetric = tuple(
        tuple((x.middle + c[j][i].middle) / 2 for j, x in enumerate(row)) for i, row in enumerate(c)
    )
    # No eigenvalue moves further than the size of the change in the matrix.
    doubt = hypot(*(x.radius for row in c for x in row))
    pairs = _eigenpairs(symmetric)
    return [Range(value).widened(doubt) for value, _ in pairs], [vector for _, vector in pairs]


def _by_software(calculator: Calculator) -> list[Range]:
    return calculator.once(decomposed)[0]


@lru_cache(maxsize=32)
def _eigenpairs(matrix: tuple[tuple[float, ...], ...]) -> list[tuple[float, list[float]]]:
    """Jacobi's method: turn pairs of rows until all are at right angles, and so eigenvectors.

    A shift first makes every eigenvalue positive, so that no row can vanish.
    """
    shift = 2 * max(sum(map(abs, row)) for row in matrix) or 1
    rows = [[x / shift + (i == j) for j, x in enumerate(row)] for i, row in enumerate(matrix)]
    for _ in range(30):
        settled = True
        for i, j in combinations(range(len(rows)), 2):
            a, b = rows[i], rows[j]
            overlap = sum(map(mul, a, b))
            if abs(overlap) > 1e-15:
                settled = False
                angle = atan2(2 * overlap, hypot(*a) ** 2 - hypot(*b) ** 2) / 2
                c, s = cos(angle), sin(angle)
                rows[i] = [c * x + s * y for x, y in zip(a, b, strict=True)]
                rows[j] = [c * y - s * x for x, y in zip(a, b, strict=True)]
        if settled:
            break
    lengths = sorted(((hypot(*row), row) for row in rows), reverse=True)
    return [((length - 1) * shift, [x / length for x in row]) for length, row in lengths]


_BY_HAND = with_features(*range(1, MOST_FEATURES_BY_HAND + 1))
TO_POLYNOMIAL = (
    ByHand(_by_minors, _BY_HAND),
    ByHand(_by_sarrus, with_features(3)),
    ByHand(_from_roots, lambda problem: problem.has_table and not _BY_HAND(problem)),
)
_BY_SOLVER = ByHand(_by_solver, _BY_HAND)
_BY_FORMULA = ByHand(partial(_as_quadratic, by_formula), with_features(2, 3))
_BY_SQUARE = ByHand(partial(_as_quadratic, _completing_the_square), with_features(2, 3))
_RARER = (
    *(ByHand(partial(_from_the_entries, x), with_features(2)) for x in (trace, _sum_of_roots)),
    *(ByHand(partial(_as_quadratic, by_formula, found=i), with_features(3)) for i in (1, 2)),
    *(ByHand(way, with_features(3)) for way in (_by_cosines, _by_cosines_of_thirds, _by_newton)),
)
TO_EIGENVALUES = (
    _BY_SOLVER,
    _BY_FORMULA,
    _BY_SQUARE,
    ByHand(partial(_as_quadratic, _second_by_product), with_features(2, 3)),
    *(_last_by_subtraction(_sum_of_roots, way) for way in (_BY_SOLVER, _BY_FORMULA)),
    ByHand(_by_software, lambda problem: problem.has_table),
)
RARELY_TO_EIGENVALUES = (
    *_RARER,
    *(_last_by_subtraction(_sum_of_roots, way) for way in (_BY_SQUARE, *_RARER)),
    *(_last_by_subtraction(trace, way) for way in (_BY_SOLVER, _BY_FORMULA, _BY_SQUARE)),
)
