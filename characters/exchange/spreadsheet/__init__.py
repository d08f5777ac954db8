"""A roster as CSV, or as cells pasted from a spreadsheet."""
