"""The largest problems that are accepted. docs/input.md states them for users."""

MAX_FEATURES = 30
MAX_SAMPLES = 100_000
MAX_PLACES = 50

MAX_FILE_BYTES = 100 * 2**20
MAX_CELL_DIGITS = 100
MAX_EXPONENT = 400
