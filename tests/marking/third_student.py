"""A simulated student who works PCA homework by hand, shortening every intermediate."""

import math
import random
from collections import namedtuple
from fractions import Fraction  # So that ties and cut-offs fall as they do on paper.

import numpy as np

Sheet = namedtuple("Sheet", "question lines text slip precision ways")
# `entry` is (row, column) or (position,); the polynomial's leading 1 is not counted.
Slip = namedtuple("Slip", "line entry honest written units")
EARLY = ("mean", "centered", "sd", "covariance", "polynomial", "eigenvalues")
WAYS = {  # The ways open to every problem, then the extra ones for two and for three features.
    "sums": (["deviations", "deviations", "raw totals", "raw means", "mean of products"], [], []),
    "correlation": (["products", "unit diagonal", "covariance over sds", "sums"], [], []),
    "roots": (["solver"], ["formula", "formula", "half trace", "entries"], ["newton", "cosines"]),
    "last root": (["like the rest", "like the rest", "trace"], [], []),
    "vector": (["cofactors", "first is 1", "last is 1"], [], []),
    "equations": (["top", "top", "bottom"], [], []),
    "last vector": (["like the rest", "like the rest", "perpendicular"], [], []),
    "sign": (["as found", "first positive", "last positive"], [], []),
    "ratios": (["sum", "sum", "trace", "remainder"], [], []),
    "scores": (["rows", "rows", "rows", "centre afterwards"], [], []),
    "error": (["eigenvalues", "trace", "residuals", "kept scores", "dropped scores"], [], []),
}


class Precision(namedtuple("Precision", "digits significant cut zeros")):
    def __str__(self):
        kind = "s.f." if self.significant else "d.p."
        return f"{'cut' if self.cut else 'rounded'} to {self.digits} {kind}"

    def places(self, x):
        whole = 1 + math.floor(math.log10(abs(x))) if self.significant and x else 0
        return self.digits - whole

    def shorten(self, x):
        x = Fraction(f"{x:.14g}") if isinstance(x, float) else Fraction(x)
        scale = Fraction(10) ** self.places(x)
        count = int(abs(x) * scale + (0 if self.cut else Fraction(1, 2)))
        return (count if x > 0 else -count) / scale

    def show(self, x, pad=False):
        text = f"{float(x):.{max(self.places(x), 0)}f}"
        return text if pad or self.zeros or "." not in text else text.rstrip("0").rstrip(".")


def _need(possible):
    if not possible:
        raise ArithmeticError("the student moves on to another problem")


def _problem(rng, p, standardize):
    while True:
        n, scale = rng.randint(p + 1, 8), rng.choice([1, 1, 1, 10])
        low, span = rng.choice([(0, 6), (1, 9), (1, 9), (-4, 9), (5, 15)])
        x = low * scale + np.reshape(rng.choices(range(span * scale + 1), k=n * p), (n, p))
        if np.ptp(x, axis=0).all():
            values = np.linalg.eigvalsh(np.corrcoef(x.T) if standardize else np.cov(x.T))
            if values[0] > 0.01 * values[-1] and min(np.diff(values)) > 0.05 * values[-1]:
                return {
                    "data": (x if scale == 1 else x / scale).tolist(),
                    "divisor": rng.choice(["n", "n-1"]),
                    "standardize": standardize,
                    "k": rng.randint(1, p - 1),
                }


