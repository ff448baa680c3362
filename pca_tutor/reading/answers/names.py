"""What students call each line."""

import re
import unicodedata

# Each line's own name, then its others, without spaces or underscores.
_NAMES = {
    "name": "student studentname",
    "variant": "",
    "mean": "means meanvector mu μ m xbar x̄ average averages centroid",
    "centered": "centred b xc deviations centereddata centreddata centeredmatrix centredmatrix "
    "meancentered meancentred centering centring x-μ x-mu x-mean",
    "sd": "sds std stdev stddev σ sigma standarddeviation standarddeviations",
    "standardized": "standardised scaled y zscores standardizeddata standardiseddata "
    "standardizedmatrix standardisedmatrix",
    "covariance": "cov c s covar covmatrix covariancematrix covariances scatter scattermatrix",
    "correlation": "corr cor r correlationmatrix correlations",
    "polynomial": "poly charpoly characteristic characteristicpolynomial characteristicequation "
    "equation f(λ) p(λ) f(x) p(x) det(c-λi) det(λi-c) det(r-λi) det(s-λi) |c-λi| |s-λi|",
    "eigenvalues": "eigenvalue eigvals eigval evals eigs eig λ λs l",
    "trace": "tr totalvariance",
    "v": "direction directions eigenvector eigenvectors eigvec eigvecs evec evecs vector",
    "e": "u w unit unitvector unitvectors uniteigenvector uniteigenvectors component components "
    "principalcomponent principalcomponents normalizedeigenvector normalisedeigenvector",
    "pc": "pcs",
    "loadings": "loading",
    "ratios": "ratio share shares proportion proportions explained explainedvariance pve evr "
    "varianceexplained explainedvarianceratio explainedvarianceratios varianceratio "
    "varianceratios proportionofvariance percent percentages",
    "cumulative": "cum cumsum cumulativeratio cumulativeratios cumulativevariance "
    "cumulativeproportion",
    "kept": "k keep",
    "z": "score scores pcscores projected projecteddata transformed",
    "projection": "projections newpoint newscores",
    "reconstruction": "reconstructed xhat x̂",
    "reconstruction_error": "error sse rss squarederror reconerror",
}
_STEPS = {
    other: step
    for step, others in _NAMES.items()
    for other in (step.replace("_", ""), *others.split())
}
# With a number after them, these letters mean something else.
_NUMBERED = {"s": "sd", "y": "z", "t": "z", "r": "ratios"}

# A number after one of these picks a single entry of the line: λ2.
LISTS = ("mean", "sd", "eigenvalues", "ratios", "cumulative")
# A number after one of these picks a component or a new point: e2.
FAMILIES = ("v", "e", "pc", "z", "loadings", "projection")
SUGGESTIONS = (
    *(step for step in _NAMES if step not in FAMILIES),
    *(
        "eigenvectors",
        "components",
        "scores",
        "loadings",
        "projection",
        "lambda1",
        "v1",
        "e1",
        "z1",
    ),
)


# Names for one entry, put in the form that has its features in brackets.
_ENTRY_NAMES = (
    (r"(c|cov|corr?|[sr](?=.*,))\[?(\d+?),?(\d+)\]?", r"\1(\2,\3)"),
    (r"var(?:iance)?\((.+)\)", r"cov(\1,\1)"),
    ("([xyz])(?:bar|\u0304)", r"mean(\1)"),
    ("ȳ", "mean(y)"),
)


def compact(label: str) -> str:
    text = unicodedata.normalize("NFKC", label).replace("Σ", "cov").lower()
    return re.sub(r"\\?lamb?da", "λ", re.sub("[−–]", "-", re.sub(r"[\s_{}$*\\]", "", text)))


def bracketed(label: str) -> tuple[str, ...]:
    """What `identify` passes over, unless it says nothing new: `cov(x, y)` gives ("x", "y")."""
    text = _standard(label)
    match = re.search(r"\((.*)\)", text)
    if not match or text in _STEPS or match[1] == "%" or identify(match[1]) == identify(label):
        return ()
    words = tuple(match[1].split(","))
    step, _ = identify(label) or ("", None)
    in_order = len(words) > 1 and all(identify(w) == (step, i) for i, w in enumerate(words, 1))
    return () if in_order else words


def _standard(label: str) -> str:
    text = compact(label)
    for pattern, form in _ENTRY_NAMES:
        if match := re.fullmatch(pattern, text):
            return match.expand(form)
    return re.sub(r"\((?:pc)?(\d+)\)", r"\1", text)


def identify(label: str) -> tuple[str, int | None] | None:
    """A label's step and number: `Lambda_2` gives ("eigenvalues", 2)."""
    text = _standard(label)
    for key in (text, re.sub(r"\(.*\)|[-.]", "", text)):
        if key in _STEPS:
            return _STEPS[key], None
        if numbered := re.fullmatch(r"(\D+?)(?:(?:on)?pc)?(\d{1,3})|pc(\d{1,3})(\D+)", key):
            base, index = numbered[1] or numbered[4], int(numbered[2] or numbered[3])
            step = _NUMBERED.get(base) or _STEPS.get(base)
            if step and step in LISTS + FAMILIES:
                return step, index
    return None
