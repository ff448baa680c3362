"""Principal component analysis, worked exactly and step by step."""

__version__ = "0.1.0"
