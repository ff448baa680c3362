"""A simulated student who works PCA by hand, written without sight of the marker.

Numbers are Fractions, so that ties and cut-offs fall as they do on a calculator's display.
"""

import math
import random
from collections import namedtuple
from fractions import Fraction
from itertools import combinations

import numpy as np

Sheet = namedtuple("Sheet", "question lines text slip precision ways")
# `entry` is an index tuple; a polynomial's starts after the leading 1. `units` counts the last
# place of the student's habit, on an exact line too.
Slip = namedtuple("Slip", "line entry honest written units kind")

WAYS = {
    "exact_lines": [0, 0, 0, 0, 0, 1, 2, 3, 4],  # how many opening lines stay as fractions
    "products": ["written", "written", "summed on the calculator"],
    "division": ["divide", "divide", "divide", "reciprocal"],
    "moments": ["deviations", "deviations", "raw sums"],
    "correlation": ["standardized data", "unit diagonal", "covariance over sds"],
    "roots": ["formula", "half trace", "solver"],
    "last_root": ["solved", "solved", "from trace"],
    "rows": ["first", "first", "last", "largest"],
    "direction": ["cofactors", "first is 1", "last is 1"],
    "last_vector": ["solved", "solved", "perpendicular"],
    "ratios": ["eigenvalue sum", "eigenvalue sum", "trace", "last is the rest"],
    "error": ["residuals", "dropped eigenvalues", "dropped scores", "total less kept"],
}
TEN = Fraction(10)


class Impossible(Exception):
    """The working has reached something that a student would not hand in."""


def require(condition):
    if not condition:
        raise Impossible


def shown(x):
    """A float as a calculator holds it, so that 2.9999999999999996 is not cut to 2.99."""
    return Fraction(f"{float(x):.14g}")


class Precision(namedtuple("Precision", "digits significant cut")):
    def places(self, x):
        if self.significant and x:
            return self.digits - 1 - math.floor(math.log10(abs(x)))
        return self.digits

    def round(self, x):
        scale = TEN ** self.places(x)
        top, bottom = abs(x.numerator) * scale.numerator, x.denominator * scale.denominator
        count = top // bottom if self.cut else (2 * top + bottom) // (2 * bottom)
        return (count if x > 0 else -count) / scale

    def text(self, x):
        return f"{float(x):.{max(self.places(x), 0)}f}"


def problem(rng, p, standardize):
    n, places = rng.randint(4, 8), rng.choice([0, 0, 0, 1, 1, 2])
    common = [rng.gauss(0, 1) for _ in range(n)]
    columns = []
    for _ in range(p):
        spread = rng.choice([0.7, 1, 2, 4] if places else [1.5, 2, 3, 5, 10])
        centre, link = spread * rng.uniform(0, 5), rng.uniform(-1, 1.5)
        column = [centre + spread * (link * c + rng.gauss(0, 0.7)) for c in common]
        columns.append([round(x, places or None) for x in column])
    require(all(len(set(column)) > 1 for column in columns))
    values = np.linalg.eigvalsh((np.corrcoef if standardize else np.cov)(columns))
    require(values[0] > 0.002 * values[-1] and all(values[1:] > 1.05 * values[:-1]))
    return {
        "data": [list(row) for row in zip(*columns, strict=False)],
        "divisor": rng.choice(["n", "n-1"]),
        "standardize": standardize,
        "k": rng.randint(1, p - 1),
    }


def perpendicular(rows):
    return np.cross(*rows) if len(rows) == 2 else np.array([rows[0][1], -rows[0][0]])


