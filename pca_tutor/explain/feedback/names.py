"""What to call a line, and each entry in it."""

from collections.abc import Iterable

from pca_tutor.document import build
from pca_tutor.document.blocks import Inline, Text
from pca_tutor.document.notation import Expr, Word
from pca_tutor.document.shorthand import maths, say
from pca_tutor.explain.view import Step, View, component_name
from pca_tutor.tutor.scheme import SAMPLE_MATRICES, Key

# Each line's step in the worked solution, and its name in prose.
_LINES: dict[str, tuple[Step, str]] = {
    "mean": ("mean", "mean"),
    "centered": ("centered", "centred matrix"),
    "raw_covariance": ("standardized", "covariance matrix"),
    "sd": ("standardized", "standard deviations"),
    "standardized": ("standardized", "standardised matrix"),
    "covariance": ("covariance", "covariance matrix"),
    "trace": ("eigenvalues", "total variance"),
    "polynomial": ("eigenvalues", "characteristic polynomial"),
    "eigenvalues": ("eigenvalues", "eigenvalues"),
    "v": ("eigenvectors", "eigenvector $v_{}$"),
    "e": ("eigenvectors", "unit eigenvector $e_{}$"),
    "loadings": ("eigenvectors", "loadings on PC{}"),
    "ratios": ("variance", "shares of variance"),
    "cumulative": ("variance", "cumulative shares"),
    "kept": ("variance", "number of components to keep"),
    "z": ("projection", "scores on PC{}"),
    "projection": ("projection", "scores of new point {}"),
    "reconstruction": ("projection", "reconstruction"),
    "reconstruction_error": ("projection", "reconstruction error"),
}


def noun(view: View, key: Key) -> str:
    """A template for `say`, to follow "the" or "your"."""
    rules = view.solution.conventions
    if key.step == "covariance" and rules.standardize:
        same = rules.sd_divisor == rules.divisor or not view.solution.has_samples
        return "correlation matrix" if same else "matrix $R$"
    if key.step == "covariance" and (rules.divisor == "1" or not rules.center):
        return "matrix $C$"
    if key.step == "projection" and len(view.solution.question.new_points) == key.number == 1:
        return "scores of the new point"
    return _LINES[key.step][1].format(key.number or "")


def step_of(view: View, key: Key) -> Step | None:
    step = _LINES[key.step][0]
    if key.step == "covariance" and not view.solution.has_samples:
        step = "standardized"
    return step if step in view.steps else None


def step_number(view: View, key: Key) -> int | None:
    step = step_of(view, key)
    return view.steps.index(step) + 1 if step else None


def heading(view: View, key: Key) -> Text:
    """Step 3 · Covariance matrix."""
    name, number = noun(view, key), step_number(view, key)
    return say(f"{f'Step {number} · ' if number else ''}{name[0].upper()}{name[1:]}")


def yours(view: View, keys: Iterable[Key]) -> str:
    """Your mean and covariance matrix."""
    *others, last = (noun(view, key) for key in sorted(keys, key=lambda key: key.order))
    return f"your {', '.join(others)} and {last}" if others else f"your {last}"


def cell_name(view: View, key: Key, cell: int) -> Text:
    p = view.solution.p
    row, column = divmod(cell, p)
    if key.step in SAMPLE_MATRICES:
        return (*view.sample(row), ", ", cell_symbol(view, key, cell))
    if key.step == "z":
        return view.sample(cell)
    if key.step == "polynomial":
        power = p - cell
        return (
            say("coefficient of #", build.power(maths("λ"), power)) if power else ("constant term",)
        )
    if key.step in ("v", "e", "loadings"):
        return (f"entry {column + 1}",)
    if key.step in ("ratios", "cumulative"):
        return (component_name(cell),)
    return (cell_symbol(view, key, cell),)


def cell_symbol(view: View, key: Key, cell: int) -> Expr:
    row, column = divmod(cell, view.solution.p)
    letters = {"mean": "μ", "centered": "b", "sd": "s", "standardized": "y", "eigenvalues": "λ"}
    match key.step:
        case "covariance" | "raw_covariance":
            letter = view.letter.lower() if key.step == "covariance" else "c"
            return build.symbol(letter, row + 1, column + 1)
        case "z" | "projection":
            return build.symbol("z", key.number if key.step == "z" else cell + 1)
        case "reconstruction":
            return maths(f"x̂_{column + 1}")
        case "trace":
            return maths(f"tr {view.letter}")
        case "e":
            return Word(f"entry {column + 1}")
        case "kept":
            return maths("k")
        case step if step in letters:
            return build.symbol(letters[step], column + 1)
    words = {"ratios": "share", "cumulative": "running total", "loadings": "loading"}
    return Word(words.get(key.step, "error"))


def joined(texts: Iterable[Text], between: str = "; ") -> Text:
    parts: list[Inline] = []
    for text in texts:
        parts += [between, *text] if parts else text
    return tuple(parts)
