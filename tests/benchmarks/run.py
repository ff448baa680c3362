"""Times every command as a whole process, against scikit-learn and plain SymPy scripts.

    python tests/benchmarks/run.py [--seed S] [--runs N] [--cpu] [--targets] [WORD ...]

Prints a Markdown table. WORDs choose the cases whose names contain them.
"""

import argparse
import compileall
import os
import platform
import random
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from operator import attrgetter
from pathlib import Path
from statistics import median
from threading import Timer
from typing import NamedTuple

HERE = Path(__file__).parent
SYMPY_SECONDS = 10
# A case is not repeated once it has taken this long in all, with a target and without one.
LONG_SECONDS, SHORT_SECONDS = 30, 0.7


class Measured(NamedTuple):
    seconds: float
    peak_mb: float
    status: int
    errors: str
    cpu_seconds: float


def measure(command, folder, limit=600, stdin=""):
    with tempfile.TemporaryFile() as errors, tempfile.TemporaryFile() as typed:
        typed.write(stdin.encode())
        typed.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, stdin=typed, stdout=subprocess.DEVNULL, stderr=errors
        )
        timer = Timer(limit, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        message = errors.read().decode()
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Measured(seconds, peak, process.returncode, message, usage.ru_utime + usage.ru_stime)


def run_case(case, folder, runs, clock):
    """The case and its baseline take turns, so that both meet the same load."""
    baseline = [sys.executable, HERE / "sklearn_script.py", case.table]
    if case.scaled:
        baseline.append("scale")
    ours, ratios, peaks = [], [], []
    while len(ours) < runs and sum(ours) < (LONG_SECONDS if case.target else SHORT_SECONDS):
        shutil.rmtree(folder / "out", ignore_errors=True)
        (folder / "out").mkdir()
        run = measure(case.command, folder, stdin=case.stdin)
        if run.status != case.status:
            print(run.errors, file=sys.stderr)
            return [case.name, f"failed: exit {run.status}"]
        ours.append(clock(run))
        peaks.append(run.peak_mb)
        ratios.append(clock(run) / clock(measure(baseline, folder)))
    versus_sympy = ""
    if case.sympy:
        run = measure([sys.executable, HERE / "sympy_script.py", case.table], folder, SYMPY_SECONDS)
        versus_sympy = "no answer" if run.status else f"{median(ours) / clock(run):.2f}×"
    ratio = median(ratios)
    return [
        case.name,
        f"{median(ours):.2f}",
        f"{ratio:.2f}×",
        against(case.target, ratio),
        against(case.aim, ratio),
        versus_sympy,
        f"{max(peaks):.0f}",
    ]


def against(goal, ratio):
    if goal is None:
        return ""
    return f"{goal}× missed" if round(ratio, 2) > goal else f"{goal}×"


def main():
    from cases import CASES

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--targets", action="store_true", help="only the cases that have a target")
    arguments = parser.parse_args()
    chosen = [
        case
        for case in CASES
        if any(word in case.name for word in arguments.words or [""])
        and (case.target or not arguments.targets)
    ]
    # As an installer would.
    compileall.compile_dir(Path(find_spec("pca_tutor").origin).parent, quiet=2)
    print(f"Seed {arguments.seed}, Python {platform.python_version()}, {os.cpu_count()} cores")
    if find_spec("pandas"):
        print("pandas is installed, which slows the scikit-learn script and flatters every ratio")
    print("\n| Case | Seconds | Against scikit-learn | Target | Aim | Against SymPy | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    clock = attrgetter("cpu_seconds" if arguments.cpu else "seconds")
    with tempfile.TemporaryDirectory() as name:
        # In a process of its own: a child's peak memory starts from its parent's.
        wanted = {needed for case in chosen for needed in case.inputs}
        make = [sys.executable, HERE / "inputs.py", str(arguments.seed), *sorted(wanted)]
        subprocess.run(make, cwd=name, check=True)
        for case in chosen:
            cells = run_case(case, Path(name), arguments.runs, clock)
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
