"""The spreadsheet formulas of a rules file, and the effects that are written with them."""
