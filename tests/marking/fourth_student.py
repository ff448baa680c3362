"""A simulated student who works PCA homework by hand with a pocket calculator."""

import math
import random
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction as F

import numpy as np

Sheet = namedtuple("Sheet", "question lines text slip precision ways")
# An entry is (row, column) in a matrix and (position,) elsewhere. Position 0 of the polynomial
# is its leading 1. Units are those of the last place that the student's habit keeps.
Slip = namedtuple("Slip", "line entry honest written units")

WAYS = {
    "sd": ["deviations", "deviations", "raw sums"],
    "standardized": ["divide", "divide", "times reciprocal"],
    "covariance": ["deviations", "deviations", "times reciprocal", "raw sums"],
    "correlation": ["z products", "z products, ones on diagonal", "covariance over sds"],
    "determinant": ["cofactors", "Sarrus"],
    "quadratic": ["formula", "formula", "half trace", "solver", "second from trace"],
    "cubic": ["solver", "solver", "Newton, divide out", "Newton, sum and product"],
    "null vector": ["first entry 1", "last entry 1", "cross multiply"],
    "rows": ["top", "top", "bottom"],
    "last vector": ["solve", "solve", "perpendicular"],
    "normalise": ["divide", "divide", "times reciprocal"],
    "sign": ["as found", "first positive", "largest positive"],
    "ratios": ["over sum", "over sum", "over trace", "last is the rest"],
    "error": ["reconstruct", "reconstruct", "dropped eigenvalues", "dropped scores", "Pythagoras"],
}
EXACT_RUNS = [
    ("mean",),
    ("mean", "centered"),
    ("mean", "centered", "covariance"),
    ("mean", "centered", "covariance", "polynomial"),
]


class Impossible(Exception):
    """The student has reached something that they would not hand in."""


def require(condition):
    if not condition:
        raise Impossible


def decimal(x):
    return Decimal(x.numerator) / x.denominator


def sqrt(x):
    require(x >= 0)
    return F(decimal(x).sqrt())


class Precision(namedtuple("Precision", "digits significant cut")):
    """The student's habit. Calling it shortens a number; ties go away from zero."""

    def __str__(self):
        kind = "sf" if self.significant else "dp"
        return f"{self.digits} {kind} {'cut' if self.cut else 'rounded'}"

    def places(self, x):
        return self.digits - 1 - decimal(x).adjusted() if self.significant else self.digits

    def unit(self, x):
        return F(10) ** -self.places(x)

    def __call__(self, x):
        x = F(x)
        unit = self.unit(x)
        size = math.floor(abs(x) / unit + (0 if self.cut else F(1, 2))) * unit
        return size if x >= 0 else -size


def dot(u, v, r):
    return r(sum(r(a * b) for a, b in zip(u, v, strict=False)))


def cross(u, v, r):
    return [r(r(u[i] * v[j]) - r(u[j] * v[i])) for i, j in ((1, 2), (2, 0), (0, 1))]


def solver(poly):
    """The calculator's equation mode: real roots to ten figures, descending."""
    roots = np.roots([float(c) for c in poly])
    require(not np.iscomplexobj(roots))
    return sorted((F(f"{x:.10g}") for x in roots), reverse=True)


