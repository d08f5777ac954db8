"""From bytes to a header and the rows beneath it, whatever the separator and whatever stands above."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from pathlib import PurePath

from characters.exchange.format.reading import TOO_LARGE, BadFile
from characters.exchange.spreadsheet.columns import BY_HEADER, COLUMNS, Column, letters
from rules import limits

SEPARATORS = ",;\t"
HEADER_WITHIN, WIDEST = 50, 500
SAVE_AS = "in your spreadsheet choose Save As, then the type CSV UTF-8"


@dataclass(frozen=True)
class Grid:
    """`columns` has a None for each header that means nothing here. A row has the number that a spreadsheet shows."""

    game: str
    header: list[str]
    columns: list[Column | None]
    rows: list[tuple[int, list[str]]]

    @property
    def ignored(self) -> list[str]:
        """The columns that hold something and are not read."""
        unread = (place for place, column in enumerate(self.columns) if column is None)
        filled = (place for place in unread if any("".join(cells[place : place + 1]).strip() for _, cells in self.rows))
        return [self.header[place].strip()[:40] or f"column {place + 1}, which has no header" for place in filled]


def is_a_spreadsheet(filename: str) -> bool:
    suffix = PurePath(filename).suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".numbers"):
        raise BadFile(f"this is a workbook; {SAVE_AS}")
    return suffix in (".csv", ".tsv", ".txt")


def read_grid(content: bytes) -> Grid:
    if len(content) > limits.FILE_BYTES:
        raise BadFile(TOO_LARGE)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadFile(f"this is not UTF-8 text; {SAVE_AS}") from error
    known, _, separator, game, number, header = max(_headers(text), default=(0, 0, "", "", 0, []))
    if known < 2:
        raise BadFile(
            "there is no header row, with columns such as Name and Strength parted by commas, semicolons or tabs"
        )
    columns = [BY_HEADER[game].get(letters(title)) for title in header]
    for column in COLUMNS[game]:
        if columns.count(column) > 1:
            raise BadFile(f"row {number}: two columns stand for {column.title}; keep one")
    if missing := [column.title for column in COLUMNS[game] if column.required and column not in columns]:
        raise BadFile(f"row {number}: the header needs a column for {', '.join(missing)}")
    return Grid(game, header, columns, _rows(text, separator, number, header))


def _reader(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)


def _headers(text: str) -> Iterator[tuple[int, int, str, str, int, list[str]]]:
    """Each row that could be the header. The best names the most columns, and then comes first."""
    for separator in SEPARATORS:
        with suppress(csv.Error):
            for number, cells in enumerate(islice(_reader(text, separator, strict=False), HEADER_WITHIN), 1):
                titles = {letters(cell) for cell in cells[:WIDEST]}
                for game, columns in BY_HEADER.items():
                    yield len(titles & columns.keys()), -number, separator, game, number, cells[:WIDEST]


def _rows(text: str, separator: str, header_at: int, header: list[str]) -> list[tuple[int, list[str]]]:
    rows, number = [], 0
    try:
        for number, cells in enumerate(_reader(text, separator, strict=True), 1):
            if number > header_at and "".join(cells).strip() and cells[: len(header)] != header:
                rows.append((number, cells))
            if len(rows) > limits.CHARACTERS:
                raise BadFile(f"the limit is {limits.CHARACTERS:,} characters in a campaign")
    except csv.Error as error:
        raise BadFile(
            f"row {number + 1}: a cell is too long, or its quotes do not enclose all of it ({error})"
        ) from error
    if not rows:
        raise BadFile(f"there is nobody under the header in row {header_at}; give each character a row")
    return rows
