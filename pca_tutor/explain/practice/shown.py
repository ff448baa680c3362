"""The working for one question, and as little as may be of those after it."""

from itertools import pairwise

from pca_tutor.document.blocks import Block, Heading
from pca_tutor.explain.feedback.formulas import worked_entry
from pca_tutor.explain.feedback.givens import Givens
from pca_tutor.explain.feedback.names import step_of
from pca_tutor.explain.solution import step_section
from pca_tutor.explain.steps.polynomial import expansion
from pca_tutor.explain.view import View
from pca_tutor.tutor.scheme import Key, scored


def shown(view: View, givens: Givens, key: Key) -> list[Block]:
    solution = view.solution
    # These are worked here, since scores have to follow the sign of the student's own vector.
    entries = {
        "sd": range(solution.p),
        "z": view.samples,
        "projection": range(scored(solution)),
        "reconstruction_error": range(1),
    }
    if key.step in entries:
        return [
            line
            for cell in entries[key.step]
            for line in worked_entry(view, view.numerals, givens, key, cell)
        ]
    if key.step == "polynomial":
        return expansion(view)
    step = step_of(view, key)
    assert step
    blocks = list(step_section(view, step).blocks)
    starts = [i for i, block in enumerate(blocks) if isinstance(block, Heading)]
    if key.step != "e" or len(starts) < len(view.spaces):
        return blocks
    # Each eigenvalue has a heading, and what comes before the first serves them all.
    space = next(i for i, (_, numbers) in enumerate(view.spaces) if key.number - 1 in numbers)
    start, end = list(pairwise([*starts, len(blocks)]))[space]
    return blocks[: starts[0]] + blocks[start:end]
