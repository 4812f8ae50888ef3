"""Parsing a client's input, and Textual's driver for its terminal."""
