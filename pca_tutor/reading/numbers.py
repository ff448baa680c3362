"""One typed number to an exact value."""

import re
from fractions import Fraction

_NUMBER = re.compile(
    r"[+-]?(?:\d{1,99}/0*[1-9]\d{0,99}|(?:\d{1,99}\.?\d{0,99}|\.\d{1,99})(?:[eE][+-]?\d{1,3})?)"
)


def read_number(text: str) -> Fraction | None:
    text = text.strip().replace("−", "-")
    return Fraction(text) if _NUMBER.fullmatch(text) else None
