"""A program that takes a workbook's path, and prints a line of JSON for each worksheet.

It runs apart from the site because a file of a few kilobytes can ask for gigabytes, and the library ends its process
when it cannot have them. It imports nothing of ours, so that it starts at once.
"""

import json
import sys
from collections.abc import Iterator
from zipfile import ZipFile, is_zipfile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

# Exit statuses. Python keeps 1 for a fault in the program itself.
LOCKED = 3
DAMAGED = 4
HUGE = 5
UNPACKED_BYTES = 50_000_000
MEMORY_BYTES = 400_000_000
MOST_CELLS = 2_000_000


def main() -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        printed = 0
        for sheet in _worksheets(sys.argv[1]):
            line = json.dumps([sheet.name, _rows(sheet)])
            if (printed := printed + len(line)) > UNPACKED_BYTES:
                return HUGE
            print(line, flush=True)
    except PasswordError:
        return LOCKED
    except MemoryError:
        return HUGE
    # A panic in the library is no Exception.
    except BaseException as error:
        return HUGE if "limit exceeded" in str(error) else DAMAGED
    return 0


def _worksheets(path: str) -> Iterator[CalamineSheet]:
    """Those that are hidden come last."""
    if is_zipfile(path):
        parts = ZipFile(path).infolist()
        if sum(part.file_size for part in parts) > UNPACKED_BYTES:
            raise MemoryError
    workbook = CalamineWorkbook.from_path(path)
    for about in sorted(workbook.sheets_metadata, key=lambda each: each.visible != SheetVisibleEnum.Visible):
        if about.typ == SheetTypeEnum.WorkSheet:
            yield workbook.get_sheet_by_name(about.name, load_merged_cells=False)


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > MOST_CELLS:
        raise MemoryError
    return [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]


def _as_text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    # A spreadsheet shows 15 digits, which hides the error in a sum such as 0.1 + 0.2.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    sys.exit(main())
