"""Each known mistake, told to the student who made it. None of this gives a right value away."""

from pca_tutor.document.blocks import Inline, Text
from pca_tutor.document.shorthand import maths, say
from pca_tutor.explain.feedback.names import noun, step_number
from pca_tutor.explain.view import View, counted, divisor_symbol
from pca_tutor.pca.question import Divisor, divisor_value
from pca_tutor.tutor.scheme import STEPS, Key
from pca_tutor.tutor.slips import Slip

_NAMES = {
    "divisor": "wrong divisor",
    "not-centered": "not centred",
    "centered": "centred when not asked",
    "not-standardized": "not standardised",
    "standardized": "standardised when not asked",
    "transposed": "rows for columns",
    "not-normalized": "not normalised",
    "unsorted": "wrong order",
    "sign": "sign slip",
    "rounding": "rounding",
    "sd-for-variance": "standard deviations for variances",
    "variance-for-sd": "variances for standard deviations",
    "cumulative": "shares and running totals mixed up",
    "kept-for-dropped": "kept components for dropped ones",
}

# What happened, then what to do instead.
_PLAIN = {
    "reversed": "Every sign is reversed: you worked out $μ − x$. Subtract the mean from the data.",
    "determinant-sign": "You added the product of the off-diagonal entries in the determinant. "
    "It is $a d − b c$, so that product is subtracted.",
    "other-sign": "These scores have the opposite sign to the one your own eigenvector gives. "
    "Either sign of the vector is fine, but the scores must follow the one you chose.",
    "sign": "The sizes are right, but a sign has slipped.",
    "mean-divisor": "You divided the sums by $n − 1$. A mean always divides by $n$.",
    "sum-for-mean": "You used the columns’ sums as the mean. Divide each sum by $n$.",
    "mean-not-restored": "You didn’t add the mean back. The reconstruction is in the data’s own "
    "units, so it ends with $μ$ added to every row.",
    "scale-not-restored": "You left the reconstruction in standardised units. Multiply each column "
    "by its standard deviation, then add the mean.",
    "centered": "You subtracted the mean, and this question doesn’t.",
    "standardized": "You divided by the standard deviations, and this question doesn’t.",
    "transposed": "You took the rows as the features. Here each row is a sample and each column "
    "a feature.",
    "outer-product": "You multiplied in the wrong order, $B Bᵀ$, which compares samples. "
    "$BᵀB$ compares features, and has a row and a column for each.",
    "kept-for-dropped": "You added up the components that are kept. The error is what is lost, so "
    "it comes from those that are dropped.",
    "stretched": "Your scores are all out by one factor, as happens when the vector’s length isn’t "
    "one. Project on the unit vector $e = v/‖v‖$.",
    "whole": "You rounded to a whole number, and a whole number is taken as exact. Give the exact "
    "value, or keep some decimal places.",
    "twice": "You get this by rounding twice: to more places first, and then to those you wrote. "
    "Round once, from the full value.",
    "close": "This is very close, but out in the last digits, as happens when a number is rounded "
    "along the way. Carry more digits, and round once at the end.",
}
_TIPS = {
    "centered": " If yours does, leave out `--no-center`.",
    "standardized": " If yours does, add `--standardize`.",
    "transposed": " If your table is the other way round, add or remove `--transpose`.",
}
_OR_SIGN = " Losing a sign from the vector can give the same numbers."


def mistake_name(mistake: str) -> str:
    return _NAMES[mistake]


def cause(view: View, key: Key, slip: Slip, *, numbers: bool) -> Text:
    """`numbers` allows the size of a divisor, which might happen to be an answer too."""
    if slip.kind in ("divisor", "sd-divisor"):
        return _divisor(view, key, slip, numbers)
    if slip.kind == "product-sign":
        sample, feature = map(int, str(slip.detail).split())
        letter = f"{view.row_letter}_{feature + 1}"
        return (
            *say(f"You get this if the sign of ${letter}$ is lost in the products for "),
            *view.sample(sample),
            ". Check that row.",
        )
    return say(
        (_PLAIN.get(slip.kind) or _by_place(view, key, slip)) + view.tip(_TIPS.get(slip.kind, ""))
    )


