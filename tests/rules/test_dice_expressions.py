from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice import Dice
from rules.play.expressions import parse


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("2d6+1", "2d6+1"),
        ("d20", "1d20"),
        (" 1D8 + 1 d 4 − 2 ", "1d8+1d4-2"),
        ("d%", "1d100"),
        ("7", "7"),
        ("0", "0"),
        ("-3", "-3"),
        ("3-d4+2", "-1d4+5"),
        ("100d1000+1000000", "100d1000+1000000"),
    ],
)
def test_dice_are_read_in_any_case_and_spacing(typed, tidy):
    assert str(parse(typed)) == tidy


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        *(
            (typed, "such as 2d6")
            for typed in ("", " ", "d", "2d", "2d6+", "1 2", "d6d6", "1.5", "2d6*2", "²d6", "--1")
        ),
        ("d0", "1 to 1,000 sides"),
        ("d1001", "1 to 1,000 sides"),
        ("0d6", "1 to 100 dice"),
        ("50d6+51d4", "1 to 100 dice"),
        ("1000001", "at most 1,000,000"),
        ("9" * 5000, "60 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_dice_that_cannot_be_rolled_are_refused_with_the_reason(typed, message):
    with pytest.raises(ValueError, match=message):
        parse(typed)


def test_a_handful_after_a_minus_is_taken_away():
    expression = parse("2d6-1d4+1")
    faces = expression.roll(Dice(None, {"total_d6": [3, 5], "total_d4": [2]}), "total", "Dice")
    assert expression.total(faces) == 7


@given(st.text("0123456789dD%+- ", max_size=12) | st.text())
def test_any_text_is_refused_or_reads_back_from_its_tidy_form(typed):
    expression = None
    with suppress(ValueError):
        expression = parse(typed)
    assert expression is None or parse(str(expression)) == expression
