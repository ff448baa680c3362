"""The mistakes that are known by the numbers they give."""

from dataclasses import dataclass

# Each kind, with the cause that is reported for it. If two fit, the earlier is named.
CAUSES = {
    "unsorted": "unsorted",
    "other-component": "unsorted",
    "reversed": "sign",
    "determinant-sign": "sign",
    "other-sign": "sign",
    "sign": "sign",
    "divisor": "divisor",
    "sd-divisor": "divisor",
    "error-divisor": "divisor",
    "not-centered": "not-centered",
    "mean-not-restored": "not-centered",
    "centered": "centered",
    "not-standardized": "not-standardized",
    "scale-not-restored": "not-standardized",
    "standardized": "standardized",
    "transposed": "transposed",
    "outer-product": "transposed",
    "vector-rows": "transposed",
    "variance-for-sd": "variance-for-sd",
    "sd-for-variance": "sd-for-variance",
    "cumulative": "cumulative",
    "kept-for-dropped": "kept-for-dropped",
    "not-normalized": "not-normalized",
    "stretched": "not-normalized",
    "entry-sign": "sign",
    "mean-divisor": "divisor",
    "sum-for-mean": "divisor",
    "product-sign": "sign",
    "rounded": "rounding",
    "twice": "rounding",
    "whole": "rounding",
    "close": "rounding",
}


@dataclass(frozen=True)
class Slip:
    kind: str
    # Where it was made, which may be a step that was not handed in.
    step: str
    # The divisor that was used, the places that were kept, or the component that was taken.
    detail: str | int = ""

    @property
    def cause(self) -> str:
        return CAUSES[self.kind]

    @property
    def rank(self) -> int:
        return list(CAUSES).index(self.kind)
