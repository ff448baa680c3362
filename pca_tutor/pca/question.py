"""What is being asked: the table, the conventions and the choices."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from pca_tutor.pca.dataset import Dataset

Divisor: TypeAlias = Literal["n-1", "n", "1"]
Point: TypeAlias = tuple[Fraction, ...]

# With neither a count nor a share asked for, keep enough components to reach this share.
DEFAULT_SHARE = Fraction(9, 10)


def divisor_value(divisor: Divisor, samples: int) -> int:
    return {"n-1": samples - 1, "n": samples, "1": 1}[divisor]


@dataclass(frozen=True)
class Conventions:
    divisor: Divisor = "n-1"
    center: bool = True
    # The divisor inside the standard deviations, or None when not standardising.
    sd_divisor: Divisor | None = None

    @property
    def standardize(self) -> bool:
        return self.sd_divisor is not None


@dataclass(frozen=True)
class Question:
    dataset: Dataset
    conventions: Conventions = field(default_factory=Conventions)
    # The table is the covariance matrix itself, and `mean` may go with it.
    from_covariance: bool = False
    mean: Point | None = None
    components: int | None = None
    variance: Fraction | None = None
    # Components to negate, counting from 1.
    flip: frozenset[int] = frozenset()
    new_points: tuple[Point, ...] = ()
