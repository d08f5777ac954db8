from decimal import Decimal
from fractions import Fraction

import pytest

from rules import numbers


@pytest.mark.parametrize(
    ("number", "shown"),
    [("20.875", "20.88"), ("-2.005", "−2.01"), ("2.5", "2.5"), ("100", "100"), ("-0.001", "0"), ("9.999", "10")],
)
def test_at_most_two_decimals_are_shown(number, shown):
    assert numbers.show(Fraction(number)) == shown


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1,5", "1.5"),
        (" 1.5 ", "1.5"),
        (".5", "0.5"),
        ("0,750", "0.75"),
        ("1,500.5", "1500.5"),
        ("1 500", "1500"),
        ("−3", "-3"),
    ],
)
def test_a_number_is_read_as_people_type_it(typed, meant):
    assert numbers.read(typed) == Decimal(meant)


def test_a_comma_before_three_digits_is_asked_about_unless_the_number_must_be_whole():
    with pytest.raises(ValueError, match=r"Does 1,500 mean 1\.5 or 1500\?"):
        numbers.read("1,500")
    assert numbers.read("1,500", whole=True) == 1500


@pytest.mark.parametrize("typed", ["", "NaN", "Infinity", "1e9", "1_0", "1.2.3", "1,2,3", "1 5", "9" * 99, "²"])
def test_anything_else_is_refused(typed):
    with pytest.raises(ValueError, match="number"):
        numbers.read(typed)


@pytest.mark.parametrize(
    ("kilograms", "shown"),
    [
        ("0.907184", "0.907"),
        ("22.6796", "22.68"),
        ("0.004", "0.004"),
        ("0.000001", "0.000001"),
        ("0.9996", "1"),
        ("0", "0"),
    ],
)
def test_a_weight_is_shown_to_two_decimals_and_a_light_one_to_three_digits(kilograms, shown):
    assert numbers.show_weight(Fraction(kilograms)) == shown
