"""The files that a class handed in, and the sheet in each. They are only ever read."""

import os
import re
import stat
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from pca_tutor.errors import InputError
from pca_tutor.reading.answers.files import sheet_text
from pca_tutor.reading.answers.limits import MAX_SHEET_BYTES
from pca_tutor.reading.answers.sheet import Sheet, read_sheet

MAX_FILES = 10_000

_NUMBER_SIGN = re.compile(r"(?i)(variant[^#\w\n]{0,20})#[ \t]*(?=\d)")
_VARIANT_LINE = re.compile(r"(?im)^variant *[=:] *#?0*([0-9]+)")


def find_files(folder: Path, ours: Callable[[Path], Iterable[Path]]) -> list[Path]:
    """Relative paths, in order. `ours` lists what an earlier marking wrote in a folder.

    A folder that can't be entered, or is only a link, is listed as a file so that it gets a row.
    """
    if not os.path.isdir(folder):
        fault = "is not a folder" if os.path.exists(folder) else "was not found"
        raise InputError(
            f"{folder} {fault}. Name the folder that holds the answer sheets, unzipped."
        )
    found: list[Path] = []
    skipped: set[Path] = set()

    def closed(error: OSError) -> None:
        if Path(error.filename) == folder:
            raise InputError(f"Can't read {folder}: {error.strerror}. Check its permissions.")
        found.append(Path(error.filename))

    for root, folders, files in os.walk(folder, onerror=closed):
        here = Path(root)
        skipped.update(here / name for name in ours(here))
        links = (name for name in folders if os.path.islink(here / name))
        found += (here / name for name in (*files, *links) if here / name not in skipped)
        if len(found) > MAX_FILES:
            raise InputError(
                f"{folder} holds more than {MAX_FILES:,} files, which is the limit. Name the "
                "folder that holds only the answer sheets."
            )
    if not found:
        raise InputError(f"{folder} holds no files to mark. Put the answer sheets in it.")
    return sorted((path.relative_to(folder) for path in found), key=_as_people_sort)


def read_submission(path: Path) -> Sheet:
    """The InputError for a file that is no sheet is written to stand as its note."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError("This folder was not opened: it is a link, or closed to you.")
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise InputError("This is not an ordinary file.")
        if status.st_size > MAX_SHEET_BYTES:
            raise InputError(f"The file is over {MAX_SHEET_BYTES:,} bytes, the limit for a sheet.")
        text = sheet_text(path.read_bytes(), "The file")
    except OSError as error:
        raise InputError(f"The file can't be opened: {error.strerror}.") from None
    if not text.strip():
        raise InputError("The file is empty.")
    if len(set(_VARIANT_LINE.findall(text))) > 1:
        raise InputError("The file names more than one variant. Keep one sheet in each file.")
    sheet = read_sheet(text)
    if not sheet.variant and _NUMBER_SIGN.search(text):
        # To the sheet's reader, the #7 in "variant = #7" is a comment.
        return replace(sheet, variant=read_sheet(_NUMBER_SIGN.sub(r"\1", text)).variant)
    return sheet


def _as_people_sort(path: Path) -> tuple[list[str | int], str]:
    """2.txt before 10.txt."""
    pieces = re.split(r"([0-9]+)", path.as_posix().casefold())
    return [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)], path.as_posix()
