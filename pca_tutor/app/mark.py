"""Marking a class: from what was handed in to the marks, the feedback and the gradebook."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from pca_tutor.app.cores import shared_out
from pca_tutor.app.folders import Folder, written_by
from pca_tutor.app.progress import Progress, unseen
from pca_tutor.app.returning import FOLDER, ZIP, Feedback, add_feedback, with_feedback
from pca_tutor.errors import InputError, Spelling, as_keyword, option
from pca_tutor.frozen import frozen
from pca_tutor.homework.assignment import Assignment
from pca_tutor.homework.gradebook.entering import entered, with_senders_known
from pca_tutor.homework.gradebook.table import Gradebook, read_gradebook
from pca_tutor.homework.grading.copies import with_likenesses
from pca_tutor.homework.grading.grade import grade, with_absences
from pca_tutor.homework.grading.scheme import Scheme
from pca_tutor.homework.record import RECORD, read_assignment
from pca_tutor.homework.results import Result, figure
from pca_tutor.homework.submissions.bundles import Bundle, bundles, read_work
from pca_tutor.homework.submissions.sources import opened
from pca_tutor.reading.text import decode, first_few, quoted
from pca_tutor.reports.template import wanted
from pca_tutor.working.view import View
from pca_tutor.writers.formats import Paper, check_available
from pca_tutor.writers.marks import marks_csv, marks_rows

MARKS, GRADEBOOK = Path("marks.csv"), Path("gradebook.csv")


@frozen
class Request:
    homework: Path
    submissions: Path
    # With none, nothing is written.
    output: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    encoding: str | None = None
    format: str = "pdf"
    paper: Paper = "a4"
    force: bool = False

    def __post_init__(self) -> None:
        if self.column is not None and not self.gradebook:
            raise InputError(
                f"{option('column')} names a column of {option('gradebook')}. Add one."
            )
        if self.encoding is not None:
            decode(b"\0" * 4, self.encoding)  # An unknown name is refused once, not for each file.


@frozen
class MarkedClass:
    assignment: Assignment
    results: Sequence[Result]
    # What was written, and what to do with it, a sentence or two each.
    written: Sequence[str] = ()


def mark(
    request: Request, progress: Progress = unseen, spelling: Spelling = as_keyword, cores: int = 1
) -> MarkedClass:
    """`spelling` is for the options that the notes in marks.csv mention.

    Only a command should ask for `cores`: on Windows and macOS each one runs the script afresh.
    """
    homework = request.homework.parent if request.homework.name == RECORD else request.homework
    assignment = read_assignment(homework)
    book = _gradebook(request, assignment)
    folder = _folder(request, homework)
    handed_in = _bundles(request, assignment, book, progress)
    job = partial(_marked, Scheme(assignment), request)
    with shared_out(job, handed_in, cores) as marked, progress(handed_in, "Marking") as each:
        pairs = [pair for _, pair in zip(each, marked, strict=True)]
    results = with_likenesses(with_absences([result for result, _ in pairs]), assignment)
    results, grades = entered(results, book, assignment.out_of) if book else (results, {})
    if not folder:
        return MarkedClass(assignment, results)

    written = [f"Wrote {folder.path / MARKS} and {folder.path / FOLDER}."]
    written += _about_the_zip(folder.path, pairs)
    with folder.writing(FOLDER.name) as add:
        add(MARKS, marks_csv(marks_rows(assignment, results, spelling)))
        add_feedback([feedback for _, feedback in pairs if feedback], request.format, add)
        if book:
            add(GRADEBOOK, book.filled(grades))
            written.append(_about_the_gradebook(folder.path, book, len(grades), assignment))
    return MarkedClass(assignment, results, written)


def _folder(request: Request, homework: Path) -> Folder | None:
    """Whatever would stop the results being written is refused before any work is done."""
    if not request.output:
        return None
    check_available(request.format)
    inputs = filter(None, [homework, request.submissions, request.gradebook])
    folder = Folder(request.output, "mark", request.force, list(filter(Path.exists, inputs)))
    folder.check()
    return folder


def _gradebook(request: Request, assignment: Assignment) -> Gradebook | None:
    if not request.gradebook:
        return None
    return read_gradebook(request.gradebook, assignment.title, request.column, request.encoding)


def _bundles(
    request: Request, assignment: Assignment, book: Gradebook | None, progress: Progress
) -> list[Bundle]:
    @cache
    def ours(folder: Path) -> set[Path]:
        return {folder / name for name in written_by("mark", folder)}

    def is_no_work(path: Path) -> bool:
        """An earlier marking's results may be among the submissions, and so may the gradebook."""
        earlier = any(
            path in ours(folder)
            for folder in path.parents
            if folder.is_relative_to(request.submissions)
        )
        return earlier or bool(request.gradebook and path.resolve() == request.gradebook.resolve())

    views = map(View, assignment.solutions(assignment.variants[0]))
    asked = [
        {part.name: wanted(view, part) for part in task.parts}
        for task, view in zip(assignment.tasks, views, strict=True)
    ]
    with opened(request.submissions, asked, request.encoding, is_no_work) as found:
        known = with_senders_known(found, book) if book else found
        with progress(known, "Reading") as each:
            return bundles(list(map(read_work, each)), assignment)


def _marked(
    scheme: Scheme, request: Request, handed_in: Sequence[Bundle]
) -> Iterator[tuple[Result, Feedback | None]]:
    graded = (grade(bundle, scheme) for bundle in handed_in)
    if not request.output:
        return ((each.result, None) for each in graded)
    return with_feedback(scheme.assignment, graded, request.format, request.paper)


def _about_the_zip(output: Path, pairs: Sequence[tuple[Result, Feedback | None]]) -> Iterator[str]:
    if not any(feedback and feedback.zipped for _, feedback in pairs):
        return
    yield f"Upload {output / ZIP} to hand the feedback back."
    if left := [result for result, feedback in pairs if feedback and not feedback.zipped]:
        names = first_few([quoted(result.student.name or result.file) for result in left])
        yield (
            "A zip can't return feedback on Canvas's text entries, or on files from elsewhere. "
            f"Send that of {names} from {output / FOLDER}."
        )


def _about_the_gradebook(output: Path, book: Gradebook, count: int, assignment: Assignment) -> str:
    out_of, scale = assignment.out_of, book.scale(assignment.out_of)
    scaled = f"scaled from {figure(out_of)} to" if scale != out_of else "out of"
    return (
        f"Upload {output / GRADEBOOK} to enter the grades: {count:,} in {quoted(book.heading)}, "
        f"{scaled} {figure(scale)}."
    )
