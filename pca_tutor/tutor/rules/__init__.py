"""How each step follows from those before it, rightly and by each known mistake."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from pca_tutor.exact.rounding import rounded
from pca_tutor.tutor.routes import Rule, flat, folded
from pca_tutor.tutor.rules import eigen, moments, projection
from pca_tutor.tutor.rules.setting import Setting
from pca_tutor.tutor.scheme import Key
from pca_tutor.tutor.slips import Slip

_RULES = moments.RULES | eigen.RULES | projection.RULES
# The decimal places to which each step is apt to be rounded before it is used.
_PLACES = {
    "mean": range(4),
    **dict.fromkeys(
        ("sd", "standardized", "covariance", "polynomial", "eigenvalues", "e"), range(1, 5)
    ),
}


def rules(setting: Setting, key: Key) -> Iterator[Rule]:
    found = list(_RULES[key.step](setting, key))
    yield from found
    if setting.by_hand:
        for rule in found:
            for places in () if rule.slip else _PLACES.get(key.step, ()):
                compute = partial(_rounded, rule, key.step, places)
                slip = Slip("rounded", key.step, places)
                yield Rule(rule.inputs, compute, slip, rule.own, lambda slip: False)


def _rounded(rule: Rule, step: str, places: int, *inputs: Any) -> Any:
    values, width = flat(step, rule.compute(*inputs))
    return folded(step, [Fraction(rounded(x, places), 10**places) for x in values], width)