class _Student:
    """One pass through a problem. `change` is a (line, entry, value) to write and carry on."""

    def __init__(self, question, precision, ways, change=None):
        self.question, self.precision, self.ways, self.change = question, precision, ways, change
        self.x = np.array([[Fraction(str(v)) for v in row] for row in question["data"]])
        self.n, self.p = self.x.shape
        self.d = self.n - (question["divisor"] == "n-1")
        self.values, self.texts, self.line, self.e = {}, {}, None, []
        self.work()

    def r(self, x):
        return Fraction(x) if self.line in self.ways["exact"] else self.precision.shorten(x)

    def dot(self, a, b):
        return self.r(sum(self.r(u * v) for u, v in zip(a, b, strict=True)))

    def sqrt(self, x):
        _need(x >= 0)
        return self.r(math.sqrt(x))

    def cross(self, rows):
        """Return a vector at right angles to one row of two numbers, or two rows of three."""
        if self.p == 2:
            return [rows[0][1], -rows[0][0]]
        a, b = rows
        return [self.dot((a[i], a[j]), (b[j], -b[i])) for i, j in ((1, 2), (2, 0), (0, 1))]

    def write(self, line, compute):
        self.line, self.surds = line, None
        values = np.array(compute(), dtype=object)
        show = str if line in self.ways["exact"] else self.precision.show
        texts = np.array(self.surds or [*map(show, values.flat)], object).reshape(values.shape)
        if self.change and self.change[0] == line:
            _, entry, value = self.change
            for place in {entry, entry[::-1]} if line == "covariance" else {entry}:
                values[place], texts[place] = value, self.precision.show(value, pad=True)
        self.values[line], self.texts[line] = values, texts
        return values

    def work(self):
        r, write = self.r, self.write
        self.mean = write("mean", lambda: [r(sum(column) / self.n) for column in self.x.T])
        self.y = self.b = write("centered", lambda: [[*map(r, row)] for row in self.x - self.mean])
        if self.question["standardize"]:
            self.sd = write("sd", self.deviations)
            _need(min(self.sd) > 0)
            self.y = write("standardized", lambda: [list(map(r, row)) for row in self.b / self.sd])
        self.c = write("covariance", self.covariance)
        _need(min(self.c.diagonal()) > 0)
        self.coefficients = write("polynomial", self.polynomial)
        self.roots = write("eigenvalues", self.eigenvalues)
        _need(self.roots[-1] > 0 and all(self.roots[:-1] > self.roots[1:]))
        for i in range(self.p):
            self.e.append(write(f"e{i + 1}", self.next_vector))
            _need(any(self.e[-1]))
        write("ratios", self.ratios)
        self.z1 = write("z1", lambda: self.scores(self.e[0]))
        _need(write("reconstruction_error", lambda: [self.error()])[0] >= 0)

    def moment(self, i, j, d):
        """Return the sum of products of the deviations of two features, divided by d."""
        r, n, way, a, b = self.r, self.n, self.ways["sums"], self.x[:, i], self.x[:, j]
        if way == "deviations":
            return r(self.dot(self.b[:, i], self.b[:, j]) / d)
        means = r(self.mean[i] * self.mean[j])
        if way == "mean of products":
            return r(r(r(self.dot(a, b) / n) - means) * n / d)
        correction = r(n * means) if way == "raw means" else r(r(sum(a) * sum(b)) / n)
        return r(r(self.dot(a, b) - correction) / d)

    def deviations(self):
        variances = [self.moment(i, i, self.d) for i in range(self.p)]
        if "sd" in self.ways["exact"]:
            self.surds = [f"sqrt({v})" for v in variances]
        return [self.sqrt(v) for v in variances]

    def covariance(self):
        r, way = self.r, self.ways["correlation"]

        def entry(i, j):
            if not self.question["standardize"]:
                return self.moment(i, j, self.d)
            if i == j and way != "products":
                return Fraction(1)
            if way == "covariance over sds":
                return r(self.moment(i, j, self.d) / r(self.sd[i] * self.sd[j]))
            if way == "sums":
                product = r(self.moment(i, i, 1) * self.moment(j, j, 1))
                return r(self.moment(i, j, 1) / self.sqrt(product))
            return r(self.dot(self.y[:, i], self.y[:, j]) / self.d)

        return [[entry(i, j) for j in range(self.p)] for i in range(self.p)]

    def polynomial(self):
        r, c = self.r, self.c
        pairs = [(i, j) for j in range(self.p) for i in range(j)]
        minors = r(sum(self.dot((c[i, i], c[i, j]), (c[j, j], -c[i, j])) for i, j in pairs))
        last = [-self.dot(c[0], self.cross(c[1:]))] if self.p == 3 else []
        return [-r(c.trace()), minors, *last]

    def quadratic(self, b, c):
        r, way, m = self.r, "formula" if self.surds else self.ways["roots"], self.c
        if way in ("half trace", "entries"):
            half, gap = r(-b / 2), r(r(m[0, 0] - m[1, 1]) / 2)
            pair = (gap, m[0, 1])
            root = self.sqrt(self.dot(pair, pair) if way == "entries" else r(r(half * half) - c))
            return [r(half + root), r(half - root)]
        root = self.sqrt(r(r(b * b) - r(4 * c)))
        return [r(r(root - b) / 2), r(r(-root - b) / 2)]

    def cubic(self, a, b, c):
        r = self.r
        if self.ways["roots"] == "cosines":
            q = r(r(r(a * a) - r(3 * b)) / 9)
            s = r(self.dot((2 * a, -9 * a, 27), (r(a * a), b, c)) / 54)
            cosine = r(-s / r(q * self.sqrt(q)))
            _need(abs(cosine) <= 1)
            angle, radius = r(math.acos(cosine)), r(2 * self.sqrt(q))
            turns = [r(math.cos(r(r(angle + r(2 * math.pi * i)) / 3))) for i in range(3)]
            return [r(r(radius * turn) - r(a / 3)) for turn in turns]
        x, seen = -a, set()  # From the trace, Newton's method comes down to the largest root.
        while x not in seen and len(seen) < 20:
            seen.add(x)
            linear = r(x + a)
            constant = r(r(linear * x) + b)
            x = r(x - r(r(r(constant * x) + c) / r(r(r(x + linear) * x) + constant)))
        return [x, *self.quadratic(r(x + a), r(r(r(x + a) * x) + b))]

    def eigenvalues(self):
        if "eigenvalues" in self.ways["exact"]:
            b, c = self.coefficients
            self.surds = [f"({-b} {sign} sqrt({b * b - 4 * c}))/2" for sign in "+-"]
            return self.quadratic(b, c)
        if self.ways["roots"] == "solver":
            roots = np.roots([1, *map(float, self.coefficients)])
            _need(np.isreal(roots).all())
            roots = [self.r(float(v)) for v in roots.real]
        else:
            roots = (self.quadratic if self.p == 2 else self.cubic)(*self.coefficients)
        roots.sort(reverse=True)
        if self.ways["last root"] == "trace":
            roots[-1] = self.r(-self.coefficients[0] - sum(roots[:-1]))
        return roots

    def direction(self, root):
        r, way, m = self.r, self.ways["vector"], self.c.copy()
        np.fill_diagonal(m, [r(v - root) for v in m.diagonal()])
        options = [self.cross(np.delete(m, i, axis=0)) for i in range(self.p)]
        # Equations that come to 0 = 0, give or take the rounding, are passed over for others.
        usable = [v for v in options if 20 * max(map(abs, v)) >= abs(np.array(options)).max()]
        v = usable[-1 if self.ways["equations"] == "top" else 0]
        pivot = {"first is 1": v[0], "last is 1": v[-1]}.get(way)
        return [r(u / pivot) for u in v] if pivot else v

    def next_vector(self):
        if len(self.e) == self.p - 1 and self.ways["last vector"] == "perpendicular":
            e = self.cross(self.e)
        else:
            v = self.direction(self.roots[len(self.e)])
            length = self.sqrt(self.dot(v, v))
            e = [self.r(u / length) for u in v]
        lead = {"first positive": e[0], "last positive": e[-1]}.get(self.ways["sign"], 1)
        return [-u for u in e] if lead < 0 else e

    def ratios(self):
        total = self.r(self.c.trace() if self.ways["ratios"] == "trace" else sum(self.roots))
        shares = [self.r(v / total) for v in self.roots]
        if self.ways["ratios"] == "remainder":
            shares[-1] = self.r(1 - sum(shares[:-1]))
        _need(shares[-1] >= 0)
        return shares

    def scores(self, e):
        if self.ways["scores"] == "centre afterwards" and not self.question["standardize"]:
            return [self.r(self.dot(row, e) - self.dot(self.mean, e)) for row in self.x]
        return [self.dot(row, e) for row in self.y]

    def error(self):
        r, k, way = self.r, self.question["k"], self.ways["error"]
        if way == "eigenvalues":
            return r(self.d * r(sum(self.roots[k:])))
        if way == "trace":
            return r(self.d * r(r(self.c.trace()) - r(sum(self.roots[:k]))))
        if way == "dropped scores":
            return r(sum(self.dot(z, z) for z in map(self.scores, self.e[k:])))
        z = np.array([self.z1, *map(self.scores, self.e[1:k])])
        if way == "kept scores":
            return r(self.dot(self.y.flat, self.y.flat) - self.dot(z.flat, z.flat))
        back = [[self.dot(row, weights) for weights in np.array(self.e[:k]).T] for row in z.T]
        residuals = [r(v) for v in (self.y - back).flat]
        return self.dot(residuals, residuals)


