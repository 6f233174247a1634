"""Judges a hand from its actions and cards alone. Knows poker, and no room's text."""
