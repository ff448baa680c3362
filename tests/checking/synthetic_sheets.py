"""Random problems, and the sheets of a simulated student who shares no code with the marker."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from random import Random

from mpmath import mp

from pca_tutor.pca.dataset import Dataset
from pca_tutor.pca.question import Conventions, Question

# Each mistake that can be injected, and the cause that should be named for it.
MISTAKES = {
    "other divisor": "divisor",
    "no divisor": "divisor",
    "other divisor in the sd": "divisor",
    "not centred": "not-centered",
    "not centred at projection": "not-centered",
    "not standardised": "not-standardized",
    "rows for columns": "transposed",
    "sign in the determinant": "sign",
    "sign in the covariance": "sign",
    "sign in an eigenvector": "sign",
    "not normalised": "not-normalized",
    "unsorted": "unsorted",
    "wrongly paired": "unsorted",
    "sd for variance": "sd-for-variance",
    "covariance rounded early": "rounding",
}
MATRICES = ("centered", "standardized", "covariance")


@dataclass(frozen=True)
class Problem:
    rows: tuple
    divisor: str
    sd_divisor: str | None

    @property
    def question(self):
        conventions = Conventions(self.divisor, True, self.sd_divisor)
        return Question(Dataset.of(self.rows), conventions, components=1)


def problem(rng: Random) -> Problem:
    """Two to four features, with eigenvalues that are clearly apart."""
    while True:
        p = rng.choice([2, 2, 3, 4])
        rows = tuple(
            tuple(rng.randint(-4, 12) for _ in range(p)) for _ in range(rng.randint(p + 2, 8))
        )
        sd_divisor = rng.choice([None, None, None, "n-1", "n"])
        made = Problem(rows, rng.choice(["n-1", "n-1", "n"]), sd_divisor)
        if all(len(set(column)) > 1 for column in zip(*rows, strict=True)):
            values = work(made)["eigenvalues"]
            if all(a - b > 0.02 for a, b in zip(values, [*values[1:], 0], strict=True)):
                return made


@mp.workdps(45)
def work(made: Problem, mistake: str = "", rng: Random | None = None) -> dict | None:
    """Each line's values as a flat list of fractions, or None if the mistake can't be made."""
    rng = rng or Random(0)
    x = mp.matrix(made.rows)
    if mistake == "rows for columns":
        x = x.T
    n, p = x.rows, x.cols
    other = {"n": "n-1", "n-1": "n"}
    count = {"n": n, "n-1": n - 1}
    divisor = {"other divisor": count[other[made.divisor]], "no divisor": 1}.get(
        mistake, count[made.divisor]
    )
    mean = [mp.fsum(x[:, j]) / n for j in range(p)]
    centred = x - mp.matrix([mean] * n)
    b = x if mistake == "not centred" else centred
    lines = {"mean": mean, "centered": b}
    scale = mp.eye(p)
    if made.sd_divisor:
        used = other[made.sd_divisor] if mistake == "other divisor in the sd" else made.sd_divisor
        lines["sd"] = [mp.norm(b[:, j]) / mp.sqrt(count[used]) for j in range(p)]
        if min(lines["sd"]) < 1e-9:
            return None
        if mistake != "not standardised":
            scale = mp.diag([1 / s for s in lines["sd"]])
        lines["standardized"] = b * scale
    y = b * scale
    c = y.T * y / divisor
    if mistake == "sign in the covariance":
        i, j = rng.sample(range(p), 2)
        c[i, j] = c[j, i] = -c[i, j]
    lines["covariance"] = c.copy()
    if mistake == "covariance rounded early":
        c = c.apply(lambda entry: mp.floor(abs(entry) * 10 + 0.5 + 1e-9) / 10 * mp.sign(entry))
    found, vectors = mp.eigsy(c)
    order = list(range(p)) if mistake == "unsorted" else list(reversed(range(p)))
    values = [found[i] for i in order]
    units = [vectors[:, i] * rng.choice([1, -1]) for i in order]
    polynomial = [mp.mpf(1)]
    for value in values:
        polynomial = [
            a - value * b for a, b in zip([*polynomial, 0], [0, *polynomial], strict=True)
        ]
    if mistake == "sign in the determinant":
        if p > 2:
            return None
        polynomial[2] = c[0, 0] * c[1, 1] + c[0, 1] ** 2
        if (square := polynomial[1] ** 2 - 4 * polynomial[2]) <= 1e-9:
            return _fractions(lines | {"polynomial": polynomial})
        values = [(-polynomial[1] + way * mp.sqrt(square)) / 2 for way in (1, -1)]
        return _fractions(lines | {"polynomial": polynomial, "eigenvalues": values})
    if mistake == "sd for variance":
        values = list(map(mp.sqrt, values))
    if mistake == "wrongly paired":
        units[:2] = units[1::-1]
    if mistake == "sign in an eigenvector":
        units[0][rng.randrange(p)] *= -1
    if mistake == "not normalised":
        units[0] /= rng.choice([entry for entry in units[0] if abs(entry) > 0.1])
    lines |= {"polynomial": polynomial, "eigenvalues": values}
    lines |= {f"e{i + 1}": units[i] for i in range(min(p, len(made.rows[0]), n - 1))}
    lines["ratios"] = [value / mp.fsum(values) for value in values]
    lines["z1"] = (x * scale if mistake == "not centred at projection" else y) * units[0]
    return _fractions(lines)


def _fractions(lines):
    """To 30 places, so that what is exactly 1/2 rounds as 1/2 does."""
    return {
        name: [Fraction(int(mp.nint(mp.re(x) * 10**30)), 10**30) for x in values]
        for name, values in lines.items()
    }


def decimal(value: Fraction, places: int, cut: bool = False) -> str:
    units = floor(abs(value) * 10**places + (0 if cut else Fraction(1, 2)))
    digits = str(units).zfill(places + 1)
    return f"{'-' * (value < 0 < units)}{digits[:-places]}.{digits[-places:]}"


def rational(value: Fraction) -> Fraction | None:
    simple = value.limit_denominator(10**6)
    return simple if abs(simple - value) < Fraction(1, 10**25) else None


def number(value: Fraction, rng: Random, places: int, cut: bool) -> str:
    """Exactly, in one of several forms, when it is a fraction or the root of one."""
    if rng.random() < 0.6 and (simple := rational(value)) is not None:
        top, bottom = simple.as_integer_ratio()
        return rng.choice(
            [str(simple), str(simple), f"{2 * top}/{2 * bottom}", f"({top})/{bottom}"]
        )
    if rng.random() < 0.8 and (square := rational(value * value)):
        top, bottom = square.as_integer_ratio()
        forms = [f"√({square})", f"sqrt({top * bottom})/{bottom}", f"{top}^(1/2)/√{bottom}"]
        return "-" * (value < 0) + rng.choice(forms)
    return decimal(value, places, cut)


def typed(name: str, texts: list[str], width: int, rng: Random) -> str:
    """One line, in one of the layouts that students use."""
    if name == "polynomial":
        letter = rng.choice(["λ", "x", "lambda", "l"])
        terms = [f"({text})*{letter}^{len(texts) - 1 - i}" for i, text in enumerate(texts)]
        body = rng.choice(["{}", "{} = 0", "-3({}) = 0"]).format(" + ".join(terms))
    elif name in MATRICES:
        rows = [texts[i : i + width] for i in range(0, len(texts), width)]
        start, within, between, end = rng.choice(
            [
                ("[", ", ", "; ", "]"),
                ("[[", ", ", "], [", "]]"),
                ("\n", " ", "\n", ""),
                ("(", " ", "; ", ")"),
            ]
        )
        body = start + between.join(map(within.join, rows)) + end
    else:
        start, between, end = rng.choice(
            [("", ", ", ""), ("(", ", ", ")ᵀ"), ("[", "; ", "]"), ("[", " ", "]")]
        )
        body = start + between.join(texts) + end
    label = rng.choice(
        [name, name.upper(), {"covariance": "cov", "centered": "centred"}.get(name, name)]
    )
    return f"{label}{rng.choice([' = ', '=', ': '])}{body.replace('-', rng.choice('-−'))}"


def sheet(lines: dict, names, rng: Random, places=(3, 5), cut: bool = False) -> str:
    """The lines named, in any order."""
    texts = []
    for name in names:
        kept = rng.randint(*places)
        cells = [number(value, rng, kept, cut) for value in lines[name]]
        texts.append(typed(name, cells, len(lines["mean"]), rng))
    rng.shuffle(texts)
    return "\n".join(texts)


def differs(name: str, given: list, true: list) -> bool:
    """By more than rounding to three places could hide. Vectors and scores may have either sign."""
    ways = (1, -1) if name[0] in "ez" and name[1].isdigit() else (1,)
    return len(given) != len(true) or all(
        any(abs(a - way * b) > Fraction(2, 1000) for a, b in zip(given, true, strict=True))
        for way in ways
    )
