"""The largest problems that are accepted. docs/input.md states them for users."""

MAX_FEATURES = 30
MAX_SAMPLES = 100_000
MAX_PLACES = 50
