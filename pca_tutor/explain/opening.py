"""What was read, and the conventions that the solution follows."""

from pca_tutor.document.blocks import Block, Inline, Paragraph, Text
from pca_tutor.document.notation import Name, Symbol
from pca_tutor.document.shorthand import paragraph, say
from pca_tutor.explain.tables import square_matrix
from pca_tutor.explain.view import View, counted, divisor_symbol
from pca_tutor.pca.solution import Solution


def title(solution: Solution) -> Text:
    source = solution.dataset.source
    return say("PCA of #", Name(source)) if source else ("Principal component analysis",)


def opening(view: View) -> list[Block]:
    return [what_was_used(view), *notes(view.solution), *_given(view), conventions(view)]


def in_brief(view: View) -> list[Block]:
    """For marking, where signs are free and the other conventions are all that matter."""
    used = Paragraph((*what_was_used(view).text, " ", *_method(view)))
    return [used, *notes(view.solution), *_given(view)]


def _given(view: View) -> list[Block]:
    solution = view.solution
    # The answer repeats the matrix, unless it shows the correlations instead.
    repeated = view.style.detail == "answers" and not solution.conventions.standardize
    shown = not solution.has_samples and not repeated
    return square_matrix(view, Symbol("C"), solution.covariance) if shown else []


def notes(solution: Solution) -> list[Paragraph]:
    """What the reader set aside or assumed, and any sign that the table was misunderstood."""
    return [Paragraph(_quoted(note)) for note in solution.dataset.notes] + hints(solution)


def what_was_used(view: View) -> Paragraph:
    solution = view.solution
    features = counted(solution.p, "feature")
    text: list[Inline] = [
        f"{counted(solution.n, 'sample')}, {features}"
        if solution.has_samples
        else f"A covariance matrix of {features}"
    ]
    if any(isinstance(view.feature(j), Name) for j in range(solution.p)):
        for j, name in enumerate(solution.dataset.features):
            text += say(f"{', ' if j else ': '}$x_{j + 1}$ is #", Name(name))
    return Paragraph((*text, "."))


def conventions(view: View) -> Paragraph:
    flipped = ", ".join(f"PC{i}" for i in sorted(view.solution.question.flip))
    rest = (
        " Eigenvalues run from largest to smallest, and each eigenvector’s largest entry is "
        f"positive{f' (then flipped as asked: {flipped})' if flipped else ''}. "
        "Decimals are rounded from the exact values, never from each other."
    )
    return Paragraph((*say("*Conventions.* "), *_method(view), rest))


def _method(view: View) -> Text:
    rules = view.solution.conventions
    if not view.solution.has_samples:
        return ("Standardised to correlations." if rules.standardize else "Not standardised.",)
    if rules.sd_divisor == rules.divisor:
        return say("Divisor #; centred and standardised.", view.divisor)
    if rules.sd_divisor:
        return say(
            "Standardised, with divisor # in the standard deviations and # in the covariance.",
            divisor_symbol(rules.sd_divisor),
            view.divisor,
        )
    return say(f"Divisor #; {'not ' * (not rules.center)}centred, not standardised.", view.divisor)


def hints(solution: Solution) -> list[Paragraph]:
    if not solution.has_samples or solution.n != solution.p:
        return []
    rows = solution.dataset.rows()
    if rows != tuple(zip(*rows, strict=True)):
        return []
    message = (
        "This table is square and symmetric, and was read as samples. "
        "If it is a covariance or correlation matrix, add `--covariance`."
    )
    return [paragraph(message, tone="warning")]


def _quoted(note: str) -> Text:
    """The reader puts the user's text between curly quotes."""
    first, *rest = note.split("“")
    text: list[Inline] = [first]
    for part in rest:
        name, closing, after = part.rpartition("”")
        text += ["“", Name(name), closing + after]
    return tuple(text)
