"""Times every command as a whole process, against scikit-learn and plain SymPy scripts.

    python tests/benchmarks/run.py [--seed S] [--runs N] [WORD ...]

Prints a Markdown table. WORDs choose the cases whose names contain them.
"""

import argparse
import os
import platform
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from threading import Timer

HERE = Path(__file__).parent
SYMPY_SECONDS = 15
# Longer runs vary less, so they are not repeated.
LONG_SECONDS = 5


def measure(command, folder, limit=None):
    """(seconds, peak MB, exit status, standard error)."""
    start = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors
        )
        timer = Timer(limit or 3600, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        message = errors.read().decode()
    seconds = time.perf_counter() - start
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return (seconds, peak, process.returncode, message)


def run_case(case, folder, runs):
    """The case and its baseline take turns, so that both meet the same load."""
    baseline = [sys.executable, HERE / "sklearn_script.py", case.table, *["scale"] * case.scaled]
    ours, ratios, peaks = [], [], []
    while len(ours) < runs and sum(ours) < LONG_SECONDS:
        shutil.rmtree(folder / "out", ignore_errors=True)
        (folder / "out").mkdir()
        seconds, peak, status, message = measure(case.command, folder)
        if status != case.status:
            sys.exit(f"{case.name}: exit {status}\n{message}")
        ours.append(seconds)
        peaks.append(peak)
        ratios.append(seconds / measure(baseline, folder)[0])
    versus_sympy = ""
    if case.sympy:
        script = [sys.executable, HERE / "sympy_script.py", case.table]
        seconds, _, status, _ = measure(script, folder, SYMPY_SECONDS)
        versus_sympy = "no answer" if status else f"{median(ours) / seconds:.2f}×"
    ratio = median(ratios)
    target = "" if case.target is None else f"{case.target}×" + " missed" * (ratio > case.target)
    cells = [
        case.name,
        f"{median(ours):.2f}",
        f"{ratio:.2f}×",
        target,
        versus_sympy,
        f"{max(peaks):.0f}",
    ]
    return f"| {' | '.join(cells)} |"


def main():
    from cases import CASES

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    chosen = [c for c in CASES if not arguments.words or any(w in c.name for w in arguments.words)]
    print(f"Seed {arguments.seed}, Python {platform.python_version()}, {os.cpu_count()} cores\n")
    print("| Case | Seconds | Against scikit-learn | Target | Against SymPy | Peak MB |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        # In a process of its own: a child's peak memory starts from its parent's.
        wanted = {needed for case in chosen for needed in (case.table, *case.needs)}
        make = [sys.executable, HERE / "inputs.py", str(arguments.seed), *sorted(wanted)]
        subprocess.run(make, cwd=name, check=True)
        for case in chosen:
            print(run_case(case, Path(name), arguments.runs), flush=True)


if __name__ == "__main__":
    main()
