"""The panes: pure functions from facts to lines."""
