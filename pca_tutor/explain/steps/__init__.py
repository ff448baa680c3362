"""The working for each step: formula, numbers put in, result."""
