"""Bots that search, and analysis, run off the event loop."""
