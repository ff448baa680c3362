"""A short run of the measurements in docs/checking.md. The bounds allow for its few sheets."""

import cheaters
import pytest
import rates


@pytest.mark.parametrize("name", ["first", "second", "fourth"])
def test_honest_work_is_marked_fairly(name):
    found = rates.rates(name, range(80))
    assert min(found["keeps every mark"], found["is caught"]) >= 0.95
    assert found["loses one mark"] >= 0.92
    assert found["is given a cause"] <= 0.03


@pytest.mark.parametrize("name", cheaters.BLIND)
def test_a_sheet_written_without_the_data_averages_under_one_mark(name):
    assert cheaters.blind_average(name, 20) < 1


def test_a_copy_averages_under_two_marks():
    assert 1 <= cheaters.copied_average(20) < 2


def test_the_work_itself_earns_every_mark():
    for data in cheaters.variants(5):
        assert cheaters.marks(data, cheaters.worked(data)) == 10
