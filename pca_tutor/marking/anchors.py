"""Whether a wrong line is a slip in this problem, so that what follows from it earns marks."""

from typing import NamedTuple

from pca_tutor.derivation.axes import Axis
from pca_tutor.marking.matching import Line
from pca_tutor.marking.reworking import Fit
from pca_tutor.marking.work import Standing

# Shares of the line's size. A miss this small is no guess, after the lines that lead to it, or
# beside a right entry.
NEAR, NEAR_BESIDE_A_RIGHT_ENTRY = 0.1, 0.25


class Evidence(NamedTuple):
    # A known mistake gives the line.
    explained: bool
    # It keeps one of the step's invariants, such as the trace.
    invariant: bool
    # A line that it was worked from is on the sheet, and was worked from the data.
    led_up_to: bool


def standing(line: Line, fit: Fit, evidence: Evidence) -> Standing:
    if _makes_the_rest_easy(line, fit):
        return "trivial"
    # A guessed vector is often a true one with a sign lost or its entries swapped, and some mistake
    # will often give a lone small number.
    lone = len(line.typed) == 1 and line.size in range(100)
    guessable = not evidence.led_up_to and (lone or line.part.quantity.freedom != "none")
    tied = (evidence.explained and not guessable) or _shows_the_data(line, fit, evidence)
    return "anchored" if tied and fit.anchored else "loose"


def _makes_the_rest_easy(line: Line, fit: Fit) -> bool:
    """As a diagonal matrix or an axis does. One feature's zero mean leaves as much work to do."""
    axes, zeroed = line.part.quantity.axes, sum(not line.values[index] for index in fit.wrong)
    return bool(axes) and zeroed >= len(line.typed) * (1 if axes == (Axis.FEATURE,) else 0.5)


def _is_round(line: Line, fit: Fit) -> bool:
    """Whether what is right in it is a small whole number, or else half of a guessable vector."""
    right = (x for index, x in line.values.items() if index not in fit.wrong)
    return line.part.quantity.freedom == "sign" or all(x in range(-99, 100) for x in right)


def _telling(line: Line, fit: Fit) -> int:
    """How many of its right entries had to be worked out."""
    quantity = line.part.quantity
    right = {index: x for index, x in line.values.items() if index not in fit.wrong}
    # Anyone could write 0, 1, an entry's mirror image, or the entry that sets a multiple's scale.
    values = list(right.values())[1:] if quantity.freedom == "scale" else right.values()
    distinct = set(values if quantity.freedom == "none" else map(abs, values))
    return len(distinct - {-1, 0, 1})


def _shows_the_data(line: Line, fit: Fit, evidence: Evidence) -> bool:
    telling = _telling(line, fit)
    wrong = len({line.values[index] for index in fit.wrong})
    guessable = not evidence.led_up_to and telling == 1 and _is_round(line, fit)
    # Small whole numbers recur in a table of samples, so there it is entries that are counted.
    mostly_wrong = line.part.quantity.row_axis and 2 * len(fit.wrong) > len(line.typed)
    if (telling >= wrong and not (guessable or mostly_wrong)) or (
        wrong > 2 and line.is_multiple_of(fit.expected)
    ):
        return True
    size = max(abs(x.middle) for x in fit.expected.values())
    miss = max(abs(line.values[index] - fit.expected[index].middle) for index in fit.wrong)
    if telling and miss <= size * (NEAR if guessable else NEAR_BESIDE_A_RIGHT_ENTRY):
        return True
    # The rest could be guessed, so the lines before it must show the work.
    return evidence.led_up_to and (wrong == 1 or evidence.invariant or _far(line, fit, size) <= 1)


def _far(line: Line, fit: Fit, size: float) -> int:
    """How many numbers are not even near. One slip can make a vector seem to be turned round."""
    sides = (1, -1) if line.free else (1,)
    pairs = [(x, fit.expected[index].middle) for index, x in line.values.items()]
    return min(len({x for x, due in pairs if abs(x - side * due) > NEAR * size}) for side in sides)
