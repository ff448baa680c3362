"""Marking, known mistakes and the making of exercises."""
