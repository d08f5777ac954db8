"""The worksheets of a workbook, as rows of text."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from characters.exchange.format.reading import BadFile
from characters.exchange.spreadsheet import unpacking

SECONDS = 20
_HUGE = "this workbook is too large once unpacked; copy the rows that you want into a new one, or paste them"
_REFUSALS = {
    unpacking.LOCKED: "this workbook is locked with a password; save a copy without one",
    unpacking.DAMAGED: "this workbook is damaged, or is not a workbook; open it in your spreadsheet and save it again",
}


def worksheets(suffix: str, content: bytes) -> Iterator[tuple[str, list[list[str]]]]:
    """Each with its name. One that cannot be read is refused only if the caller comes to it."""
    with TemporaryDirectory() as folder:
        # The library tells why it cannot open a workbook only if it has the kind from a file's name.
        path = Path(folder, f"workbook{suffix}")
        path.write_bytes(content)
        try:
            command = [sys.executable, "-P", unpacking.__file__, str(path)]
            done = subprocess.run(command, capture_output=True, timeout=SECONDS, check=False)
        except subprocess.TimeoutExpired as error:
            raise BadFile(_HUGE) from error
    if done.returncode == 1:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    *whole_lines, _ = done.stdout.split(b"\n")
    yield from map(json.loads, whole_lines)
    if done.returncode:
        raise BadFile(_REFUSALS.get(done.returncode, _HUGE))
