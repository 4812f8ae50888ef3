"""The questions of each phase, as short steps that end in an action."""
