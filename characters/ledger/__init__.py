"""Steps and their entries: the record of health, of the clock and of whose turn it is."""

from characters.ledger.step_builder import Request
from characters.ledger.steps import (
    CHANGE_RULES,
    AlreadyRecorded,
    change_wound_rules,
    copy_in,
    last_number,
    pass_time,
    record,
    resume,
    step,
    take_in,
    undo,
)

__all__ = [
    "CHANGE_RULES",
    "AlreadyRecorded",
    "Request",
    "change_wound_rules",
    "copy_in",
    "last_number",
    "pass_time",
    "record",
    "resume",
    "step",
    "take_in",
    "undo",
]
