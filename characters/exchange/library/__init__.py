"""The library file, price lists and spell lists, and the starter libraries."""