def _by_place(view: View, key: Key, slip: Slip) -> str:
    here, vector = slip.step == key.step, f"{key.step}_{key.number}"
    place = _place(view, key, slip)
    late = slip.step in ("z", "projection") or key.step in ("z", "projection")
    matrix = view.solution.matrix
    mirrored = _OR_SIGN * (len(matrix) == 2 and matrix[0][0] == matrix[1][1])
    match slip.kind:
        case "unsorted":
            return "The values are right, but out of order. List the largest first: it is PC1’s."
        case "other-component" if here:
            return (
                f"This is the eigenvector for $λ_{slip.detail}$, so it is paired with the wrong "
                f"eigenvalue. ${vector}$ goes with $λ_{key.number}$, counting from the largest."
            ) + mirrored
        case "other-component":
            return (
                f"You used the eigenvector of PC{slip.detail}. Count from the largest eigenvalue."
                + mirrored
            )
        case "not-centered" if late:
            return (
                "You projected the raw values, without subtracting the mean. The components pass "
                "through the mean, so project $x − μ$, not $x$."
            )
        case "not-centered":
            return (
                "You didn’t subtract the mean: this is what the raw data gives. Centre each "
                "column first."
            ) + view.tip(" If your course really doesn’t, add `--no-center`.")
        case "not-standardized" if late:
            return (
                "You projected values that were centred but not standardised. Divide each by its "
                "standard deviation first, as for the correlation matrix."
            )
        case "not-standardized":
            return (
                "You didn’t divide by the standard deviations, and this question standardises."
            ) + view.tip(" If yours doesn’t, leave out `--standardize`.")
        case "variance-for-sd" if slip.step == "loadings":
            return "You multiplied by $λ$. Loadings are $e √λ$."
        case "variance-for-sd":
            return "You used the variances as standard deviations. Take their square roots."
        case "sd-for-variance":
            return (
                "You used $√λ$, the components’ standard deviations, which some software prints. "
                "The eigenvalues are the variances, and shares of variance come from them."
            )
        case "cumulative" if slip.step == "ratios":
            return "These are the running totals. Give each component’s own share."
        case "cumulative":
            return "These are the components’ own shares. Add them up as you go along."
        case "not-normalized" if here:
            return (
                "The direction is right, but the length isn’t one. Divide by the length: "
                f"$e_{key.number} = v_{key.number}/‖v_{key.number}‖$."
            )
        case "not-normalized":
            return "You used an eigenvector whose length isn’t one. Use $e = v/‖v‖$."
        case "vector-rows":
            return (
                "You used a row of the eigenvector matrix where its column is needed, so you "
                "have one entry from each eigenvector."
            ) + _OR_SIGN * (view.solution.p == 2)
        case "error-divisor":
            return _error_divisor(view, slip)
        case "entry-sign":
            return f"You get this if a sign is lost in one entry of {place}. Check the signs there."
    places = counted(int(slip.detail), "decimal place") if slip.detail else "whole numbers"
    if here:
        return f"This is rounded to {places}, but typed as if it had more, or were exact."
    return (
        f"You get this by rounding {place} to {places} and carrying on from there. Keep more "
        "digits, or write that rounded line on your sheet, and it will be followed through."
    )


def _place(view: View, key: Key, slip: Slip) -> str:
    if slip.step == "e":
        return "the eigenvector"
    made = Key(slip.step if slip.step in STEPS else key.step)
    number = step_number(view, made)
    return f"the {noun(view, made)}" + (f" (step {number})" if number else "")


def _error_divisor(view: View, slip: Slip) -> str:
    divisor = view.solution.conventions.divisor.replace("-", " − ")
    if slip.detail in ("1", "mean"):
        by = "n" if slip.detail == "mean" else divisor
        return (
            f"You divided by ${by}$, which gives an average. The error here is the plain sum of "
            "the squared residuals."
        )
    return f"You multiplied the dropped variance by the wrong count. It was divided by ${divisor}$."


def _divisor(view: View, key: Key, slip: Slip, numbers: bool) -> Text:
    rules = view.solution.conventions
    in_sd = slip.kind == "sd-divisor"
    used: Divisor = "n" if slip.detail == "n" else "1" if slip.detail == "1" else "n-1"
    due = (rules.sd_divisor or rules.divisor) if in_sd else rules.divisor

    def named(divisor: Divisor) -> Inline:
        value = divisor_value(divisor, view.solution.n)
        return (
            maths(f"# = {value}", divisor_symbol(divisor)) if numbers else divisor_symbol(divisor)
        )

    where = "" if slip.step == key.step else f" in {_place(view, key, slip)}"
    did = (
        say(f"You didn’t divide{where}")
        if used == "1"
        else say(f"You divided by #{where}", named(used))
    )
    does = say("doesn’t divide at all") if due == "1" else say("divides by #", named(due))
    option = "--sd-divisor" if in_sd and rules.standardize else "--divisor"
    cure = (
        ()
        if in_sd and used == "1"
        else say(view.tip(f" If your course does as you did, add `{option} {used}`."))
    )
    return (*did, ", and this solution ", *does, ".", *cure)