def _render(line, texts):
    if line != "polynomial":
        return "[" + "; ".join(map(", ".join, texts)) + "]" if texts.ndim == 2 else ", ".join(texts)
    out = f"λ^{len(texts)}"
    for text, power in zip(texts, ["λ^2", "λ", ""][-len(texts) :], strict=True):
        size = f"({text.lstrip('-')})" if "/" in text and power else text.lstrip("-")
        out += f" {'-' if text[0] == '-' else '+'} {size}{power}"
    return out


def _mistake(rng, student, line, carried):
    """Choose an entry of the line and a value at least ten units from it."""
    values, precision = student.values[line], student.precision
    entry = tuple(rng.randrange(size) for size in values.shape)
    old = values[entry]
    for _ in range(200):
        step = rng.choice([-1, 1]) * Fraction(10) ** (1 - precision.places(old))
        near = [old + step * rng.randint(10, 50) / 10, old + step * rng.choice([1, 2, 10, 100])]
        wild = rng.uniform(-2, 2) * max(float(abs(values).max()), 1)
        new = precision.shorten(
            rng.choice([*near, *near, -old, old * 2, old / 2, old * 10]) if carried else wild
        )
        unit = Fraction(10) ** -min(precision.places(old), precision.places(new))
        rest = [v for i, v in enumerate(values.flat) if (i,) != entry]
        turned = line in ("e1", "e2", "e3") and max(map(abs, [old + new, *rest])) < 10 * unit
        if abs(new - old) >= 10 * unit and not turned:
            return new, Slip(line, entry, float(old), float(new), float(abs(new - old) / unit))
    raise ArithmeticError("Every value in range is within ten units.")


