"""Scores, and the reconstruction from them, as linear functions of a centred row b."""

from collections.abc import Sequence

from pca_tutor.exact.forms import LinearForm
from pca_tutor.exact.numbers import Combination, Number, total
from pca_tutor.pca.components import Component
from pca_tutor.pca.question import Point


def score(component: Component, deviations: Sequence[Number]) -> LinearForm:
    """z = Σ (bⱼ/sⱼ)vⱼ / ‖v‖."""
    weights = tuple(v / s for v, s in zip(component.direction, deviations, strict=True))
    return LinearForm(weights, scale=1 / component.norm)


def reconstruction(
    components: Sequence[Component], kept: int, deviations: Sequence[Number], origin: Point
) -> tuple[LinearForm, ...]:
    """x̂ⱼ = μⱼ + sⱼ Σ z eⱼ over the kept components, for each feature j."""
    # No sample has a part along a zero eigenvalue, so x̂ is also x less the other dropped parts.
    # Whichever form has fewer roots is used: with nothing dropped, that is just x.
    dropped = [c for c in components[kept:] if c.eigenvalue != 0]
    subtract = _roots_in(dropped) <= _roots_in(components[:kept])
    used = dropped if subtract else components[:kept]
    into = [[v / s for v, s in zip(c.direction, deviations, strict=True)] for c in used]
    forms = []
    for j, s in enumerate(deviations):
        back = [c.direction[j] * s / c.squared_norm for c in used]
        weights = [
            total(b * row[i] for b, row in zip(back, into, strict=True))
            for i in range(len(deviations))
        ]
        if subtract:
            weights = [int(i == j) - weight for i, weight in enumerate(weights)]
        forms.append(LinearForm(tuple(weights), constant=origin[j]))
    return tuple(forms)


def _roots_in(components: Sequence[Component]) -> int:
    return sum(isinstance(component.eigenvalue, Combination) for component in components)