class Student:
    """One pass through a problem. `change` is (line, entry, value), written and carried on."""

    def __init__(self, question, habit, ways, change=None):
        self.habit, self.ways, self.change, self.values = habit, ways, change, {}
        self.data = [[F(str(x)) for x in row] for row in question["data"]]
        self.n, self.p, self.k = len(self.data), len(self.data[0]), question["k"]
        self.divisor = self.n - (question["divisor"] == "n-1")
        self.standardize = question["standardize"]

    def shorten(self, line):
        return F if line in self.ways["exact"] else self.habit

    def write(self, line, values):
        if self.change and self.change[0] == line:
            _, entry, value = self.change
            replace(values, entry, value)
            if line == "covariance":
                replace(values, entry[::-1], value)
        self.values[line] = values
        return values

    def work(self):
        r, habit = self.shorten("mean"), self.habit
        mean = self.write(
            "mean", [r(sum(column) / self.n) for column in zip(*self.data, strict=False)]
        )
        r = self.shorten("centered")
        table = self.write(
            "centered", [[r(x - m) for x, m in zip(row, mean, strict=False)] for row in self.data]
        )
        if self.standardize:
            variances = [self.moment(table, j, j, self.ways["sd"], habit) for j in range(self.p)]
            sd = self.write("sd", [habit(sqrt(v)) for v in variances])
            require(min(sd) > 0)
            way = self.ways["standardized"]
            table = [
                [self.divide(x, s, way) for x, s in zip(row, sd, strict=False)] for row in table
            ]
            self.write("standardized", table)
        cov = self.write("covariance", self.covariance(table))
        require(all(cov[j][j] > 0 for j in range(self.p)))
        poly = self.write("polynomial", self.polynomial(cov))
        roots = self.quadratic(*poly[1:]) if self.p == 2 else self.cubic(poly)
        roots = self.write("eigenvalues", sorted(roots, reverse=True))
        require(all(a > b for a, b in zip(roots, [*roots[1:], 0], strict=False)))
        vectors = []
        for i, root in enumerate(roots):
            vectors.append(self.write(f"e{i + 1}", self.eigenvector(cov, root, vectors)))
            require(0 < max(map(abs, vectors[-1])) <= F(105, 100))
        require(min(self.write("ratios", self.ratios(cov, roots))) >= 0)
        scores = [[dot(row, e, habit) for row in table] for e in vectors]
        self.write("z1", scores[0])
        error = self.write("reconstruction_error", [self.error(table, roots, vectors, scores)])
        require(error[0] >= 0)
        return self.values

    def divide(self, x, y, way):
        r = self.habit
        return r(x * r(1 / y)) if way == "times reciprocal" else r(x / y)

    def moment(self, table, i, j, way, r):
        if way == "raw sums":
            mean = self.values["mean"]
            products = r(sum(r(row[i] * row[j]) for row in self.data))
            total = r(products - r(self.n * mean[i] * mean[j]))
        else:
            total = dot([row[i] for row in table], [row[j] for row in table], r)
        if way == "times reciprocal":
            return r(total * r(F(1, self.divisor)))
        return r(total / self.divisor)

    def covariance(self, table):
        r = self.shorten("covariance")
        way = self.ways["correlation" if self.standardize else "covariance"]

        def entry(i, j):
            if self.standardize and i == j and way != "z products":
                return F(1)
            if way == "covariance over sds":
                spread = r(self.values["sd"][i] * self.values["sd"][j])
                return r(self.moment(self.values["centered"], i, j, "deviations", r) / spread)
            return self.moment(table, i, j, way, r)

        return [[entry(i, j) for j in range(self.p)] for i in range(self.p)]

    def polynomial(self, c):
        r = self.shorten("polynomial")
        trace = r(sum(c[i][i] for i in range(self.p)))
        minors = r(
            sum(r(r(c[i][i] * c[j][j]) - r(c[i][j] ** 2)) for i in range(self.p) for j in range(i))
        )
        if self.p == 2:
            return [F(1), -trace, minors]
        if self.ways["determinant"] == "cofactors":
            det = dot(c[0], cross(c[1], c[2], r), r)
        else:
            det = r(
                sum(
                    r(c[0][j] * c[1][(j + 1) % 3] * c[2][(j + 2) % 3])
                    - r(c[0][j] * c[1][(j + 2) % 3] * c[2][(j + 1) % 3])
                    for j in range(3)
                )
            )
        return [F(1), -trace, minors, -det]

    def quadratic(self, b, c):
        r, way = self.habit, self.ways["quadratic"]
        if way == "solver":
            return [r(x) for x in solver([1, b, c])]
        if way == "half trace":
            half = r(-b / 2)
            root = r(sqrt(r(r(half * half) - c)))
            return [r(half + root), r(half - root)]
        root = r(sqrt(r(r(b * b) - r(4 * c))))
        first = r(r(root - b) / 2)
        return [first, r(-b - first) if way == "second from trace" else r(r(-b - root) / 2)]

    def cubic(self, poly):
        r, way = self.habit, self.ways["cubic"]
        if way == "solver":
            return [r(x) for x in solver(poly)]
        _, b, c, d = poly
        x = r(-b)  # The trace lies above the largest root.
        for _ in range(12):
            step = r(r(x**3 + b * x * x + c * x + d) / r(3 * x * x + 2 * b * x + c))
            x, before = r(x - step), x
            if x == before:
                break
        require(abs(step) <= 2 * r.unit(x))
        linear = r(b + x)
        constant = r(c + r(linear * x)) if way == "Newton, divide out" else r(-d / x)
        return [x, *self.quadratic(linear, constant)]

    def null_vector(self, cov, root):
        """Solve (C - λI)v = 0 from all rows but one, moving on if those rows give nothing."""
        r, way = self.habit, self.ways["null vector"]
        rows = [
            [r(x - root) if i == j else r(x) for j, x in enumerate(row)]
            for i, row in enumerate(cov)
        ]
        if self.ways["rows"] == "bottom":
            rows.reverse()
        for i, row in enumerate(rows):
            v = [row[1], -row[0]] if self.p == 2 else cross(row, rows[(i + 1) % 3], r)
            if any(v):
                pivot = v[0 if way == "first entry 1" else -1]
                return v if way == "cross multiply" or not pivot else [r(x / pivot) for x in v]
        raise Impossible

    def eigenvector(self, cov, root, found):
        r = self.habit
        if len(found) == self.p - 1 and self.ways["last vector"] == "perpendicular":
            e = [-found[0][1], found[0][0]] if self.p == 2 else cross(*found, r)
        else:
            v = self.null_vector(cov, root)
            length = r(sqrt(dot(v, v, r)))
            e = [self.divide(x, length, self.ways["normalise"]) for x in v]
        lead = {"as found": 1, "first positive": e[0], "largest positive": max(e, key=abs)}
        return [-x for x in e] if lead[self.ways["sign"]] < 0 else e

    def ratios(self, cov, roots):
        r, way = self.habit, self.ways["ratios"]
        total = r(sum(cov[i][i] for i in range(self.p)) if way == "over trace" else sum(roots))
        shares = [r(x / total) for x in roots]
        if way == "last is the rest":
            shares[-1] = r(1 - sum(shares[:-1]))
        return shares

    def error(self, table, roots, vectors, scores):
        r, way, k = self.habit, self.ways["error"], self.k
        if way == "dropped eigenvalues":
            return r(self.divisor * r(sum(roots[k:])))
        if way == "dropped scores":
            return r(sum(dot(z, z, r) for z in scores[k:]))
        if way == "Pythagoras":
            total = r(sum(dot(row, row, r) for row in table))
            return r(total - r(sum(dot(z, z, r) for z in scores[:k])))
        residuals = [
            [
                r(x - dot([z[i] for z in scores[:k]], [e[j] for e in vectors[:k]], r))
                for j, x in enumerate(row)
            ]
            for i, row in enumerate(table)
        ]
        return r(sum(dot(row, row, r) for row in residuals))


