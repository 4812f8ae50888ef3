"""The pages of the room. Each asks a question and offers panes, and knows nothing of how they are shown."""
