"""From the table to the matrix that is diagonalised."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations, product

from pca_tutor.exact.column import Column
from pca_tutor.pca import moments
from pca_tutor.pca.moments import Rationals
from pca_tutor.pca.question import Divisor, divisor_value
from pca_tutor.tutor.nearby import Values, root, times
from pca_tutor.tutor.routes import Rule, frozen
from pca_tutor.tutor.rules.setting import (
    CENTERED,
    DATA,
    MEAN,
    RAW,
    SD,
    STANDARDIZED,
    Columns,
    Maker,
    Setting,
)
from pca_tutor.tutor.scheme import Key
from pca_tutor.tutor.slips import Slip

_DIVISORS: tuple[Divisor, ...] = ("n", "n-1", "1")


def _data(setting: Setting, key: Key) -> Iterator[Rule]:
    columns = frozen(setting.solution.dataset.columns)
    yield Rule((), lambda: columns)
    if setting.may_be_transposed:
        yield Rule((), lambda: _turned(columns), Slip("transposed", "data"))


def _mean(setting: Setting, key: Key) -> Iterator[Rule]:
    solution, n = setting.solution, setting.solution.n
    if not solution.has_samples or not solution.conventions.center:
        yield Rule((), lambda: solution.origin)
        return
    yield Rule([DATA], moments.mean)
    for kind, factor in (("mean-divisor", Fraction(n, n - 1)), ("sum-for-mean", Fraction(n))):
        yield Rule((), partial(times, solution.origin, factor), Slip(kind, "mean"))


def _centered(setting: Setting, key: Key) -> Iterator[Rule]:
    def less(columns: Columns, mean: Values) -> Columns:
        return frozen(moments.centered(columns, mean))

    if not setting.solution.conventions.center:
        yield Rule([DATA], lambda x: x)
        yield Rule([DATA], lambda x: less(x, moments.mean(x)), Slip("centered", "centered"))
        return
    yield Rule([DATA, MEAN], less)
    yield Rule([DATA], lambda x: x, Slip("not-centered", "centered"))
    if key in setting.written:
        minus = (Fraction(-1),) * setting.solution.p
        yield Rule([DATA, MEAN], lambda x, m: over(less(x, m), minus), Slip("reversed", "centered"))


def _raw_covariance(setting: Setting, key: Key) -> Iterator[Rule]:
    if setting.solution.has_samples:
        yield from _by_each_divisor(setting, CENTERED, "raw_covariance")
    else:
        yield Rule((), lambda: setting.solution.covariance)


def _sd(setting: Setting, key: Key) -> Iterator[Rule]:
    solution = setting.solution
    right = solution.conventions.sd_divisor or solution.conventions.divisor
    squares = Slip("variance-for-sd", "sd")

    def variances(divisor: Divisor, columns: Columns) -> Values:
        return moments.diagonal(_covariance(setting, divisor, columns))

    def deviations(divisor: Divisor, columns: Columns) -> Values:
        return tuple(map(root, variances(divisor, columns)))

    if not solution.has_samples or RAW in setting.written:
        yield Rule([RAW], lambda c: tuple(map(root, moments.diagonal(c))))
        yield Rule([RAW], moments.diagonal, squares)
    if solution.has_samples:
        for divisor in _DIVISORS:
            slip = None if divisor == right else Slip("sd-divisor", "sd", divisor)
            yield Rule([CENTERED], partial(deviations, divisor), slip)
        yield Rule([CENTERED], partial(variances, right), squares)


def _standardized(setting: Setting, key: Key) -> Iterator[Rule]:
    """The rows as they are analysed, which without standardising are the centred ones."""
    rules = setting.solution.conventions
    skipped = Slip("not-standardized", "standardized") if rules.standardize else None
    yield Rule([CENTERED], lambda b: b, skipped)
    if rules.standardize:
        yield Rule([CENTERED, SD], over)
    elif rules.center:
        yield Rule([CENTERED, SD], over, Slip("standardized", "standardized"))


def _matrix(setting: Setting, key: Key) -> Iterator[Rule]:
    solution = setting.solution
    standardize = solution.conventions.standardize
    if solution.has_samples:
        yield from _by_each_divisor(setting, STANDARDIZED, "covariance")
    else:
        yield Rule([RAW], lambda c: c, Slip("not-standardized", key.step) if standardize else None)
    if standardize:
        # rᵢⱼ = cᵢⱼ/(sᵢsⱼ), with no need for the standardised rows.
        yield Rule([RAW, SD], moments.standardized, follows=lambda slip: slip.step != RAW.step)
    elif not solution.has_samples:
        yield Rule([RAW, SD], moments.standardized, Slip("standardized", key.step))
    if standardize and solution.conventions.sd_divisor == solution.conventions.divisor:
        yield Rule([RAW], _correlations, follows=lambda slip: False)
    if setting.small and key not in setting.written:
        for i, j in combinations(range(solution.p), 2):
            source = STANDARDIZED if solution.has_samples else RAW
            slip = Slip("entry-sign", key.step, f"{i + 1}{j + 1}")
            if solution.has_samples or not standardize:
                yield Rule([source], partial(_with_sign_slip, setting, i, j), slip)
    if setting.by_hand and solution.has_samples and key in setting.written:
        for sample, j in product(range(solution.n), range(solution.p)):
            slip = Slip("product-sign", "products", f"{sample} {j}")
            yield Rule([STANDARDIZED], partial(_with_entry_negated, setting, sample, j), slip)


def _by_each_divisor(setting: Setting, rows: Key, step: str) -> Iterator[Rule]:
    right = setting.solution.conventions.divisor
    for divisor in _DIVISORS:
        slip = None if divisor == right else Slip("divisor", step, divisor)
        yield Rule([rows], partial(_covariance, setting, divisor), slip)

    def outer(columns: Columns) -> Rationals:
        return moments.covariance(setting.products(_turned(columns)), setting.solution.divisor)

    if setting.may_be_transposed:
        yield Rule([rows], outer, Slip("outer-product", step))


def _covariance(setting: Setting, divisor: Divisor, columns: Columns) -> Rationals:
    return moments.covariance(setting.products(columns), divisor_value(divisor, len(columns[0])))


def _correlations(matrix: Rationals) -> object:
    return moments.standardized(matrix, tuple(map(root, moments.diagonal(matrix))))


def _with_sign_slip(setting: Setting, i: int, j: int, source: Columns | Rationals) -> Rationals:
    solution = setting.solution
    matrix = solution.covariance
    if columns := tuple(column for column in source if isinstance(column, Column)):
        matrix = _covariance(setting, solution.conventions.divisor, columns)
    return tuple(
        tuple(-entry if {r, c} == {i, j} else entry for c, entry in enumerate(row))
        for r, row in enumerate(matrix)
    )


def _with_entry_negated(setting: Setting, sample: int, j: int, columns: Columns) -> Rationals:
    numerators = [-x if i == sample else x for i, x in enumerate(columns[j].numerators)]
    changed = (*columns[:j], Column(tuple(numerators), columns[j].denominator), *columns[j + 1 :])
    return _covariance(setting, setting.solution.conventions.divisor, changed)


def over(columns: Columns, divisors: Values) -> Columns:
    factors = (1 / divisor for divisor in divisors)
    return tuple(
        Column(tuple(x * f.numerator for x in c.numerators), c.denominator * f.denominator)
        for c, f in zip(columns, factors, strict=True)
    )


def _turned(columns: Columns) -> Columns:
    return frozen(Column.of([column[i] for column in columns]) for i in range(len(columns[0])))


RULES: dict[str, Maker] = {
    "data": _data,
    "mean": _mean,
    "centered": _centered,
    "raw_covariance": _raw_covariance,
    "sd": _sd,
    "standardized": _standardized,
    "covariance": _matrix,
}
