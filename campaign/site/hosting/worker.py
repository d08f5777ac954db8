"""What each of the server's worker processes starts with."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVarTuple

from django.conf import settings
from granian import loops

# A worker that has been told to stop is killed after this long.
SECONDS_TO_STOP = 10
_Arguments = TypeVarTuple("_Arguments")


class SignalSafeLoop(asyncio.SelectorEventLoop):
    """An event loop that never misses a signal.

    asyncio learns of one from a byte in the pipe that wakes it, and hundreds of busy connections can fill that pipe.
    Here the byte only wakes the loop, which a full pipe does anyway, and Python's own handler queues the callback.
    """

    def add_signal_handler(self, sig: int, callback: Callable[[*_Arguments], object], *args: *_Arguments) -> None:
        super().add_signal_handler(sig, lambda: None)
        signal.set_wakeup_fd(signal.set_wakeup_fd(-1), warn_on_full_buffer=False)
        signal.signal(sig, lambda number, frame: self.call_soon_threadsafe(callback, *args))
        signal.siginterrupt(sig, False)


# On Windows, Granian does not take signals through the loop.
if sys.platform != "win32":

    @loops.register("auto")
    def _new_loop() -> SignalSafeLoop:
        loop = SignalSafeLoop()
        asyncio.set_event_loop(loop)
        return loop


def load_the_site() -> Any:
    threading.Thread(target=_stop_with_parent, daemon=True).start()

    from campaign.site.wsgi import application

    # Left to themselves, the first request would import every view, and each full collection would walk them all.
    import_module(settings.ROOT_URLCONF)
    # It cannot be imported until Django is set up.
    from campaign.site.hosting.front import Front

    gc.freeze()
    return Front(application)


def _stop_with_parent() -> None:
    """Were `serve` killed outright, its workers would keep the port, and the site could not start again."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(SECONDS_TO_STOP)
        os._exit(1)
