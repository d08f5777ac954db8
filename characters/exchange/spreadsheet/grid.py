"""From bytes to a header and the rows beneath it, whatever the kind of file and whatever stands above."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from io import StringIO
from itertools import chain, islice
from pathlib import PurePath

from characters.exchange.format.reading import TOO_LARGE, BadFile
from characters.exchange.spreadsheet.columns import BY_HEADER, COLUMNS, Column, by_header, letters
from characters.exchange.spreadsheet.workbooks import worksheets
from rules import limits

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (*WORKBOOKS, ".csv", ".tsv", ".txt")
SEPARATORS = ",;\t"
HEADER_WITHIN = 50
WIDEST = 500
# The first form is a cell in quotes. One with a whole row's worth of tabs in it is two stray marks instead.
_STARTS_WITH_A_QUOTE = re.compile(
    r'(?:^|(?<=\t)) *+(?:"(?:[^"\t]|"")*+(?:\t(?:[^"\t]|"")*+){0,7}"(?=\t|$)|(?P<as_typed>"[^\t\n]*))', re.MULTILINE
)


@dataclass(frozen=True)
class Grid:
    """A spreadsheet's cells, under their headers.

    `columns` has a None for each header that means nothing here. A row has the number that a spreadsheet shows.
    """

    game: str
    header: list[str]
    columns: list[Column | None]
    rows: list[tuple[int, list[str]]]
    worksheet: str = ""

    def with_columns(self, more: list[Column]) -> "Grid":
        """Reads these too, wherever their headers stand."""
        known = by_header(more)
        columns = [column or known.get(letters(title)) for column, title in zip(self.columns, self.header, strict=True)]
        _check_for_repeats(columns, "the header")
        return replace(self, columns=columns)

    def cells_under(self, place: int) -> list[str]:
        return [cells[place] for _, cells in self.rows if place < len(cells)]

    @property
    def ignored(self) -> list[str]:
        """The columns that hold something and are not read."""
        unread = (place for place, column in enumerate(self.columns) if column is None)
        filled = (place for place in unread if "".join(self.cells_under(place)).strip())
        return [self.header[place].strip()[:40] or f"column {place + 1}, which has no header" for place in filled]


@dataclass(frozen=True)
class _Header:
    number: int
    titles: list[str]
    game: str

    @property
    def columns(self) -> list[Column | None]:
        return [BY_HEADER[self.game].get(letters(title)) for title in self.titles]

    @property
    def known(self) -> int:
        return len(set(self.columns) - {None})

    @property
    def missing(self) -> list[str]:
        columns = self.columns
        return [column.title for column in COLUMNS[self.game] if column.required and column not in columns]


def is_a_spreadsheet(filename: str) -> bool:
    suffix = PurePath(filename).suffix.lower()
    if suffix == ".numbers":
        raise BadFile("a Numbers file cannot be read; choose File, Export To, Excel")
    return suffix in SUFFIXES


def read_grid(filename: str, content: bytes) -> Grid:
    """A price list may have a Name and Notes too, so a header that lacks columns is only the last resort."""
    incomplete = []
    for name, rows in worksheets_in(filename, content, _known_among, "Name and Strength"):
        top = list(islice(rows, HEADER_WITHIN))
        header = _best_header(top)
        if not header.missing:
            return _grid(header, chain(top, rows), name)
        incomplete.append((header, top, name))
    return _grid(*max(incomplete, key=lambda each: each[0].known))


def worksheets_in(
    filename: str, content: bytes, known_among: Callable[[list[str]], int], such_as: str
) -> Iterator[tuple[str, Iterator[list[str]]]]:
    """The name and rows of each that has a header, which is a row with two known titles. Text has no name."""

    def most_known(rows: Iterable[list[str]]) -> int:
        return max((known_among(cells[:WIDEST]) for cells in islice(rows, HEADER_WITHIN)), default=0)

    if len(content) > limits.FILE_BYTES:
        raise BadFile(TOO_LARGE)
    no_header = f"there is no header row, with columns such as {such_as}"
    suffix = PurePath(filename).suffix.lower()
    if suffix in WORKBOOKS:
        headed = ((name, iter(rows)) for name, rows in worksheets(suffix, content) if most_known(rows) >= 2)
        if not (first := next(headed, None)):
            raise BadFile(f"{no_header}, on any worksheet")
        return chain([first], headed)
    text = _as_text(content)
    separator = max(SEPARATORS, key=lambda each: most_known(_leniently(text, each)))
    if most_known(_leniently(text, separator)) < 2:
        raise BadFile(f"{no_header} parted by commas, semicolons or tabs")
    return iter([("", _strictly(text, separator))])


def _as_text(content: bytes) -> str:
    try:
        return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise BadFile(
            "this is not UTF-8 text; in your spreadsheet choose Save As, then the type .xlsx, .ods or CSV UTF-8"
        ) from error


def _leniently(text: str, separator: str) -> Iterator[list[str]]:
    with suppress(csv.Error):
        yield from csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True)


def _strictly(text: str, separator: str) -> Iterator[list[str]]:
    if separator == "\t":
        text = _STARTS_WITH_A_QUOTE.sub(_in_quotes, text)
    done = 0
    try:
        for cells in csv.reader(StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
            yield cells
            done += 1
    except csv.Error as error:
        raise BadFile(
            f"row {done + 1}: a cell is too long, or its quotes do not enclose all of it ({error})"
        ) from error


def _in_quotes(cell: re.Match[str]) -> str:
    """A spreadsheet copies a cell such as `"Lefty" Orrin` as it stands, with no quotes of its own."""
    return '"{}"'.format(cell["as_typed"].replace('"', '""')) if cell["as_typed"] else cell[0]


def _best_header(rows: list[list[str]]) -> _Header:
    """The first of the rows that name the most columns."""
    headers = (_Header(number, cells[:WIDEST], game) for number, cells in enumerate(rows, 1) for game in COLUMNS)
    return max(headers, key=lambda header: header.known)


def _known_among(titles: list[str]) -> int:
    return _best_header([titles]).known


def _check_for_repeats(columns: list[Column | None], where: str) -> None:
    for column in filter(None, columns):
        if columns.count(column) > 1:
            raise BadFile(f"{where}: two columns stand for {column.title}; keep one")


def _grid(header: _Header, all_rows: Iterable[list[str]], worksheet: str = "") -> Grid:
    where = f"row {header.number} of “{worksheet}”" if worksheet else f"row {header.number}"
    columns = header.columns
    _check_for_repeats(columns, where)
    if header.missing:
        raise BadFile(f"{where}: the header needs a column for {', '.join(header.missing)}")
    rows = []
    for number, cells in enumerate(all_rows, 1):
        if number > header.number and "".join(cells).strip() and cells[: len(columns)] != header.titles:
            rows.append((number, cells))
        if len(rows) > limits.CHARACTERS:
            raise BadFile(f"the limit is {limits.CHARACTERS:,} characters in a campaign")
    if not rows:
        raise BadFile(f"there is nobody under the header in {where}; give each character a row")
    return Grid(header.game, header.titles, columns, rows, worksheet)
