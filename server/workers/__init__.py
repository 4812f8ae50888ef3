"""Bots that search, run off the event loop."""
