"""Runs the command as a user would, but inside the test process, which saves loading SymPy."""

import gc
import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from pca_tutor.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def examples():
    return Path(__file__).parent.parent / "examples"


@pytest.fixture
def tutor(monkeypatch, capsysbinary, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    # These settings suit a process that is about to end, not one that runs thousands of tests.
    monkeypatch.setattr(gc, "set_threshold", lambda *_: None)
    monkeypatch.setattr(gc, "freeze", lambda: None)

    def run(*arguments, stdin="", width=80):
        monkeypatch.setenv("COLUMNS", str(width))
        monkeypatch.setattr(sys, "argv", ["pca-tutor", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsysbinary.readouterr()
        return Run(stopped.value.code or 0, out.decode(errors="replace"), err.decode())

    return run
