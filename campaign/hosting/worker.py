"""What each of the server's worker processes starts with."""

import multiprocessing
import os
import signal
import threading
from typing import Any


def load_the_site() -> Any:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    from campaign.wsgi import application

    return application


def _stop_with_parent() -> None:
    """Were `serve` killed outright, its workers would keep the port, and the site could not start again."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
