"""Why each step is done, for someone with one course in linear algebra."""

from typing import assert_never

from pca_tutor.document.blocks import Block
from pca_tutor.document.shorthand import paragraph
from pca_tutor.explain.view import Step, View


def reason(view: View, step: Step) -> list[Block]:
    return [paragraph(text, tone="why") for text in _reason(view, step)]


def _reason(view: View, step: Step) -> list[str]:
    solution, c = view.solution, view.letter
    match step:
        case "mean":
            return [
                "Think of each sample as a point, with one axis for each feature. PCA looks for "
                "the directions in which this cloud of points is most spread out. Spread is "
                "measured from the cloud’s centre, so we find the centre first."
            ]
        case "centered" if solution.conventions.center:
            return [
                "Subtracting the mean slides the cloud until its centre is at the origin, without "
                "changing its shape. If we skipped this, the first direction would tend to point "
                "from the origin at the cloud, rather than along it."
            ]
        case "centered":
            return [
                "Without centring, spread is measured from the origin, not from the mean. The "
                "first component is then the best line through the origin. Below, “the centre” is "
                "the origin, and “variance” is this spread about it."
            ]
        case "standardized":
            return [
                "Variance depends on units: a length varies a million times more in millimetres "
                "than in metres. Dividing each feature by its standard deviation removes the "
                "units, so that every feature has an equal say."
            ]
        case "covariance" | "eigenvalues" | "eigenvectors" if solution.p == 1:
            return ["With one feature there is only one direction, and it has all the variance."]
        case "covariance":
            return [_covariance(view)]
        case "eigenvalues":
            return _eigenvalues(view)
        case "eigenvectors":
            return [
                "Each eigenvalue says how much variance there is, and its eigenvector says in "
                "which direction. The equations fix only the direction, since any multiple of a "
                "solution is a solution. We choose length 1, so that positions along it are "
                "true distances.",
                f"The second component is the best direction at right angles to the first, so that "
                f"it adds only what the first misses. Because ${c}$ is symmetric, the other "
                f"eigenvectors can all be taken at right angles to $e_1$. Among such directions, "
                f"the same argument picks the next largest eigenvalue, and so on.",
            ]
        case "variance":
            return [
                f"The sum of the diagonal, $tr {c}$, is the features’ total variance, and the "
                "eigenvalues add up to the same. So PCA neither makes nor loses variance: it "
                "shares it out again, with as much as possible in the first components."
            ]
        case "projection":
            return [
                "The components are a new set of axes. A sample’s *score* is its coordinate on "
                "one of them: the dot product with a unit vector gives the signed distance along "
                "that vector, to the foot of the perpendicular from the sample."
            ]
        case _:
            assert_never(step)


def _covariance(view: View) -> str:
    row = view.row_letter
    divisors = {
        "n-1": " Dividing by $n − 1$, not $n$, corrects for measuring from the sample’s own mean.",
        "n": " Dividing by $n$ treats these samples as the whole population.",
        "1": " Nothing is divided here, so “variance” below means the plain sum of squares. That "
        "scales the eigenvalues, but changes no direction.",
    }
    conventions = view.solution.conventions
    return (
        f"One matrix sums up the cloud’s shape, with an entry ${view.letter.lower()}_ij$ for each "
        f"pair of features $i$ and $j$. A product ${row}_i {row}_j$ is positive when a "
        "sample is on the same side of the centre in both, and negative when it is on "
        "opposite sides. Adding over the samples shows which is usual. On the diagonal the "
        "products are squares, and measure each feature’s own spread."
    ) + divisors[conventions.divisor] * (conventions.center or conventions.divisor == "1")


def _eigenvalues(view: View) -> list[str]:
    c, data = view.letter, view.row_letter.upper()
    named = (
        "" if view.solution.has_samples else f", where the rows of ${data}$ are the centred samples"
    )
    squares = f"({data}w)ᵀ({data}w)"
    divisor = view.solution.conventions.divisor.replace("-", " − ")
    spread = squares if divisor == "1" else f"{squares}/({divisor})"
    variance = f"Var({data}w) = " * view.is_variance + f"{spread} = wᵀ{c}w"
    return [
        f"Why eigenvalues? Pick a direction: a vector $w$ of length 1. The samples’ positions "
        f"along it are ${data}w${named}. Their variance comes from the sum of their squares: "
        f"${variance}$. We want the $w$ that makes this largest.",
        f"Turn $w$ a little, by a small step $d$ at right angles to it. The variance changes by "
        f"about $2dᵀ{c}w$. At the best $w$ no turn helps, so this is zero for every such $d$. That "
        f"means ${c}w$ points along $w$ itself: ${c}w = λw$. So the best direction is an "
        f"eigenvector, and its variance is $wᵀ{c}w = λwᵀw = λ$. The largest eigenvalue wins.",
        f"Finally, $({c} − λI)w = 0$ has a solution other than $w = 0$ only if ${c} − λI$ has no "
        "inverse, that is, only if its determinant is zero.",
    ]
