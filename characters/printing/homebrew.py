"""On Apple Silicon, Homebrew keeps Pango in a folder that Python does not search."""

import os

LIBRARIES = "/opt/homebrew/lib"
# Only macOS reads this variable. Setting it replaces the usual folders, so they are named again.
SEARCHED = "DYLD_FALLBACK_LIBRARY_PATH"
USUAL = "/usr/local/lib:/usr/lib"


def add_to_library_search() -> None:
    os.environ[SEARCHED] = f"{os.environ.get(SEARCHED) or USUAL}:{LIBRARIES}"
