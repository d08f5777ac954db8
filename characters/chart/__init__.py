"""The healing chart: one drawing for the sheet, the admin and paper."""