def replace(values, entry, value):
    (values[entry[0]] if len(entry) == 2 else values)[entry[-1]] = value


def number(x, habit, exact=False, pad=False):
    if exact and (x * 10**4).denominator != 1:
        return str(x)
    if pad and x and not exact:
        return f"{decimal(x):.{max(habit.places(x), 0)}f}"
    return f"{decimal(x):f}"


def line_text(line, values, habit, ways):
    def show(x):
        return number(x, habit, line in ways["exact"], ways["trailing zeros"])

    if line == "polynomial":
        powers = ["λ^3", "λ^2", "λ", ""][-len(values) :]
        text = powers[0]
        for c, power in zip(values[1:], powers[1:], strict=False):
            size = show(abs(c))
            text += f" {'-' if c < 0 else '+'} {f'({size})' if '/' in size else size}{power}"
        return text
    if isinstance(values[0], list):
        return "[" + "; ".join(", ".join(map(show, row)) for row in values) + "]"
    return ", ".join(map(show, values))


def draw_question(rng, p, standardize):
    n, places = rng.randint(4, 8), rng.choice([0, 0, 0, 1, 1, 2])
    spread = rng.choice([1.5, 2, 3, 5, 8] if places == 0 else [0.6, 1, 2, 3])
    features = [
        (rng.uniform(1.5, 4) * spread, rng.uniform(-1, 1.3), rng.uniform(0.4, 1)) for _ in range(p)
    ]
    data = [
        [
            round(centre + spread * (slope * t + rng.gauss(0, noise)), places or None)
            for centre, slope, noise in features
        ]
        for t in [rng.gauss(0, 1) for _ in range(n)]
    ]
    require(all(len(set(column)) > 1 for column in zip(*data, strict=False)))
    roots = np.linalg.eigvalsh((np.corrcoef if standardize else np.cov)(np.array(data).T))
    require(roots[0] > 0.005 * roots[-1] and min(np.diff(roots)) > 0.02 * roots[-1])
    return {
        "data": data,
        "divisor": rng.choice(["n-1", "n"]),
        "standardize": standardize,
        "k": rng.randint(1, p - 1),
    }


