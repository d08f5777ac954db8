"""One character at one moment. The page, the PDF and the command line all show a `Sheet`."""

from characters.sheet.health import Health
from characters.sheet.loading import public_sheet, sheet_for, sheet_with_secrets, sheets_for, sheets_with_secrets
from characters.sheet.sheet import Sheet

__all__ = [
    "Health",
    "Sheet",
    "public_sheet",
    "sheet_for",
    "sheet_with_secrets",
    "sheets_for",
    "sheets_with_secrets",
]
