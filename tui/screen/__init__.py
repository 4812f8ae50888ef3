"""The Textual app of one connection: its panels, its keys, and how little of the terminal it rewrites."""
