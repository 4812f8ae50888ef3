"""A Textual screen for each page, with its stylesheet."""
