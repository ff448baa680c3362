"""The feedback files: a folder for the teacher, and a zip for the LMS to hand back."""

import io
import re
import zipfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, count
from pathlib import Path, PurePosixPath

from pca_tutor.document.blocks import Document
from pca_tutor.frozen import frozen
from pca_tutor.homework.assignment import Assignment
from pca_tutor.homework.grading.grade import Graded
from pca_tutor.homework.results import Remark, Result
from pca_tutor.homework.submissions.sources import Submission
from pca_tutor.reports.classroom.returned import returned
from pca_tutor.writers.formats import EXTENSIONS, FORMATS, Paper, write

FOLDER, ZIP = Path("feedback"), Path("feedback.zip")

# What some system refuses in a name: its characters, a last dot or space, and Windows's devices.
_UNSAFE = re.compile(r'(?i)[<>:"/\\|?*\x00-\x1f]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))')
_MOST_NAME_BYTES = 200
_MOST_FOLDERS = 8
_TEXT_WIDTH = 78
# Typst sets pages on another thread while the marking goes on, up to this far ahead.
_MOST_WAITING = 16


@frozen
class Feedback:
    """One student's, as it goes in the folder and in the zip."""

    path: PurePosixPath
    content: bytes
    # By name. Empty if the LMS can't take it, or the work came from no LMS.
    zipped: Mapping[str, bytes]


def with_feedback(
    assignment: Assignment, graded: Iterable[Graded], format: str, paper: Paper
) -> Iterator[tuple[Result, Feedback | None]]:
    """A failure on one student's feedback costs nobody their marks."""
    pool = ThreadPoolExecutor(1)

    def start(each: Graded) -> tuple[Result, Future[Feedback] | None]:
        if not each.counted:
            return each.result, None
        work, marked = each.counted
        try:
            document = returned(assignment, each.result, marked)
        except Exception as error:
            return _without_feedback(each.result, error), None
        name = each.result.student.name
        return each.result, pool.submit(_feedback, document, work.submission, name, format, paper)

    def finish(result: Result, writing: Future[Feedback] | None) -> tuple[Result, Feedback | None]:
        if writing and (error := writing.exception()):
            return _without_feedback(result, error), None
        return result, writing.result() if writing else None

    started: deque[tuple[Result, Future[Feedback] | None]] = deque()
    try:
        for each in graded:
            started.append(start(each))
            if len(started) > _MOST_WAITING:
                yield finish(*started.popleft())
        yield from (finish(*each) for each in started)
    finally:
        pool.shutdown(cancel_futures=True)


def add_feedback(
    files: Sequence[Feedback], format: str, add: Callable[[Path, bytes], None]
) -> None:
    """Each goes under its sheet's own path with a new extension. No two differ only in case."""
    taken = {str(folder).casefold() for file in files for folder in file.path.parents}
    for file in files:
        path = file.path
        stems = chain([path.stem, path.name], (f"{path.stem}-{i}" for i in count(2)))
        choices = (path.with_name(stem + FORMATS[format].extension) for stem in stems)
        name = next(name for name in choices if str(name).casefold() not in taken)
        taken.add(str(name).casefold())
        add(FOLDER / name, file.content)
    if zipped := {name: content for file in files for name, content in file.zipped.items()}:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for member, content in zipped.items():
                archive.writestr(member.encode(errors="replace").decode(), content)
        add(ZIP, buffer.getvalue())


def _without_feedback(result: Result, error: BaseException) -> Result:
    text = f"No feedback: pca-tutor failed on it ({type(error).__name__})."
    return result.with_remarks(Remark(text, "no feedback"))


def _feedback(
    document: Document, submission: Submission, student: str, format: str, paper: Paper
) -> Feedback:
    content, suffix = write(document, format, paper=paper).content, FORMATS[format].extension
    path, upload = submission.path, submission.upload
    zipped = {}
    if upload and upload.feedback_name:
        # Canvas shows feedback under the name of the student's own file, so it must be that kind.
        if upload.platform == "Canvas" and path.suffix.lower() != suffix:
            zipped[upload.feedback_name + path.suffix] = _as_kind(
                path.suffix.lower(), document, paper
            )
        else:
            zipped[upload.feedback_name + suffix] = content
    parts = [f"{path} {student}".strip() + suffix] if submission.from_form else path.parts
    # A zip's paths can be anything.
    *folders, name = map(_safe_name, parts)
    return Feedback(PurePosixPath(*folders[:_MOST_FOLDERS], name), content, zipped)


def _as_kind(suffix: str, document: Document, paper: Paper) -> bytes:
    from pca_tutor.writers.terminal import as_text
    from pca_tutor.writers.word import as_docx, as_rtf

    if EXTENSIONS.get(suffix, "terminal") != "terminal":
        return write(document, EXTENSIONS[suffix], paper=paper).content
    text = as_text(document, width=_TEXT_WIDTH)
    if suffix in (".docx", ".odt"):
        return as_docx(text)
    # With the mark, a browser or an old Notepad knows that it is UTF-8.
    return as_rtf(text) if suffix in (".rtf", ".doc") else text.encode("utf-8-sig")


def _safe_name(name: str) -> str:
    short = name.encode(errors="replace")[:_MOST_NAME_BYTES].decode(errors="ignore")
    return _UNSAFE.sub("_", short)
