"""What spectators get: an exhibition when nobody plays, the best game, and commentary on it."""
