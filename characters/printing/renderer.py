"""What runs inside a renderer process. It knows nothing of Django, so that it starts quickly."""

import gc
import multiprocessing
import os
import re
import signal
import threading
import traceback
from contextlib import suppress
from functools import cache
from html import escape
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from characters.printing import homebrew, missing_fonts, shortcuts

ASSET_SCHEME = "asset:"
_WHITE_SPACE = re.compile(r"[ \n]{2,}|\n")
_AROUND_A_BLOCK = re.compile(r" ?(</?(?:table|thead|tbody|tr|th|td|div|p|h2|h3|g|path)\b[^<>]*>) ?")


class NoPango(Exception):
    pass


class Fault(Exception):
    """An exception in the renderer, as the text of its traceback, since not every exception can be pickled."""


@shortcuts.with_room_on_the_stack
def serve(pipe: Connection) -> None:
    """Answers each function and its arguments with the result, or with what went wrong."""
    # Ctrl+C reaches the whole process group, and it is for the server to stop its renderers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # Nearly all of a layout lives until its end, so garbage is looked for once, after the answer has gone.
    gc.disable()
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = pipe.recv()
            try:
                answer = function(*arguments)
            except NoPango as error:
                answer = error
            except Exception:
                answer = Fault(traceback.format_exc())
            pipe.send(answer)
            gc.collect()


def render(html: str, static: Path) -> bytes:
    html = _without_indentation(html)
    pdf, missing = _drawn(html, static)
    if not missing:
        return pdf
    # The page is the one thing that whoever printed it is sure to see.
    notice = f'<body><p class="no-font">{escape(missing_fonts.advice(missing))}</p>'
    return _drawn(html.replace("<body>", notice, 1), static)[0]


def _without_indentation(html: str) -> str:
    """It shows nothing, but WeasyPrint would parse it and make boxes of it."""
    return _AROUND_A_BLOCK.sub(r"\1", _WHITE_SPACE.sub(" ", html))


def _drawn(html: str, static: Path) -> tuple[bytes, set[str]]:
    """The PDF, and the characters that no font has."""
    fetcher, fonts, stylesheet = _warm(static)
    from weasyprint import HTML

    document = HTML(string=html, url_fetcher=fetcher).render(stylesheets=[stylesheet], font_config=fonts)
    pdf = document.write_pdf(pdf_tags=True)
    return pdf, {chr(code) for font in document.fonts.values() for code in font.missing}


@cache
def _warm(static: Path) -> tuple[Any, Any, Any]:
    """One font configuration for the life of the process: a new one for each sheet leaks."""
    homebrew.add_to_library_search()
    try:
        from weasyprint import CSS
    except OSError as error:
        raise NoPango(str(error)) from error
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    shortcuts.take()
    assets = {ASSET_SCHEME + font.name: font for font in (static / "fonts").glob("*.woff")}

    class OwnAssetsOnly(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            return URLFetcherResponse(url, assets[url].read_bytes()) if url in assets else super().fetch(url, headers)

    fetcher = OwnAssetsOnly(allowed_protocols=["data"])
    fonts = FontConfiguration()
    rules = (static / "css" / "paper.css").read_text(encoding="utf-8")
    stylesheet = CSS(string=rules, url_fetcher=fetcher, font_config=fonts)
    gc.collect()
    gc.freeze()
    return fetcher, fonts, stylesheet


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
