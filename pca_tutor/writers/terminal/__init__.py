"""A document on the terminal."""

from pca_tutor.writers.characters import to_ascii
from pca_tutor.writers.terminal.page import plain_text, show, show_blocks

__all__ = ["plain_text", "show", "show_blocks", "to_ascii"]
