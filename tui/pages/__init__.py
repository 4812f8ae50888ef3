"""The pages of the room. Each asks a question, and knows nothing of how they are shown."""
