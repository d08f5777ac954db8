"""Steps and their entries: the record of health, of the clock and of whose turn it is. Only operations import this."""

from characters.ledger.imports import copy_in, resume, take_in
from characters.ledger.passing import pass_time
from characters.ledger.steps import last_number, step, step_operation, store

__all__ = ["copy_in", "last_number", "pass_time", "resume", "step", "step_operation", "store", "take_in"]
