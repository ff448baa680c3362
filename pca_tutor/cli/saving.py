"""Writing files whole or not at all, and never over an input."""

import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pca_tutor.errors import InputError


def check_target(path: Path, inputs: Iterable[str | None], *, force: bool) -> None:
    """`inputs` are the paths that the command reads, where "-" is standard input."""
    if not path.parent.is_dir():
        raise InputError(
            f"There is no folder {path.parent} to write {path.name} in. Make it first."
        )
    if not path.exists():
        return
    for name in filter(None, inputs):
        with suppress(OSError):
            read = os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name)
            if os.path.samestat(read, path.stat()):
                raise InputError(f"{path} is an input, and is never replaced. Choose another name.")
    if not path.is_file():
        raise InputError(f"{path} is not a file. Give -o a file name, such as answer.pdf.")
    if not force:
        raise InputError(
            f"{path} already exists. Add --force to replace it, or choose another name."
        )


def save(files: Mapping[Path, Iterable[bytes]]) -> None:
    """Nothing is moved into place until all has been written."""
    # Resolving writes through a link, as a shell's > does.
    targets = [path.resolve() for path in files]
    try:
        with TemporaryDirectory(dir=targets[-1].parent, prefix=".pca-tutor-") as scratch:
            drafts = [Path(scratch, str(i)) for i in range(len(targets))]
            for draft, target, chunks in zip(drafts, targets, files.values(), strict=True):
                with draft.open("wb") as stream:
                    stream.writelines(chunks)
                if target.exists():
                    draft.chmod(target.stat().st_mode)
            for draft, target in zip(drafts, targets, strict=True):
                draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Can't write {list(files)[-1]}: {error.strerror}. Close it if it is open, or choose "
            "another place."
        ) from error
