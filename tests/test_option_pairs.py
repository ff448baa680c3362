"""Each option with each command and format either works or is refused in words."""

import os

import pytest

DATA = ["--data", "a,b,c; 1,2,0; 3,4,1; 5,4,7; 3,6,2"]
COMMANDS = {
    "solve": ["solve", *DATA],
    "check": ["check", *DATA, "-a", "mean = 3, 4, 2", "-a", "eigenvalues = 9, 1, 0"],
    "practice": ["practice", *DATA],
    "guide": ["guide", "rules"],
}
FORMATS = ["terminal", "json", "csv", "markdown", "latex", "html", "pdf"]
QUESTION = [
    *("--covariance", "--transpose", "--columns=a,c", "--drop=2", "--drop-incomplete", "--header"),
    *("--no-header", "--delimiter=,", "--encoding=utf-8", "--sheet=1", "--divisor=1", "-k3"),
    *("--standardize", "--sd-divisor=n", "--no-center", "--variance=50%", "--flip=1"),
    *("--project=1,2,3", "--mean=1,2,3"),
]
SHOWING = [
    *("--detail=full", "--detail=answers", "--explain", "--step", "--digits=0", "--verify"),
    *("--code=r", "--no-plot", "--ascii", "--title=T", "--author=A", "--paper=letter"),
    *("--template", "--hints-only"),
]


def assert_works_or_is_refused(run):
    if run.status == 2:
        assert "Error" in run.err
        assert (run.out, os.listdir()) == ("", [])
    else:
        assert run.status in (0, 1)
        assert run.out


@pytest.mark.parametrize("command", ["solve", "check", "guide"])
@pytest.mark.parametrize("format", FORMATS)
def test_options_for_the_output(tutor, command, format):
    for option in SHOWING:
        assert_works_or_is_refused(tutor(*COMMANDS[command], f"--format={format}", option))


@pytest.mark.parametrize("option", QUESTION)
def test_options_for_the_question(tutor, option):
    for format in FORMATS:
        assert_works_or_is_refused(tutor(*COMMANDS["solve"], f"--format={format}", option))
    assert_works_or_is_refused(tutor(*COMMANDS["check"], option))
    assert_works_or_is_refused(
        tutor(*COMMANDS["practice"], option, stdin="hint\n" * 3 + "show\n" * 20)
    )
