"""From the matrix to its eigenvalues, its eigenvectors and the shares of variance."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import accumulate, product

from pca_tutor.pca import variance
from pca_tutor.pca.moments import Rationals, diagonal
from pca_tutor.tutor.nearby import Values, rejection, root, slack, times, unit
from pca_tutor.tutor.routes import Rule
from pca_tutor.tutor.rules.setting import (
    COVARIANCE,
    EIGENVALUES,
    POLYNOMIAL,
    RATIOS,
    Maker,
    Setting,
)
from pca_tutor.tutor.scheme import Key
from pca_tutor.tutor.slips import Slip
from pca_tutor.tutor.spectrum import from_equations, zeros

TRACE, CUMULATIVE = Key("trace"), Key("cumulative")


def _trace(setting: Setting, key: Key) -> Iterator[Rule]:
    yield Rule([COVARIANCE], lambda c: (sum(diagonal(c)),))


def _polynomial(setting: Setting, key: Key) -> Iterator[Rule]:
    def plus_for_minus(c: Rationals) -> Values:
        (a, b), (b2, d) = c
        return Fraction(1), -(a + d), a * d + b * b2

    def negated(power: int, c: Rationals) -> Values:
        coefficients = setting.spectrum(c).polynomial
        return tuple(-x if i == power else x for i, x in enumerate(coefficients))

    yield Rule([COVARIANCE], lambda c: setting.spectrum(c).polynomial)
    yield Rule([COVARIANCE], plus_for_minus, Slip("determinant-sign", key.step))
    if setting.small and key not in setting.written:
        for power in range(1, setting.solution.p + 1):
            yield Rule([COVARIANCE], partial(negated, power), Slip("entry-sign", key.step, power))


def _eigenvalues(setting: Setting, key: Key) -> Iterator[Rule]:
    def of(c: Rationals) -> Values:
        return setting.spectrum(c).values

    if setting.small or POLYNOMIAL in setting.written:
        yield Rule([POLYNOMIAL], zeros, follows=lambda slip: slip.step == "polynomial")
    yield Rule([COVARIANCE], of)
    yield Rule([COVARIANCE], lambda c: tuple(map(root, of(c))), Slip("sd-for-variance", key.step))


def _direction(setting: Setting, key: Key) -> Iterator[Rule]:
    """The rules for v and for e, which is v with its length divided out."""
    i, p = key.number - 1, setting.solution.p
    finish = unit if key.step == "e" else tuple
    rank = _rank(setting, i)
    paired = frozenset([EIGENVALUES] if rank != i else [])

    def nth(j: int, c: Rationals) -> Values:
        return finish(_eigenvector(setting, key, j, c))

    def solving(left_out: int, c: Rationals, values: Values) -> Values:
        if any(abs(values[i] - x) <= slack(values) for x in setting.spectrum(c).values):
            raise ValueError("a true eigenvalue has the true eigenvector")
        return finish(from_equations(c, values[i], left_out))

    def rough(slip: Slip) -> bool:
        return slip.step in ("polynomial", "eigenvalues") and slip.kind != "sd-for-variance"

    if key.step == "e" and Key("v", key.number) in setting.written:
        yield Rule([Key("v", key.number)], unit, follows=lambda slip: False)
    yield Rule([COVARIANCE], partial(nth, rank), own=paired)
    for j in range(p):
        if j != rank:
            yield Rule([COVARIANCE], partial(nth, j), Slip("other-component", key.step, j + 1))
    if key.step == "e":
        found = partial(_eigenvector, setting, key, rank)
        yield Rule([COVARIANCE], found, Slip("not-normalized", key.step))
    if setting.small:
        for left_out in reversed(range(p)):
            yield Rule([COVARIANCE, EIGENVALUES], partial(solving, left_out), follows=rough)
        yield from _garbled(setting, key)


def _garbled(setting: Setting, key: Key) -> Iterator[Rule]:
    """A row of the eigenvector matrix for its column, or a sign lost from one entry."""
    i, p = key.number - 1, setting.solution.p

    def row(signs: tuple[int, ...], c: Rationals) -> Values:
        vectors = setting.spectrum(c).directions
        return tuple(sign * unit(v)[i] for sign, v in zip(signs, vectors, strict=True))

    def negated(j: int, c: Rationals) -> Values:
        vector = unit(setting.spectrum(c).direction(i))
        return tuple(-x if position == j else x for position, x in enumerate(vector))

    for signs in product((1, -1), repeat=p - 1):
        # With two features the other signs give only what a lost sign gives.
        if p > 2 or signs == (1,):
            yield Rule([COVARIANCE], partial(row, (1, *signs)), Slip("vector-rows", key.step))
    for j in range(p):
        yield Rule([COVARIANCE], partial(negated, j), Slip("entry-sign", key.step, j + 1))


def _rank(setting: Setting, i: int) -> int:
    """Where the student's own eigenvalue number i would come in descending order."""
    written = setting.written.get(EIGENVALUES)
    values = [entry.near for entry in written.entries] if written else []
    if len(values) != setting.solution.p:
        return i
    return sorted(range(len(values)), key=lambda j: -values[j]).index(i)


