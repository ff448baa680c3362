"""The marker's accuracy on 500 random problems, in batches that can run side by side."""

import pytest
from marking_rates import ALTERED, FOLLOWED, NAMED, RIGHT, measured

BATCH = 100


@pytest.mark.parametrize("start", range(0, 500, BATCH))
def test_rates(start):
    results = measured(range(start, start + BATCH), hidden=False)
    for measure, allowed in ((RIGHT, 0), (ALTERED, 0), (NAMED, 2), (FOLLOWED, 2)):
        failures = [trial.details for trial in results[measure] if not trial.passed]
        assert len(results[measure]) == BATCH
        assert len(failures) <= allowed, "\n\n".join([measure, *failures])
