"""The match record, and what is worked out from it."""