class Student:
    def __init__(self, rng, question, precision, ways, slip_line, carried):
        self.rng, self.question, self.precision, self.ways = rng, question, precision, ways
        self.slip_line, self.carried = slip_line, carried
        self.lines, self.slip = {}, None
        self.round = np.frompyfunc(precision.round, 1, 1)
        self.exact = ways["exact_lines"] > 0

    def jot(self, x):
        """An intermediate as it goes on the scrap paper."""
        return x if self.exact else self.round(x)

    def products(self, x):
        return self.jot(x) if self.ways["products"] == "written" else x

    def sqrt(self, x):
        require(x >= 0)
        return shown(math.sqrt(x))

    def divide(self, x, by):
        require(np.all(by != 0))
        # Nobody turns a count into a reciprocal, or uses one with a single figure left.
        if self.ways["division"] == "reciprocal" and np.all(abs(by) < 10):
            return x * self.jot(1 / by)
        return x / by

    def write(self, name, values, terms=None):
        """Put a line on the sheet and return what is carried on. `terms[entry]` sum to an entry."""
        values = np.array(values, dtype=object)
        written = self.jot(values).copy()
        kept = (values if name in self.ways["memory"] else written).copy()
        if name == self.slip_line:
            self.slip = self.make_slip(name, written, terms)
            entry = self.slip.entry
            for at in {entry, entry[::-1]} if name == "covariance" and self.carried else {entry}:
                written[at] = self.slip.written
                if self.carried:
                    kept[at] = self.slip.written
        cells = np.empty(values.shape, dtype=object)
        for at in np.ndindex(values.shape):
            cells[at] = str(written[at]) if self.exact else self.precision.text(written[at])
            if not self.ways["pads_zeros"] and "." in cells[at] and written[at] == values[at]:
                cells[at] = cells[at].rstrip("0").rstrip(".")
        if name == "polynomial":
            powers = ["λ^3", "λ^2", "λ", ""][-len(cells) - 1 :]
            text = powers[0]
            for cell, power in zip(cells, powers[1:], strict=False):
                size = f"({cell.lstrip('-')})" if "/" in cell and power else cell.lstrip("-")
                text += f" {'-' if cell[0] == '-' else '+'} {size}{power}"
        elif cells.ndim == 2:
            text = "[" + "; ".join(", ".join(row) for row in cells) + "]"
        else:
            text = ", ".join(cells)
        self.lines[name] = text
        self.exact = len(self.lines) < self.ways["exact_lines"]
        return kept

    def make_slip(self, name, line, terms):
        rng = self.rng
        entry = tuple(rng.randrange(size) for size in line.shape)
        right = line[entry]
        kinds = ["wrong digit"] * 3 + ["transposed digits", "lost sign", "decimal point"]
        kinds += ["dropped term"] * 2 * (terms is not None)
        for _ in range(20):
            kind = rng.choice(kinds) if self.carried else "random"
            wrong = self.jot(self.mistake(kind, right, [] if terms is None else terms[entry]))
            unit = TEN ** -min(self.precision.places(x) for x in (right or wrong, wrong or right))
            units = abs(wrong - right) / unit
            # A change that only turns an eigenvector round is no mistake.
            turned = name in ("e1", "e2", "e3") and all(
                abs(x + (wrong if (i,) == entry else x)) < 10 * unit for i, x in enumerate(line)
            )
            if units >= 10 and not turned:
                return Slip(name, entry, right, wrong, float(units), kind)
        raise Impossible

    def mistake(self, kind, x, terms):
        rng = self.rng
        if kind == "random":
            return x + Fraction(rng.randint(-150, 150), 100) * max(abs(x), 1)
        if kind == "lost sign":
            return -x
        if kind == "decimal point":
            return x * TEN ** rng.choice([-1, 1])
        if kind == "dropped term":
            return x - rng.choice(list(terms))
        step = Fraction(1, x.denominator) if self.exact else TEN ** -self.precision.places(x)
        digits = list(str(int(abs(x) / step)).zfill(1 if self.exact else 2))
        i = rng.randrange(len(digits))
        if kind == "wrong digit":
            digits[i] = str((int(digits[i]) + rng.choice([-1, 1, rng.randint(2, 8)])) % 10)
        else:
            digits[i : i + 2] = digits[i : i + 2][::-1]
        return int("".join(digits)) * step * (-1 if x < 0 else 1)

    def moments(self, deviations, divisor, raw=None):
        """The covariance matrix and the terms of each entry. `raw` is (data, mean), or None."""
        rows = (deviations if raw is None else raw[0]).T
        terms = self.products(rows[:, None] * rows[None, :])
        total = self.jot(terms.sum(axis=2))
        if raw is not None:
            total = self.jot(total - self.jot(len(deviations) * np.outer(raw[1], raw[1])))
        return total / divisor, terms / divisor

    def polynomial(self, c):
        minors = []
        for i, j in combinations(range(len(c)), 2):
            minors += [c[i, i] * c[j, j], -(c[i, j] ** 2)]
        terms = [-c.diagonal(), self.products(np.array(minors))]
        if len(c) == 3:  # the determinant, along the first row
            terms.append(self.products(-c[0] * self.products(perpendicular(c[1:]))))
        return self.write(
            "polynomial", [sum(t) for t in terms], {(i,): t for i, t in enumerate(terms)}
        )

    def roots(self, coefficients):
        way, jot = self.ways["roots"], self.jot
        if way == "solver" or len(coefficients) == 3:
            found = np.roots([1, *map(float, coefficients)])
            require(np.all(abs(found.imag) < 1e-9))
            found = sorted(map(shown, found.real), reverse=True)
            if way == "solver":
                return found
            # Find the largest root by trial and divide it out, which leaves a quadratic.
            b = jot(coefficients[0] + jot(found[0]))
            return [found[0], *self.roots([b, jot(coefficients[1] + jot(b * jot(found[0])))])]
        b, c = coefficients
        if way == "formula":
            root = jot(self.sqrt(jot(jot(b * b) - jot(4 * c))))
            return [(-b + root) / 2, (-b - root) / 2]
        half = jot(-b / 2)
        root = jot(self.sqrt(jot(jot(half * half) - c)))
        return [half + root, half - root]

    def direction(self, c, value):
        """Solve all but one of the equations (C - λI)v = 0."""
        p = len(c)
        shifted = self.jot(c - value * np.eye(p, dtype=int).astype(object))
        options = [perpendicular(rows) for rows in combinations(shifted, p - 1)]
        largest = max(options, key=lambda v: max(abs(v)))
        v = {"first": options[0], "last": options[-1], "largest": largest}[self.ways["rows"]]
        if max(abs(v)) * 50 < max(abs(largest)):  # those rows say little more than 0 = 0
            v = largest
        v = self.jot(v)
        pivot = {"first is 1": v[0], "last is 1": v[-1], "cofactors": 0}[self.ways["direction"]]
        return self.jot(v / pivot) if abs(pivot) * 100 > max(abs(v)) else v

    def eigenvectors(self, c, values):
        vectors = []
        for value in values:
            if len(vectors) == len(c) - 1 and self.ways["last_vector"] == "perpendicular":
                v = perpendicular(vectors)
            else:
                v = self.direction(c, value)
                v = self.divide(v, self.jot(self.sqrt(self.jot(sum(self.products(v * v))))))
            require(any(self.jot(v)))
            vectors.append(self.write(f"e{len(vectors) + 1}", v * self.rng.choice([1, 1, -1])))
        return np.array(vectors)

    def work(self):
        ways, jot, k = self.ways, self.jot, self.question["k"]
        data = np.array([[Fraction(str(x)) for x in row] for row in self.question["data"]])
        n = len(data)
        divisor = n if self.question["divisor"] == "n" else n - 1
        mean = self.write("mean", data.sum(axis=0) / n, data.T / n)
        x = self.write("centered", data - mean)
        c, terms = self.moments(x, divisor, (data, mean) if ways["moments"] == "raw sums" else None)
        if self.question["standardize"]:
            variances = jot(c.diagonal())
            self.exact = False  # a square root ends the fractions
            sd = self.write("sd", [self.sqrt(v) for v in variances])
            require(all(sd > 0))
            x = self.write("standardized", self.divide(x, sd))
            if ways["correlation"] == "covariance over sds":
                scale = self.products(np.outer(sd, sd))
                c, terms = self.divide(jot(c), scale), terms / scale[:, :, None]
            else:
                c, terms = self.moments(x, divisor)
            if ways["correlation"] != "standardized data":
                np.fill_diagonal(c, Fraction(1))
        c = self.write("covariance", c, terms)
        require(all(c.diagonal() > 0))
        values = self.roots(self.polynomial(c))
        if ways["last_root"] == "from trace":
            values[-1] = jot(c.trace()) - sum(map(jot, values[:-1]))
        values = self.write("eigenvalues", values)
        require(values[-1] > 0 and all(values[:-1] > values[1:]))
        vectors = self.eigenvectors(c, values)
        ratios = values / jot(c.trace() if ways["ratios"] == "trace" else sum(values))
        if ways["ratios"] == "last is the rest":
            ratios[-1] = 1 - sum(jot(ratios[:-1]))
        require(min(ratios) >= 0)
        self.write("ratios", ratios)
        terms = self.products(x * vectors[0])
        scores = [self.write("z1", terms.sum(axis=1), terms)]
        scores = np.array(scores + [jot(self.products(x * e).sum(axis=1)) for e in vectors[1:]])
        if ways["error"] == "residuals":
            terms = self.products(jot(x - jot(scores[:k].T @ vectors[:k])).ravel() ** 2)
        elif ways["error"] == "dropped eigenvalues":
            terms = values[k:] * divisor
        elif ways["error"] == "dropped scores":
            terms = self.products(scores[k:].ravel() ** 2)
        else:
            terms = [jot(divisor * c.trace()), *self.products(-(scores[:k].ravel() ** 2))]
        require(sum(terms) >= 0)
        self.write("reconstruction_error", [sum(terms)], {(0,): terms})


