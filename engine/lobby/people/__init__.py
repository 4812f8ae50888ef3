"""Reaching other people: the list of who is here, offers, private messages and follows."""
