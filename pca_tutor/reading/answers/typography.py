"""The many ways to type one sign, brought down to the few that the grammar knows."""

import re
import unicodedata

from pca_tutor.reading.text import plain

_SIGNS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑‒﹣", "-"),
        **dict.fromkeys("×·⋅∙•∗", "*"),
        **dict.fromkeys("÷⁄∕", "/"),
        **dict.fromkeys("≈≃≅~⇒⟹→", "="),
        **dict.fromkeys("ᵀ⊤’′", "'"),
        **dict.fromkeys("{⟨〈<", "("),
        **dict.fromkeys("}⟩〉>", ")"),
        **dict.fromkeys('⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠$`"“”', " "),
        "&": ",",
    }
)
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
# These would lose their meaning in Unicode's compatibility form, which turns 3² into 32.
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]+")
_VULGAR = re.compile(r"(\d{0,9})([¼-¾⅐-⅞])")
# What R prints beside its numbers: [1] before a vector, and [1,] and [,1] round a matrix.
_R_MARGINS = re.compile(r"^ ?\[\d+,?\](?= +[-\d.])|\[,\d+\]")

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\begin\([pb]?matrix\)", "["),
        (r"\\end\([pb]?matrix\)", "]"),
        (r"\\\\", ";"),
        (r"\\(?:left|right|[,;! ])", ""),
        (r"\\(?:cdot|times)", "*"),
        (r"\\approx|\bapprox\.?|= ?=", "="),
        (r"\\[dt]?frac", "⅟"),
        (r"(?<=\d) ?x ?(?=10 ?\^)", "*"),
        (r"\\pm|\+/-", "±"),
        (r"\\%| ?per ?cent", "%"),
        (r"\*\*", "^"),
        (r"(?:\\|\b(?:np|math)\.)?(?:sqrt|root)", "√"),
        (r"\\?(?:lambda|lamda)", "λ"),
        (r"\b(?:np\.)?(?:array|matrix|diag|c)(?=\()", ""),
        (r"^t(\([^t,]*,[^t]*\))$", r"\1'"),
        (r"(?<=[)\]]) ?(?:\^ ?(?:t|\(t\)|')|\.?t\b)", "'"),
        (r"(?:, ?)?\b(?:and|or)\b", ","),
        (r"(?<=\d)\.\.\.|(?<=[\d)\]%])\.$", ""),
        # A number repeated as a decimal in brackets: 3/4 (75%).
        (r"(?<=[\d)]) \(=? ?(-?\d*\.\d+%?|\d+%)\)(?= ?(?:[,;\n]|$))", r" = \1"),
        # A line break starts a new row, unless the row is plainly unfinished.
        (r"(?<=[(\[,;=+*/-])\n|\n(?=[)\]=,;])", " "),
        (r"\n", ";"),
        (r"(?<![,;])(?<![,;] )(?:[,;] ?)++(?=[)\]]|$)", ""),
    )
]


def standard(text: str) -> str:
    """The answer in lower case, on one line, with one spelling for each sign."""
    lines = (" ".join(_characters(line).split()) for line in text.split("\n"))
    text = "\n".join(filter(None, lines))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _characters(line: str) -> str:
    line = _RAISED.sub(lambda match: f"^({match[0].translate(_SUPERSCRIPTS)})", plain(line))
    line = _VULGAR.sub(lambda match: f"({match[1] or 0}+{match[2]})", line)
    line = unicodedata.normalize("NFKC", re.sub("[=-]>", "=", line).translate(_SIGNS))
    return _R_MARGINS.sub("", line.translate(_SIGNS).lower())
