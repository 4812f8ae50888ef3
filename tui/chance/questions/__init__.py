"""The questions of each phase."""
