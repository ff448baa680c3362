"""What a class handed in: a folder, a zip or a table of form responses. It is only ever read."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pca_tutor.errors import InputError
from pca_tutor.frozen import frozen
from pca_tutor.homework.student import Student
from pca_tutor.homework.submissions.files import (
    File,
    file_bytes,
    in_folder,
    in_zip,
    open_zip,
    refuse_too_many,
    unless_unicode,
)
from pca_tutor.homework.submissions.forms import Asked, responses
from pca_tutor.homework.submissions.lms import Upload, uploads
from pca_tutor.reading.documents.files import is_photo, transcribe
from pca_tutor.reading.documents.transcript import Transcript
from pca_tutor.reading.tables.files import load, read_rows

_TABLES = {".csv", ".tsv", ".xlsx", ".xls", ".ods"}


@frozen
class Submission:
    # Within the folder or zip. A form's response is called "row 2".
    path: PurePosixPath
    # Who the LMS or the form says it is from.
    sender: Student | None = None
    upload: Upload | None = None
    from_form: bool = False


class Found(NamedTuple):
    submission: Submission
    # It works only while the source is open. Its InputError is worded to stand in the marks.
    read: Callable[[], Transcript]


@contextmanager
def opened(
    source: Path, asked: Asked, encoding: str | None, skip: Callable[[Path], bool]
) -> Iterator[list[Found]]:
    """`asked` is for a form's headings, and `skip` knows a folder's files that aren't work."""
    if source.is_dir():
        yield _submissions(in_folder(source, skip), source, encoding)
    elif not source.is_file():
        raise InputError(
            f"{source} was not found. Name the zip from the LMS, a folder of answer sheets or a "
            "table of form responses.",
            about="submissions",
        )
    elif source.suffix.lower() in _TABLES:
        yield _from_form(load(str(source)), source, asked, encoding)
    elif source.suffix.lower() != ".zip":
        only = (PurePosixPath(source.name), partial(file_bytes, source))
        yield _submissions([only], source, encoding)
    else:
        with open_zip(source) as archive:
            files = in_zip(archive, source, encoding)
            if len(files) == 1 and source.name.lower().endswith(".csv.zip"):  # Google Forms
                yield _from_form(files[0][1](), source, asked, encoding)
            else:
                yield _submissions(files, source, encoding)


def _submissions(files: Sequence[File], source: Path, encoding: str | None) -> list[Found]:
    if not files:
        raise InputError(f"{source} holds no files to mark. Put the answer sheets in it.")
    files = sorted(files, key=lambda file: _as_people_sort(file[0]))
    return [
        Found(
            Submission(path, upload.sender if upload else None, upload),
            partial(_read, path, content, encoding),
        )
        for (path, content), upload in zip(files, uploads([path for path, _ in files]), strict=True)
    ]


def _read(path: PurePosixPath, content: Callable[[], bytes], encoding: str | None) -> Transcript:
    data = b"" if is_photo(path) else content()
    return transcribe(data, path, "The file", unless_unicode(data, encoding))


def _from_form(content: bytes, source: Path, asked: Asked, encoding: str | None) -> list[Found]:
    rows = read_rows(content, str(source), unless_unicode(content, encoding))
    refuse_too_many(len(rows) - 1, source)
    return [
        Found(
            Submission(PurePosixPath(f"row {number}"), sender, from_form=True),
            partial(Transcript, sheet),
        )
        for number, sender, sheet in responses(rows, asked, str(source))
    ]


def _as_people_sort(path: PurePosixPath) -> tuple[list[str | int], str]:
    """2.txt before 10.txt."""
    pieces = re.split(r"([0-9]{1,20})", str(path).casefold())
    return [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)], str(path)
