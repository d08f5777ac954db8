"""How fast a token may ask. The count is in a file, so that every process shares it and a read takes no write lock."""

import math
import os
import struct
import time

from django.core.files import locks

from campaign.site import data_folder
from rules import limits

# One for each token, at its id's place in the file: when its whole allowance will be back.
_SLOT = struct.Struct("d")


def seconds_to_wait(token_id: int) -> int:
    """If there are none, the request is counted."""
    cost = 1 / limits.API_REQUESTS_A_SECOND
    allowance = limits.API_BURST * cost
    descriptor = os.open(data_folder.path() / "api-rates", os.O_RDWR | os.O_CREAT, 0o600)
    # Closing the file frees its lock.
    with os.fdopen(descriptor, "r+b", buffering=0) as file:
        locks.lock(file, locks.LOCK_EX)
        file.seek(token_id * _SLOT.size)
        [rested_at] = _SLOT.unpack(file.read(_SLOT.size).ljust(_SLOT.size, b"\0"))
        now = time.time()
        # More than the allowance is owed only if the computer's clock has been put back.
        owed = min(max(rested_at - now, 0), allowance)
        wait = max(math.ceil(owed + cost - allowance), 0)
        file.seek(token_id * _SLOT.size)
        file.write(_SLOT.pack(now + owed + (0 if wait else cost)))
    return int(wait)
