"""pca-tutor generate."""

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from pca_tutor.pca.dataset import Dataset
    from pca_tutor.tutor.exercises.recipe import Recipe


def _exercise(*names: str, help: str, metavar: str) -> Any:
    return typer.Option(
        *names, help=help, metavar=metavar, rich_help_panel="Made-up data", show_default=False
    )


@dataclass(frozen=True)
class ExerciseOptions:
    """Shared with practice. None means that the option was not given."""

    features: Annotated[
        int | None, _exercise("--features", metavar="2|3", help="How many features. Default: 2.")
    ] = None
    samples: Annotated[
        int | None, _exercise("--samples", metavar="4..12", help="How many samples. Default: 5.")
    ] = None
    level: Annotated[
        Literal["integer", "fraction", "surd"] | None,
        _exercise(
            "--level",
            metavar="LEVEL",
            help="The eigenvalues: integer (the default), fraction, or surd for one square root.",
        ),
    ] = None
    seed: Annotated[
        int | None,
        _exercise("--seed", metavar="S", help="The same whole number gives the same data again."),
    ] = None

    def given(self) -> list[str]:
        return [f"--{name}" for name, value in vars(self).items() if value is not None]

    def recipe(self, divisor: str | None) -> "Recipe":
        from pca_tutor.reading.choices import read_divisor
        from pca_tutor.tutor.exercises.recipe import Recipe

        chosen = {name: v for name, v in vars(self).items() if v is not None and name != "seed"}
        if divisor is not None:
            chosen["divisor"] = read_divisor(divisor, "--divisor", ("n-1", "n"))
        return Recipe(**chosen)

    def settled_seed(self) -> int:
        """The seed that was given, or else a new one, which is reported."""
        if self.seed is not None:
            return self.seed
        from secrets import randbelow

        seed = randbelow(1_000_000)
        print(f"Seed {seed}. Add --seed {seed} to get the same data again.", file=sys.stderr)
        return seed

    def dataset(self, divisor: str | None) -> "Dataset":
        from pca_tutor.tutor.exercises.making import exercises

        return next(exercises(self.recipe(divisor), self.settled_seed(), 1)).dataset
