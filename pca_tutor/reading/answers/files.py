"""An answer sheet's bytes to its text."""

from pca_tutor.errors import InputError
from pca_tutor.reading.answers.limits import MAX_SHEET_BYTES
from pca_tutor.reading.text import decode

# How Word, OpenDocument, RTF and PDF files begin.
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")


def sheet_text(data: bytes, name: str) -> str:
    if len(data) > MAX_SHEET_BYTES:
        raise InputError(
            f"{name} is over {MAX_SHEET_BYTES:,} bytes, the limit for an answer sheet. Check that "
            "the table comes first and the answers second."
        )
    if data.startswith(_DOCUMENTS) or "\0" in (text := decode(data, None)):
        raise InputError(f"{name} is not plain text. Save the answers as a .txt file, in UTF-8.")
    return text
