"""What each of the server's worker processes starts with."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from importlib import import_module
from typing import Any

from django.conf import settings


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
        # asyncio loses a signal that comes while hundreds of connections are waking its loop.
        while True:
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(2)
