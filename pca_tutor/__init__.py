"""Principal component analysis, worked exactly and step by step."""

from importlib import import_module
from typing import TYPE_CHECKING

from pca_tutor.errors import InputError

if TYPE_CHECKING:
    from pca_tutor.api.result import Result
    from pca_tutor.api.solve import solve
else:

    def __getattr__(name: str) -> object:
        """These need SymPy, which the command's --help must not wait for."""
        if name not in ("Result", "solve"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"pca_tutor.api.{name.lower()}"), name)


__all__ = ["InputError", "Result", "solve"]
__version__ = "0.1.0"
