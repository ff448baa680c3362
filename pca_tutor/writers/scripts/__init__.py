"""Runnable scripts that repeat a solution in floating point, with the data written in."""
