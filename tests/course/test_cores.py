"""A large class is shared among processes, which start differently on each system."""

import multiprocessing
import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from handing_in import PHOTO, done, marks_by, put, word, zipped

COMMAND = """
import multiprocessing, sys
from pca_tutor.app import cores
from pca_tutor.cli.main import run
multiprocessing.set_start_method(sys.argv.pop(1))
count = int(sys.argv.pop(1))
cores.available = lambda: count
run()
"""
STUCK = """
import time
from pca_tutor.app.cores import shared_out
def job(items):
    print("started", flush=True)
    time.sleep(600)
if __name__ == "__main__":
    with shared_out(job, range(40), 2) as results:
        list(results)
"""


def marked(method, cores):
    out = Path(f"{method}{cores}")
    arguments = [method, str(cores), "mark", "hw", "in.zip", "-o", out]
    run = subprocess.run([sys.executable, "-c", COMMAND, *arguments], capture_output=True)
    assert run.returncode == 0, run.stderr
    files = {path.name: path.read_bytes() for path in (out / "feedback").rglob("*.pdf")}
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        handed_back = archive.namelist()
    warnings = [line for line in run.stderr.splitlines() if line.startswith(b"Warning")]
    return (out / "marks.csv").read_text(), files, handed_back, run.stdout, warnings


def test_any_number_of_cores_gives_the_same_marks_and_feedback(tutor):
    tutor("generate", "--count", 44, "--seed", 1, "--format", "markdown", "-o", "hw")
    sheets = [(f"{i}.txt", done(f"{i:02}", ddof=i % 2)) for i in range(1, 42)]
    sheets += [("a.docx", word(done("42"))), ("b.txt", done("43", answers_of="01"))]
    sheets += [("c.jpg", PHOTO)]
    # No font has the first student's initial.
    names = ["\U00013000 Lee", *(f"Student {i}" for i in range(1, 44))]
    files = {
        f"{student}_{7000 + i}_assignsubmission_file/{name}": content
        for i, (student, (name, content)) in enumerate(zip(names, sheets, strict=True))
    }
    put({"in.zip": zipped(files)})
    alone = marked("spawn", 1)
    assert (len(alone[1]), len(alone[4])) == (43, 1)
    assert "fits variant 01" in marks_by("variant", "spawn1")["43"]["review"]
    for method in {"spawn", multiprocessing.get_all_start_methods()[0]}:
        assert marked(method, 2) == alone


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_no_process_outlives_a_killed_command(tmp_path):
    (tmp_path / "stuck.py").write_text(STUCK)
    with subprocess.Popen([sys.executable, tmp_path / "stuck.py"], stdout=subprocess.PIPE) as run:
        run.stdout.readline()
        run.send_signal(signal.SIGKILL)
        # The pipe closes only when the last process that holds it has gone.
        run.communicate(timeout=60)
    assert run.returncode == -signal.SIGKILL