def human_slip(rng, x, habit, exact):
    """Return a kind of slip and the number that it makes of x."""
    kind = rng.choice(["sign", "decimal point", "swapped digits", "wrong digit", "carry", "factor"])
    if kind == "sign":
        return kind, -x
    if kind == "decimal point":
        return kind, x * rng.choice([10, F(1, 10)])
    if kind == "factor":
        return kind, x * rng.choice([2, F(1, 2)])
    chars = list(number(x, habit, exact, pad=True))
    digits = [i for i, c in enumerate(chars) if c.isdigit()]
    at = rng.randrange(len(digits))
    i, j = digits[at], digits[max(at - 1, 0)]
    if kind == "swapped digits":
        chars[i], chars[j] = chars[j], chars[i]
    elif kind == "carry":
        chars[i] = str(abs(int(chars[i]) + rng.choice([-1, 1])) % 10)
    else:
        chars[i] = rng.choice("0123456789")
    return kind, F("".join(chars))


def spoil(rng, question, habit, ways, values, line, carried):
    """Return the values with one entry of `line` wrong, the slip, and its kind."""
    exact, block = line in ways["exact"], values[line]
    entry = rng.choice(list(np.ndindex(np.shape(block)))[line == "polynomial" :])
    old = block[entry[0]][entry[1]] if len(entry) == 2 else block[entry[0]]
    if carried:
        kind, new = human_slip(rng, old, habit, exact)
    else:
        reach = max(abs(old), 30 * habit.unit(old), F(1, 2))
        kind, new = "random", habit(old + reach * F(rng.randint(-15000, 15000), 10000))
    new = new if exact else habit(new)
    unit = max(habit.unit(x) for x in ([x for x in (old, new) if x] or [old]))
    require(abs(new - old) >= 10 * unit)
    if line in ("e1", "e2", "e3"):
        turned = [abs(x + (new if (i,) == entry else x)) for i, x in enumerate(block)]
        require(max(turned) >= 10 * unit)
    if carried:
        require(line not in ("e1", "e2", "e3", "ratios") or abs(new) <= 1)
        values = Student(question, habit, ways, (line, entry, new)).work()
    else:
        replace(block, entry, new)
    return values, Slip(line, entry, float(old), float(new), float(abs(new - old) / unit)), kind


def make_sheet(seed, fault=None, every_line=False):
    rng = random.Random(f"{fault} {seed}")
    habit = Precision(rng.choice([2, 3, 4]), rng.random() < 0.35, rng.random() < 0.3)
    p, standardize = rng.choice([2, 2, 2, 3, 3]), rng.random() < 1 / 3
    ways = {step: rng.choice(options) for step, options in WAYS.items()}
    ways["exact"] = rng.choice(EXACT_RUNS[: 2 if standardize else 4]) if rng.random() < 0.3 else ()
    ways["trailing zeros"] = rng.random() < 0.5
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
    if rng.random() < 0.3 and not every_line:
        names = [name for name in names if name in ("eigenvalues", "e1") or rng.random() < 0.65]
    # The line is drawn before the problem, so that redrawing favours no line.
    line, slip = rng.choice(names), None
    for _ in range(3000):
        try:
            question = draw_question(rng, p, standardize)
            values = Student(question, habit, ways).work()
            if fault:
                values, slip, ways["slip"] = spoil(
                    rng, question, habit, ways, values, line, fault == "slip"
                )
        except (Impossible, ZeroDivisionError):
            continue
        lines = {name: line_text(name, values[name], habit, ways) for name in names}
        text = "".join(f"{name} = {value}\n" for name, value in lines.items())
        return Sheet(question, lines, text, slip, habit, ways)
    raise RuntimeError(f"no sheet fit to hand in for seed {seed}")


def honest(seed):
    """A sheet with no slips."""
    return make_sheet(seed)


def one_slip(seed, every_line=True):
    """A sheet with one slip of ten units or more, from which later lines are worked honestly."""
    return make_sheet(seed, "slip", every_line)


def one_wrong_entry(seed):
    """An honest sheet with one entry replaced by a wrong number that is not carried on."""
    return make_sheet(seed, "entry")
