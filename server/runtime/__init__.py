"""Logs, metrics, the clock, the event loop and the garbage collector's policy."""