def _eigenvector(setting: Setting, key: Key, rank: int, matrix: Rationals) -> Values:
    """For a repeated eigenvalue, the allowed vector that is nearest to the one written."""
    spectrum = setting.spectrum(matrix)
    sharing = spectrum.sharing(rank)
    if len(sharing) == 1 or key not in setting.written:
        return spectrum.direction(rank)
    vector = tuple(entry.near for entry in setting.written[key].entries)
    barred = [v for j, v in enumerate(spectrum.directions) if j not in sharing]
    for other in setting.accepted:
        if other.step == key.step == "e" and other.number < key.number:
            barred.append(tuple(entry.near for entry in setting.written[other].entries))
    nearest = rejection(vector, barred)
    return nearest if max(map(abs, nearest)) > slack(vector) else spectrum.direction(rank)


def _loadings(setting: Setting, key: Key) -> Iterator[Rule]:
    vector, i = Key("e", key.number), key.number - 1
    yield Rule([vector, EIGENVALUES], lambda e, values: times(e, root(values[i])))
    yield Rule([vector], lambda e: e)
    squared = Slip("variance-for-sd", key.step)
    yield Rule([vector, EIGENVALUES], lambda e, values: times(e, values[i]), squared)


def _shares(values: Values) -> Values:
    return times(values, 1 / sum(values, Fraction(0)))


def _ratios(setting: Setting, key: Key) -> Iterator[Rule]:
    yield Rule([EIGENVALUES], _shares)
    yield Rule([EIGENVALUES, TRACE], lambda x, t: times(x, 1 / t[0]), follows=lambda slip: False)
    roots = Slip("sd-for-variance", key.step)
    yield Rule([EIGENVALUES], lambda x: _shares(tuple(map(root, x))), roots)
    running = Slip("cumulative", key.step)
    yield Rule([EIGENVALUES], lambda x: tuple(accumulate(_shares(x))), running)


def _cumulative(setting: Setting, key: Key) -> Iterator[Rule]:
    yield Rule([RATIOS], lambda shares: tuple(accumulate(shares)))
    yield Rule([EIGENVALUES], lambda x: tuple(accumulate(_shares(x))))
    yield Rule([RATIOS], lambda shares: shares, Slip("cumulative", key.step))


def _kept(setting: Setting, key: Key) -> Iterator[Rule]:
    question = setting.solution.question

    def count(running: Values) -> Values:
        totals = (*running[:-1], Fraction(1))
        if question.variance is not None:
            return (Fraction(variance.fewest_reaching(totals, question.variance)),)
        return (Fraction(question.components or variance.default_kept(totals)),)

    yield Rule([CUMULATIVE], count, follows=lambda slip: False)


RULES: dict[str, Maker] = {
    "trace": _trace,
    "polynomial": _polynomial,
    "eigenvalues": _eigenvalues,
    "v": _direction,
    "e": _direction,
    "loadings": _loadings,
    "ratios": _ratios,
    "cumulative": _cumulative,
    "kept": _kept,
}
