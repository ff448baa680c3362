"""Each component's share of the variance, and how many to keep."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from pca_tutor.exact.numbers import Number, Vector, total
from pca_tutor.exact.order import compare
from pca_tutor.pca.components import Component
from pca_tutor.pca.question import DEFAULT_SHARE


def variance_of(components: Sequence[Component]) -> Number:
    """Σλ. All the roots of one factor add up to a rational, which its coefficients give."""
    counts = Counter(component.eigenvalue for component in components)
    whole = Fraction(0)
    for factor in {c.space.eigenvalue.factor for c in components}:
        sets = min(counts[root] for root in factor.roots)
        whole -= sets * Fraction(factor.coefficients[1], factor.coefficients[0])
        counts.subtract(dict.fromkeys(factor.roots, sets))
    return total([whole, *(root * count for root, count in counts.items())])


def ratios(components: Sequence[Component], trace: Fraction) -> Vector:
    """λᵢ/tr C."""
    return tuple(component.eigenvalue / trace for component in components)


def cumulative(components: Sequence[Component], trace: Fraction) -> Vector:
    return tuple(variance_of(components[: k + 1]) / trace for k in range(len(components)))


def fewest_reaching(running_totals: Vector, share: Fraction) -> int:
    return next(k for k, reached in enumerate(running_totals, 1) if compare(reached, share) >= 0)


def default_kept(running_totals: Vector) -> int:
    """Reach the default share, but always drop a dimension if there is one to drop."""
    return max(1, min(fewest_reaching(running_totals, DEFAULT_SHARE), len(running_totals) - 1))
