"""What runs inside a renderer process. It knows nothing of Django, so that it starts quickly."""

import multiprocessing
import os
import signal
import threading
from functools import cache
from pathlib import Path
from typing import Any

ASSET_SCHEME = "asset:"


def start() -> None:
    # Ctrl+C reaches the whole process group, and it is for the server to stop its renderers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def render(html: str, static: Path) -> bytes:
    from weasyprint import HTML

    fetcher, fonts, stylesheet = _warm(static)
    document = HTML(string=html, url_fetcher=fetcher)
    pdf: bytes = document.write_pdf(stylesheets=[stylesheet], font_config=fonts)
    return pdf


@cache
def _warm(static: Path) -> tuple[Any, Any, Any]:
    """One font configuration for the life of the process: a new one for each sheet leaks."""
    from weasyprint import CSS
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    assets = {ASSET_SCHEME + font.name: font for font in (static / "fonts").glob("*.woff")}

    class OwnAssetsOnly(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            return URLFetcherResponse(url, assets[url].read_bytes()) if url in assets else super().fetch(url, headers)

    fetcher, fonts = OwnAssetsOnly(allowed_protocols=["data"]), FontConfiguration()
    rules = (static / "css" / "paper.css").read_text(encoding="utf-8")
    return fetcher, fonts, CSS(string=rules, url_fetcher=fetcher, font_config=fonts)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
