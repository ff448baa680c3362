"""Writing a folder whole or not at all, and never over a file that the command did not write.

Each run leaves a hidden list of its files. That is how --force knows which to replace or remove.
"""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pca_tutor.errors import InputError


def written_by(command: str, folder: Path) -> list[Path]:
    """The files that the command's last run left in a folder, relative to it."""
    listing = _listing(command)
    if not os.path.isfile(folder / listing):
        return []
    try:
        names = [Path(name) for name in json.loads((folder / listing).read_bytes())]
    except (OSError, ValueError, TypeError, RecursionError):
        return []
    inside = (name for name in names if not name.anchor and ".." not in name.parts)
    return [name for name in dict.fromkeys([*inside, listing]) if os.path.isfile(folder / name)]


@dataclass(frozen=True)
class Folder:
    path: Path
    command: str

    def check(self, inputs: Sequence[Path] = (), *, force: bool) -> None:
        """Refuse what can't work, before any work is done."""
        path = self.path
        if path == Path("-"):
            raise InputError(f"{self.command} writes a folder, so -o can't be -. Name a folder.")
        with self._explaining():
            if not os.path.lexists(path):
                if not path.parent.is_dir():
                    raise InputError(
                        f"There is no folder {path.parent} to make {path.name} in. Make it first."
                    )
                return
            if not path.is_dir():
                raise InputError(f"{path} exists and is not a folder. Choose another name.")
            for read in inputs:
                if any(map(path.samefile, [read, *read.resolve().parents])):
                    raise InputError(
                        f"-o {path} would put the results among the inputs in {read}. "
                        "Give the results a folder of their own."
                    )
            if force or not any(path.iterdir()):
                return
        if written_by(self.command, path):
            raise InputError(
                f"{path} already holds what an earlier `{self.command}` wrote. "
                "Add --force to replace that, or choose another name."
            )
        raise InputError(
            f"{path} already exists and is not empty. Choose another name, or add --force to "
            "write beside what is there."
        )

    @contextmanager
    def writing(self, *subfolders: str) -> Iterator[Callable[[Path, bytes], None]]:
        """Gives a function that adds a file. Nothing is in place until the block ends well.

        `subfolders` are made even if no file goes in them.
        """
        exists = self.path.exists()
        # A rename can't cross from one disk to another.
        near = self.path if exists else self.path.parent
        with self._explaining(), TemporaryDirectory(dir=near, prefix=".pca-tutor-") as scratch:
            draft, names = Path(scratch, "new"), []

            def add(name: Path, content: bytes) -> None:
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
                names.append(name)

            yield add
            add(_listing(self.command), json.dumps([n.as_posix() for n in names]).encode())
            if exists:
                self._exchange(draft, names, Path(scratch))
            else:
                draft.rename(self.path)
        for subfolder in subfolders:
            with suppress(OSError):
                (self.path / subfolder).mkdir()

    def _exchange(self, draft: Path, names: Sequence[Path], aside: Path) -> None:
        """Move the last run's files out and the new ones in, or else move everything back."""
        earlier = written_by(self.command, self.path)
        with ExitStack() as undo:
            for number, name in enumerate(earlier):
                _move(self.path / name, aside / str(number), undo)
            for name in names:
                target = self.path / name
                if os.path.lexists(target):
                    raise InputError(
                        f"{target} was not written by `{self.command}`, so even --force won't "
                        "replace it. Move it, or choose another folder."
                    )
                for folder in reversed(target.parents):
                    if not folder.exists():
                        folder.mkdir()
                        undo.callback(folder.rmdir)
                _move(draft / name, target, undo)
            undo.pop_all()
        for folder in sorted({f for name in earlier for f in name.parents[:-1]}, reverse=True):
            with suppress(OSError):  # Only an empty one goes.
                (self.path / folder).rmdir()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(
                f"Can't write {self.path}: {error.strerror}. Nothing was changed. Close any of its "
                "files that are open, or choose another place."
            ) from error


def _listing(command: str) -> Path:
    return Path(f".pca-tutor-{command}.json")


def _move(source: Path, target: Path, undo: ExitStack) -> None:
    source.rename(target)
    undo.callback(target.rename, source)
