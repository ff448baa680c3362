"""Honest habits that move a line by many units, beside slips of about the same size."""

import pytest
from marked import SURD, outcomes, report, said

SEVEN = "31,12; 18,25; 44,9; 27,30; 52,14; 9,41; 36,22"
CENTRED = (
    "mean = 31, 153/7\ncentered = 0 -69/7; -13 22/7; 13 -90/7; -4 57/7; 21 -55/7; -22 134/7; 5 1/7"
)


def lost(text, data, **options):
    return [verdict.part.name for verdict in report(text, data, **options).having("wrong")]


@pytest.mark.parametrize(
    ("line", "wrong"),
    [
        # The sums of products are 1304, −826 and 766.857, each times 0.167.
        ("covariance = 217.768 -137.942; -137.942 128.065", []),
        ("covariance = 217.768 -137.667; -137.667 127.810", ["covariance"]),
    ],
)
def test_a_rounded_reciprocal_must_show_in_every_entry(line, wrong):
    assert lost(f"{CENTRED}\n{line}", SEVEN) == wrong


@pytest.mark.parametrize(
    ("line", "wrong"),
    [
        # 1/3.74 and 1/4.80 are 0.27 and 0.21.
        ("standardized = -1.08 0.53; 0 -0.95; 1.35 -0.74; -0.27 1.16", []),
        ("standardized = -1.07 0.52; 0 -0.94; 1.44 -0.73; -0.27 1.15", ["standardized"]),
    ],
)
def test_standardising_by_the_reciprocal_of_each_deviation(line, wrong):
    before = "mean = 8, 8.5\ncentered = -4 2.5; 0 -4.5; 5 -3.5; -1 5.5\nsd = 3.74, 4.80"
    assert lost(f"{before}\n{line}", SURD, standardize=True) == wrong


def test_a_matrix_may_stay_in_memory_after_its_own_working_was_rounded():
    data = "1,0; -5,5; 6,1; 4,-1; 3,-1; 8,-2"
    text = (
        "mean = 2.83, 0.33\n"
        "centered = -1.83 -0.33; -7.83 4.67; 3.17 0.67; 1.17 -1.33; 0.17 -1.33; 5.17 -2.33\n"
        "covariance = 20.57 -9.53; -9.53 6.27\n"
    )
    # 20.566 × 6.266 − 9.534², where the written figures give 38.15.
    assert lost(f"{text}polynomial = λ^2 - 26.83λ + 37.97", data) == []
    assert lost(f"{text}polynomial = λ^2 - 26.83λ + 38.97", data) == ["polynomial"]


def test_one_wrong_entry_is_not_put_down_to_a_vector_of_the_wrong_length():
    found = outcomes("e1 = 1.30, 0.02", "100,2; 2,1", covariance=True)
    assert found == {"e1": "wrong"}


def test_a_slip_that_turns_a_vector_round_is_blamed_on_its_own_entry():
    [verdict] = report("e1 = 0.5574, 0.9303", SURD).verdicts
    assert verdict.wrong == [(0, 1)]


def test_a_slip_in_a_vector_after_exact_lines_is_carried():
    text = (
        "mean = 8, 17/2\ncentered = -4 5/2; 0 -9/2; 5 -7/2; -1 11/2\ncovariance = 14 -11; -11 23\n"
        "polynomial = λ^2 - 37λ + 201\neigenvalues = (37 + √565)/2, (37 - √565)/2\n"
        "e1 = 0.1574, -0.8303\ne2 = 0.8303, 0.1574"
    )
    assert lost(text, SURD) == ["e1"]


def test_a_guessed_mean_gives_a_guess_no_second_chance():
    data = "11,5; 4,9; 9,7; 13,1; 3,3"
    # About (6, 8), these are the shares.
    assert lost("mean = 6.00, 8.00\nratios = 0.80, 0.20", data) == ["mean", "ratios"]


def test_a_table_that_agrees_in_a_few_small_numbers_carries_nothing():
    text = "mean = 7, 6\ncentered = -4 4; -1 -3; 3 1; 1 3; 1 -5\ncovariance = 7 -3; -3 15"
    assert lost(text, "3,10; 8,3; 12,11; 6,5; 6,1") == ["centered", "covariance"]


def test_a_typed_decimal_is_compared_with_a_decimal():
    matrix = "covariance = 217.33 -137.66; -137.66 127.82"
    assert "you have 127.82, and with no rounding it is about 127.8095" in said(matrix, SEVEN)
    wrong = said(f"{matrix}\npolynomial = λ^2 - 345.15λ + 8128.84", SEVEN)
    assert "the constant term" in wrong
    assert "8825.1587" in wrong


def test_a_miscopied_vector_keeps_the_sign_of_its_right_entries():
    text = (
        "e1 = 1.5667, 0.5933\ne2 = 0.5934, 0.8050\n"
        "z1 = 0.7415, -1.0384, 5.3180, -5.8684, 2.3515, -1.5036"
    )
    before = "mean = 5.1667, 5.3333\n"
    assert lost(before + text, "4,5; 4,2; 2,10; 10,2; 2,5; 9,8", divisor="n") == ["e1"]


def test_a_wrong_line_keeps_the_sheets_own_name_for_it():
    # These are nearer to the roots of the eigenvalues, which R also calls standard deviations.
    assert lost("sd = 1.3, 0.5", SURD, standardize=True) == ["sd"]


def test_one_mean_taken_as_zero_is_carried():
    data = "1,2; 3,-3; 5,4; 3,-2"
    assert lost("mean = 3, 0\ncentered = -2 2; 0 -3; 2 4; 0 -2", data) == ["mean"]


def test_whole_numbers_may_be_figures_on_a_sheet_that_works_to_figures():
    # By Σxy − ΣxΣy/n, with each step cut off at three figures.
    text = "covariance = 145, 100; 100, 110\nratios = 0.901, 0.101\nreconstruction_error = 104"
    assert lost(text, "15,3; 25,27; 34,20; 43,26; 15,10") == []


def test_a_sum_with_a_rounded_zero_in_it_is_marked():
    assert lost("mean = 0.00 + 6.5, 8.5\nratios = 0.91, 0.09", SURD) == ["mean", "ratios"]