def simulate(seed, kind, every_line, precision=None):
    rng = random.Random(f"{kind} {seed}")
    # Settled before any retry, so that dead ends do not thin out a habit or a slip's line.
    p, standardize = rng.choice([2, 2, 3]), rng.random() < 1 / 3
    habit = Precision(rng.choice([2, 3, 4]), rng.random() < 0.35, rng.random() < 0.2)
    precision = precision or habit
    names = [
        "mean",
        "centered",
        *["sd", "standardized"] * standardize,
        "covariance",
        "polynomial",
        "eigenvalues",
        *["e1", "e2", "e3"][:p],
        "ratios",
        "z1",
        "reconstruction_error",
    ]
    ways = {step: rng.choice(options) for step, options in WAYS.items()}
    if standardize:
        ways["exact_lines"] = min(ways["exact_lines"], 2)
    ways["memory"] = rng.sample(names[:-1], rng.choice([0, 0, 0, 1, 2, len(names) - 1]))
    ways["pads_zeros"] = rng.random() < 0.3
    slip_line = None if kind == "honest" else rng.choice(names)
    chance = 0 if every_line else rng.choice([0, 0, 0.15, 0.4])
    ways["left_out"] = [
        name
        for name in names
        if rng.random() < chance and name not in (slip_line, "eigenvalues", "e1")
    ]
    while True:
        try:
            question = problem(rng, p, standardize)
            student = Student(rng, question, precision, ways, slip_line, carried=kind == "slip")
            student.work()
        except Impossible:
            continue
        lines = {name: student.lines[name] for name in names if name not in ways["left_out"]}
        text = "".join(f"{name} = {value}\n" for name, value in lines.items())
        return Sheet(question, lines, text, student.slip, precision, ways)


def honest(seed, precision=None):
    """A sheet with no slips. `precision` replaces the student's own habit."""
    return simulate(seed, "honest", False, precision)


def one_slip(seed, every_line=True):
    """One entry is out by ten units or more, and the later lines follow from it."""
    return simulate(seed, "slip", every_line)


def one_wrong_entry(seed):
    """One entry is out by ten units or more, and is neither carried on nor mirrored."""
    return simulate(seed, "wrong entry", False)
