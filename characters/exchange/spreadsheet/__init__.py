"""A roster as a workbook, as CSV, or as cells pasted from a spreadsheet."""
