"""The commonest checks that an operation makes of a value. Each raises `BadValue` for the `field` that it names.

A value whose bounds are declared by a form's box goes through `campaign.forms.fields.checked` instead.
"""

from decimal import Decimal

from campaign.refusals import BadValue
from rules import limits


def check_name(name: str, field: str = "name") -> None:
    if not name.strip() or len(name) > limits.NAME_LENGTH or "\0" in name:
        raise BadValue(field, f"A name has from 1 to {limits.NAME_LENGTH} characters.")


def check_length(field: str, line: str) -> None:
    """For one line of text that may be empty, such as a cause."""
    if len(line) > limits.NAME_LENGTH:
        raise BadValue(field, f"The limit is {limits.NAME_LENGTH} characters.")
    if "\0" in line:
        raise BadValue(field, "A null character cannot be stored.")


def check_range(field: str, value: int | Decimal, low: int, high: int) -> None:
    if not low <= value <= high:
        raise BadValue(field, f"This runs from {low:,} to {high:,}.")
