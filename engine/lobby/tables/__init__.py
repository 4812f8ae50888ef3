"""Seats, seating, the live match, time controls and broadcasting."""
