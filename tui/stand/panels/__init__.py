"""The table's panels, and the pure functions that draw them."""
