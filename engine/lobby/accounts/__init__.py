"""People, their names, their ratings, and bans and mutes."""