def _sheet(seed, fault=None, every_line=False, digits=None):
    rng = random.Random(f"{fault} {seed}")
    # Habits are drawn once, so that moving on to another problem does not thin out the coarse ones.
    p, standardize = rng.choice([2, 3]), rng.random() < 0.35
    habits = [rng.random() < odds for odds in (0.4, 0.3, 0.6)]
    precision = Precision(digits or rng.choice([2, 3, 4]), *habits)
    ways = {step: rng.choice(known[0] + known[p - 1]) for step, known in WAYS.items()}
    early = EARLY[:3] if standardize else [s for s in EARLY[: 6 if p == 2 else 5] if s != "sd"]
    ways["exact"] = tuple(early[: rng.randint(1, len(early))]) if rng.random() < 0.3 else ()
    omit, where = 0 if every_line else rng.choice([0, 0, 0.2, 0.5]), rng.random()
    while True:
        question, slip = _problem(rng, p, standardize), None
        try:
            student = _Student(question, precision, ways)
            shown = [line for line in student.texts if rng.random() >= omit] or ["eigenvalues"]
            if fault:
                line = shown[int(where * len(shown))]
                new, slip = _mistake(rng, student, line, fault == "slip")
                if fault == "slip":
                    student = _Student(question, precision, ways, (line, slip.entry, new))
                else:
                    student.texts[line][slip.entry] = precision.show(new, pad=True)
        except ArithmeticError:
            continue
        lines = {line: _render(line, student.texts[line]) for line in shown}
        text = "".join(f"{line} = {value}\n" for line, value in lines.items())
        return Sheet(question, lines, text, slip, precision, ways)


def honest(seed):
    return _sheet(seed)


def one_slip(seed, every_line=True):
    """Return a sheet with one wrong entry, which is handed in and carried on honestly."""
    return _sheet(seed, "slip", every_line)


def one_wrong_entry(seed):
    """Return an honest sheet with one entry replaced afterwards by a random wrong value."""
    return _sheet(seed, "replace")
