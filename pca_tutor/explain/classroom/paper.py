"""What a student is given. It is made from the data and the scheme, and holds no result."""

from itertools import groupby

from pca_tutor.document import build
from pca_tutor.document.blocks import (
    Block,
    Bullets,
    Code,
    Document,
    Heading,
    Strong,
    Table,
    Text,
)
from pca_tutor.document.notation import Name
from pca_tutor.document.shorthand import paragraph, say
from pca_tutor.explain import reconstruction
from pca_tutor.explain.feedback import template
from pca_tutor.explain.feedback.names import joined, step_number
from pca_tutor.explain.tables import Column, sample_table
from pca_tutor.explain.view import View, first_components
from pca_tutor.pca.dataset import Dataset
from pca_tutor.tutor.scheme import scheme


def data_csv(dataset: Dataset) -> str:
    return "".join(",".join(map(str, row)) + "\n" for row in (dataset.features, *dataset.rows()))


def blank_sheet(view: View, label: str) -> str:
    divisor = view.solution.conventions.divisor
    conventions = f"# Divide by {divisor} in the covariance. Centre the data; don't standardise it."
    return f"name =\nvariant = {label}\n\n{conventions}\n{template(view)}"


def variant_title(title: str, label: str) -> Text:
    return (Name(title), f" · Variant {label}")


def paper(view: View, title: str, label: str) -> Document:
    blocks: list[Block] = [
        paragraph(f"Name: {'_' * 40}"),
        paragraph(
            f"Find the principal components of these $n = {view.solution.n}$ samples of "
            f"{view.solution.p} features."
        ),
        _data(view),
        _tasks(view),
        Heading(("Conventions",)),
        _conventions(view),
        paragraph(
            "*Hand in* the sheet #, as plain text, with your name and answers typed in. Give exact "
            "values, such as `a/b` and `sqrt(a)`, or decimals to four places. A line earns its "
            "mark if it is complete and right, or follows rightly from your earlier lines.",
            Code(f"{label}.txt"),
        ),
    ]
    return Document(variant_title(title, label), tuple(blocks), ())


def _data(view: View) -> Table:
    columns = [
        Column((view.feature(j),), [(build.whole(int(column[i])),) for i in view.samples])
        for j, column in enumerate(view.solution.dataset.columns)
    ]
    return sample_table(view, columns)


def _tasks(view: View) -> Table:
    items = scheme(view.solution)
    # e1 and e2 share a row, so that the longest paper fits on one page.
    alike = [list(group) for _, group in groupby(items, lambda item: item.key.step)]
    rows = tuple(
        (
            (str(step_number(view, group[0].key)),),
            _task(view, group[0].key.step),
            joined(((Code(item.name),) for item in group), ", "),
            (str(sum(item.marks for item in group)),),
        )
        for group in alike
    )
    total = ((), (Strong("Total"),), (), (Strong(str(sum(item.marks for item in items))),))
    return Table((("Step",), ("Find",), ("On the sheet",), ("Marks",)), rows, "lplr", (total,))


def _task(view: View, step: str) -> Text:
    kept = first_components(view.solution.kept)
    return say(
        {
            "mean": "The mean $μ$",
            "centered": "The centred matrix $B$",
            "covariance": "The covariance matrix $C$",
            "polynomial": "Its characteristic polynomial",
            "eigenvalues": "Its eigenvalues, largest first",
            "e": "A unit eigenvector for each, in that order",
            "ratios": "Each component’s share of the total variance",
            "z": f"Each sample’s score on {kept}",
            "reconstruction_error": f"The error $Σ‖x − x̂‖²$ after keeping {kept}",
        }[step]
    )


def _conventions(view: View) -> Bullets:
    return Bullets(
        (
            say(
                "Divide by # in the covariance. Centre the data; don’t standardise it.",
                view.divisor,
            ),
            say(
                "Make the entry of largest magnitude in each eigenvector positive (the first, on "
                "a tie). The opposite sign also earns the mark, if your scores follow it."
            ),
            say(
                "Scores are of the centred data, and a sample $x$ is rebuilt as #.",
                reconstruction.formula(view),
            ),
        )
    )
