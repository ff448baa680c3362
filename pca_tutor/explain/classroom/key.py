"""A variant's key: the sheet rightly filled in, then the working with each step's marks."""

from collections.abc import Iterator
from dataclasses import replace

from pca_tutor.document.blocks import Block, Document, Heading, Listing, Section
from pca_tutor.document.shorthand import paragraph
from pca_tutor.exact.rounding import decimal
from pca_tutor.explain import opening, reconstruction
from pca_tutor.explain.classroom.paper import variant_title
from pca_tutor.explain.feedback import model_answers
from pca_tutor.explain.feedback.names import step_of
from pca_tutor.explain.solution import step_section
from pca_tutor.explain.view import Step, View, counted
from pca_tutor.tutor.classroom.assignment import Assignment
from pca_tutor.tutor.scheme import scheme
from pca_tutor.tutor.truth import true_values

# Past this many characters, a line of square roots is harder to mark from than its decimals.
MOST_EXACT = 90


def key(view: View, assignment: Assignment, label: str) -> Document:
    total = sum(item.marks for item in scheme(view.solution))
    front: list[Block] = [
        paragraph(
            f"{counted(view.solution.n, 'sample')}, {counted(view.solution.p, 'feature')}. "
            f"Level {assignment.level}, seed {assignment.seed}."
        ),
        opening.conventions(view),
        Heading((f"The answer sheet [{counted(total, 'mark')}]",)),
        Listing("\n".join(_sheet_lines(view))),
        paragraph(
            "A line that follows rightly from an earlier mistake earns its mark. So does an "
            "eigenvector of the opposite sign, with scores to match."
        ),
    ]
    title = (*variant_title(assignment.title, label), " · Key")
    return Document(title, tuple(front), tuple(_marked_step(view, step) for step in view.steps))


def _sheet_lines(view: View) -> Iterator[str]:
    """Square roots come with their decimals, since many students will give those."""
    exact = model_answers(view)
    for item in scheme(view.solution):
        answer = exact[item.name]
        if "sqrt" not in answer and "." not in answer:
            yield f"{item.name} = {answer}"
            continue
        values = true_values(view.solution, item.key)
        decimals = ", ".join(decimal(value, view.style.digits) for value in values)
        if len(answer) > MOST_EXACT or "." in answer:
            yield f"{item.name} ≈ {decimals}"
        else:
            yield f"{item.name} = {answer}\n{'#':<{len(item.name)}} ≈ {decimals}"


def _marked_step(view: View, step: Step) -> Section:
    items = [item for item in scheme(view.solution) if step_of(view, item.key) == step]
    section = step_section(view, step)
    asks_error = any(item.name == "reconstruction_error" for item in items)
    return replace(
        section,
        title=(*section.title, f" [{counted(sum(item.marks for item in items), 'mark')}]"),
        blocks=(*section.blocks, *(reconstruction.stated(view) if asks_error else ())),
    )
