"""The obvious exact script: eigenvects, normalise, simplify, project."""

import sys
from pathlib import Path

from sympy import Matrix, Rational, ones, simplify

lines = Path(sys.argv[1]).read_text().splitlines()[1:]
X = Matrix([[Rational(cell) for cell in line.split(",")] for line in lines])
B = X - ones(X.rows, 1) * (ones(1, X.rows) * X) / X.rows
for value, _, vectors in (B.T * B / (X.rows - 1)).eigenvects():
    for vector in vectors:
        unit = simplify(vector.normalized())
        print(value, unit, simplify(B * unit))
