"""pca-tutor practice."""

from dataclasses import replace
from typing import Annotated

import typer

from pca_tutor.cli.generate import ExerciseOptions
from pca_tutor.cli.groups import with_groups
from pca_tutor.cli.output import output_option
from pca_tutor.cli.problem import ProblemOptions
from pca_tutor.errors import InputError

# These say how to read a table, so they mean nothing for one that is made up.
_TABLE_OPTIONS = (
    "covariance",
    "transpose",
    "columns",
    "drop",
    "drop_incomplete",
    "header",
    "delimiter",
    "encoding",
    "sheet",
)


@with_groups
def practice(
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help="A table to practise on. Without one, an exercise is made up.",
            show_default=False,
        ),
    ] = None,
    *,
    exercise: ExerciseOptions,
    problem: ProblemOptions,
    digits: Annotated[
        int, output_option("--digits", metavar="D", help="Decimal places shown. Default: 4.")
    ] = 4,
    ascii: Annotated[bool, output_option("--ascii", help="Print only ASCII characters.")] = False,
) -> None:
    """Be asked for one step at a time, with hints, and be marked as you go.

    \b
    Examples:
      pca-tutor practice
      pca-tutor practice --features 3 --seed 7
      pca-tutor practice marks.csv --divisor n
    """
    from pca_tutor.reading.choices import check_places

    check_places(digits)
    if file == "-":
        raise InputError(
            "practice reads your answers from standard input, so the table can't come from there "
            "too. Name a file, or use --data."
        )
    if file is None and problem.data is None:
        problem = _made_up(problem, exercise)
    elif given := exercise.given():
        raise InputError(
            f"{given[0]} is for a made-up exercise, and a table was given. Leave out one of them."
        )
    solution = problem.solve(file)

    from pca_tutor.cli.tutorial import run
    from pca_tutor.explain.view import Style, View

    run(View(solution, Style(digits=digits, plots=False)), ascii=ascii)


def _made_up(problem: ProblemOptions, exercise: ExerciseOptions) -> ProblemOptions:
    for name in _TABLE_OPTIONS:
        if getattr(problem, name) != getattr(ProblemOptions, name):
            option = "--" + name.replace("_", "-")
            raise InputError(f"{option} needs a table. Name a file, or leave out {option}.")
    rows = exercise.dataset(problem.divisor).rows()
    return replace(problem, data="; ".join(", ".join(map(str, row)) for row in rows))
